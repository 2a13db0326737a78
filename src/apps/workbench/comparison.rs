//! A learner's scores beside the right ones.

use serde::Serialize;

use crate::apps::view::{Board, Label, Mark};
use crate::games::Square;
use crate::lessons::verdict::FailingMove;
use crate::players::Score;

/// Each legal square of a failing board.
#[derive(Debug, Serialize)]
pub struct Comparison(pub Vec<ComparedSquare>);

#[derive(Debug, Serialize)]
pub struct ComparedSquare {
    pub square: Square,
    /// What a listing calls it.
    pub number: usize,
    /// What the listing printed for it.
    pub printed: Option<i32>,
    pub right: Option<i32>,
}

impl ComparedSquare {
    /// The printed score and the right one, if both are known and they differ.
    pub fn difference(&self) -> Option<(i32, i32)> {
        self.printed.zip(self.right).filter(|(printed, right)| printed != right)
    }
}

impl Comparison {
    pub(super) fn of(failing: &FailingMove) -> Self {
        let position = failing.situation.position();
        let compare = |square| {
            let value =
                |scores: &[Score]| scores.iter().find(|it| it.square == square).map(|it| it.value);
            let (printed, right) = (value(&failing.printed_scores), value(&failing.right_scores));
            ComparedSquare { square, number: position.game().number_of(square), printed, right }
        };
        Self(position.moves().into_iter().map(compare).collect())
    }

    pub(super) fn has_scores(&self) -> bool {
        self.0.iter().any(|it| it.printed.or(it.right).is_some())
    }

    /// The board with the square that was taken, those that are right, and the scores.
    pub(super) fn board(&self, failing: &FailingMove) -> Board {
        let mut board = Board::new(failing.situation.position());
        let label = |it: &ComparedSquare| {
            let text = match it.difference() {
                Some((printed, right)) => format!("{printed}→{right}"),
                None => it.printed.or(it.right)?.to_string(),
            };
            Some(Label { square: it.square, text, note: String::new(), heat: None })
        };
        board.labels = self.0.iter().filter_map(label).collect();
        board.marks = failing.right_squares.iter().map(|&square| (square, Mark::Right)).collect();
        let wrong = failing.taken().filter(|square| !failing.right_squares.contains(square));
        board.marks.extend(wrong.map(|square| (square, Mark::Wrong)));
        number_squares(&mut board);
        board
    }
}

/// Notes on each legal square the box that a listing knows it by, such as `[4]`.
pub(super) fn number_squares(board: &mut Board) {
    for square in board.position.moves() {
        let note = format!("[{}]", board.position.game().number_of(square));
        match board.labels.iter_mut().find(|label| label.square == square) {
            Some(label) => label.note = note,
            None => board.labels.push(Label { square, text: String::new(), note, heat: None }),
        }
    }
}
