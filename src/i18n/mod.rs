//! Text for people, in English and Japanese.
//!
//! The core never knows the user's language. It makes a [`Message`], which holds both, and the host
//! takes the one that it wants. A `Message` has no `Display`, and only [`msg!`] makes one from words,
//! so a missing translation does not compile. `docs/glossary.md` has the terms and the style.

mod io_error;
mod language;
mod message;
mod nouns;

#[cfg(feature = "internals")]
pub use crate::msg;
pub use language::Language;
#[cfg(not(feature = "internals"))]
pub(crate) use message::msg;
pub use message::{Argument, Localize, Message};
pub use nouns::{Noun, count};

/// Whether advice may name an option of the command line. A browser has none.
pub const HAS_FLAGS: bool = cfg!(feature = "native");

/// `message` marked as something that was skipped or guessed.
pub fn warning(message: impl Localize) -> Message {
    msg!("warning: {message}", "注意: {message}", message = message.localize())
}

/// `message` marked as something that is good to know.
pub fn note(message: impl Localize) -> Message {
    msg!("note: {message}", "お知らせ: {message}", message = message.localize())
}
