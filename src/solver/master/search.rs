//! The selective search: principal variation search with Multi-ProbCut (Buro, 1997).

use arrayvec::ArrayVec;

use super::history::History;
use super::patterns::Indexes;
use super::table::Table;
use super::weights::{DISC, Stage, Weights};
use crate::games::kernel::Kernel;
use crate::games::{Bitboard, Scoring, Square};
use crate::jobs::Context;
use crate::solver::geometry::Node;
use crate::solver::search::MOST_MOVES;
use crate::solver::table::Key;

/// Above every value.
pub const UNBOUNDED: i32 = 65 * DISC;

/// A search this deep looks at its moves before it tries them.
const ORDERED_DEPTH: u32 = 4;

/// The depth of the search that foretells one to `depth`. Both end on the same side's move.
pub fn probe_depth(depth: u32) -> u32 {
    if depth <= 4 { depth % 2 } else { depth / 4 * 2 + depth % 2 }
}

/// A position, with all that the search keeps up to date about it.
#[derive(Clone, Copy)]
pub struct State {
    indexes: Indexes,
    pub node: Node,
    pub moves: Bitboard,
}

impl State {
    #[inline(always)]
    pub fn new(kernel: impl Kernel, node: Node) -> Self {
        Self::with(kernel, node, Indexes::of(node))
    }

    #[inline(always)]
    fn with(kernel: impl Kernel, node: Node, indexes: Indexes) -> Self {
        Self {
            indexes,
            node,
            moves: kernel.moves(node.mine, node.theirs, !(node.mine | node.theirs)),
        }
    }

    #[inline(always)]
    pub fn play(&self, kernel: impl Kernel, square: Square) -> Self {
        let flipped = kernel.flips(self.node.mine, self.node.theirs, square);
        Self::with(kernel, self.node.flip(square, flipped), self.indexes.after(square, flipped))
    }

    #[inline(always)]
    fn empty(&self) -> Bitboard {
        !(self.node.mine | self.node.theirs)
    }

    #[inline(always)]
    fn replies(&self, kernel: impl Kernel) -> Bitboard {
        kernel.moves(self.node.theirs, self.node.mine, self.empty())
    }

    #[inline(always)]
    pub fn evaluate(&self, kernel: impl Kernel, stage: &Stage) -> i32 {
        stage.evaluate(self.node, &self.indexes, self.moves, self.replies(kernel))
    }

    /// Calls `visit` with each entry that the position selects.
    #[cfg(feature = "internals")]
    #[inline(always)]
    pub fn each_entry(&self, kernel: impl Kernel, visit: impl FnMut(usize)) {
        self.indexes.each_entry(self.node, self.moves, self.replies(kernel), visit);
    }
}

pub struct Search<'a, K> {
    kernel: K,
    weights: &'a Weights,
    table: &'a mut Table,
    scoring: Scoring,
    context: &'a Context,
    pub nodes: u64,
    /// By the parity of the empty squares.
    histories: [History; 2],
}

impl<'a, K: Kernel> Search<'a, K> {
    pub fn new(
        kernel: K,
        weights: &'a Weights,
        table: &'a mut Table,
        scoring: Scoring,
        context: &'a Context,
    ) -> Self {
        Self { kernel, weights, table, scoring, context, nodes: 0, histories: [History::FRESH; 2] }
    }

    /// The value of `state` at `depth`, which is thought to be near `guess`.
    #[inline(always)]
    pub fn value(&mut self, state: &State, depth: u32, guess: i32) -> i32 {
        let mut reach = if depth < 4 { 2 * UNBOUNDED } else { 2 * DISC };
        let (mut alpha, mut beta) = (guess - reach, guess + reach);
        loop {
            let value = self.search(state, depth, alpha.max(-UNBOUNDED), beta.min(UNBOUNDED));
            reach *= 2;
            if value <= alpha {
                alpha = value - reach;
            } else if value >= beta {
                beta = value + reach;
            } else {
                return value;
            }
        }
    }

    /// Brings the move that is best at `depth` to the front of `ranking`, with its value. The other
    /// values become upper bounds.
    #[inline(always)]
    pub fn rank(&mut self, root: &State, ranking: &mut [(Square, i32)], depth: u32) {
        let (first, guess) = ranking[0];
        let mut alpha = -self.value(&root.play(self.kernel, first), depth - 1, -guess);
        ranking[0].1 = alpha;
        for index in 1..ranking.len() {
            let child = root.play(self.kernel, ranking[index].0);
            let mut value = -self.search(&child, depth - 1, -alpha - 1, -alpha);
            if value > alpha && depth > 1 {
                value = -self.search(&child, depth - 1, -UNBOUNDED, -alpha);
            }
            ranking[index].1 = value;
            if value > alpha {
                alpha = value;
                ranking[..=index].rotate_right(1);
            }
        }
    }

    /// The value `depth` moves on. Outside the window it is only a bound.
    #[inline(always)]
    fn search(&mut self, state: &State, depth: u32, alpha: i32, beta: i32) -> i32 {
        if state.moves.is_empty() {
            return self.pass(state, depth, alpha, beta);
        }
        match depth {
            0 => self.evaluate(self.weights.stage(state.empty().len()), state),
            1 => self.kernel.enter(
                #[inline(always)]
                move || self.last_move(state, beta),
            ),
            _ => self.kernel.enter(
                #[inline(always)]
                move || self.search_further(state, depth, alpha, beta),
            ),
        }
    }

