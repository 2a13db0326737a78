//! The user's data folder, and writing to it safely.

mod disk;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use disk::Disk;

/// The folder for slots: `SANMOKU_HOME`, else the platform's usual place.
pub fn data_folder() -> Option<PathBuf> {
    match std::env::var_os("SANMOKU_HOME") {
        Some(home) if !home.is_empty() => Some(home.into()),
        _ => directories::BaseDirs::new().map(|dirs| dirs.data_dir().join("sanmoku")),
    }
}

/// Replaces `path` in one step, so that a kill or a full disk leaves the old file whole.
/// A link is followed, and a device or pipe is simply written to.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => fs::write(path, contents),
        Ok(_) => replace(&fs::canonicalize(path)?, contents),
        Err(_) => replace(path, contents),
    }
}

/// Puts a new file at `path` itself, with the permissions of the old one.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    // Renaming would ignore the mark, which is how a person protects a file.
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Made as any new file is, since a temporary one would be private to its owner.
    let mut draft = tempfile::Builder::new()
        .prefix(".draft-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    if let Some(permissions) = permissions {
        // Some file systems have no permissions to set.
        _ = draft.as_file().set_permissions(permissions);
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
