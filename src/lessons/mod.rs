//! The course: its pages, starters and checks, and a learner's progress through it.
//!
//! A lesson is a row of [`COURSE`], a page in each language under `pages/`, and a starter and a
//! solution in `programs/lessons/`.

mod checks;
mod folder;
mod language;
mod page;
pub mod rewrite;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub use checks::Verdict;
pub use checks::own_board::board_file;
pub use folder::{Folder, Progress};
pub use language::Language;
pub(crate) use language::say;
pub use page::Page;

use crate::bundled;
use crate::machine::Program;
use checks::Answer;

type Check = fn(&Answer) -> Verdict;

/// The ending of each lesson's file, and its check.
const COURSE: [(&str, Check); 10] = [
    ("bas", checks::arrows::stone_follows_the_keys),
    ("bas", checks::tictactoe::moves_at_random),
    ("bas", checks::tictactoe::wins_or_blocks),
    ("bas", checks::tictactoe::follows_line_weights),
    ("bas", checks::unbeaten::never_loses),
    ("bas", checks::tictactoe::plays_perfectly),
    ("bas", checks::reversi::takes_corners),
    ("bas", checks::reversi::is_well_tuned),
    ("bas", checks::search::searches_rightly_and_prunes),
    ("txt", checks::own_board::beats_the_perfect_player),
];

/// One of the lessons, by its number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub struct Lesson(usize);

impl Lesson {
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=COURSE.len()).map(Self)
    }

    /// What the learner's file is called.
    pub fn file_name(self) -> String {
        format!("lesson{self}.{}", self.ending())
    }

    /// Whether the learner writes BASIC, and not a board.
    pub fn is_listing(self) -> bool {
        self.ending() == "bas"
    }

    pub fn starter(self) -> &'static str {
        self.bundled("starter")
    }

    pub fn solution(self) -> &'static str {
        self.bundled("solution")
    }

    pub fn page(self, language: Language) -> Page {
        Page::of(self, language)
    }

    /// Judges `text`, which messages call `path`.
    pub fn check(self, text: &[u8], path: &str, language: Language) -> Verdict {
        COURSE[self.0 - 1].1(&Answer { text, path, language })
    }

    /// Whether `program` does what any answer must: read the keys in lesson 1, and later set `M`.
    pub fn is_attempted_by(self, program: &Program) -> bool {
        let signs: &[&str] = if self.0 == 1 { &["BTN(", "INKEY("] } else { &["M=", "LETM,"] };
        program.lines().any(|line| {
            let text = String::from_utf8_lossy(line.text).to_ascii_uppercase().replace(' ', "");
            let code = text.split(['\'', '"']).step_by(2).collect::<String>();
            signs.iter().any(|sign| code.contains(sign))
        })
    }

    fn ending(self) -> &'static str {
        COURSE[self.0 - 1].0
    }

    fn bundled(self, kind: &str) -> &'static str {
        let file = bundled::file(&format!("lessons/{self}-{kind}.{}", self.ending()));
        file.and_then(|bytes| str::from_utf8(bytes).ok()).expect("every lesson has both")
    }
}

impl TryFrom<usize> for Lesson {
    type Error = String;

    fn try_from(number: usize) -> Result<Self, String> {
        Self::all()
            .find(|lesson| lesson.0 == number)
            .ok_or_else(|| format!("a lesson is a number from 1 to {}", COURSE.len()))
    }
}

impl FromStr for Lesson {
    type Err = String;

    /// Takes `3`, a full-width `３`, or the file's name.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.nfkc().collect::<String>().to_lowercase();
        let named = Self::all().find(|lesson| lesson.file_name() == text);
        named.map_or_else(|| text.trim_start_matches("lesson").parse().unwrap_or(0).try_into(), Ok)
    }
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
