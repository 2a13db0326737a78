//! Replacing a file in one step, so that a kill or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::folder_error::name_folder;

/// A file being written. It takes the place of any older one only once it is whole.
pub struct Draft {
    path: PathBuf,
    pub file: File,
    /// `None` for a device or pipe, which is written directly.
    temporary: Option<tempfile::TempPath>,
}

impl Draft {
    /// For a path that a user gave: a link is followed, and a device or pipe is simply written to.
    pub fn begin(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => {
                let file =
                    File::options().write(true).open(path).map_err(|it| name_folder(it, path))?;
                Ok(Self { path: path.into(), file, temporary: None })
            }
            Ok(_) => Self::in_place_of(&fs::canonicalize(path)?),
            Err(_) => Self::in_place_of(path),
        }
    }

    /// For `path` itself, whatever is there now. The old file's permissions are kept.
    pub fn in_place_of(path: &Path) -> io::Result<Self> {
        let folder = match path.parent() {
            Some(folder) if !folder.as_os_str().is_empty() => folder,
            _ => Path::new("."),
        };
        // A missing folder is reported here, without the name of a temporary file.
        folder.metadata()?;
        let permissions = fs::metadata(path).ok().map(|old| old.permissions());
        // Renaming would ignore the mark, which is how a person protects a file.
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // Made as any new file is, since a temporary one would be private to its owner.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".draft-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to set.
            _ = file.set_permissions(permissions);
        }
        Ok(Self { path: path.into(), file, temporary: Some(temporary) })
    }

    /// Adds `contents` to what has been written, and puts the file in its place.
    pub fn finish(mut self, contents: &[u8]) -> io::Result<()> {
        self.file.write_all(contents)?;
        let Some(temporary) = self.temporary else { return Ok(()) };
        self.file.sync_all()?;
        drop(self.file);
        put_in_place(temporary, &self.path)
    }
}

/// Windows will not replace a file while it is open, as it is for a moment when another sanmoku or a
/// virus scanner reads it. So that is waited out.
fn put_in_place(mut temporary: tempfile::TempPath, path: &Path) -> io::Result<()> {
    const PATIENCE: Duration = Duration::from_secs(1);
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let since = Instant::now();
    loop {
        let Err(refused) = temporary.persist(path) else { return Ok(()) };
        let error = name_folder(refused.error, path);
        let may_be_open = error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(ERROR_SHARING_VIOLATION);
        if !cfg!(windows) || !may_be_open || since.elapsed() > PATIENCE {
            return Err(error);
        }
        temporary = refused.path;
        std::thread::sleep(Duration::from_millis(2));
    }
}
