//! Alpha-beta to a fixed depth, on guesses.

use arrayvec::ArrayVec;

use super::evaluation::{DISC, rule_of_thumb};
use super::geometry::Node;
use super::search::{MOST_MOVES, Search};
use crate::games::kernel::Kernel;
use crate::games::{Bitboard, Square};

/// Above every guess.
pub const UNBOUNDED: i32 = 1 << 24;

impl<K: Kernel> Search<'_, K> {
    /// `moves` are those of `node`.
    #[inline(always)]
    pub fn guess(&self, node: Node, moves: Bitboard) -> i32 {
        let geometry = self.geometry();
        let guess = rule_of_thumb(self.kernel(), geometry, node, moves);
        match self.patterns {
            Some(patterns) => {
                guess + patterns.guess(self.kernel(), node, geometry.empty(node).len(), moves)
            }
            None => guess,
        }
    }

    /// The best guess `depth` moves on. Outside the window it is only a bound.
    #[inline(always)]
    pub fn look_ahead(
        &mut self,
        node: Node,
        moves: Bitboard,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        self.endgame.nodes += 1;
        if depth == 0 && !moves.is_empty() {
            return self.guess(node, moves);
        }
        self.kernel().enter(
            #[inline(always)]
            move || self.look_further(node, moves, depth, alpha, beta),
        )
    }

    #[inline(always)]
    fn look_further(
        &mut self,
        node: Node,
        moves: Bitboard,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let kernel = self.kernel();
        if moves.is_empty() {
            let replies = self.geometry().moves(kernel, node.pass());
            if replies.is_empty() {
                return self.geometry().final_score(node) * DISC;
            }
            return -self.look_ahead(node.pass(), replies, depth, -beta, -alpha);
        }

        let mut best = -UNBOUNDED;
        if depth == 1 {
            for square in moves {
                let child = node.play(kernel, square);
                let replies = self.geometry().moves(kernel, child);
                best = best.max(-self.look_ahead(child, replies, 0, -beta, -alpha));
                if best >= beta {
                    break;
                }
            }
            return best;
        }
        if depth > 3 && self.is_halted() {
            return 0;
        }

        let mut children = ArrayVec::<_, MOST_MOVES>::new();
        for square in moves {
            let child = node.play(kernel, square);
            let replies = self.geometry().moves(kernel, child);
            let guess =
                self.look_ahead(child, replies, depth.saturating_sub(3) / 2, -UNBOUNDED, UNBOUNDED);
            children.push((guess + replies.len() as i32 * DISC / 2, child, replies));
        }
        children.sort_unstable_by_key(|child| child.0);
        for (_, child, replies) in children {
            best = best.max(-self.look_ahead(child, replies, depth - 1, -beta, -alpha.max(best)));
            if best >= beta {
                break;
            }
        }
        best
    }

    /// Each move of `node` with its guess `depth` moves on, in hundredths of a disc.
    pub fn guess_moves(&mut self, node: Node, depth: u32) -> Vec<(Square, i32)> {
        let (kernel, most) = (self.kernel(), self.geometry().size * DISC);
        let moves = self.geometry().moves(kernel, node);
        let guess = |square| {
            let child = node.play(kernel, square);
            let replies = self.geometry().moves(kernel, child);
            let guess =
                -self.look_ahead(child, replies, depth.saturating_sub(1), -UNBOUNDED, UNBOUNDED);
            (square, guess.clamp(-most, most) * 100 / DISC)
        };
        moves.into_iter().map(guess).collect()
    }

    /// The move that looks best, and its score in discs, from ever deeper searches until `deepest`
    /// or a halt. `node` must have a move.
    pub fn likely_best(&mut self, node: Node, deepest: u32) -> (Square, i32) {
        let kernel = self.kernel();
        let moves = self.geometry().distinct(node, self.geometry().moves(kernel, node));
        let mut ranking: Vec<_> = moves.into_iter().map(|square| (square, 0)).collect();
        'deepening: for depth in 0..deepest.max(1) {
            let mut alpha = -UNBOUNDED;
            for index in 0..ranking.len() {
                let child = node.play(kernel, ranking[index].0);
                let replies = self.geometry().moves(kernel, child);
                let score = -self.look_ahead(child, replies, depth, -UNBOUNDED, -alpha);
                if depth > 0 && self.is_halted() {
                    break 'deepening;
                }
                if score > alpha {
                    (alpha, ranking[index].1) = (score, score);
                    ranking[..=index].rotate_right(1);
                }
            }
        }
        let (square, score) = ranking[0];
        let size = self.geometry().size;
        // A game that fills the board ends in a score that differs from its size by an even number.
        let pairs = (score + size * DISC + DISC).div_euclid(2 * DISC);
        (square, 2 * pairs.clamp(0, size) - size)
    }
}
