//! `learn`: one learner's way through the course.
//!
//! A [`Request`] opens a [`Course`], whose methods do each thing that a learner can ask for. The
//! reports name no command, since each host has its own way to take the next step.

mod autosave;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use autosave::Autosave;

use crate::host::Host;
use crate::i18n::{Language, Localize, Message, msg};
use crate::jobs::Single;
use crate::lessons::{Check, CourseProgress, Folder, FolderError, Lesson, Verdict};
use crate::text::indented;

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
        let lesson = self.lesson.or(progress.current).unwrap_or(Lesson::FIRST);
        Ok(Course { folder, lesson, language: progress.language })
    }
}

/// A learner's folder, open at one lesson.
pub struct Course {
    pub folder: Folder,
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
        };
        Ok(Overview { lessons: Lesson::all().map(row).collect(), next: progress.next() })
    }

    /// Gives the page, and writes the starter unless the lesson's file is there.
    pub fn start(&self) -> Result<Started, FolderError> {
        let is_new = self.folder.add_starter(self.lesson)?;
        self.work_on(|_| {})?;
        let (lesson, page) = (self.lesson, self.lesson.page());
        Ok(Started { lesson, title: page.title, body: page.body, path: self.path(), is_new })
    }

    /// One more hint than last time.
    pub fn hint(&self) -> Result<Hints, FolderError> {
        let mut shown = self.lesson.page().hints;
        let total = shown.len();
        let progress = self.work_on(|progress| {
            let seen = progress.hints.entry(self.lesson).or_default();
            *seen = seen.saturating_add(1).min(total);
        })?;
        shown.truncate(progress.hints[&self.lesson]);
        Ok(Hints { shown, total })
    }

    pub fn reset(&self) -> Result<Reset, FolderError> {
        let kept = self.folder.reset(self.lesson)?;
        self.work_on(|_| {})?;
        Ok(Reset { path: self.path(), kept })
    }

    /// The job that judges the file as it is now. Give its output to [`Self::record`].
    pub fn check(&self) -> Result<Single<Check>, FolderError> {
        let text = self.folder.read(self.lesson)?;
        self.work_on(|_| {})?;
        Ok(Single::new(Check { lesson: self.lesson, text }))
    }

    /// Remembers a pass, or a step passed. A later failure does not take it away. The report's
    /// `lesson` is the step to work on now, whose task, hints and lines may be new.
    pub fn record(&self, verdict: Verdict) -> Result<CheckReport, FolderError> {
        let lesson = self.lesson;
        let progress =
            self.folder.update(|it| it.passed.extend(verdict.passed.then_some(lesson)))?;
        Ok(CheckReport { lesson, verdict, next: progress.next() })
    }

    /// Changes the progress, and makes this the lesson last worked on.
    fn work_on(
        &self,
        change: impl FnOnce(&mut CourseProgress),
    ) -> Result<CourseProgress, FolderError> {
        self.folder.update(|progress| {
            progress.current = Some(self.lesson);
            change(progress);
        })
    }
}

#[derive(Serialize)]
pub struct Overview {
    pub lessons: Vec<OverviewRow>,
    /// `None` once every lesson is passed.
    pub next: Option<Lesson>,
}

#[derive(Serialize)]
pub struct OverviewRow {
    pub lesson: Lesson,
    pub title: Message,
    pub passed: bool,
}

impl Localize for Overview {
    fn localize(&self) -> Message {
        let row = |OverviewRow { lesson, title, passed }: &OverviewRow| {
            title
                .map(|title| format!("  [{}] {lesson:2}  {title}", if *passed { '*' } else { ' ' }))
        };
        msg!(
            "Teach a small computer to play games. Passed so far: {passed} of {all}.\n\n{rows}",
            "小さなコンピューターに、ゲームの考え方を教えましょう。(合格 {passed}/{all})\n\n{rows}",
            passed = self.lessons.iter().filter(|row| row.passed).count(),
            all = self.lessons.len(),
            rows = Message::lines(self.lessons.iter().map(row))
        )
    }
}

#[derive(Serialize)]
pub struct Started {
    pub lesson: Lesson,
    pub title: Message,
    /// In Markdown.
    pub body: Message,
    pub path: PathBuf,
    /// Whether the starter has just been written.
    pub is_new: bool,
}

impl Localize for Started {
    fn localize(&self) -> Message {
        let (Self { lesson, title, body, .. }, path) = (self, self.path.display());
        let file = match self.is_new {
            true => msg!("Your file is ready: {path}", "ファイルを用意しました: {path}"),
            false => msg!("Your file is as you left it: {path}", "ファイルは前のままです: {path}"),
        };
        msg!(
            "# Lesson {lesson}: {title}\n\n{body}\n\n{file}",
            "# レッスン {lesson}: {title}\n\n{body}\n\n{file}",
            title = *title,
            body = *body,
            file
        )
    }
}

#[derive(Serialize)]
pub struct Hints {
    /// In Markdown.
    pub shown: Vec<Message>,
    pub total: usize,
}

impl Localize for Hints {
    fn localize(&self) -> Message {
        let total = self.total;
        Message::lines((1..).zip(&self.shown).map(|(number, hint): (u32, _)| {
            let hint = hint.map(|text| indented(text, 2));
            msg!("Hint {number} of {total}\n{hint}", "ヒント {number}/{total}\n{hint}", hint)
        }))
    }
}

#[derive(Serialize)]
pub struct Reset {
    pub path: PathBuf,
    /// Where the work that the file held is now.
    pub kept: Option<PathBuf>,
}

impl Localize for Reset {
    fn localize(&self) -> Message {
        let path = self.path.display();
        let done = msg!("{path} is the starter again.", "{path} を、はじめの中身にもどしました。");
        let kept = self.kept.as_ref().map(|kept| kept.display()).map(|kept| {
            msg!("What it held before is in {kept}.", "前の中身は {kept} に残してあります。")
        });
        Message::lines([done].into_iter().chain(kept))
    }
}

#[derive(Serialize)]
pub struct CheckReport {
    pub lesson: Lesson,
    pub verdict: Verdict,
    /// The lesson to work on, or `None` once every lesson is passed.
    pub next: Option<Lesson>,
}

impl Localize for CheckReport {
    fn localize(&self) -> Message {
        let (lesson, text) = (self.lesson, self.verdict.text());
        match self.verdict.passed {
            true => msg!(
                "Lesson {lesson}: passed!\n\n{text}",
                "レッスン {lesson}: 合格!\n\n{text}",
                text
            ),
            false => msg!(
                "Lesson {lesson}: not yet.\n\n{text}",
                "レッスン {lesson}: もう少し!\n\n{text}",
                text
            ),
        }
    }
}
