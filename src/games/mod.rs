//! The rules and notation of tic-tac-toe and reversi.
//!
//! Both games are played on one 8x8 grid, tic-tac-toe on its top left 3x3 with holes elsewhere,
//! so that a single [`Position`] serves everything that does not care which game it is.

pub mod archive;
mod bitboard;
mod board_text;
mod data;
mod game;
mod grid;
pub mod kernel;
mod position;
mod record;
pub mod shapes;
mod square;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod tictactoe;
pub mod transcript;

pub use bitboard::{Bitboard, Symmetry};
pub use board_text::{BoardError, parse_boards};
pub use game::{Color, Game, Scoring};
use grid::Grid;
pub use position::Position;
pub use record::{Ply, Record, RecordError};
pub use square::Square;
