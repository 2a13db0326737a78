//! The master: values for any position of the standard board, from weights learnt by self-play.
//!
//! `patterns` says what the evaluation looks at, `weights` what that is worth, and `search` looks
//! ahead with it. Near the end of a game the [`Solver`] takes over. The trainer is in
//! `examples/train-master`.

mod history;
mod patterns;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Solver;
use super::geometry::Node;
use crate::games::kernel::{self, Kernel, Task};
use crate::games::{Bitboard, Game, Position, Scoring, Square};
use crate::host::Host;
use crate::jobs::Context;
use search::{Search, State};
use table::Table;
pub use weights::WeightsMissing;
use weights::{DISC, Weights};

/// What the trainer needs.
#[cfg(feature = "internals")]
pub mod model {
    pub use super::search::probe_depth;
    pub use super::weights::*;
    use super::{Bitboard, Kernel, Node, Position, State};
    use crate::games::kernel::Portable;

    /// The value of `position` with no search.
    pub fn evaluate(weights: &Weights, position: &Position) -> i32 {
        let stage = weights.stage(position.empty().len());
        State::new(Portable, Node::of(position)).evaluate(Portable, stage)
    }

    /// Calls `visit` with each entry of the [`Layout`] that a position selects.
    #[inline(always)]
    pub fn each_entry(
        kernel: impl Kernel,
        [mine, theirs]: [Bitboard; 2],
        visit: impl FnMut(usize),
    ) {
        State::new(kernel, Node { mine, theirs }).each_entry(kernel, visit);
    }
}

const SOLVER_BYTES: usize = 16 << 20;

/// The final lead in discs that a move gives the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    Proven(i32),
    /// In hundredths of a disc.
    Estimate(i32),
}

impl Value {
    pub fn hundredths(self) -> i32 {
        match self {
            Self::Proven(discs) => 100 * discs,
            Self::Estimate(hundredths) => hundredths,
        }
    }

    pub fn is_proven(self) -> bool {
        matches!(self, Self::Proven(_))
    }
}

/// How hard to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort {
    /// The moves to look ahead, the first included.
    pub depth: u32,
    /// With this many empty squares or fewer, values are proven.
    pub proven_empties: u32,
}

impl Effort {
    /// That of `master:depth=N`, whose proofs begin where they cost as much as some tens of moves.
    pub fn depth(depth: u32) -> Self {
        Self { depth, proven_empties: (2 * depth).min(10 + 3 * depth / 4).max(depth) }
    }
}

/// Which moves to value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    Best,
    /// The best move and this one, if it is legal.
    BestAnd(Square),
    Every,
}

/// What the master makes of a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Appraisal {
    /// The moves that were wanted, best first. The first and its value are the same whatever was
    /// wanted. Either all the values are proven or none is.
    pub moves: Vec<(Square, Value)>,
    pub nodes: u64,
}

impl Appraisal {
    /// The best move stays first, whatever ties with it.
    fn sort(&mut self) {
        self.moves[1..].sort_by_key(|&(square, value)| (-value.hundredths(), square));
    }
}

/// A search on one thread. Its answers depend on the position and the effort alone.
pub struct Master {
    weights: Arc<Weights>,
    scoring: Scoring,
    table: Table,
    /// Made for the first proof.
    solver: Option<Solver>,
}

impl Master {
    /// Whether the weights know the board: reversi on all 64 squares.
    pub fn applies_to(position: &Position) -> bool {
        position.game() == Game::Reversi && position.holes().is_empty()
    }

    /// A browser may have to fetch the weights, so only work in a job's slices may call this.
    pub fn new(scoring: Scoring, host: Host) -> Result<Self, WeightsMissing> {
        Ok(Self::with_weights(Weights::bundled(host)?, scoring))
    }

    pub fn with_weights(weights: Arc<Weights>, scoring: Scoring) -> Self {
        Self { weights, scoring, table: Table::default(), solver: None }
    }

    /// `None` if the side to move has no move, the weights do not apply or `context` is stopped.
    pub fn appraise(
        &mut self,
        position: &Position,
        wanted: Wanted,
        effort: Effort,
        context: &Context,
    ) -> Option<Appraisal> {
        if !Self::applies_to(position) || position.moves().is_empty() {
            return None;
        }
        let mut appraisal = if position.empty().len() <= effort.proven_empties {
            let (scoring, host) = (self.scoring, context.host);
            let solver = self
                .solver
                .get_or_insert_with(|| Solver::new(SOLVER_BYTES, host).with_scoring(scoring));
            let (moves, nodes) =
                solver.best_and_others(position, wanted.among(position), context)?;
            let moves = moves.into_iter().map(|(square, value)| (square, Value::Proven(value)));
            Appraisal { moves: moves.collect(), nodes }
        } else {
            let depth = effort.depth.clamp(1, position.empty().len());
            kernel::run(Estimation { master: self, position, wanted, depth, context })
        };
        appraisal.sort();
        (!context.is_stopped()).then_some(appraisal)
    }
}

impl Wanted {
    /// The moves to value whether or not they are best.
    fn among(self, position: &Position) -> Bitboard {
        match self {
            Self::Best => Bitboard::EMPTY,
            Self::BestAnd(square) => position.moves() & Bitboard::of(square),
            Self::Every => position.moves(),
        }
    }
}

struct Estimation<'a> {
    master: &'a mut Master,
    position: &'a Position,
    wanted: Wanted,
    depth: u32,
    context: &'a Context,
}

impl Task for Estimation<'_> {
    type Output = Appraisal;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Appraisal {
        let Self { master, position, wanted, depth, context } = self;
        master.table.prepare(depth);
        let mut search =
            Search::new(kernel, &master.weights, &mut master.table, master.scoring, context);
        let root = State::new(kernel, Node::of(position));
        let mut ranking: Vec<_> = root.moves.into_iter().map(|square| (square, 0)).collect();
        // Values swing with the side that moves last, so it deepens two moves at a time.
        let depths = (2 - depth % 2..=depth).step_by(2);
        for depth in depths.clone() {
            search.rank(&root, &mut ranking, depth);
        }

        let (best, highest) = ranking[0];
        let estimate = |value: i32| Value::Estimate(value * 100 / DISC);
        let mut moves = vec![(best, estimate(highest))];
        for square in wanted.among(position).into_iter().filter(|&square| square != best) {
            let child = root.play(kernel, square);
            let mut value = 0;
            for depth in depths.clone() {
                value = search.value(&child, depth - 1, value);
            }
            // A wider window prunes less, and so may find a little more than the ranking did.
            moves.push((square, estimate(highest.min(-value))));
        }
        Appraisal { moves, nodes: search.nodes }
    }
}
