//! What `sanmoku solve` prints.

use std::fmt;
use std::time::Duration;

use serde_json::json;

use crate::games::{Color, Game, Position, Record, Scoring, Square};
use crate::solver::{Bounds, Solution};
use crate::text::{count, signed};

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Complete,
    OutOfTime,
    Interrupted,
}

pub struct Report {
    /// The moves that were played first.
    pub opening: Record,
    pub solution: Solution,
    pub scoring: Scoring,
    pub every_move: bool,
    pub nodes: u64,
    pub time: Duration,
    pub ending: Ending,
}

impl Report {
    fn position(&self) -> Position {
        self.solution.game.start()
    }

    fn name(&self, color: Color) -> &'static str {
        self.position().game().side_name(color)
    }

    /// The end of the perfect game, if the solve got that far.
    fn last_position(&self) -> Option<Position> {
        Some(self.solution.game.position()).filter(Position::is_over)
    }

    /// The moves whose values are known, best first.
    fn ranked_moves(&self) -> Vec<(Square, i32)> {
        let mut moves = self.solution.moves.clone();
        moves.sort_by_key(|&(_, value)| -value);
        moves
    }

    pub fn effort(&self) -> String {
        format!("{} in {:.2} s", count(self.nodes, "node"), self.time.as_secs_f64())
    }

    /// How far a running solve has come.
    pub fn progress(&self) -> String {
        let Bounds { lower, upper } = self.solution.bounds;
        let (lower, upper) = (signed(lower), signed(upper));
        if lower != upper {
            format!("the value is between {lower} and {upper}")
        } else if self.last_position().is_none() {
            format!("the value is {lower}; finding the perfect game")
        } else {
            let (done, all) = (self.solution.moves.len(), self.position().moves().len());
            format!("the value is {lower}; {done} of {all} moves valued")
        }
    }

    fn verdict(&self) -> String {
        let (mover, Bounds { lower, upper }) = (self.position().to_move(), self.solution.bounds);
        let (mover, other) = (self.name(mover), self.name(!mover));
        let winner = if lower > 0 { mover } else { other };
        let Some(value) = self.solution.bounds.exact() else {
            let outlook = match (lower, upper) {
                (1.., _) | (_, ..0) => format!(", so {winner} wins"),
                (0, _) => format!(", so {mover} does not lose"),
                (_, 0) => format!(", so {other} does not lose"),
                _ => String::new(),
            };
            let (lower, upper) = (signed(lower), signed(upper));
            return format!("not proven; between {lower} and {upper} for {mover}{outlook}");
        };
        let result = match self.position().game() {
            _ if value == 0 => "a draw".into(),
            Game::Reversi => format!("{winner} wins by {}", value.abs()),
            Game::TicTacToe => format!("{winner} wins"),
        };
        format!("{} for {mover}: with perfect play, {result}", signed(value))
    }

    fn final_count(&self, end: &Position) -> String {
        let [black, white] = Color::BOTH.map(|color| end.discs(color).len());
        let fate = match self.scoring {
            Scoring::Tournament if black != white => "for the winner",
            _ => "not counted",
        };
        match end.empty().len() {
            0 => format!("black {black}, white {white}"),
            left => format!("black {black}, white {white}, and {left} empty ({fate})"),
        }
    }

    /// The board with each move of the perfect game as its colour's letter and its number.
    fn numbered_board(&self) -> String {
        let (position, plies) = (self.position(), self.solution.game.plies());
        position.diagram_of(3, |square| match plies.iter().position(|ply| ply.square == square) {
            Some(index) => {
                let letter = plies[index].before.play(square).symbol(square);
                format!("{letter}{}", self.opening.plies().len() + index + 1)
            }
            None => position.symbol(square).into(),
        })
    }

    pub fn json(&self) -> serde_json::Value {
        let (position, game) = (self.position(), &self.solution.game);
        let discs = self.last_position().map(|end| Color::BOTH.map(|side| end.discs(side).len()));
        let first_move = game.plies().first().map(|ply| ply.square.to_string());
        let mut fields = json!({
            "game": position.game().to_string(),
            "board": position.to_string(),
            "to_move": position.to_move().to_string(),
            "value": self.solution.bounds.exact(),
            "lower": self.solution.bounds.lower,
            "upper": self.solution.bounds.upper,
            "complete": self.is_complete(),
            "best": if position.must_pass() { Some("pass".into()) } else { first_move },
            "record": game.to_string(),
            "discs": discs,
            "nodes": self.nodes,
            "time": { "seconds": self.time.as_secs_f64() },
        });
        if self.every_move {
            let entry = |(square, value): (Square, i32)| json!({"move": square.to_string(), "value": value});
            fields["moves"] = self.ranked_moves().into_iter().map(entry).collect();
        }
        fields
    }

    fn is_complete(&self) -> bool {
        let moves_wanted = if self.every_move { self.position().moves().len() } else { 0 };
        self.solution.bounds.exact().is_some()
            && self.last_position().is_some()
            && self.solution.moves.len() == moves_wanted as usize
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (position, game) = (self.position(), &self.solution.game);
        let mover = self.name(position.to_move());
        write!(f, "{}", position.diagram())?;
        if position.is_over() {
            writeln!(f, "{mover} to move, but the game is over\n")?;
        } else if position.must_pass() {
            writeln!(f, "{mover} to move, and must pass\n")?;
        } else {
            writeln!(f, "{mover} to move\n")?;
        }

        writeln!(f, "Value:         {}", self.verdict())?;
        if !self.opening.plies().is_empty() {
            writeln!(f, "Played first:  {}", self.opening)?;
        }
        if !game.plies().is_empty() {
            let rest = if self.last_position().is_some() { "" } else { "..." };
            writeln!(f, "Perfect game:  {game}{rest}")?;
        }
        if let Some(end) = self.last_position().filter(|end| end.game() == Game::Reversi) {
            writeln!(f, "Final count:   {}", self.final_count(&end))?;
        }
        writeln!(f, "Searched:      {}", self.effort())?;
        if !self.is_complete() {
            let by = if self.ending == Ending::OutOfTime { "the time limit" } else { "Ctrl-C" };
            writeln!(f, "Stopped:       by {by}; all that is shown is proven")?;
        }
        if !game.plies().is_empty() {
            write!(f, "\n{}", self.numbered_board())?;
        }

        let moves = self.ranked_moves();
        if !moves.is_empty() {
            writeln!(f, "\nMove  Value for {mover}")?;
        }
        for (square, value) in moves {
            let mark = if Some(value) == self.solution.bounds.exact() { "  best" } else { "" };
            writeln!(f, "{square:4}  {:>3}{mark}", signed(value))?;
        }
        Ok(())
    }
}
