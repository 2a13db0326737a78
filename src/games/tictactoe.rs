//! The board of tic-tac-toe: a1 to c3. Black plays X and white plays O.

use super::Bitboard;

pub const SQUARES: Bitboard = Bitboard(0x07_07_07);

/// The three rows, the three columns, the a1-c3 diagonal and the other one.
pub const LINES: [Bitboard; 8] = [
    Bitboard(0x00_00_07),
    Bitboard(0x00_07_00),
    Bitboard(0x07_00_00),
    Bitboard(0x01_01_01),
    Bitboard(0x02_02_02),
    Bitboard(0x04_04_04),
    Bitboard(0x04_02_01),
    Bitboard(0x01_02_04),
];

#[inline]
pub fn has_line(stones: Bitboard) -> bool {
    LINES.iter().any(|&line| stones & line == line)
}