    /// A pass costs no depth, so that all the leaves are of one stage.
    #[cold]
    #[inline(never)]
    fn pass(&mut self, state: &State, depth: u32, alpha: i32, beta: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let passed = State::with(self.kernel, state.node.pass(), state.indexes.pass());
                if passed.moves.is_empty() {
                    self.nodes += 1;
                    return self.scoring.score(state.node.lead(), state.empty().len()) * DISC;
                }
                -self.search(&passed, depth, -beta, -alpha)
            },
        )
    }

    #[inline(always)]
    fn evaluate(&mut self, stage: &Stage, state: &State) -> i32 {
        self.nodes += 1;
        state.evaluate(self.kernel, stage)
    }

    /// A search one move deep.
    #[inline(always)]
    fn last_move(&mut self, state: &State, beta: i32) -> i32 {
        let empties = state.empty().len();
        let stage = self.weights.stage(empties - 1);
        let (mut best, mut untried) = ((-UNBOUNDED, Square::from_index(0)), state.moves);
        self.nodes += 1;
        while !untried.is_empty() && best.0 < beta {
            let square = self.histories[empties as usize % 2].likeliest(untried);
            untried ^= Bitboard::of(square);
            let child = state.play(self.kernel, square);
            let value = if child.moves.is_empty() {
                -self.pass(&child, 0, -UNBOUNDED, UNBOUNDED)
            } else {
                -self.evaluate(stage, &child)
            };
            best = std::hint::select_unpredictable(value > best.0, (value, square), best);
        }
        self.histories[empties as usize % 2].note(best.1, state.moves ^ untried);
        best.0
    }

    #[inline(always)]
    fn search_further(&mut self, state: &State, depth: u32, alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        if depth > 3 && self.context.is_stopped() {
            return 0;
        }
        let (key, mut first) = (Key::of(state.node).check, None);
        if let Some(known) = self.table.get(key) {
            let (lower, upper) = (i32::from(known.lower), i32::from(known.upper));
            if u32::from(known.depth) >= depth {
                if lower >= beta || lower == upper {
                    return lower;
                } else if upper <= alpha {
                    return upper;
                }
            }
            // Two positions may have one key.
            first = state.moves.contains(known.best).then_some(known.best);
        }
        if beta == alpha + 1
            && let Some(bound) = self.prob_cut(state, depth, beta)
        {
            return bound;
        }

        let empties = state.empty().len() as usize;
        let mut ranks = ArrayVec::<i32, MOST_MOVES>::new();
        let (mut best, mut untried) = ((-UNBOUNDED, Square::from_index(0)), state.moves);
        while !untried.is_empty() && best.0 < beta {
            let square = match first.take() {
                Some(square) => square,
                None if depth < ORDERED_DEPTH || untried.len() == 1 => {
                    self.histories[empties % 2].likeliest(untried)
                }
                None => {
                    if ranks.is_empty() {
                        self.order(state, untried, depth, alpha, &mut ranks);
                    }
                    Square::from_index(ranks.pop().unwrap_or(0) as usize % 64)
                }
            };
            let is_first = untried == state.moves;
            untried ^= Bitboard::of(square);
            let (child, floor) = (state.play(self.kernel, square), alpha.max(best.0));
            // A later move is only tested for being better, and searched again if it is. At depth 2
            // the test would cost as much as the search.
            let mut ceiling = if is_first || depth == 2 { beta } else { floor + 1 };
            let value = loop {
                let value = -self.search(&child, depth - 1, -ceiling, -floor);
                if value <= floor || value >= beta || ceiling == beta {
                    break value;
                }
                ceiling = beta;
            };
            if value > best.0 {
                best = (value, square);
            }
        }
        if best.0 > alpha {
            self.histories[empties % 2].note(best.1, state.moves ^ untried);
        }
        self.table.put(key, depth, (alpha, beta), best.0, best.1);
        best.0
    }

    /// A bound, if a shallow search is so far from `beta` that a deep one would hardly cross it.
    #[inline(always)]
    fn prob_cut(&mut self, state: &State, depth: u32, beta: i32) -> Option<i32> {
        let empties = state.empty().len();
        let margin = self.weights.margin(empties, depth);
        let (guess, probe) =
            (self.evaluate(self.weights.stage(empties), state), probe_depth(depth));
        let is_high = guess >= beta;
        let bound = if is_high { beta + margin } else { beta - margin };
        // A probe seldom pays unless the position already looks halfway there.
        if (guess - beta).abs() < margin / 2 || bound.abs() >= 63 * DISC {
            return None;
        }
        let value = if probe == 0 { guess } else { self.search(state, probe, bound - 1, bound) };
        match (is_high, value >= bound) {
            (true, true) => Some(beta),
            (false, false) => Some(beta - 1),
            _ => None,
        }
    }

    /// Fills `ranks` with `moves`, each in the lowest bits of its promise, the most promising last.
    #[inline(always)]
    fn order(
        &mut self,
        state: &State,
        moves: Bitboard,
        depth: u32,
        alpha: i32,
        ranks: &mut ArrayVec<i32, MOST_MOVES>,
    ) {
        let look = depth.saturating_sub(5) / 3;
        for square in moves {
            let child = state.play(self.kernel, square);
            self.table.prefetch(self.kernel, Key::of(child.node).check);
            let value = -self.search(&child, look, -UNBOUNDED, (8 * DISC - alpha).min(UNBOUNDED));
            // A move that leaves few replies is quick to search.
            let promise = value - child.moves.len() as i32 * DISC / 2;
            ranks.push(promise * 64 + square.index() as i32);
        }
        ranks.sort_unstable();
    }
}
