//! Learning to guess, by playing games from the position that is about to be solved.
//!
//! Weights made for the standard board know nothing of holes, so none are stored. A long solve
//! instead spends a small part of its time on temporal-difference learning (Sutton, 1988) of
//! pattern weights, which then cut the search by far more than they cost.

use arrayvec::ArrayVec;

use super::evaluation::{DISC, Patterns};
use super::geometry::{Geometry, Node};
use super::lookahead::UNBOUNDED;
use super::search::Search;
use crate::games::Bitboard;
use crate::games::kernel::Kernel;

/// The share of an error, in 4096ths, by which each weight moves.
const FIRST_RATE: u64 = 80;
const LAST_RATE: u64 = 8;

/// SplitMix64, so that a solve on one thread is the same every time.
struct Dice(u64);

impl Dice {
    #[inline(always)]
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (((mixed >> 32) * u64::from(limit)) >> 32) as u32
    }
}

/// Roughly how many nodes it takes to solve `root`. Alpha-beta visits about the square root of the
/// game tree, whose size is sampled by random games (Knuth, 1975).
pub fn expected_nodes(kernel: impl Kernel, geometry: &Geometry, root: Node) -> f64 {
    const SAMPLES: u32 = 24;
    let mut dice = Dice(0);
    let mut total = 0.0;
    for _ in 0..SAMPLES {
        let (mut node, mut games, mut passes) = (root, 1.0, 0);
        while passes < 2 {
            let moves = geometry.moves(kernel, node);
            if moves.is_empty() {
                (node, passes) = (node.pass(), passes + 1);
            } else {
                games *= f64::from(moves.len());
                (node, passes) = (node.play(kernel, kernel.nth(moves, dice.below(moves.len()))), 0);
            }
        }
        total += f64::sqrt(games);
    }
    total / f64::from(SAMPLES)
}

/// A position of a practice game.
struct Visit {
    node: Node,
    moves: Bitboard,
    /// The guess for its best move, if a random move was played instead.
    best_guess: i32,
    strayed: bool,
}

impl<K: Kernel> Search<'_, K> {
    /// Plays `games` games from `root` and learns from each.
    pub fn practise(&mut self, patterns: &Patterns, root: Node, games: u64, seed: u64) {
        let mut dice = Dice(seed << 40);
        for game in 0..games {
            if self.is_halted() {
                return;
            }
            // Steps shrink, so that the last games settle what the first ones found.
            let rate = (FIRST_RATE - (FIRST_RATE - LAST_RATE) * game / games) as i32;
            self.kernel().enter(
                #[inline(always)]
                || self.practice_game(patterns, root, &mut dice, rate),
            );
        }
    }

    #[inline(always)]
    fn practice_game(&mut self, patterns: &Patterns, root: Node, dice: &mut Dice, rate: i32) {
        let kernel = self.kernel();
        let mut visits = ArrayVec::<Visit, 128>::new();
        // In a proof one side plays well and the other tries everything.
        let mut is_wild = dice.below(2) == 0;
        let (mut node, mut moves) = (root, self.geometry().moves(kernel, root));
        let mut last_guess = 0;
        while self.geometry().empty(node).len() > 7 {
            let mut best = (UNBOUNDED, node.pass(), Bitboard::EMPTY);
            if moves.is_empty() {
                best.2 = self.geometry().moves(kernel, node.pass());
                if best.2.is_empty() {
                    break;
                }
                best.0 = self.guess(best.1, best.2);
            }
            for square in moves {
                let child = node.play(kernel, square);
                let replies = self.geometry().moves(kernel, child);
                let guess = self.look_ahead(child, replies, 0, -UNBOUNDED, UNBOUNDED);
                if guess < best.0 {
                    best = (guess, child, replies);
                }
            }
            let strayed = moves.len() > 1 && dice.below(100) < if is_wild { 50 } else { 10 };
            visits.push(Visit { node, moves, best_guess: -best.0, strayed });
            (last_guess, node, moves) = best;
            if strayed {
                let Visit { node: parent, moves: choices, .. } = visits[visits.len() - 1];
                node = parent.play(kernel, kernel.nth(choices, dice.below(choices.len())));
                moves = self.geometry().moves(kernel, node);
            }
            is_wild = !is_wild;
        }

        let mut target = DISC * self.endgame.value(node, moves, last_guess / DISC);
        self.learn(patterns, node, moves, target, rate);
        for visit in visits.iter().rev() {
            // What followed a random move says nothing about the position before it.
            let trust = if visit.strayed { 0 } else { 12 };
            target = (trust * -target + (16 - trust) * visit.best_guess) / 16;
            self.learn(patterns, visit.node, visit.moves, target, rate);
        }
    }

    #[inline(always)]
    fn learn(&self, patterns: &Patterns, node: Node, moves: Bitboard, target: i32, rate: i32) {
        let error = (target - self.guess(node, moves)).clamp(-64 * DISC, 64 * DISC);
        let step = (error * rate + 2048) >> 12;
        patterns.nudge(self.kernel(), node, self.geometry().empty(node).len(), moves, step as i16);
    }
}
