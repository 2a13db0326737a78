//! A game as it stands, with who played it and how.

use serde::Serialize;

use crate::games::transcript::{self, subject};
use crate::games::{Color, Game, Record};
use crate::i18n::{Localize, Message, msg};
use crate::players::Forfeit;
use crate::text::printable;

#[derive(Clone, Debug, Serialize)]
pub struct Played {
    /// Black and white, as they were seated at the end.
    pub players: [Participant; 2],
    pub record: Record,
    /// How many of the record's moves were there when the game began.
    pub given_moves: usize,
    /// That of the side to move.
    pub forfeit: Option<Forfeit>,
    pub aids: Aids,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Participant {
    Person,
    /// With its name, as the user gave it.
    Computer(String),
}

/// The help that was taken during a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Aids {
    /// Values or scores were shown, or the game was reviewed before it was over.
    pub hint: bool,
    pub undo: bool,
    /// The sides were swapped after a move had been made.
    pub swap: bool,
}

impl Participant {
    pub fn name(&self) -> Message {
        match self {
            Self::Person => msg!("human", "人"),
            Self::Computer(name) => Message::verbatim(printable(name)),
        }
    }
}

impl Played {
    /// The lines that are printed for it, which `transcript` can read back.
    pub fn transcript(&self) -> Message {
        let (start, end) = (self.record.start(), self.record.position());
        let [black, white] = Color::BOTH.map(|color| {
            let (name, side) = (self.players[color as usize].name(), end.game().side(color));
            msg!("{name} ({side})", "{name} ({side})", name, side)
        });
        let players = msg!("{black} v {white}", "{black} 対 {white}", black, white);
        let mut lines = vec![(transcript::PLAYERS, players)];
        if start != Game::Reversi.start() {
            lines.push((transcript::BOARD, Message::verbatim(start)));
        }
        if !self.record.plies().is_empty() {
            lines.push((transcript::RECORD, Message::verbatim(&self.record)));
        }
        let result = match &self.forfeit {
            Some(forfeit) => msg!(
                "{loser} forfeits: {why}",
                "{loser}の反則負けです。{why}",
                loser = subject(end.game(), end.to_move()),
                why = forfeit.localize().map(printable)
            ),
            None if end.is_over() => transcript::result(&end),
            None => msg!("unfinished", "試合のとちゅう"),
        };
        lines.push((transcript::RESULT, result));
        if let Some(forfeit) = &self.forfeit {
            lines.push((transcript::ON_BOARD, Message::verbatim(forfeit.position)));
        }
        Message::lines(lines.into_iter().map(|(label, text)| transcript::line(label, &text)))
    }
}
