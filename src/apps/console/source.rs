//! The listing that the computer was started with.

use std::path::{Path, PathBuf};

use crate::basic::Computer;
use crate::commands::Notes;
use crate::commands::inputs::{bundled_listing, read_listing, saved_listing};
use crate::host::{FileError, Host, Metadata};
use crate::i18n::{Localize, Message, msg, warning};
use crate::listing::{self, Problem};

pub struct Source {
    path: PathBuf,
    host: Host,
    /// The file as it was when it was last read, and when it was last looked at.
    read_as: Option<Metadata>,
    seen_as: Option<Metadata>,
}

#[derive(Debug)]
pub enum SourceError {
    Missing(PathBuf),
    File(FileError),
    Listing(PathBuf, Problem),
    WatchesBundled,
}

impl Localize for SourceError {
    fn localize(&self) -> Message {
        match self {
            Self::Missing(path) => msg!(
                "there is no file {path}, and no bundled program of that name; `sanmoku programs` lists them",
                "{path} というファイルも、付属のプログラムもありません。付属のプログラムは `sanmoku programs` で見られます",
                path = path.display()
            ),
            Self::File(error) => error.localize(),
            Self::Listing(path, problem) => problem.localize().about(path.display()),
            Self::WatchesBundled => msg!(
                "a bundled program has no file to watch",
                "付属のプログラムにはファイルがないので、書きかえを見張ることはできません"
            ),
        }
    }
}

impl Source {
    /// The file at `path` or, if there is none, the bundled program or the named save of that name.
    pub fn new(path: &Path, host: Host) -> Result<Self, SourceError> {
        let path = saved_listing(path, host).unwrap_or_else(|| path.to_owned());
        let source = Self { path, host, read_as: None, seen_as: None };
        match source.is_bundled() || host.exists(&source.path) {
            true => Ok(source),
            false => Err(SourceError::Missing(source.path)),
        }
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_bundled(&self) -> bool {
        bundled_listing(&self.path, self.host).is_some()
    }

    /// Whether the file has changed since it was read, and then stayed the same since the last
    /// call, so that an editor has finished writing it.
    pub fn has_changed(&mut self) -> bool {
        let now = self.host.metadata(&self.path);
        let is_settled = std::mem::replace(&mut self.seen_as, now) == now;
        now.is_some() && is_settled && now != self.read_as
    }

    /// Gives the warnings.
    pub fn load_into(&mut self, computer: &mut Computer) -> Result<Notes, SourceError> {
        self.read_as = self.host.metadata(&self.path);
        let text = read_listing(&self.path, self.host).map_err(SourceError::File)?;
        let in_file = |problem| SourceError::Listing(self.path.clone(), problem);
        let listing = listing::parse(&text).map_err(in_file)?;
        let later = listing.load_into(computer).map_err(in_file)?;
        let warnings = listing.warnings().iter().chain(&later);
        Ok(warnings.map(|it| warning(it.localize().about(self.path.display()))).collect())
    }
}
