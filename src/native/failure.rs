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
        // TRANSITIONAL: goes when nothing uses anyhow.
        if let Some(error) = any.downcast_ref::<anyhow::Error>() {
            let is_closed_pipe = error.chain().any(|it| {
                it.downcast_ref::<io::Error>()
                    .is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
                    || it.downcast_ref::<Self>().is_some_and(|it| it.is_closed_pipe)
            });
            let message =
                error.downcast_ref::<Self>().map_or(error.localize(), |it| it.message.clone());
            return Self { message, is_closed_pipe };
        }
        let is_closed_pipe = cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe);
        Self { message: error.localize(), is_closed_pipe }
    }
}

// TRANSITIONAL: these three go when nothing uses anyhow.
impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.message.english())
    }
}
impl std::error::Error for Failure {}
impl Localize for anyhow::Error {
    fn localize(&self) -> Message {
        Message::verbatim(format!("{self:#}"))
    }
}
