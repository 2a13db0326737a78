//! A small IchigoJam-compatible BASIC computer for learning game AI.

mod analysis;
mod arena;
mod basic;
mod bundled;
mod cli;
mod front;
#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzzing;
mod games;
mod lessons;
mod listing;
mod machine;
mod players;
mod solver;
mod storage;
#[cfg(test)]
mod testing;
mod text;

#[doc(hidden)]
pub use cli::run_command_line;
