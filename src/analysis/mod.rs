//! Looking into one player: why it makes a move, and what beats it.

pub mod audit;
pub mod explain;
mod grid;
mod oracle;
mod walk;

use grid::name_and_number;
pub use grid::{labelled_grid, marked_board, visible_rows};
pub use oracle::{Mistake, Oracle, TooHard};
pub use walk::{Explorer, Work, walk};
