//! The person's own go at one move of a replay.

use crate::analysis::review::{Attempt, Comparison};
use crate::analysis::values::Assessment;
use crate::apps::Frame;
use crate::apps::table::action::Direction;
use crate::apps::table::task::Task;
use crate::apps::view::{Board, Mark};
use crate::games::{Ply, Record, Scoring, Square};
use crate::i18n::{Localize, Message, msg};
use crate::jobs::Single;

pub struct Retry {
    played: Ply,
    pub cursor: Square,
    /// The new move, once it is on the board.
    attempt: Option<Task<Single<Attempt>>>,
}

impl Retry {
    pub fn of(played: Ply) -> Self {
        Self { played, cursor: played.square, attempt: None }
    }

    pub fn square(&self) -> Option<Square> {
        self.attempt.as_ref().map(|task| task.with(|job| job.input().square))
    }

    pub fn step(&mut self, direction: Direction) {
        self.take_back();
        self.cursor = Board::new(self.played.before).step(self.cursor, direction.key());
    }

    pub fn next_square(&mut self) {
        self.take_back();
        let moves = self.played.before.moves();
        let later = moves.into_iter().find(|&square| square > self.cursor);
        self.cursor = later.or(moves.first()).unwrap_or(self.cursor);
    }

    pub fn take_back(&mut self) {
        self.attempt = None;
    }

    /// Tries `square` in place of any move that is on the board, or says why it cannot be played.
    pub fn place(
        &mut self,
        square: Square,
        known: Option<Assessment>,
        scoring: Scoring,
    ) -> Result<(), Message> {
        let had_move = self.attempt.take().is_some();
        self.cursor = square;
        match Record::new(self.played.before).play(square) {
            Ok(()) => {
                let attempt = Attempt { played: self.played, square, known, scoring };
                self.attempt = Some(Task::new(Single::new(attempt)));
                Ok(())
            }
            // A click anywhere else only takes the last try back.
            Err(_) if had_move => Ok(()),
            Err(reason) => Err(msg!("No: {reason}", "{reason}", reason = reason.localize())),
        }
    }

    /// Says whether there is nothing to wait for.
    pub fn poll(&mut self, frame: Frame) -> bool {
        self.attempt.as_mut().is_none_or(|task| task.poll(frame))
    }

    pub fn comparison(&self) -> Option<Comparison> {
        self.attempt.as_ref()?.with(|job| job.output).map(|tried| tried.comparison())
    }

    /// What there is to say about the new move, if one is on the board.
    pub fn verdict(&self) -> Option<Message> {
        let verdict = self.attempt.as_ref()?.with(|job| Some(job.output?.verdict(job.input())));
        Some(verdict.unwrap_or_else(|| msg!("Checking your move...", "その手を調べています...")))
    }

    /// `is_mistake` says whether the move that was played is known to be one.
    pub fn board(&self, is_mistake: bool) -> Board {
        let Ply { before, square: played } = self.played;
        let Some(square) = self.square() else {
            let marks = vec![(played, if is_mistake { Mark::Wrong } else { Mark::Chosen })];
            return Board {
                legal: before.moves(),
                cursor: Some(self.cursor),
                marks,
                ..Board::new(before)
            };
        };
        let mark = match self.comparison() {
            Some(Comparison::Best | Comparison::Better) => Mark::Right,
            Some(Comparison::Worse) => Mark::Wrong,
            Some(Comparison::Same) | None => Mark::Chosen,
        };
        Board {
            last_move: Some(square),
            marks: vec![(square, mark)],
            ..Board::new(before.play(square))
        }
    }
}
