//! The scene that steps through a record while it is reviewed, and lets a move be tried again.

mod describe;
mod retry;

use std::time::Duration;

use super::scores::Scores;
use super::task::Task;
use super::{Action, Model, Scene, Transition};
use crate::analysis::review::{Review, ReviewJob};
use crate::analysis::values::Assessment;
use crate::apps::{Activity, Frame, KeyHelp};
use crate::games::{Ply, Position, Record, Scoring, Square};
use crate::i18n::{Language, Message, msg};
use retry::Retry;

pub struct Replay {
    record: Record,
    scoring: Scoring,
    /// Those of black and white, or empty.
    names: [Message; 2],
    /// How many of its moves are on the board.
    shown: usize,
    review: Task<ReviewJob>,
    /// The time for the proofs that follow the first answer, until that is there.
    time_for_proofs: Option<Duration>,
    /// The person's own go at the move that comes next.
    retry: Option<Retry>,
    shows_hint: bool,
    hint: Option<Scores>,
    /// Whether there is a scene to go back to.
    can_leave: bool,
    remark: Option<Message>,
}

impl Replay {
    /// However slow the machine, the first answer is whole. The proofs then go on for `time_limit`.
    pub fn new(record: Record, scoring: Scoring, time_limit: Duration) -> Self {
        let review = Task::new(ReviewJob::new(record.clone(), scoring));
        let time_for_proofs = Some(time_limit);
        let (names, shown, retry, shows_hint, hint, can_leave, remark) = Default::default();
        Self {
            record,
            scoring,
            names,
            shown,
            review,
            time_for_proofs,
            retry,
            shows_hint,
            hint,
            can_leave,
            remark,
        }
    }

    /// With the names of black and white, where they are known.
    #[must_use]
    pub fn between(self, names: [Option<Message>; 2]) -> Self {
        Self { names: names.map(Option::unwrap_or_default), ..self }
    }

    pub(super) fn with_way_back(self) -> Self {
        Self { can_leave: true, ..self }
    }

    fn next_ply(&self) -> Option<Ply> {
        self.record.plies().get(self.shown).copied()
    }

    fn position(&self) -> Position {
        self.next_ply().map_or(self.record.position(), |ply| ply.before)
    }

    fn review(&self) -> Review {
        self.review.with(ReviewJob::review)
    }

    fn go_to(&mut self, moves: usize) {
        if self.retry.take().is_some() {
            self.shows_hint = false;
        }
        (self.shown, self.hint) = (moves.min(self.record.plies().len()), None);
    }

    fn next_mistake(&self, review: &Review) -> Option<usize> {
        let moves = review.assessments.len();
        let mut indices = (self.shown + 1..moves).chain(0..moves);
        indices.find(|&index| review.assessments[index].is_some_and(Assessment::is_mistake))
    }

    /// The key move that is shown, unless that is being tried already, or else the next.
    fn next_key_move(&self, review: &Review) -> Option<usize> {
        let indices = Vec::from_iter(review.key_moves().iter().map(|it| it.index));
        let from = self.shown + usize::from(self.retry.is_some());
        indices.iter().find(|&&index| index >= from).or(indices.first()).copied()
    }

    /// Lets the person look for a better move than the one with this index, so no answer shows.
    fn retry_at(&mut self, index: usize) {
        self.go_to(index);
        match self.next_ply() {
            Some(ply) => (self.retry, self.shows_hint) = (Some(Retry::of(ply)), false),
            None => {
                self.remark = Some(msg!(
                    "No move follows. Step back first.",
                    "この先に手はありません。先に手をもどしてください。"
                ))
            }
        }
    }

    fn try_square(&mut self, square: Square) {
        let known = self.review().assessments.get(self.shown).copied().flatten();
        if let Some(retry) = &mut self.retry {
            self.remark = retry.place(square, known, self.scoring).err();
        }
    }

