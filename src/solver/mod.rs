//! Exact search.
//!
//! [`SolveJob`] proves one position on many threads, however long that takes. [`Solver`] answers
//! within a budget of nodes, for players, hints and reviews.
//! Both stand on `prover`, which closes in on a score with the
//! null-window searches of `search` and `endgame`. The rest makes those quick,
//! but for [`master`], which estimates what is too far off to prove.

mod budgeted;
mod endgame;
mod evaluation;
mod geometry;
mod lookahead;
pub mod master;
mod prover;
mod review;
mod search;
mod solution;
mod table;
#[cfg(test)]
mod tests;
mod tictactoe;
mod training;

pub use budgeted::{Choice, Solver};
pub use review::{Judgement, judge};
pub use solution::{Bounds, Settings, SolveJob};

use crate::games::Square;

/// The first of the moves with the highest score.
fn first_best(values: &[(Square, i32)]) -> Option<(Square, i32)> {
    values.iter().copied().min_by_key(|&(_, value)| -value)
}

/// An array too large to be built on the stack.
fn boxed_array<T, const N: usize>(fill: impl FnMut() -> T) -> Box<[T; N]> {
    let elements: Box<[T]> = std::iter::repeat_with(fill).take(N).collect();
    elements.try_into().unwrap_or_else(|_| unreachable!("it has N elements"))
}
