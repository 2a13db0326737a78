//! Looking into a player or a game: why a move is made, what it is worth, and what beats it.

pub mod audit;
pub mod explain;
mod grid;
pub mod losses;
mod oracle;
pub mod review;
pub mod squares;
pub mod values;
mod walk;

pub use grid::{labelled_grid, marked_board, name_and_number, visible_rows};
pub use oracle::{Mistake, Oracle, TooHard};
pub use walk::{Explorer, walk};

use crate::i18n::{Localize, Message, msg};

/// A player was to be looked into at a position in which the game has ended.
pub struct GameOver;

impl Localize for GameOver {
    fn localize(&self) -> Message {
        msg!(
            "the game is over there, so there is no move to make",
            "その局面では試合が終わっているので、打てる手がありません。"
        )
    }
}
