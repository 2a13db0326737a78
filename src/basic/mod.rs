//! The BASIC: its syntax, a compiler, a virtual machine, and the prompt around them.

mod code;
mod commands;
mod compiler;
mod computer;
mod error;
mod files;
mod functions;
mod insight;
mod instruction;
mod instructions;
pub mod keywords;
pub mod lexer;
mod listing;
mod op;
mod pace;
mod print;
mod prompt;
#[cfg(any(feature = "internals", test))]
#[cfg_attr(test, allow(dead_code, unused_imports, reason = "the web page is its caller"))]
pub mod reference;
mod renumber;
mod routine;
pub mod syntax;
#[cfg(test)]
mod tests;
mod vm;

pub use computer::{Budget, Computer, Stop};
pub use error::{Error, Fault};
pub use files::{FileAnswer, FileRequest};
pub use pace::Pace;

/// The [work](crate::machine::Machine::work) of reading one byte of BASIC.
const PARSING_WORK: usize = 32;
