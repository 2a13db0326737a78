//! Corners and edges, on a board of any shape.

use crate::games::{Bitboard, Position};

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// Which squares stand against a wall: the end of the grid, or a hole.
#[derive(Clone, Copy, Debug)]
pub struct Walls {
    /// Walled to the left or right, and also above or below.
    pub corners: Bitboard,
    /// Walled in only one of those two ways.
    pub edges: Bitboard,
}

impl Walls {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let open = !position.holes().0;
        let across = open & !(open << 1 & !FIRST_COLUMN & open >> 1 & !LAST_COLUMN);
        let down = open & !(open << 8 & open >> 8);
        Self { corners: Bitboard(across & down), edges: Bitboard(across ^ down) }
    }
}
