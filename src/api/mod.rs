//! The public interface. Every item here is promised for good, so each only wraps the inner type
//! that does the work, which stays free to change.

mod board;
mod computer;
mod contest;

pub use board::{Board, Square};
pub use computer::{Computer, State};
pub use contest::{Dice, Player, Results, Strategy, play_match};

use crate::i18n::Localize;

/// Why something could not be done, in words for a person.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl Localize) -> Self {
        Self(cause.localize().english().into())
    }

    fn saying(english: &str) -> Self {
        Self(english.into())
    }
}
