//! A lesson's text.
//!
//! The source is Markdown that reads well as it is: a `# title`, `## headings`, pictures indented
//! by four, and at the end each hint after a `---` line. `{starter}` stands for the starter.

use include_dir::{Dir, include_dir};

use super::Lesson;
use crate::i18n::{Language, Message};
use crate::text::indented;

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/lessons/pages");

pub struct Page {
    pub title: Message,
    pub body: Message,
    /// From a nudge to nearly the answer.
    pub hints: Vec<Message>,
}

impl Page {
    pub(super) fn of(lesson: Lesson) -> Self {
        let part = |index: usize| Message::from_fn(|it| parts(lesson, it)[index].into());
        let starter = indented(lesson.starter(), 4);
        Self {
            title: part(0).map(|title| title.trim_start_matches("# ").into()),
            body: part(1).map(|body| body.replace("{starter}", starter.trim_end())),
            hints: (2..parts(lesson, Language::English).len()).map(part).collect(),
        }
    }
}

/// The title, the body, and each hint.
fn parts(lesson: Lesson, language: Language) -> Vec<&'static str> {
    let source = PAGES.get_file(format!("{}/{lesson}.md", language.code()));
    let source = source.and_then(|file| file.contents_utf8()).expect("every lesson has both");
    let (title, rest) = source.split_once("\n\n").expect("it has a title");
    [title].into_iter().chain(rest.split("\n---\n").map(|part| part.trim_matches('\n'))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_have_as_many_hints() {
        for lesson in Lesson::all() {
            let count = |language| parts(lesson, language).len();
            assert_eq!(count(Language::English), count(Language::Japanese), "lesson {lesson}");
        }
    }
}
