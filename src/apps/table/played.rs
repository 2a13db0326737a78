//! A game as it stands, with who played it.

use std::fmt;

use crate::games::{Color, Game, Position, Record};
use crate::players::Forfeit;
use crate::text::printable;

#[derive(Clone)]
pub struct Played {
    pub names: [String; 2],
    pub record: Record,
    pub forfeit: Option<Forfeit>,
}

/// How the game that ends in `end` came out, in at most 32 characters.
pub fn result(end: &Position) -> String {
    let winner = end.winner();
    let side = winner.unwrap_or(Color::Black);
    let words = winner.map_or("A draw".into(), |side| format!("{} wins", title(end, side)));
    let count = format!("{}-{}", end.discs(side).len(), end.discs(!side).len());
    match (end.game(), end.empty().len()) {
        (Game::Reversi, 0) => format!("{words}, {count}"),
        // Values give these to the winner, so without them the count would seem to disagree.
        (Game::Reversi, empty) => format!("{words}, {count} and {empty} empty"),
        (Game::TicTacToe, _) => words,
    }
}

/// A side's name, to start a sentence.
pub fn title(position: &Position, color: Color) -> String {
    let (first, rest) = position.game().side_name(color).split_at(1);
    first.to_uppercase() + rest
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (start, end) = (self.record.start(), self.record.position());
        let side = |color| {
            format!("{} ({})", printable(&self.names[color as usize]), end.game().side_name(color))
        };
        writeln!(f, "Players:  {} v {}", side(Color::Black), side(Color::White))?;
        if start != Game::Reversi.start() {
            writeln!(f, "Board:    {start}")?;
        }
        if !self.record.plies().is_empty() {
            writeln!(f, "Record:   {}", self.record)?;
        }
        match &self.forfeit {
            Some(forfeit) => {
                let (loser, why) = (title(&end, end.to_move()), printable(&forfeit.to_string()));
                writeln!(f, "Result:   {loser} forfeits: {why}\nOn board: {}", forfeit.position)
            }
            None if end.is_over() => writeln!(f, "Result:   {}", result(&end)),
            None => writeln!(f, "Result:   unfinished"),
        }
    }
}
