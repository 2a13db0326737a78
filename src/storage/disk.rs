//! The slots and named files of `SAVE` and `LOAD`, as listings in one folder.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::DiskError;
use crate::bundled;
use crate::host::{FileError, Host, LARGEST_FILE, Link};
use crate::listing;
use crate::machine::{Capacity, FileId, charset};

const LAST_SLOT: u8 = FileId::LAST_SLOT;
pub(super) const LONGEST_NAME: usize = 64;
const ENDINGS: [&str; 2] = [".bas", ".txt"];

/// `LOAD "unsaved"` brings back the newest program that was never saved.
const UNSAVED: &str = "unsaved";
const UNSAVED_KEPT: usize = 9;

/// A folder of programs. It remembers nothing, so any number of machines may share one.
#[derive(Clone)]
pub struct Disk {
    folder: PathBuf,
    host: Host,
}

impl Disk {
    /// The folder is made when something is first saved.
    pub fn new(folder: impl Into<PathBuf>, host: Host) -> Self {
        Self { folder: folder.into(), host }
    }

    /// The one in the user's data folder, if the system has that.
    pub fn in_data_folder(host: Host) -> Option<Self> {
        host.data_folder().map(|folder| Self::new(folder.join("disk"), host))
    }

    pub fn save(&self, file: &FileId, program: &[u8]) -> Result<(), DiskError> {
        let name = format!("{}.bas", stem(file)?);
        let path = self.find(&name).unwrap_or_else(|| self.folder.join(name));
        Ok(self.host.write_file(&path, listing::to_slot_text(program).as_bytes(), Link::Replace)?)
    }

    /// The program area as it was saved, in whole kilobytes; `None` if there is no such file.
    /// A name that is not in the folder may be a bundled program's.
    pub fn load(&self, file: &FileId) -> Result<Option<Vec<u8>>, DiskError> {
        let stem = stem(file);
        let own = match (file, &stem) {
            (FileId::Slot(_), Ok(stem)) => {
                Some(self.path(stem)).filter(|path| self.host.exists(path))
            }
            (_, Ok(stem)) => self.find_listing(stem),
            (_, Err(_)) => None,
        };
        let bundled = match file {
            FileId::Named(name) => bundled::program(&spelling(name)),
            FileId::Slot(_) => None,
        };
        let (listing, path) = match (own, bundled) {
            (Some(path), _) => (listing::parse(&self.host.read_file(&path)?), path),
            (None, Some(text)) => (listing::parse(text), file.to_string().into()),
            (None, None) => return stem.map(|_| None),
        };
        let program = listing.and_then(|listing| listing.program_bytes(Capacity::LARGEST));
        let mut program = program.map_err(|problem| DiskError::Listing(path, problem))?;
        let kilobyte = Capacity::STANDARD.bytes();
        let used = program.iter().rposition(|&byte| byte != 0).map_or(1, |last| last + 1);
        program.truncate(used.next_multiple_of(kilobyte));
        Ok(Some(program))
    }

    /// Keeps other machines that ask the same waiting, until the result is dropped.
    pub fn lock(&self) -> Result<Box<dyn Send>, DiskError> {
        Ok(self.host.lock(&self.folder).map_err(|it| FileError::Write(self.folder.clone(), it))?)
    }

    /// Every name that `LOAD` finds in the folder, in lower case and sorted. Slots have none.
    pub fn names(&self) -> Vec<String> {
        let name = |path: &PathBuf| {
            let file = path.file_name()?.to_str()?.to_ascii_lowercase();
            let name = ENDINGS.iter().find_map(|ending| file.strip_suffix(ending))?;
            let is_slot = name.strip_prefix("slot-").is_some_and(|number| {
                number.len() == 3 && number.parse().is_ok_and(|slot: u8| slot <= LAST_SLOT)
            });
            let can_be_typed = stem(&typed(name)).is_ok_and(|stem| stem == name);
            (can_be_typed && !is_slot && self.host.is_file(path)).then(|| name.to_owned())
        };
        let paths = self.host.list(&self.folder).unwrap_or_default();
        BTreeSet::from_iter(paths.iter().filter_map(name)).into_iter().collect()
    }

