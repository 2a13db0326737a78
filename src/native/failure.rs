//! Why a native command could not be carried out.

use std::any::Any;
use std::io;

use crate::host::FileError;
use crate::i18n::{Localize, Message};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// `?` makes one from any error that can be put into both languages, and from no other.
#[derive(Debug)]
pub struct Failure {
    pub message: Message,
    /// The reader has all that it wants, as with `sanmoku ... | head`, so nothing need be said.
    pub is_closed_pipe: bool,
}

impl<E: Localize + Any> From<E> for Failure {
    fn from(error: E) -> Self {
        let any: &dyn Any = &error;
        let cause = match any.downcast_ref() {
            Some(FileError::Write(_, cause)) => Some(cause),
            _ => any.downcast_ref::<io::Error>(),
        };
        let is_closed_pipe = cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe);
        Self { message: error.localize(), is_closed_pipe }
    }
}
