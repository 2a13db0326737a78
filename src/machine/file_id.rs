//! What `SAVE` and `LOAD` name.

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
