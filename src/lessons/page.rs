//! A lesson's text.
//!
//! The source is Markdown that reads well as it is: a `# title`, `## headings`, pictures indented
//! by four, and at the end each hint after a `---` line. `{starter}` stands for the starter.

use include_dir::{Dir, include_dir};

use super::{Language, Lesson};
use crate::text::indented;

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/lessons/pages");

pub struct Page {
    pub title: &'static str,
    pub body: String,
    /// From a nudge to nearly the answer.
    pub hints: Vec<&'static str>,
}

impl Page {
    pub(super) fn of(lesson: Lesson, language: Language) -> Self {
        let folder = super::say!(language, "en", "ja");
        let source = PAGES.get_file(format!("{folder}/{lesson}.md"));
        let source = source.and_then(|file| file.contents_utf8()).expect("every lesson has both");
        let mut parts = source.split("\n---\n").map(|part| part.trim_matches('\n'));
        let (title, body) =
            parts.next().and_then(|it| it.split_once("\n\n")).expect("it has a title");
        Self {
            title: title.trim_start_matches("# "),
            body: body.replace("{starter}", indented(lesson.starter(), 4).trim_end()),
            hints: parts.collect(),
        }
    }
}
