//! The ways to lose without finishing the game.

use std::fmt;

use serde_json::{Value, json};

use crate::games::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The answer was missing or not a legal square.
    IllegalMove,
    /// A BASIC error, or a listing that could not be loaded.
    Error,
    /// A listing ran all the statements allowed for one move.
    Budget,
    /// A listing or an outside engine did not answer in time.
    Timeout,
    /// An outside engine died, resigned or broke the protocol.
    Engine,
}

impl Reason {
    pub const ALL: [Self; 5] =
        [Self::IllegalMove, Self::Error, Self::Budget, Self::Timeout, Self::Engine];

    /// Its name in JSON and CSV.
    pub fn key(self) -> &'static str {
        match self {
            Self::IllegalMove => "illegal_move",
            Self::Error => "error",
            Self::Budget => "budget",
            Self::Timeout => "timeout",
            Self::Engine => "engine",
        }
    }

    /// Whether finding it out takes all the time that a move is allowed.
    pub fn is_stall(self) -> bool {
        matches!(self, Self::Budget | Self::Timeout)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::IllegalMove => "illegal move",
            Self::Error => "error",
            Self::Budget => "budget spent",
            Self::Timeout => "out of time",
            Self::Engine => "engine failure",
        })
    }
}

/// Why, where and on what board a player failed to move. `Display` gives all but the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub reason: Reason,
    /// What happened, such as `Divide by 0`.
    pub detail: String,
    /// The line at which a listing stopped.
    pub line: Option<u16>,
    pub position: Position,
}

impl Forfeit {
    pub fn new(reason: Reason, detail: impl Into<String>, position: Position) -> Self {
        Self { reason, detail: detail.into(), line: None, position }
    }

    pub fn json(&self) -> Value {
        json!({
            "reason": self.reason.key(),
            "detail": self.detail,
            "line": self.line,
            "board": self.position.to_string(),
        })
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{} in line {line}: {}", self.reason, self.detail),
            None => write!(f, "{}: {}", self.reason, self.detail),
        }
    }
}

impl std::error::Error for Forfeit {}
