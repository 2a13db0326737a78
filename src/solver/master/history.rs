//! The history heuristic (Schaeffer, 1983).

use crate::games::{Bitboard, Square};

/// A promise has its square in its lowest bits, so that the greatest names the move.
const SQUARE_BITS: u16 = 63;
/// A quarter of a promise fades at each try, so none outgrows four times this.
const REWARD: u16 = 234 << 6;

/// How often a move is the best one, before the search has tried it: most for a corner, and least
/// beside one.
const FIRST_PROMISE: [u16; 64] = {
    let quarter = [[7, 1, 4, 4], [1, 0, 2, 2], [4, 2, 4, 4], [4, 2, 4, 4]];
    let (mut promise, mut square) = ([0; 64], 0);
    while square < 64 {
        let (row, column) = (square / 8, square % 8);
        let (row, column) =
            (if row < 4 { row } else { 7 - row }, if column < 4 { column } else { 7 - column });
        promise[square] = 4096 * (1 + quarter[row][column]) + square as u16;
        square += 1;
    }
    promise
};

/// For one side, how often each move has lately been the best. It orders the moves near the leaves,
/// where looking at them first would cost too much.
#[derive(Clone, Copy)]
pub struct History([u16; 64]);

impl History {
    pub const FRESH: Self = Self(FIRST_PROMISE);

    /// The one to try next of `moves`, which are not empty.
    #[inline(always)]
    pub fn likeliest(&self, moves: Bitboard) -> Square {
        let mut best = 0;
        for square in moves {
            best = best.max(self.0[square.index() % 64]);
        }
        Square::from_index(usize::from(best) % 64)
    }

    /// Notes that `best` was the best of the moves `tried`, which include it.
    #[inline(always)]
    pub fn note(&mut self, best: Square, tried: Bitboard) {
        for square in tried {
            let promise = &mut self.0[square.index() % 64];
            *promise -= (*promise / 4) & !SQUARE_BITS;
        }
        self.0[best.index() % 64] += REWARD;
    }
}
