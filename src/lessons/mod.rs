//! The course: its pages, starters and checks, and a learner's progress through it.
//!
//! A lesson is a row of [`COURSE`], a page in each language under `pages/`, and a starter and a
//! solution in `programs/lessons/`.

mod checks;
pub mod editing;
mod folder;
mod own_game;
mod page;
mod situation;
pub mod verdict;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub use checks::Check;
pub use checks::own_board::board_problem;
pub use folder::{CourseProgress, Folder, FolderError, PROGRESS_FILE};
pub use own_game::OwnGame;
pub use page::{Page, Prose};
pub use situation::Situation;
pub use verdict::Verdict;

use crate::bundled;
use crate::games::Game;
use crate::i18n::{Localize, Message, msg};
use crate::machine::{LineNumber, Program};

/// A lesson's check, and the lines that its task is about.
const COURSE: [(checks::Rule, &[i16]); 15] = [
    (checks::arrows::stone_follows_the_keys, &[60, 80, 85]),
    (checks::tictactoe::moves_at_random, &[20, 30]),
    (checks::tictactoe::wins_or_blocks, &[30, 40, 140, 150]),
    (checks::tictactoe::follows_line_weights, &[60, 80]),
    (checks::unbeaten::never_loses, &[90, 100]),
    (checks::tictactoe::plays_perfectly, &[150]),
    (checks::reversi::takes_corners, &[30, 60, 90]),
    (checks::reversi::is_well_tuned, &[20, 30, 40]),
    (checks::search::searches_rightly_and_prunes, &[90, 160, 210, 240, 340]),
    (checks::own_board::beats_the_perfect_player, &[]),
    (checks::reversi::climbs_the_ladder, &[]),
    (checks::monte_carlo::guesses_by_playing, &[60, 270]),
    (checks::learners::learns_with_beads, &[220, 230, 240, 250]),
    (checks::learners::finds_the_corners, &[230, 240, 250]),
    (checks::cramming::learns_the_test, &[40, 100, 110, 120, 130, 140]),
];

/// The lines that each step of the search lesson is about.
const SEARCH_STEPS: [&[i16]; 3] = [&[160, 340], &[240], &[90, 210]];

/// The opponents of lesson 11, the weakest first. Each is a step.
pub const LADDER: [&str; 5] = ["random", "greedy", "corner", "weighted", "alphabeta"];

/// One of the lessons, or one step of it. It is shown and stored as the lesson's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Lesson {
    number: usize,
    step: Option<usize>,
}

impl Lesson {
    pub const FIRST: Self = Self::numbered(1);
    pub const SEARCH: Self = Self::numbered(9);
    pub const BOARD: Self = Self::numbered(10);
    pub const LADDER: Self = Self::numbered(11);

    const fn numbered(number: usize) -> Self {
        Self { number, step: None }
    }

    /// Each lesson as a whole.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=COURSE.len()).map(Self::numbered)
    }

    /// The lesson of which this may be a step.
    pub fn whole(self) -> Self {
        Self::numbered(self.number)
    }

    /// The steps of the whole lesson. Most lessons have none.
    pub fn steps(self) -> impl ExactSizeIterator<Item = Self> {
        let count = match self.whole() {
            Self::SEARCH => SEARCH_STEPS.len(),
            Self::LADDER => LADDER.len(),
            _ => 0,
        };
        (1..count + 1).map(move |step| Self { step: Some(step), ..self })
    }

    /// Which step this is, from 1.
    pub fn step(self) -> Option<usize> {
        self.step
    }

    /// What the learner's file is called.
    pub fn file_name(self) -> String {
        format!("lesson{self}.{}", self.ending())
    }

    /// Whether the learner writes BASIC, and not a board.
    pub fn is_listing(self) -> bool {
        self.whole() != Self::BOARD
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
        match self.number {
            1 => None,
            2..=6 | 12 | 13 => Some(Game::TicTacToe),
            _ => Some(Game::Reversi),
        }
    }

    /// The lines to change, to add or to add beside, in order. A blank page has none.
    pub fn focus_lines(self) -> Vec<LineNumber> {
        let lines = match self.step.filter(|_| self.whole() == Self::SEARCH) {
            Some(step) => SEARCH_STEPS[step - 1],
            None => COURSE[self.number - 1].1,
        };
        lines.iter().copied().map(LineNumber).collect()
    }

    /// Whether `program` does what any answer must: read the keys in lesson 1, and later set `M`.
    pub fn is_attempted_by(self, program: &Program) -> bool {
        let signs: &[&str] = if self.number == 1 { &["BTN(", "INKEY("] } else { &["M=", "LETM,"] };
        program.lines().any(|line| {
            let text = String::from_utf8_lossy(line.text).to_ascii_uppercase().replace(' ', "");
            let code = text.split(['\'', '"']).step_by(2).collect::<String>();
            signs.iter().any(|sign| code.contains(sign))
        })
    }

    fn rule(self) -> checks::Rule {
        COURSE[self.number - 1].0
    }

    fn ending(self) -> &'static str {
        if self.is_listing() { "bas" } else { "txt" }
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
        let lesson = Self::all().find(|lesson| lesson.number == number);
        lesson.ok_or_else(|| NoSuchLesson.localize().english().into())
    }
}

impl From<Lesson> for usize {
    fn from(lesson: Lesson) -> Self {
        lesson.number
    }
}

impl FromStr for Lesson {
    type Err = NoSuchLesson;

    /// Takes `3`, a full-width `３`, or the file's name.
    fn from_str(text: &str) -> Result<Self, NoSuchLesson> {
        let text = text.nfkc().collect::<String>().to_lowercase();
        let number = text.trim_start_matches("lesson").parse();
        Self::all().find(|it| it.file_name() == text || number == Ok(it.number)).ok_or(NoSuchLesson)
    }
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.number.fmt(f)
    }
}
