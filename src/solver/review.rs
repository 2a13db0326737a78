//! Judging the moves of a game against perfect play.

use std::sync::OnceLock;

use super::Solver;
use crate::games::{Record, Scoring, Square};
use crate::jobs::Context;

const TABLE_BYTES: usize = 64 << 20;

/// What the solver has proven about one move, for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The value before the move.
    pub value: i32,
    /// How much less it was after.
    pub loss: i32,
    /// A move that loses nothing: the one that was made, if it is such.
    pub best: Square,
}

/// A review that other threads can watch while it runs.
pub struct Review {
    record: Record,
    scoring: Scoring,
    judgements: Vec<OnceLock<Judgement>>,
}

impl Review {
    pub fn new(record: Record, scoring: Scoring) -> Self {
        let judgements = record.plies().iter().map(|_| OnceLock::new()).collect();
        Self { record, scoring, judgements }
    }

    /// Works back from the end, where positions are easiest, until it is done or `stop` is set.
    pub fn run(&self, context: &Context) {
        let mut solver = Solver::new(TABLE_BYTES, context.host).with_scoring(self.scoring);
        let end = self.record.position();
        let Some(value) = solver.value(&end, u64::MAX, context) else { return };
        let mut after = (end.to_move(), value);
        for (ply, judgement) in self.record.plies().iter().zip(&self.judgements).rev() {
            let Some((best, value)) = solver.best_move(&ply.before, u64::MAX, context) else {
                return;
            };
            let mover = ply.before.to_move();
            let loss = value - if after.0 == mover { after.1 } else { -after.1 };
            let best = if loss == 0 { ply.square } else { best };
            judgement.get_or_init(|| Judgement { value, loss, best });
            after = (mover, value);
        }
    }

    /// One for each move: `None` where the review has not reached.
    pub fn judgements(&self) -> Vec<Option<Judgement>> {
        self.judgements.iter().map(|judgement| judgement.get().copied()).collect()
    }
}
