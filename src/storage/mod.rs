//! The user's data folder, and writing to it safely.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The folder for slots and lesson progress: `SANMOKU_HOME`, else the platform's usual place.
pub fn data_folder() -> Option<PathBuf> {
    match std::env::var_os("SANMOKU_HOME") {
        Some(home) if !home.is_empty() => Some(home.into()),
        _ => directories::BaseDirs::new().map(|dirs| dirs.data_dir().join("sanmoku")),
    }
}

/// Replaces `path` in one step, so that a kill or a full disk leaves the old file whole.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };
    let mut draft = tempfile::Builder::new().prefix(".draft-").tempfile_in(folder)?;
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
