//! The same complaint on every system about a folder that stands where a file should.

use std::io::{self, ErrorKind};
use std::path::Path;

/// Puts the true cause in place of `error`, if that came of using the folder `path` as a file.
/// Windows says only that access is denied.
pub fn name_folder(error: io::Error, path: &Path) -> io::Error {
    match error.kind() {
        ErrorKind::PermissionDenied if path.is_dir() => ErrorKind::IsADirectory.into(),
        _ => error,
    }
}
