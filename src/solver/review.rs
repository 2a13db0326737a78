//! Judging the moves of a game against perfect play.

use serde::{Deserialize, Serialize};

use crate::games::{Position, Record, Scoring, Square};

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
