//! What a check found, as data from which each host draws its own picture.
//!
//! Every message is one or more whole sentences with no line breaks, and names no command.

mod text;

use serde::{Deserialize, Serialize};

use super::Situation;
use crate::games::{Bitboard, Color, Square};
use crate::i18n::Message;
use crate::players::{Bound, Forfeit, Score};

/// The parts are in the order in which they are best read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Verdict {
    /// Whether the whole lesson is passed.
    pub passed: bool,
    /// How many of its steps are right, if the lesson has steps and is not passed.
    pub steps_passed: usize,
    /// What was skipped or guessed when the file was read.
    pub warnings: Vec<Message>,
    /// What was shown to be right, or what is wrong. It is empty if the failing move says it all.
    pub summary: Vec<Message>,
    pub screens: Option<Screens>,
    pub failing_move: Option<FailingMove>,
    /// The line at which the program stopped or was stopped.
    pub line: Option<QuotedLine>,
    pub advice: Vec<Message>,
    pub next_step: Option<NextStep>,
}

/// The same part of the screen before and after a key was pressed, as rows of the machine's
/// character codes. A blank is 0.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Screens {
    pub before: Vec<Vec<u8>>,
    pub after: Vec<Vec<u8>>,
}

/// The board on which the learner went wrong.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailingMove {
    pub situation: Situation,
    pub response: Response,
    /// Empty if the check did not get as far as working them out.
    pub right_squares: Vec<Square>,
    /// Empty if the lesson gives squares no scores.
    pub right_scores: Vec<Score>,
    /// The scores that the program printed during this move.
    pub printed_scores: Vec<Score>,
    /// What it did, and why that is wrong.
    pub reasons: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Response {
    Took(Square),
    /// Each move was legal, but however often it was asked it never took the right squares.
    LeftOut,
    Forfeited(Forfeit),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct QuotedLine {
    pub number: i16,
    pub text: String,
}

/// Something to do outside the editor, which each host offers in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NextStep {
    /// Go back to the starter.
    Reset,
    /// Open the learner's board, to paint it and solve it.
    Solve,
    /// Play the perfect player on that board, as this colour.
    Play(Color),
}

impl FailingMove {
    pub(super) fn new(situation: Situation, taken: Square, right: Bitboard, why: Message) -> Self {
        let right_squares = right.into_iter().collect();
        Self { right_squares, ..Self::bare(situation, Response::Took(taken), vec![why]) }
    }

    pub(super) fn bare(situation: Situation, response: Response, reasons: Vec<Message>) -> Self {
        let (right_squares, right_scores, printed_scores) = Default::default();
        Self { situation, response, right_squares, right_scores, printed_scores, reasons }
    }

    pub(super) fn with_right_scores(self, values: &[(Square, i32)]) -> Self {
        let score = |&(square, value): &(Square, i32)| Score { square, value, bound: Bound::Exact };
        Self { right_scores: values.iter().map(score).collect(), ..self }
    }

    pub fn taken(&self) -> Option<Square> {
        match self.response {
            Response::Took(square) => Some(square),
            Response::LeftOut | Response::Forfeited(_) => None,
        }
    }
}
