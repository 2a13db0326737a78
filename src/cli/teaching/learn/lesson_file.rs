//! A lesson's file during `learn edit`, and the files beside it that take what it must not hold.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Desk;
use crate::lessons::{Lesson, say};
use crate::listing;

pub struct LessonFile<'a> {
    desk: &'a Desk,
    lesson: Lesson,
    /// What it held when it was last read or written here.
    known: Vec<u8>,
    /// What it held before the first save.
    backup: Option<Vec<u8>>,
    /// Once our changes have clashed with a text editor's: where they go, and what that holds.
    diverted: Option<(PathBuf, Vec<u8>)>,
    /// What to tell the learner about the files beside it.
    remarks: Vec<String>,
}

impl<'a> LessonFile<'a> {
    pub fn open(desk: &'a Desk, lesson: Lesson) -> Result<Self> {
        let known = desk.read(lesson)?;
        Ok(Self { desk, lesson, known, backup: None, diverted: None, remarks: Vec::new() })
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
    ) -> Result<()> {
        let (folder, path) = (&self.desk.folder, self.desk.folder.file_of(self.lesson));
        if self.diverted.is_none() {
            let now = match path.exists() {
                true => listing::read_bytes(&path)
                    .with_context(|| format!("cannot read {}", path.display()))?,
                false => self.known.clone(),
            };
            if let Some(text) = merge(&now) {
                if self.backup.is_none() {
                    folder.write(&path.with_added_extension("bak"), &now)?;
                    self.backup = Some(now);
                }
                folder.write(&path, &text)?;
                self.known = text;
                return Ok(());
            }
        }
        let text = alone(self.text());
        let earlier = self.diverted.as_ref().map(|(other, _)| other.clone());
        let other = earlier.unwrap_or_else(|| folder.unused_name(self.lesson, "other"));
        folder.write(&other, &text)?;
        let (path, name) = (path.display(), other.display().to_string());
        if self.diverted.replace((other, text)).is_none() {
            self.remarks.push(say!(
                self.desk.language,
                "Something else changed {path} meanwhile, so it is left as it is.\nYour work here is in {name}.",
                "{path} がほかの場所で書きかえられたので、そのままにしてあります。\nここで作ったものは {name} に保存しました。",
            ));
        }
        Ok(())
    }

    /// Keeps a copy of the answer, which another is about to replace.
    pub fn keep_old(&mut self) -> Result<()> {
        let path = self.desk.folder.unused_name(self.lesson, "old");
        self.desk.folder.write(&path, self.text())?;
        let path = path.display();
        self.remarks.push(say!(
            self.desk.language,
            "Your earlier answer is in {path}.",
            "前の答えは {path} にのこしてあります。",
        ));
        Ok(())
    }

    /// Saves a program that is not the answer at `path`, which is chosen the first time.
    pub fn save_other(&mut self, path: &mut Option<PathBuf>, text: &str) -> Result<()> {
        let folder = &self.desk.folder;
        let other = path.clone().unwrap_or_else(|| folder.unused_name(self.lesson, "other"));
        folder.write(&other, text.as_bytes())?;
        let name = other.display().to_string();
        if path.replace(other).is_none() {
            self.remarks.push(say!(
                self.desk.language,
                "You also wrote a program that is not the lesson's. It is in {name}.",
                "レッスンとは別に書いたプログラムは、{name} に保存しました。",
            ));
        }
        Ok(())
    }

    /// Removes what [`Self::save_other`] wrote, once it has turned out to be the start of the answer.
    pub fn withdraw_other(&mut self, path: &Path) {
        if std::fs::remove_file(path).is_ok() {
            self.remarks.retain(|remark| !remark.contains(&path.display().to_string()));
        }
    }

    /// What became of the work.
    pub fn outcome(&self) -> String {
        let (language, path) = (self.desk.language, self.desk.path(self.lesson));
        let fate = match self.backup.as_ref().is_some_and(|backup| *backup != self.known) {
            _ if self.diverted.is_some() => None,
            true => Some(say!(language, "Saved {path}.", "{path} に保存しました。")),
            false => Some(say!(language, "{path} is unchanged.", "{path} は変わっていません。")),
        };
        fate.iter().chain(&self.remarks).cloned().collect::<Vec<_>>().join("\n")
    }
}
