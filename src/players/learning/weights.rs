//! `td` in reversi: a weight for each kind of square, in the 16-bit sums of its listing.

use crate::games::{Bitboard, Position, Square};

/// The guess for a sure win.
pub const SURE: i16 = 100;
const KINDS: usize = 10;
/// Weights are kept this many times too large, so that small corrections are not lost.
const FINENESS: i16 = 16;

/// The squares of each kind: a1, b1, c1, d1, b2, c2, d2, c3, d3 and d4, with their mirror images.
const SQUARES: [u64; KINDS] = {
    const fn folded(line: usize) -> usize {
        if line < 4 { line } else { 7 - line }
    }
    let quarter = [[0, 1, 2, 3], [1, 4, 5, 6], [2, 5, 7, 8], [3, 6, 8, 9]];
    let (mut squares, mut index) = ([0; KINDS], 0);
    while index < 64 {
        squares[quarter[folded(index / 8)][folded(index % 8)]] |= 1 << index;
        index += 1;
    }
    squares
};

/// The board that a move left, and how good it then seemed.
#[derive(Clone, Copy)]
pub struct Guess {
    leads: [i16; KINDS],
    /// From -[`SURE`] to [`SURE`].
    pub value: i16,
}

impl Guess {
    pub fn of(bytes: &[u8], position: &Position, square: Square) -> Self {
        let value = (sum(bytes, position, square) / 8).clamp(-SURE, SURE);
        Self { leads: leads(position, square), value }
    }
}

/// For each kind of square, the mover's discs less the other side's after a move on `square`.
fn leads(position: &Position, square: Square) -> [i16; KINDS] {
    let after = position.play(square).pass();
    let count = |discs: Bitboard, squares| (discs & Bitboard(squares)).len() as i16;
    SQUARES.map(|squares| count(after.mine(), squares) - count(after.theirs(), squares))
}

fn weight(bytes: &[u8], kind: usize) -> i16 {
    i16::from_le_bytes([bytes[2 * kind], bytes[2 * kind + 1]])
}

pub fn sum(bytes: &[u8], position: &Position, square: Square) -> i16 {
    let terms = leads(position, square).into_iter().enumerate();
    terms.map(|(kind, lead)| weight(bytes, kind) / FINENESS * lead).fold(0, i16::wrapping_add)
}

/// Changes the weights so that the `last` guess would have been nearer to `better`.
pub fn correct(bytes: &mut [u8], last: Option<Guess>, better: i16, training_left: i16) {
    let Some(Guess { leads, value }) = last else { return };
    let step = (better - value) * (SURE - value.abs()) / (800 - 6 * training_left);
    for (kind, lead) in leads.into_iter().enumerate() {
        let weight = weight(bytes, kind).wrapping_add(step * lead);
        bytes[2 * kind..][..2].copy_from_slice(&weight.to_le_bytes());
    }
}
