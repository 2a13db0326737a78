//! The exact search above the last squares: one thread's part of it.
//!
//! Every search has a null window: it decides whether the score reaches `beta`, and returns a lower
//! bound that does or an upper bound that does not. Threads all search the same tree and put off
//! moves that another is busy with (ABDADA: Weill, 1996).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::endgame::{Endgame, WORST};
use super::evaluation::{DISC, Patterns};
use super::geometry::{Geometry, Node};
use super::lookahead::UNBOUNDED;
use super::table::{Key, Table};
use crate::games::kernel::Kernel;
use crate::games::{Bitboard, Square};
use crate::jobs::Context;

/// No board has as many legal moves as squares.
pub const MOST_MOVES: usize = 64;

/// With this many empty squares or fewer, [`Endgame`] is quicker than the table.
const ENDGAME_EMPTIES: u32 = 9;
/// With fewer empty squares, a position is too small to share between threads.
const SHARED_EMPTIES: u32 = 14;
/// About a hundredth of a second of work.
const NODES_BETWEEN_POSTS: u64 = 1 << 18;

/// What the threads of one solve have in common.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub context: &'a Context,
    /// The nodes of all threads, a little behind.
    pub nodes: &'a AtomicU64,
    /// Told that count each time it has grown by about [`NODES_BETWEEN_POSTS`].
    pub post_nodes: &'a (dyn Fn(u64) + Sync),
    pub budget: u64,
    /// Positions being searched, by the check of their key. Empty if there is one thread.
    pub busy: &'a [AtomicU64],
    /// Positions with this many empty squares or more are tested for symmetry.
    pub symmetric_from: u32,
}

/// Why a search was left unfinished.
#[derive(Clone, Copy)]
pub enum Halt {
    /// It was told to stop, or the budget is spent.
    Stopped,
    /// Another thread found this score for the position at this place in the path.
    Overtaken { place: u8, score: i8 },
}

#[derive(Clone, Copy)]
struct Child {
    node: Node,
    key: Key,
    replies: Bitboard,
    square: Square,
    /// Low for a move that is likely to reach `beta`, and quickly.
    cost: i32,
}

pub struct Search<'a, K> {
    pub endgame: Endgame<K>,
    pub patterns: Option<&'a Patterns>,
    pub shared: &'a Shared<'a>,
    /// The positions from the root to here that other threads may also be in, each with its `beta`.
    path: Vec<(Key, i32)>,
}

impl<'a, K: Kernel> Search<'a, K> {
    pub fn new(
        kernel: K,
        geometry: Geometry,
        patterns: Option<&'a Patterns>,
        shared: &'a Shared,
    ) -> Self {
        Self { endgame: Endgame::new(kernel, geometry), patterns, shared, path: Vec::new() }
    }

    #[inline(always)]
    pub fn kernel(&self) -> K {
        self.endgame.kernel
    }

    #[inline(always)]
    pub fn geometry(&self) -> &Geometry {
        &self.endgame.geometry
    }

    /// Adds this thread's latest nodes to the common count.
    #[cold]
    pub fn report(&mut self) {
        let latest = std::mem::take(&mut self.endgame.nodes);
        let before = self.shared.nodes.fetch_add(latest, Relaxed);
        if before % NODES_BETWEEN_POSTS + latest >= NODES_BETWEEN_POSTS {
            (self.shared.post_nodes)(before + latest);
        }
    }

    #[inline(always)]
    pub fn is_halted(&mut self) -> bool {
        if self.endgame.nodes > 1 << 16 {
            self.report();
        }
        self.shared.context.is_stopped()
            || self.shared.nodes.load(Relaxed) + self.endgame.nodes > self.shared.budget
    }

    /// `moves` are those of `node`.
    #[inline(always)]
    pub fn search(&mut self, node: Node, moves: Bitboard, beta: i32) -> Result<i32, Halt> {
        if self.geometry().empty(node).len() <= ENDGAME_EMPTIES {
            return Ok(self.endgame.search(node, moves, beta));
        }
        self.kernel().enter(
            #[inline(always)]
            move || self.search_inline(node, moves, beta),
        )
    }

