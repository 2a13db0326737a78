//! Saving what a pupil has become, without losing what a person has typed into its file meanwhile.

use std::path::{Path, PathBuf};

use crate::host::{FileError, Host, Link};
use crate::i18n::{Message, msg};
use crate::players::learning::Pupil;

pub struct Keeper {
    path: PathBuf,
    /// What the file held when it was last looked at or written.
    contents: Option<Vec<u8>>,
}

impl Keeper {
    /// The host must have found that `path`, as it is now, may be replaced.
    pub fn new(path: PathBuf, host: Host) -> Self {
        Self { contents: host.is_file(&path).then(|| host.read_file(&path).ok()).flatten(), path }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A file that somebody else has changed is left as it is. The pupil then moves to a new one
    /// beside it, and the message says so.
    pub fn save(&mut self, pupil: &Pupil, host: Host) -> Result<Option<Message>, FileError> {
        let mut news = None;
        if host.exists(&self.path) && host.read_file(&self.path).ok() != self.contents {
            let free = (2..).map(|number| self.numbered(number)).find(|it| !host.exists(it));
            let old = std::mem::replace(&mut self.path, free.expect("the numbers never end"));
            news = Some(msg!(
                "{old} was changed meanwhile, so it is left as it is, and what was learnt is in {new}.",
                "とちゅうで {old} が書きかえられたので、それはそのままにして、学んだことは {new} に保存しました。",
                old = old.display(),
                new = self.path.display()
            ));
        }
        let listing = pupil.listing().into_bytes();
        host.write_file(&self.path, &listing, Link::Follow)?;
        self.contents = Some(listing);
        Ok(news)
    }

    fn numbered(&self, number: u64) -> PathBuf {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.bas"));
        self.path.with_file_name(name)
    }
}
