//! The course: its pages, starters and checks, and a learner's progress through it.
//!
//! A lesson is a row of [`COURSE`], a page in each language under `pages/`, and a starter and a
//! solution in `programs/lessons/`.

mod checks;
pub mod editing;
mod folder;
mod page;
mod situation;
pub mod verdict;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub use checks::Check;
pub use folder::{CourseProgress, Folder, FolderError};
pub use page::{Page, Prose};
pub use situation::Situation;
pub use verdict::Verdict;

use crate::bundled;
use crate::games::Game;
use crate::i18n::{Localize, Message, msg};
use crate::machine::{LineNumber, Program};

/// The ending of each lesson's file, and its check.
const COURSE: [(&str, checks::Rule); 10] = [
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
    pub const FIRST: Self = Self(1);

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

    pub fn page(self) -> Page {
        Page::of(self)
    }

    /// The game that the lesson is about. Lesson 1 has none.
    pub fn game(self) -> Option<Game> {
        match self.0 {
            1 => None,
            2..=6 => Some(Game::TicTacToe),
            _ => Some(Game::Reversi),
        }
    }

    /// The lines to change, to add or to add beside, in order. A blank page has none.
    pub fn focus_lines(self) -> Vec<LineNumber> {
        let lines: [&[i16]; 10] = [
            &[60, 80],
            &[20, 30],
            &[30, 150],
            &[60, 80],
            &[90, 100],
            &[150],
            &[60],
            &[20, 30, 40],
            &[160, 240, 340],
            &[],
        ];
        lines[self.0 - 1].iter().copied().map(LineNumber).collect()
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

    fn rule(self) -> checks::Rule {
        COURSE[self.0 - 1].1
    }

    fn ending(self) -> &'static str {
        COURSE[self.0 - 1].0
    }

    fn bundled(self, kind: &str) -> &'static str {
        let file = bundled::file(&format!("lessons/{self}-{kind}.{}", self.ending()));
        file.and_then(|bytes| str::from_utf8(bytes).ok()).expect("every lesson has both")
    }
}

/// A word or a number that names no lesson.
#[derive(Debug)]
pub struct NoSuchLesson;

impl Localize for NoSuchLesson {
    fn localize(&self) -> Message {
        let last = COURSE.len();
        msg!("a lesson is a number from 1 to {last}", "レッスンの番号は 1 から {last} までです。")
    }
}

/// For serde, whose errors are in English.
impl TryFrom<usize> for Lesson {
    type Error = String;

    fn try_from(number: usize) -> Result<Self, String> {
        let lesson = Self::all().find(|lesson| lesson.0 == number);
        lesson.ok_or_else(|| NoSuchLesson.localize().english().into())
    }
}

impl FromStr for Lesson {
    type Err = NoSuchLesson;

    /// Takes `3`, a full-width `３`, or the file's name.
    fn from_str(text: &str) -> Result<Self, NoSuchLesson> {
        let text = text.nfkc().collect::<String>().to_lowercase();
        let number = text.trim_start_matches("lesson").parse();
        Self::all().find(|it| it.file_name() == text || number == Ok(it.0)).ok_or(NoSuchLesson)
    }
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
