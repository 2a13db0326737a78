//! The errors that stop a BASIC program.

use std::fmt;

use crate::machine::LineNumber;

/// What went wrong. It displays as the machine's own message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("Syntax error")]
    Syntax,
    #[error("Out of memory")]
    OutOfMemory,
    #[error("Stack overflow")]
    StackOverflow,
    #[error("Not match")]
    NotMatch,
    #[error("Line error")]
    MissingLine,
    #[error("Divide by 0")]
    DivideByZero,
    #[error("Index out of range")]
    IndexOutOfRange,
    #[error("File error")]
    File,
    #[error("Illegal argument")]
    IllegalArgument,
    #[error("Complex expression")]
    ComplexExpression,
    #[error("Segmentation Fault")]
    SegmentationFault,
    /// Ours alone: a real board would rewrite its flash.
    #[error("The flash is not emulated")]
    NoFlash,
    #[error("Break")]
    Break,
    #[error("Too long")]
    TooLong,
}

/// An error and the line that it happened on, unless that was the prompt's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub error: Error,
    pub line: Option<LineNumber>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{} in {line}", self.error),
            None => self.error.fmt(f),
        }
    }
}

impl std::error::Error for Fault {}
