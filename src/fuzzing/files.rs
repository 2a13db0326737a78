//! A host whose files are in memory, for readers that open their own.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind::NotFound};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::host::{FileKind, Files, Host, Link, Metadata, Platform};

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
}

/// A host that has only `files`. It takes the place of this thread's last one.
pub fn host_with<'a>(files: impl IntoIterator<Item = (impl Into<PathBuf>, &'a [u8])>) -> Host {
    FILES.set(files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect());
    Host(&InMemory)
}

struct InMemory;

impl Platform for InMemory {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn entropy(&self) -> u64 {
        0
    }
}

impl Files for InMemory {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = FILES.with_borrow(|files| files.get(path).cloned()).ok_or(NotFound)?;
        bytes.truncate(most);
        Ok(bytes)
    }

    fn write(&self, path: &Path, contents: &[u8], _link: Link) -> io::Result<()> {
        FILES.with_borrow_mut(|files| files.insert(path.into(), contents.into()));
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let bytes = FILES.with_borrow_mut(|files| files.remove(from)).ok_or(NotFound)?;
        self.write(to, &bytes, Link::Replace)
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let size = FILES.with_borrow(|files| files.get(path).map(Vec::len))? as u64;
        Some(Metadata { kind: FileKind::File, size, version: 0 })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let is_inside = |path: &&PathBuf| path.parent() == Some(folder);
        Ok(FILES.with_borrow(|files| files.keys().filter(is_inside).cloned().collect()))
    }

    fn data_folder(&self) -> Option<PathBuf> {
        None
    }
}
