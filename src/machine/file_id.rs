//! What `SAVE` and `LOAD` name.

use std::fmt;

/// A place to keep a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileId {
    Slot(u8),
    /// The machine bytes between the quotes of `SAVE "name"`.
    Named(Vec<u8>),
}

impl FileId {
    pub const LAST_SLOT: u8 = 227;
}

impl fmt::Display for FileId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Slot(slot) => write!(f, "slot {slot}"),
            Self::Named(name) => super::charset::to_text(name).fmt(f),
        }
    }
}
