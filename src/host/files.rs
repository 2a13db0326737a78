//! Files, as the core asks a host for them.

use std::io;
use std::path::{Path, PathBuf};

use crate::i18n::{Localize, Message, msg};

/// The largest file that is read, in bytes.
pub const LARGEST_FILE: usize = 1 << 20;

pub trait Files {
    /// At most `most` bytes from the start of a file. `-` is standard input, where there is one.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;

    /// Replaces a file in one step, so that a failure leaves the old one whole. Its folder is made
    /// if it is missing.
    fn write(&self, path: &Path, contents: &[u8], link: Link) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// `None` if there is nothing at `path`.
    fn metadata(&self, path: &Path) -> Option<Metadata>;

    /// The paths of all that is in a folder, sorted.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Keeps other processes that lock `folder` waiting until the result is dropped.
    fn lock(&self, _folder: &Path) -> io::Result<Box<dyn Send>> {
        Ok(Box::new(()))
    }

    /// The folder for the user's slots, if there is one.
    fn data_folder(&self) -> Option<PathBuf>;
}

/// What writing does where the path is a symbolic link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// For a path that the user gave.
    Follow,
    /// For a name that a program chose, which must not lead out of its folder.
    Replace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    pub kind: FileKind,
    pub size: u64,
    /// A number that changes whenever the file is written.
    pub version: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// A pipe, a device, a link that leads nowhere, or something that may not be looked at.
    Other,
}

/// Why a file could not be used.
#[derive(Debug)]
pub enum FileError {
    Read(PathBuf, io::Error),
    Write(PathBuf, io::Error),
    TooLarge(PathBuf),
}

impl Localize for FileError {
    fn localize(&self) -> Message {
        let (Self::Read(path, _) | Self::Write(path, _) | Self::TooLarge(path)) = self;
        let path = path.display();
        match self {
            Self::Read(_, cause) => msg!(
                "cannot read {path}: {cause}",
                "{path} を読めません: {cause}",
                cause = cause.localize()
            ),
            Self::Write(_, cause) => msg!(
                "cannot write {path}: {cause}",
                "{path} に書きこめません: {cause}",
                cause = cause.localize()
            ),
            Self::TooLarge(_) => {
                msg!("{path} is over 1 MB", "{path} は 1 MB より大きいので、読めません")
            }
        }
    }
}