    #[inline(always)]
    fn search_inline(&mut self, node: Node, mut moves: Bitboard, beta: i32) -> Result<i32, Halt> {
        let (kernel, table) = (self.kernel(), self.shared.table);
        self.endgame.nodes += 1;
        if moves.is_empty() {
            let replies = self.geometry().moves(kernel, node.pass());
            if replies.is_empty() {
                return Ok(self.geometry().final_score(node));
            }
            return Ok(-self.search(node.pass(), replies, 1 - beta)?);
        }
        if let Some(ceiling) = self.geometry().ceiling(kernel, node, beta, 12) {
            return Ok(ceiling);
        }
        let key = Key::of(node);
        let known = table.get(key);
        if let Some(score) = known.settles(beta) {
            return Ok(score);
        }
        if self.is_halted() {
            return Err(Halt::Stopped);
        }

        let empties = self.geometry().empty(node).len();
        if empties >= self.shared.symmetric_from {
            moves = self.geometry().distinct(node, moves);
        }
        let mut children = ArrayVec::<Child, MOST_MOVES>::new();
        let children_in_table = empties - 1 > ENDGAME_EMPTIES;
        for square in moves {
            let child = node.play(kernel, square);
            let key = Key::of(child);
            if children_in_table {
                table.prefetch(kernel, key);
            }
            let replies = self.geometry().moves(kernel, child);
            children.push(Child { node: child, key, replies, square, cost: 0 });
        }
        if children_in_table {
            // A move whose result is already in the table may settle this position for nothing.
            for child in &children {
                let score = -i32::from(table.get(child.key).upper);
                if score >= beta {
                    table.put(key, empties, beta, score, child.square);
                    return Ok(score);
                }
            }
        }
        if children.len() > 1 {
            self.order(&mut children, node, known.best, beta);
        }

        let (score, best) = if self.shared.busy.is_empty() || empties < SHARED_EMPTIES {
            self.try_in_turn(&mut children, beta)?
        } else {
            let place = self.path.len();
            self.path.push((key, beta));
            let outcome = self.try_together(&mut children, beta);
            self.path.truncate(place);
            match outcome {
                Err(Halt::Overtaken { place: settled, score }) if usize::from(settled) == place => {
                    return Ok(score.into());
                }
                outcome => outcome?,
            }
        };
        table.put(key, empties, beta, score, best);
        Ok(score)
    }

    #[inline(always)]
    fn order(&mut self, children: &mut [Child], node: Node, first: Option<Square>, beta: i32) {
        let empty = self.geometry().empty(node);
        let (empties, corners) = (empty.len() as i32, self.geometry().corners);
        let depth = if self.patterns.is_some() {
            ((empties - 13) / 3).clamp(0, 10) as u32
        } else {
            ((empties - 12) / 3).clamp(0, 8) as u32
        };
        // Moves that are far from `beta` need no finer guess than that.
        let (floor, ceiling) = ((-beta - 16) * DISC, (-beta + 14) * DISC);
        for child in children {
            if Some(child.square) == first {
                child.cost = -UNBOUNDED;
                continue;
            }
            let guess = self.look_ahead(child.node, child.replies, depth, floor, ceiling);
            let replies = child.replies.len() + (child.replies & corners).len();
            let margin = guess + beta * DISC;
            let risk = (margin + 4 * DISC).max(0);
            // Each reply is a subtree to refute, so few replies count beside a good guess.
            let weight = if self.patterns.is_some() { 10 } else { 15 };
            child.cost = margin / 2 + risk + weight * LOGS[replies as usize % 64];
        }
    }

    /// The best score of `children` and its move, stopping at the first that reaches `beta`.
    #[inline(always)]
    fn try_in_turn(&mut self, children: &mut [Child], beta: i32) -> Result<(i32, Square), Halt> {
        let mut best = (WORST, children[0].square);
        for _ in 0..children.len() {
            let child = take_cheapest(children);
            let score = -self.search(child.node, child.replies, 1 - beta)?;
            if score >= beta {
                return Ok((score, child.square));
            }
            best.0 = best.0.max(score);
        }
        Ok(best)
    }

    /// As [`Self::try_in_turn`], but leaving until last the moves that other threads are in.
    #[inline(always)]
    fn try_together(&mut self, children: &mut [Child], beta: i32) -> Result<(i32, Square), Halt> {
        children.sort_unstable_by_key(|child| child.cost);
        let mut best = (WORST, children[0].square);
        let mut untried = u64::MAX >> (64 - children.len());
        for may_defer in [true, false] {
            for (index, child) in children.iter().enumerate() {
                let mark = &self.shared.busy[(child.key.check.wrapping_mul(0x9E37_79B9_7F4A_7C15)
                    >> 40) as usize
                    % self.shared.busy.len()];
                // The first move usually settles it, so every thread helps with that one.
                let defer = may_defer && index > 0 && mark.load(Relaxed) == child.key.check;
                if defer || untried >> index & 1 == 0 {
                    continue;
                }
                untried ^= 1 << index;
                self.check_path()?;
                mark.store(child.key.check, Relaxed);
                let outcome = self.search(child.node, child.replies, 1 - beta);
                mark.store(0, Relaxed);
                let score = -outcome?;
                if score >= beta {
                    return Ok((score, child.square));
                }
                best.0 = best.0.max(score);
            }
        }
        Ok(best)
    }

    /// Halts if another thread has settled a position that this one is still inside.
    fn check_path(&self) -> Result<(), Halt> {
        for (&(key, beta), place) in self.path.iter().zip(0..) {
            if let Some(score) = self.shared.table.get(key).settles(beta) {
                return Err(Halt::Overtaken { place, score: score as i8 });
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn take_cheapest(children: &mut [Child]) -> Child {
    let mut least = i64::MAX;
    for (index, child) in children.iter().enumerate() {
        least = least.min(i64::from(child.cost) << 8 | index as i64);
    }
    let child = &mut children[least as u8 as usize];
    child.cost = i32::MAX;
    *child
}

/// About `DISC` times the natural logarithm of `n + 1`.
static LOGS: [i32; 64] = {
    let mut logs = [0; 64];
    let mut n = 1;
    while n < 64 {
        logs[n] = logs[n - 1] + 2 * DISC / (2 * n as i32 + 1);
        n += 1;
    }
    logs
};
