//! Judging the moves of a game against perfect play.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Solver;
use crate::games::{Color, Position, Record, Scoring, Square};
use crate::jobs::{Context, Job, Post, Work};

/// What the solver has proven about one move, for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// The value before the move.
    pub value: i32,
    /// How much less it was after.
    pub loss: i32,
    /// A move that loses nothing: the one that was made, if it is such.
    pub best: Square,
}

impl Judgement {
    pub fn is_mistake(self) -> bool {
        self.loss > 0
    }

    pub fn value_after(self) -> i32 {
        self.value - self.loss
    }
}

/// Judges all but the first `skipped` moves of `record`, and gives each with its index. It works
/// back from the end, where positions are easiest. `solve` gives a position's best move and its
/// value, and the judging ends at the first position for which it cannot.
pub fn judge(
    record: &Record,
    skipped: usize,
    scoring: Scoring,
    mut solve: impl FnMut(&Position) -> Option<(Square, i32)>,
) -> impl Iterator<Item = (usize, Judgement)> {
    let end = record.position();
    let value = if end.is_over() { Some(end.score(scoring)) } else { solve(&end).map(|it| it.1) };
    let plies = record.plies().iter().enumerate().skip(skipped).rev();
    plies.scan(value.map(|value| (end.to_move(), value)), move |after, (index, ply)| {
        let ((next_mover, next_value), mover) = ((*after)?, ply.before.to_move());
        let (best, value) = solve(&ply.before)?;
        let loss = value - if next_mover == mover { next_value } else { -next_value };
        *after = Some((mover, value));
        Some((index, Judgement { value, loss, best: if loss == 0 { ply.square } else { best } }))
    })
}

/// The work of a review, which posts each judgement with the index of its move.
#[derive(Clone, Serialize, Deserialize)]
pub struct ReviewWork {
    record: Record,
    scoring: Scoring,
}

impl Work for ReviewWork {
    type Slice = ();
    type Output = (usize, Judgement);
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        let mut solver = Solver::new(Solver::USUAL_BYTES, context.host).with_scoring(self.scoring);
        let solve = |position: &Position| solver.best_move(position, u64::MAX, context);
        judge(&self.record, 0, self.scoring, solve).for_each(post);
    }
}

/// The review of a game. The opening of a whole game is out of reach, so give it a time limit.
pub struct ReviewJob {
    work: ReviewWork,
    is_begun: bool,
    judgements: Vec<Option<Judgement>>,
}

impl ReviewJob {
    /// How long a review may take, unless the user says.
    pub const USUAL_TIME_LIMIT: Duration = Duration::from_secs(10);

    pub fn new(record: Record, scoring: Scoring) -> Self {
        let judgements = vec![None; record.plies().len()];
        Self { work: ReviewWork { record, scoring }, is_begun: false, judgements }
    }

    pub fn record(&self) -> &Record {
        &self.work.record
    }

    /// One for each move: `None` where the review has not reached.
    pub fn judgements(&self) -> &[Option<Judgement>] {
        &self.judgements
    }

    /// What each of the mistakes of `side` cost, of those found so far.
    pub fn losses(&self, side: Color) -> impl Iterator<Item = i32> {
        let moves = self.record().plies().iter().zip(&self.judgements);
        let own = moves.filter(move |(ply, _)| ply.before.to_move() == side);
        own.filter_map(|(_, judgement)| *judgement).filter(|it| it.is_mistake()).map(|it| it.loss)
    }
}

impl Job for ReviewJob {
    type Work = ReviewWork;

    fn work(&self) -> ReviewWork {
        self.work.clone()
    }

    fn next_slice(&mut self) -> Option<()> {
        (!std::mem::replace(&mut self.is_begun, true)).then_some(())
    }

    fn merge(&mut self, (index, judgement): (usize, Judgement)) {
        self.judgements[index] = Some(judgement);
    }
}
