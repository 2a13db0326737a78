//! The host of the library without its `native` feature: no files, and a clock that stands still.

use std::io::{self, ErrorKind::Unsupported};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Files, Link, Metadata, Platform};

pub struct Bare;

impl Platform for Bare {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn entropy(&self) -> u64 {
        0
    }
}

impl Files for Bare {
    fn read(&self, _path: &Path, _most: usize) -> io::Result<Vec<u8>> {
        Err(Unsupported.into())
    }

    fn write(&self, _path: &Path, _contents: &[u8], _link: Link) -> io::Result<()> {
        Err(Unsupported.into())
    }

    fn rename(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Err(Unsupported.into())
    }

    fn metadata(&self, _path: &Path) -> Option<Metadata> {
        None
    }

    fn list(&self, _folder: &Path) -> io::Result<Vec<PathBuf>> {
        Err(Unsupported.into())
    }

    fn data_folder(&self) -> Option<PathBuf> {
        None
    }
}
