//! A small IchigoJam-compatible BASIC computer for learning game AI.
//!
#![doc = include_str!("../docs/library.md")]
#![warn(missing_docs)]

mod analysis;
mod api;
mod apps;
mod arena;
mod basic;
mod bundled;
mod cli;
mod commands;
#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzzing;
mod games;
mod host;
mod i18n;
mod jobs;
mod lessons;
mod listing;
mod machine;
mod native;
mod players;
mod report;
mod solver;
mod storage;
#[cfg(test)]
mod testing;
mod text;

pub use api::*;
pub use machine::Button;

// Only for this package's own binary: no part of the interface.
#[doc(hidden)]
pub use cli::run_command_line;
