//! A lesson's text.
//!
//! The source is Markdown: a `# title`, a body whose quotation is the task, and each hint after a
//! `---` line. `{starter}` stands for the starter, and `{opponent}` for the next on the ladder.
//! A step may have a file of its own, such as
//! `9-2.md`, which goes on from the lesson's. `docs/lesson-checks.md` has the fenced blocks.
//!
//! The text names no command and no key, since each host has its own.

mod experiment;
mod picture;
mod prose;
#[cfg(test)]
mod tests;
mod text;

use include_dir::{Dir, include_dir};

pub use prose::Prose;
pub(super) use text::board_rows;

use super::{LADDER, Lesson};
use crate::i18n::{Language, Message};

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/lessons/pages");

pub struct Page {
    pub title: Message,
    /// What to do, in a few sentences of plain text with no line breaks.
    pub task: Message,
    /// In Markdown. Show it through [`Prose`].
    pub body: Message,
    /// From a nudge to nearly the answer, in Markdown. Show each through [`Prose`].
    pub hints: Vec<Message>,
}

impl Page {
    pub(super) fn of(lesson: Lesson) -> Self {
        let [english, japanese] =
            [Language::English, Language::Japanese].map(|it| parts(lesson, it));
        let part = |index: usize| {
            Message::from_fn(|language| match language {
                Language::English => english[index].clone(),
                Language::Japanese => japanese[index].clone(),
            })
        };
        let (body, hints) = (part(1), (2..english.len()).map(part).collect());
        Self { title: part(0), task: prose::task_of(&body), body, hints }
    }
}

/// The title, the body, and each hint.
fn parts(lesson: Lesson, language: Language) -> Vec<String> {
    let file =
        |name: String| PAGES.get_file(format!("{}/{name}.md", language.code()))?.contents_utf8();
    let source = file(lesson.to_string()).expect("every lesson has both");
    let (title, rest) = source.split_once("\n\n").expect("it has a title");
    let starter = format!("```basic\n{}```", lesson.starter());
    let opponent = LADDER[lesson.step().unwrap_or(LADDER.len()) - 1];
    let steps = lesson.steps().filter(|&step| lesson.step().is_none() || step == lesson);
    let steps = steps.filter_map(|step| file(format!("{lesson}-{}", step.step()?)));
    let (mut bodies, mut hints) = (Vec::new(), Vec::new());
    for source in [rest].into_iter().chain(steps) {
        let source = source.replace("{starter}", &starter).replace("{opponent}", opponent);
        let mut parts = source.split("\n---\n").map(|part| part.trim_matches('\n').to_owned());
        bodies.extend(parts.next());
        hints.extend(parts);
    }
    [title.trim_start_matches("# ").into(), bodies.join("\n\n")].into_iter().chain(hints).collect()
}
