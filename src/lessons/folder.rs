//! The learner's folder: their files, and how far they have got.
//!
//! Progress is kept beside the work, so pupils can share one account, and a folder can move to
//! another computer.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::editing::{unused_name, write};
use super::{LADDER, Lesson, OwnGame};
use crate::host::{FileError, Host};
use crate::i18n::{Language, Localize, Message, msg};
use crate::listing;

pub const PROGRESS_FILE: &str = "sanmoku-progress.json";
/// The newest that can be read.
const FORMAT: u64 = 3;

/// All that can be relied on in a progress file of any format.
#[derive(Deserialize)]
struct Header {
    format: u64,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CourseProgress {
    /// The one that the learner last asked for.
    pub language: Option<Language>,
    /// The lesson last worked on.
    pub current: Option<Lesson>,
    pub passed: BTreeSet<Lesson>,
    /// How many of each lesson's hints have been shown, or of its step's if that has its own.
    pub hints: BTreeMap<Lesson, usize>,
    /// The most steps of each lesson that a check has passed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub steps: BTreeMap<Lesson, usize>,
    /// The game of lesson 10.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<OwnGame>,
}

impl CourseProgress {
    /// The lesson to work on: the first not yet passed, from the current one on if there is one.
    pub fn next(&self) -> Option<Lesson> {
        let open = || Lesson::all().filter(|lesson| !self.passed.contains(lesson));
        open()
            .find(|&lesson| Some(lesson) >= self.current)
            .or_else(|| open().next())
            .map(|it| self.present_step(it))
    }

    pub fn steps_passed(&self, lesson: Lesson) -> usize {
        let (lesson, all) = (lesson.whole(), lesson.steps().len());
        let stored = self.steps.get(&lesson).map_or(0, |&steps| steps.min(all));
        if self.passed.contains(&lesson) { all } else { stored }
    }

    /// The first step of `lesson` that is not yet passed, or else the whole lesson.
    pub fn present_step(&self, lesson: Lesson) -> Lesson {
        lesson.steps().nth(self.steps_passed(lesson)).unwrap_or(lesson.whole())
    }

    /// The highest on the ladder that has been beaten.
    pub fn best_opponent(&self) -> Option<&'static str> {
        LADDER[..self.steps_passed(Lesson::LADDER)].last().copied()
    }

    /// The oldest format that holds all of this, so that an older release can go on sharing the
    /// folder for as long as possible, and then says why it cannot.
    fn format(&self) -> u64 {
        let lessons = self.passed.iter().chain(self.hints.keys()).chain(&self.current);
        match lessons.max().map(|it| it.whole().cmp(&Lesson::LADDER)) {
            Some(Ordering::Greater) => FORMAT,
            Some(Ordering::Equal) => 2,
            _ if !self.steps.is_empty() || self.game.is_some() => 2,
            _ => 1,
        }
    }
}

#[derive(Debug)]
pub enum FolderError {
    File(FileError),
    /// The lesson has never been opened here, so its file is missing.
    NotStarted(PathBuf),
    DamagedProgress(PathBuf, serde_json::Error),
    /// The progress is in this format, which a later release wrote.
    NewerProgress(PathBuf, u64),
}

impl From<FileError> for FolderError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl Localize for FolderError {
    fn localize(&self) -> Message {
        match self {
            Self::File(error) => error.localize(),
            Self::NotStarted(path) => msg!(
                "there is no {path} here yet.",
                "ここには、まだ {path} がありません。",
                path = path.display()
            ),
            Self::DamagedProgress(path, cause) => msg!(
                "{path} is damaged ({cause}); delete it and check your lessons again, which loses no work",
                "{path} の {line} 行目がこわれています。このファイルを消して、もう一度答え合わせをしてください。作ったプログラムはなくなりません。",
                path = path.display(),
                line = cause.line()
            ),
            Self::NewerProgress(path, format) => msg!(
                "a newer sanmoku wrote {path}, in format {format}",
                "{path} は、もっと新しい sanmoku が書いたファイル (形式 {format}) なので、読めません。",
                path = path.display()
            ),
        }
    }
}

pub struct Folder {
    pub host: Host,
    /// An empty path is the working folder.
    pub path: PathBuf,
}

impl Folder {
    pub fn file_of(&self, lesson: Lesson) -> PathBuf {
        self.path.join(lesson.file_name())
    }

    pub fn read(&self, lesson: Lesson) -> Result<Vec<u8>, FolderError> {
        let path = self.file_of(lesson);
        match self.host.exists(&path) {
            true => Ok(self.host.read_file(&path)?),
            false => Err(FolderError::NotStarted(path)),
        }
    }

    /// Writes the starter unless the file is there, and says whether it did.
    pub fn add_starter(&self, lesson: Lesson) -> Result<bool, FileError> {
        let path = self.file_of(lesson);
        let is_new = !self.host.exists(&path);
        if is_new {
            write(self.host, &path, lesson.starter().as_bytes())?;
        }
        Ok(is_new)
    }

    /// Puts the starter back, and gives the name under which any work was kept.
    pub fn reset(&self, lesson: Lesson) -> Result<Option<PathBuf>, FileError> {
        let (host, path, starter) = (self.host, self.file_of(lesson), lesson.starter().as_bytes());
        let old = host.read_file(&path);
        let is_work = host.is_file(&path) && !old.as_ref().is_ok_and(|old| old == starter);
        let kept = is_work.then(|| unused_name(host, &path, "old"));
        match (&kept, old) {
            (Some(kept), Ok(old)) => write(host, kept, &old)?,
            // A file that cannot be read, perhaps because it is too large, is moved instead.
            (Some(kept), Err(_)) => {
                host.rename(&path, kept).map_err(|cause| FileError::Write(kept.clone(), cause))?;
            }
            (None, _) => {}
        }
        write(host, &path, starter)?;
        Ok(kept)
    }

    pub fn progress_file(&self) -> PathBuf {
        self.path.join(PROGRESS_FILE)
    }

    /// The folder just inside this one that holds a course, if this one holds none. Someone who is
    /// here has probably forgotten to go back into it.
    pub fn course_inside(&self) -> Option<PathBuf> {
        if self.host.exists(&self.progress_file()) {
            return None;
        }
        let inside = self.host.list(&self.path).ok()?;
        inside.into_iter().find(|folder| self.host.is_file(&folder.join(PROGRESS_FILE)))
    }

    pub fn progress(&self) -> Result<CourseProgress, FolderError> {
        let path = self.progress_file();
        let bytes = match self.host.read_file(&path) {
            Err(FileError::Read(_, cause)) if cause.kind() == std::io::ErrorKind::NotFound => {
                return Ok(CourseProgress::default());
            }
            read => read?,
        };
        let saved = listing::decode_text(&bytes);
        let damaged = |cause| FolderError::DamagedProgress(path.clone(), cause);
        match serde_json::from_str(&saved).map_err(damaged)? {
            Header { format: ..=FORMAT } => serde_json::from_str(&saved).map_err(damaged),
            Header { format } => Err(FolderError::NewerProgress(path, format)),
        }
    }

    /// Changes the progress as it is stored now, since another terminal may have added to it.
    pub fn update(
        &self,
        change: impl FnOnce(&mut CourseProgress),
    ) -> Result<CourseProgress, FolderError> {
        let old = self.progress()?;
        let mut new = old.clone();
        change(&mut new);
        if new != old {
            let mut saved = json!(new);
            saved["format"] = json!(new.format());
            write(self.host, &self.progress_file(), format!("{saved:#}\n").as_bytes())?;
        }
        Ok(new)
    }
}
