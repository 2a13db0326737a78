//! What the course tells one learner.

use std::path::PathBuf;

use serde::Serialize;

use crate::i18n::{Localize, Message, msg};
use crate::lessons::{Lesson, Prose, Verdict};
use crate::text::indented;

/// The width of text for a host that gives none.
const USUAL_COLUMNS: usize = 80;

fn best_so_far(opponent: &str) -> Message {
    msg!(
        "Your best so far: you have beaten {opponent}.",
        "これまでの最高記録: {opponent} に勝ちました。"
    )
}

#[derive(Serialize)]
pub struct Overview {
    pub lessons: Vec<OverviewRow>,
    /// `None` once every lesson is passed.
    pub next: Option<Lesson>,
    /// The highest on the ladder that has been beaten.
    pub best_opponent: Option<&'static str>,
}

#[derive(Serialize)]
pub struct OverviewRow {
    pub lesson: Lesson,
    pub title: Message,
    pub passed: bool,
    /// Most lessons have none.
    pub steps: usize,
    pub steps_passed: usize,
}

impl Localize for Overview {
    fn localize(&self) -> Message {
        let row = |OverviewRow { lesson, title, passed, steps, steps_passed }: &OverviewRow| {
            let mark = if *passed { '*' } else { ' ' };
            let is_part_way = (1..*steps).contains(steps_passed);
            let part =
                if is_part_way { format!(" ({steps_passed}/{steps})") } else { String::new() };
            title.map(|title| format!("  [{mark}] {lesson:2}  {title}{part}"))
        };
        let best = self.best_opponent.map(|it| best_so_far(it).map(|text| format!("\n{text}")));
        msg!(
            "Teach a small computer to play games. Passed so far: {passed} of {all}.\n\n{rows}",
            "小さなコンピューターに、ゲームの考え方を教えましょう。(合格 {passed}/{all})\n\n{rows}",
            passed = self.lessons.iter().filter(|row| row.passed).count(),
            all = self.lessons.len(),
            rows = Message::lines(self.lessons.iter().map(row).chain(best))
        )
    }
}

#[derive(Serialize)]
pub struct Started {
    pub lesson: Lesson,
    /// From 1, if the page is that of one step.
    pub step: Option<usize>,
    pub title: Message,
    pub task: Message,
    /// In Markdown.
    #[serde(serialize_with = "Prose::serialize_parsed")]
    pub body: Message,
    /// In the ladder's lesson, the highest that has been beaten.
    pub best_opponent: Option<&'static str>,
    pub path: PathBuf,
    /// Whether the starter has just been written.
    pub is_new: bool,
}

impl Localize for Started {
    fn localize(&self) -> Message {
        self.text(USUAL_COLUMNS)
    }
}

impl Started {
    pub fn text(&self, columns: usize) -> Message {
        let (Self { lesson, title, body, .. }, path) = (self, self.path.display());
        let file = match self.is_new {
            true => msg!("Your file is ready: {path}", "ファイルを用意しました: {path}"),
            false => msg!("Your file is as you left it: {path}", "ファイルは前のままです: {path}"),
        };
        msg!(
            "# Lesson {lesson}: {title}\n\n{body}\n\n{file}",
            "# レッスン {lesson}: {title}\n\n{body}\n\n{file}",
            title = *title,
            body = Prose::parse(body).text(columns),
            file = Message::lines(self.best_opponent.map(best_so_far).into_iter().chain([file]))
        )
    }
}

#[derive(Serialize)]
pub struct Hints {
    /// In Markdown.
    #[serde(serialize_with = "Prose::serialize_each")]
    pub shown: Vec<Message>,
    pub total: usize,
}

impl Localize for Hints {
    fn localize(&self) -> Message {
        self.text(USUAL_COLUMNS)
    }
}

impl Hints {
    pub fn text(&self, columns: usize) -> Message {
        let total = self.total;
        Message::lines((1..).zip(&self.shown).map(|(number, hint): (u32, _)| {
            let hint =
                Prose::parse(hint).text(columns.saturating_sub(2)).map(|text| indented(text, 2));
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
    /// At the step to work on now or, once it is passed, as it was checked.
    pub lesson: Lesson,
    pub verdict: Verdict,
    /// Whether it passed a step for the first time, though not the whole lesson.
    pub is_new_step: bool,
    /// In the ladder's lesson, the highest that has ever been beaten.
    pub best_opponent: Option<&'static str>,
    /// The lesson to work on, or `None` once every lesson is passed.
    pub next: Option<Lesson>,
}

impl CheckReport {
    /// How it went, in one line.
    pub fn heading(&self) -> Message {
        let (lesson, done, all) =
            (self.lesson, self.verdict.steps_passed, self.lesson.steps().len());
        match (self.is_new_step, self.best_opponent) {
            _ if self.verdict.passed => {
                msg!("Lesson {lesson}: passed!", "レッスン {lesson}: 合格!")
            }
            (false, _) => msg!("Lesson {lesson}: not yet.", "レッスン {lesson}: もう少し!"),
            (true, Some(best)) => msg!(
                "Lesson {lesson}: a new best! You beat {best}.",
                "レッスン {lesson}: 新記録! {best} に勝ちました。"
            ),
            (true, None) => msg!(
                "Lesson {lesson}: step {done} of {all} is done!",
                "レッスン {lesson}: ステップ {done}/{all} ができました!"
            ),
        }
    }
}

impl Localize for CheckReport {
    fn localize(&self) -> Message {
        let best = self.best_opponent.filter(|_| !self.is_new_step && !self.verdict.passed);
        let heading = Message::lines([self.heading()].into_iter().chain(best.map(best_so_far)));
        Message::lines([heading, Message::default(), self.verdict.text()])
    }
}