    /// The file that `SAVE "name"` wrote, if there is one.
    pub fn file_named(&self, name: &str) -> Option<PathBuf> {
        self.find_listing(&stem(&typed(name)).ok()?)
    }

    /// Keeps a program that was never saved as `unsaved`, moving earlier ones along to `unsaved-2`
    /// and so on. Gives the file, or `None` if the program is empty.
    /// If the newest is still `earlier`, an earlier state of the same program, that is replaced.
    pub fn keep_unsaved(
        &self,
        program: &[u8],
        earlier: Option<&[u8]>,
    ) -> Result<Option<PathBuf>, DiskError> {
        if program.iter().all(|&byte| byte == 0) {
            return Ok(None);
        }
        let path = self.path(UNSAVED);
        match self.add_unsaved(&path, listing::to_slot_text(program).as_bytes(), earlier) {
            Ok(()) => Ok(Some(path)),
            Err(cause) => Err(FileError::Write(path, cause).into()),
        }
    }

    fn add_unsaved(&self, newest: &Path, text: &[u8], earlier: Option<&[u8]>) -> io::Result<()> {
        // Windows that close together take turns.
        let _turn = self.host.lock(&self.folder)?;
        let old = self.host.read(newest, LARGEST_FILE).unwrap_or_default();
        if old == text || earlier.is_some_and(|it| old == listing::to_slot_text(it).as_bytes()) {
            return self.host.write(newest, text, Link::Replace);
        }
        // Written before anything moves, so that a full disk costs none of the earlier ones.
        let draft = self.folder.join(".draft-unsaved");
        self.host.write(&draft, text, Link::Replace)?;
        let aged =
            |age| if age == 1 { newest.into() } else { self.path(&format!("{UNSAVED}-{age}")) };
        for age in (1..UNSAVED_KEPT).rev().filter(|&age| self.host.exists(&aged(age))) {
            self.host.rename(&aged(age), &aged(age + 1))?;
        }
        self.host.rename(&draft, newest)
    }

    fn path(&self, stem: &str) -> PathBuf {
        self.folder.join(format!("{stem}.bas"))
    }

    fn find_listing(&self, stem: &str) -> Option<PathBuf> {
        ENDINGS.iter().find_map(|ending| self.find(&format!("{stem}{ending}")))
    }

    /// The file called `name` in any case, since people drop files such as `GAME.BAS` in the folder.
    fn find(&self, name: &str) -> Option<PathBuf> {
        let exact = self.folder.join(name);
        if self.host.exists(&exact) {
            return Some(exact);
        }
        let mut paths = self.host.list(&self.folder).ok()?.into_iter();
        paths.find(|path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name)))
    }
}

/// `name` as it would be typed between the quotes of `LOAD`.
fn typed(name: &str) -> FileId {
    let mut quoted = listing::keystrokes(&format!("\"{name}"));
    FileId::Named(quoted.split_off(1))
}

fn spelling(name: &[u8]) -> String {
    charset::to_text(name.trim_ascii()).to_ascii_lowercase()
}

/// The file's name without its ending. It has no separator and no leading dot, so it cannot leave
/// the folder, and it means the same on every platform.
fn stem(file: &FileId) -> Result<String, DiskError> {
    let name = match file {
        FileId::Slot(slot @ ..=LAST_SLOT) => return Ok(format!("slot-{slot:03}")),
        FileId::Slot(slot) => return Err(DiskError::NoSuchSlot(*slot)),
        FileId::Named(name) => spelling(name),
    };
    let stem = ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
    let is_letter = |c: char| c.is_ascii_alphanumeric() || matches!(c, '｡'..='ﾟ');
    let is_good = stem.starts_with(is_letter)
        && stem.chars().all(|c| is_letter(c) || " -_.".contains(c))
        && stem.chars().count() <= LONGEST_NAME
        && !is_windows_device(stem);
    if is_good { Ok(stem.to_owned()) } else { Err(DiskError::BadName(name)) }
}

fn is_windows_device(stem: &str) -> bool {
    let base = stem.split('.').next().unwrap_or(stem).trim_end();
    matches!(base, "con" | "prn" | "aux" | "nul")
        || matches!(
            base.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
}

#[cfg(test)]
#[path = "disk_tests.rs"]
mod tests;
