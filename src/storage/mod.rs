//! The user's data folder, and writing to it safely.

mod disk;

use std::io;
use std::path::{Path, PathBuf};

use crate::native::draft::Draft;
pub use disk::Disk;

/// The folder for slots: `SANMOKU_HOME`, else the platform's usual place.
fn data_folder() -> Option<PathBuf> {
    match std::env::var_os("SANMOKU_HOME") {
        Some(home) if !home.is_empty() => Some(home.into()),
        _ => directories::BaseDirs::new().map(|dirs| dirs.data_dir().join("sanmoku")),
    }
}

/// Replaces the file that a user named, in one step.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    Draft::begin(path)?.finish(contents)
}

/// The same, but a link at `path` is replaced and not followed.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    Draft::in_place_of(path)?.finish(contents)
}
