//! `learn`: one learner's way through the course.
//!
//! A [`Request`] opens a [`Course`], whose methods do each thing that a learner can ask for. The
//! reports name no command, since each host has its own way to take the next step.

mod board_lesson;
pub mod progress;
mod reports;

use std::path::PathBuf;

use serde::Deserialize;

pub use board_lesson::BoardLesson;
pub use reports::{CheckReport, Hints, Overview, OverviewRow, Reset, Started};

use crate::host::Host;
use crate::i18n::Language;
use crate::jobs::Single;
use crate::lessons::{Check, CourseProgress, Folder, FolderError, Lesson, OwnGame, Verdict};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    /// An empty path is the working folder.
    pub folder: PathBuf,
    /// `None` for the one that was last worked on.
    pub lesson: Option<Lesson>,
    /// A language for the folder to remember.
    pub language: Option<Language>,
}

impl Request {
    pub fn open(self, host: Host) -> Result<Course, FolderError> {
        let folder = Folder { host, path: self.folder };
        let progress = folder.update(|it| it.language = self.language.or(it.language))?;
        let lesson =
            progress.present_step(self.lesson.or(progress.current).unwrap_or(Lesson::FIRST));
        Ok(Course { folder, lesson, language: progress.language })
    }
}

/// A learner's folder, open at one lesson.
pub struct Course {
    pub folder: Folder,
    /// At the step that was the present one when the folder was opened.
    pub lesson: Lesson,
    /// The language that the folder remembers.
    pub language: Option<Language>,
}

impl Course {
    /// The lesson's file.
    pub fn path(&self) -> PathBuf {
        self.folder.file_of(self.lesson)
    }

    pub fn overview(&self) -> Result<Overview, FolderError> {
        let progress = self.folder.progress()?;
        let row = |lesson: Lesson| OverviewRow {
            lesson,
            title: lesson.page().title,
            passed: progress.passed.contains(&lesson),
            steps: lesson.steps().len(),
            steps_passed: progress.steps_passed(lesson),
        };
        Ok(Overview {
            lessons: Lesson::all().map(row).collect(),
            next: progress.next(),
            best_opponent: progress.best_opponent(),
        })
    }

    /// Gives the page, and writes the starter unless the lesson's file is there.
    pub fn start(&self) -> Result<Started, FolderError> {
        let is_new = self.folder.add_starter(self.lesson)?;
        let progress = self.work_on(|_| {})?;
        let lesson = progress.present_step(self.lesson);
        let page = lesson.page();
        Ok(Started {
            lesson,
            step: lesson.step(),
            title: page.title,
            task: page.task,
            body: page.body,
            best_opponent: progress.best_opponent().filter(|_| lesson.whole() == Lesson::LADDER),
            path: self.path(),
            is_new,
        })
    }

    /// One more hint than last time.
    pub fn hint(&self) -> Result<Hints, FolderError> {
        let mut shown = self.folder.progress()?.present_step(self.lesson).page().hints;
        let (lesson, total) = (self.lesson.whole(), shown.len());
        let progress = self.work_on(|progress| {
            let seen = progress.hints.entry(lesson).or_default();
            *seen = seen.saturating_add(1).min(total);
        })?;
        shown.truncate(progress.hints[&lesson]);
        Ok(Hints { shown, total })
    }

    pub fn reset(&self) -> Result<Reset, FolderError> {
        let kept = self.folder.reset(self.lesson)?;
        self.work_on(|progress| {
            // The starter has its bugs again. An opponent that was beaten stays beaten.
            if self.lesson.whole() == Lesson::SEARCH {
                progress.steps.remove(&Lesson::SEARCH);
            }
        })?;
        Ok(Reset { path: self.path(), kept })
    }

    /// The job that judges the file as it is now. Give its output to [`Self::record`].
    pub fn check(&self) -> Result<Single<Check>, FolderError> {
        let text = self.answer()?;
        self.work_on(|_| {})?;
        Ok(Single::new(Check { lesson: self.lesson, text }))
    }

    /// All that a check would judge now.
    pub fn answer(&self) -> Result<Vec<u8>, FolderError> {
        let file = self.folder.read(self.lesson)?;
        Ok(match self.lesson.is_listing() {
            true => file,
            false => OwnGame::attach(self.folder.progress()?.game.as_ref(), &file),
        })
    }

    /// Remembers a pass, or a step passed. A later failure does not take it away. The report's
    /// `lesson` is the step to work on now, whose task, hints and lines may be new.
    pub fn record(&self, verdict: Verdict) -> Result<CheckReport, FolderError> {
        let (lesson, mut is_new_step) = (self.lesson.whole(), false);
        let progress = self.folder.update(|progress| {
            if verdict.passed {
                progress.passed.insert(lesson);
                progress.steps.remove(&lesson);
            } else if verdict.steps_passed > progress.steps_passed(lesson) {
                let old_hints = progress.present_step(lesson).page().hints;
                progress.steps.insert(lesson, verdict.steps_passed);
                if progress.present_step(lesson).page().hints != old_hints {
                    progress.hints.remove(&lesson);
                }
                is_new_step = true;
            }
        })?;
        let is_passed = progress.passed.contains(&lesson);
        Ok(CheckReport {
            lesson: if is_passed { self.lesson } else { progress.present_step(lesson) },
            verdict,
            is_new_step,
            best_opponent: progress.best_opponent().filter(|_| lesson == Lesson::LADDER),
            next: progress.next(),
        })
    }

    /// Changes the progress, and makes this the lesson last worked on.
    fn work_on(
        &self,
        change: impl FnOnce(&mut CourseProgress),
    ) -> Result<CourseProgress, FolderError> {
        self.folder.update(|progress| {
            progress.current = Some(self.lesson.whole());
            change(progress);
        })
    }
}
