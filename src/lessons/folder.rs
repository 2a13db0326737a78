//! The learner's folder: their files, and how far they have got.
//!
//! Progress is kept beside the work, so pupils can share one account, and a folder can move to
//! another computer.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Language, Lesson};
use crate::{listing, storage};

const PROGRESS_FILE: &str = "sanmoku-progress.json";
const FORMAT: u64 = 1;

/// All that can be relied on in a progress file of any format.
#[derive(Deserialize)]
struct Header {
    format: u64,
}

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The one last asked for with `--lang`.
    pub language: Option<Language>,
    /// The lesson last worked on.
    pub current: Option<Lesson>,
    pub passed: BTreeSet<Lesson>,
    /// How many of each lesson's hints have been shown.
    pub hints: BTreeMap<Lesson, usize>,
}

impl Progress {
    /// The lesson to work on: the first not yet passed, from the current one on if there is one.
    pub fn next(&self) -> Option<Lesson> {
        let open = || Lesson::all().filter(|lesson| !self.passed.contains(lesson));
        open().find(|&lesson| Some(lesson) >= self.current).or_else(|| open().next())
    }
}

/// An empty path is the working folder.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn file_of(&self, lesson: Lesson) -> PathBuf {
        self.0.join(lesson.file_name())
    }

    /// Writes the starter unless the file is there, and says whether it did.
    pub fn add_starter(&self, lesson: Lesson) -> Result<bool> {
        let path = self.file_of(lesson);
        let is_new = path.symlink_metadata().is_err();
        if is_new {
            self.write(&path, lesson.starter().as_bytes())?;
        }
        Ok(is_new)
    }

    /// Puts the starter back, and gives the name under which any work was kept.
    pub fn reset(&self, lesson: Lesson) -> Result<Option<PathBuf>> {
        let (path, starter) = (self.file_of(lesson), lesson.starter().as_bytes());
        let is_work = path.exists() && !listing::read_bytes(&path).is_ok_and(|old| old == starter);
        let kept = is_work.then(|| self.unused_name(lesson, "old"));
        if let Some(kept) = &kept {
            fs::copy(&path, kept).with_context(|| format!("cannot copy {}", path.display()))?;
        }
        self.write(&path, starter)?;
        Ok(kept)
    }

    /// Such as `lesson3.bas.old2`, if `kind` is `old` and `lesson3.bas.old1` is taken.
    pub fn unused_name(&self, lesson: Lesson, kind: &str) -> PathBuf {
        let path = self.file_of(lesson);
        let mut names = (1..).map(|number| path.with_added_extension(format!("{kind}{number}")));
        names.find(|name| name.symlink_metadata().is_err()).expect("the numbers never end")
    }

    pub fn progress(&self) -> Result<Progress> {
        let path = self.0.join(PROGRESS_FILE);
        if path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return Ok(Progress::default());
        }
        let name = path.display();
        let bytes = listing::read_bytes(&path).with_context(|| format!("cannot read {name}"))?;
        let damaged = |cause: serde_json::Error| {
            anyhow!(
                "{name} is damaged ({cause}); delete it and check your lessons again, which loses no work"
            )
        };
        let saved: Value = serde_json::from_str(&listing::decode_text(&bytes)).map_err(damaged)?;
        let Header { format } = Header::deserialize(&saved).map_err(damaged)?;
        ensure!(format <= FORMAT, "a newer sanmoku wrote {name}, in format {format}");
        serde_json::from_value(saved).map_err(damaged)
    }

    /// Changes the progress as it is on disk now, since another terminal may have added to it.
    pub fn update(&self, change: impl FnOnce(&mut Progress)) -> Result<Progress> {
        let old = self.progress()?;
        let mut new = old.clone();
        change(&mut new);
        if new != old {
            let mut saved = json!(new);
            saved["format"] = json!(FORMAT);
            self.write(&self.0.join(PROGRESS_FILE), format!("{saved:#}\n").as_bytes())?;
        }
        Ok(new)
    }

    /// Replaces a file of the folder in one step.
    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<()> {
        fs::create_dir_all(&self.0)
            .and_then(|()| storage::write_atomically(path, contents))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
