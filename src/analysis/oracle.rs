//! The solver with a memory, for judging moves.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::games::{Bitboard, Color, Ply, Position, Record, Scoring, Square};
use crate::i18n::{HAS_FLAGS, Localize, Message, msg};
use crate::jobs::Context;
use crate::solver::{Solver, judge};

const TABLE_BYTES: usize = 1 << 24;
/// The table is cleared for every question, which for an easy one costs more than the search.
const SMALL_TABLE_BYTES: usize = 1 << 16;
const MOST_EMPTIES_FOR_SMALL_TABLE: u32 = 12;
/// The most positions searched for one question: some tens of seconds.
const NODE_BUDGET: u64 = 500_000_000;

/// The solver ran out of budget, or was stopped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TooHard;

impl Localize for TooHard {
    fn localize(&self) -> Message {
        match HAS_FLAGS {
            true => msg!(
                "the board is too hard to solve here; cut more holes, or start later with --moves",
                "このボードは難しすぎて、読み切れません。あなを増やすか、--moves で試合のとちゅうから始めてください。"
            ),
            false => msg!(
                "the board is too hard to solve here; cut more holes",
                "このボードは難しすぎて、読み切れません。あなを増やしてください。"
            ),
        }
    }
}

/// A move that is worth less than another, if both sides play perfectly after it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mistake {
    /// Its place in the record, counted from 1.
    pub number: usize,
    pub ply: Ply,
    pub value: i32,
    pub best_value: i32,
    pub best_moves: Bitboard,
}

impl Mistake {
    pub fn cost(&self) -> i32 {
        self.best_value - self.value
    }
}

pub struct Oracle {
    large: Solver,
    small: Solver,
    context: Context,
    known: HashMap<Position, Vec<(Square, i32)>>,
}

impl Oracle {
    /// A board with more empty squares is not worth starting on.
    pub const MOST_EMPTIES: u32 = 28;

    pub fn new(context: &Context) -> Self {
        let [large, small] =
            [TABLE_BYTES, SMALL_TABLE_BYTES].map(|bytes| Solver::new(bytes, context.host));
        Self { large, small, known: HashMap::new(), context: context.clone() }
    }

    /// The exact value of each move of `position`, which must have some.
    pub fn values(&mut self, position: &Position) -> Result<&[(Square, i32)], TooHard> {
        if !self.known.contains_key(position) {
            let is_easy = position.empty().len() <= MOST_EMPTIES_FOR_SMALL_TABLE;
            let solver = if is_easy { &mut self.small } else { &mut self.large };
            let values = solver.move_values(position, NODE_BUDGET, &self.context).ok_or(TooHard)?;
            self.known.insert(*position, values);
        }
        Ok(&self.known[position])
    }

    /// The value of `position` for the side to move, and the moves that keep it.
    pub fn best(&mut self, position: &Position) -> Result<(i32, Bitboard), TooHard> {
        let values = self.values(position)?;
        let top = values.iter().map(|&(_, value)| value).max();
        let top = top.unwrap_or_else(|| position.score(Scoring::Tournament));
        Ok((top, values.iter().filter(|it| it.1 == top).map(|it| it.0).collect()))
    }

    /// What perfect play from the end of `record` gives `color`.
    pub fn value_for(&mut self, color: Color, record: &Record) -> Result<i32, TooHard> {
        let position = record.position();
        let value = match position.is_over() {
            true => position.score(Scoring::Tournament),
            false => self.best(&position)?.0,
        };
        Ok(if position.to_move() == color { value } else { -value })
    }

    /// The mistakes that `color` made in `record`, after its first `skipped` moves.
    pub fn mistakes(
        &mut self,
        record: &Record,
        color: Color,
        skipped: usize,
    ) -> Result<Vec<Mistake>, TooHard> {
        let best = |position: &Position| {
            let (value, moves) = self.best(position).ok()?;
            Some((moves.first()?, value))
        };
        let judged: Vec<_> = judge(record, skipped, Scoring::Tournament, best).collect();
        if skipped + judged.len() < record.plies().len() {
            return Err(TooHard);
        }
        let mut mistakes = Vec::new();
        for (index, judgement) in judged.into_iter().rev() {
            let ply = record.plies()[index];
            if judgement.is_mistake() && ply.before.to_move() == color {
                let (best_value, best_moves) = self.best(&ply.before)?;
                let (number, value) = (index + 1, judgement.value_after());
                mistakes.push(Mistake { number, ply, value, best_value, best_moves });
            }
        }
        Ok(mistakes)
    }
}