    fn play_on(&mut self) -> Option<Transition> {
        let mut start = self.record.clone();
        start.truncate(self.shown);
        let side = start.position().to_move();
        if start.position().is_over() {
            self.remark = Some(msg!(
                "The game is over. Step back first.",
                "試合は終わっています。先に手をもどしてください。"
            ));
            return None;
        }
        if let Some(square) = self.retry.as_ref().and_then(Retry::square) {
            start.play(square).expect("only a legal move is tried");
        }
        Some(Transition::Retry(start, side))
    }
}

impl Scene for Replay {
    fn perform(&mut self, action: Action) -> Option<Transition> {
        self.remark = None;
        let is_another_move = |square| {
            self.next_ply()
                .is_some_and(|it| it.square != square && it.before.moves().contains(square))
        };
        let begins_retry = matches!(action, Action::Square(square) if is_another_move(square));
        match (action, &mut self.retry) {
            (Action::Square(square), Some(_)) => self.try_square(square),
            (Action::Confirm, Some(retry)) => {
                let cursor = retry.cursor;
                self.try_square(cursor);
            }
            (Action::Cursor(direction), Some(retry)) => retry.step(direction),
            (Action::NextSquare, Some(retry)) => retry.next_square(),
            (Action::Undo, Some(retry)) => retry.take_back(),
            (Action::Back, Some(_)) => self.go_to(self.shown),
            (Action::Hint, Some(retry)) => {
                retry.take_back();
                (self.shows_hint, self.hint) = (!self.shows_hint, None);
            }
            (Action::Square(square), None) if begins_retry => {
                self.retry_at(self.shown);
                self.try_square(square);
            }
            (Action::Next | Action::Confirm | Action::Square(_), _) => self.go_to(self.shown + 1),
            (Action::Previous | Action::Undo, _) => self.go_to(self.shown.saturating_sub(1)),
            (Action::First, _) => self.go_to(0),
            (Action::Last, _) => self.go_to(usize::MAX),
            (Action::GoTo(moves), _) => self.go_to(moves),
            (Action::Retry, _) => self.retry_at(self.shown),
            (Action::RetryAt(index), _) => self.retry_at(index),
            (Action::NextKeyMove, _) => match self.next_key_move(&self.review()) {
                Some(index) => self.retry_at(index),
                None => {
                    self.remark = Some(msg!(
                        "No key move has been found.",
                        "分かれ目の手は見つかっていません。"
                    ))
                }
            },
            (Action::NextMistake | Action::NextSquare, _) => {
                match self.next_mistake(&self.review()) {
                    Some(index) => self.go_to(index),
                    None => {
                        self.remark =
                            Some(msg!("No mistake has been found.", "ミスは見つかっていません。"))
                    }
                }
            }
            (Action::Hint, _) => (self.shows_hint, self.hint) = (!self.shows_hint, None),
            (Action::Play, _) => return self.play_on(),
            (Action::Back, _) if self.can_leave => return Some(Transition::Back),
            _ => {}
        }
        None
    }

    fn advance(&mut self, frame: Frame) -> Activity {
        if self.shows_hint && self.hint.is_none() && !self.position().is_over() {
            self.hint = Some(Scores::hint(self.position(), self.scoring));
        }
        if self.review.poll(frame)
            && let Some(time) = self.time_for_proofs.take()
        {
            self.review =
                Task::new(self.review.with(|job| job.continued(time))).with_time_limit(time);
        }
        let is_reviewed = self.review.poll(frame);
        let has_hint = self.hint.as_mut().is_none_or(|hint| hint.poll(frame));
        let has_verdict = self.retry.as_mut().is_none_or(|retry| retry.poll(frame));
        if is_reviewed && has_hint && has_verdict { Activity::Idle } else { Activity::Busy }
    }

    fn model(&self, language: Language) -> Model {
        self.describe(language)
    }

    fn keys(&self) -> Vec<KeyHelp> {
        self.key_help()
    }

    fn text_to_copy(&self) -> String {
        self.record.to_string()
    }
}
