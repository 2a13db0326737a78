//! A file that is being edited, and the files beside it that take what it must not hold.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{unused_name, write};
use crate::host::{FileError, Host, Link};
use crate::i18n::{Localize, Message, msg};

/// What has become of the work so far.
#[derive(Clone, Debug, Serialize)]
pub struct SaveReport {
    pub path: PathBuf,
    pub is_changed: bool,
    pub side_files: Vec<(SideFile, PathBuf)>,
}

/// Why a file was written beside the one that is being edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum SideFile {
    /// It holds our changes, which clashed with those of a text editor.
    Clash,
    /// It holds the version that a fresh start replaced.
    Earlier,
    /// It holds a different program.
    Unrelated,
}

pub(super) struct EditedFile {
    host: Host,
    path: PathBuf,
    /// What it held when it was last read or written here.
    known: Vec<u8>,
    /// What it held before the first save.
    backup: Option<Vec<u8>>,
    /// Once our changes have clashed with a text editor's: where they go, and what that holds.
    diverted: Option<(PathBuf, Vec<u8>)>,
    side_files: Vec<(SideFile, PathBuf)>,
}

impl EditedFile {
    /// If there is no such file, the first save makes it.
    pub fn open(host: Host, path: &Path) -> Result<Self, FileError> {
        let known = if host.exists(path) { host.read_file(path)? } else { Vec::new() };
        let path = path.into();
        Ok(Self { host, path, known, backup: None, diverted: None, side_files: Vec::new() })
    }

    /// The text that the work was last saved in.
    pub fn text(&self) -> &[u8] {
        self.diverted.as_ref().map_or(&self.known, |(_, text)| text)
    }

    /// Saves what `merge` makes of the file as it is now. If that is nothing, because of what
    /// somebody else saved, what `alone` makes of [`Self::text`] is saved beside it.
    pub fn save(
        &mut self,
        merge: impl FnOnce(&[u8]) -> Option<Vec<u8>>,
        alone: impl FnOnce(&[u8]) -> Vec<u8>,
    ) -> Result<(), FileError> {
        let (host, path) = (self.host, &self.path);
        if self.diverted.is_none() {
            let now = if host.exists(path) { host.read_file(path)? } else { self.known.clone() };
            if let Some(text) = merge(&now) {
                if self.backup.is_none() {
                    if !now.is_empty() {
                        host.write_file(&path.with_added_extension("bak"), &now, Link::Replace)?;
                    }
                    self.backup = Some(now);
                }
                write(host, path, &text)?;
                self.known = text;
                return Ok(());
            }
        }
        let text = alone(self.text());
        let earlier = self.diverted.as_ref().map(|(other, _)| other.clone());
        self.diverted = Some((self.save_beside(SideFile::Clash, earlier, &text)?, text));
        Ok(())
    }

    /// Writes `text` to `path` or, if that is `None`, to a new side file. Gives the path.
    pub fn save_beside(
        &mut self,
        kind: SideFile,
        path: Option<PathBuf>,
        text: &[u8],
    ) -> Result<PathBuf, FileError> {
        let ending = if kind == SideFile::Earlier { "old" } else { "other" };
        let is_new = path.is_none();
        let path = path.unwrap_or_else(|| unused_name(self.host, &self.path, ending));
        write(self.host, &path, text)?;
        self.side_files.extend(is_new.then(|| (kind, path.clone())));
        Ok(path)
    }

    /// Gets rid of the side file `spare` by making it the new copy of `kept`, which holds `text`.
    /// A host never deletes a file. If this fails, both stay.
    pub fn withdraw(&mut self, spare: &Path, kept: &Path, text: &[u8]) {
        if write(self.host, spare, text).is_ok() && self.host.rename(spare, kept).is_ok() {
            self.side_files.retain(|(_, path)| path != spare);
        }
    }

    pub fn report(&self) -> SaveReport {
        SaveReport {
            path: self.path.clone(),
            is_changed: self.backup.as_ref().is_some_and(|backup| *backup != self.known),
            side_files: self.side_files.clone(),
        }
    }
}

impl Localize for SaveReport {
    fn localize(&self) -> Message {
        let path = self.path.display();
        let fate = match self.is_changed {
            _ if self.side_files.iter().any(|&(kind, _)| kind == SideFile::Clash) => None,
            true => Some(msg!("Saved {path}.", "{path} に保存しました。")),
            false => Some(msg!("{path} is unchanged.", "{path} は変わっていません。")),
        };
        let remark = |(kind, other): &(SideFile, PathBuf)| {
            let other = other.display();
            match kind {
                SideFile::Clash => msg!(
                    "Something else changed {path} meanwhile, so it is left as it is.\nYour work here is in {other}.",
                    "{path} は、ほかの場所で書きかえられたので、そのままにしてあります。\nここで作ったものは {other} に保存しました。",
                ),
                SideFile::Earlier => msg!(
                    "Your earlier program is in {other}.",
                    "前のプログラムは {other} に残してあります。",
                ),
                SideFile::Unrelated => msg!(
                    "You also wrote a different program. It is in {other}.",
                    "別に書いたプログラムは、{other} に保存しました。",
                ),
            }
        };
        Message::lines(fate.into_iter().chain(self.side_files.iter().map(remark)))
    }
}
