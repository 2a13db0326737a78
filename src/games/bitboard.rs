//! Sets of squares, and the ways to turn and mirror them.

use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, RangeInclusive,
};

use super::Square;

/// A set of squares: bit `n` is the square numbered `n`. It iterates in reading order, and so is
/// also the move list.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Bitboard(pub u64);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    /// The four corners of the grid, whether or not they are holes.
    pub const CORNERS: Self = Self(0x8100_0000_0000_0081);

    #[inline(always)]
    pub const fn of(square: Square) -> Self {
        Self(1 << square.index())
    }

    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The first square in reading order.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.0 == 0 { None } else { Some(Square::from_index(self.0.trailing_zeros() as usize)) }
    }

    /// Every square that touches one of these, sideways or diagonally.
    #[inline(always)]
    pub const fn neighbors(self) -> Self {
        let beside = (self.0 << 1 & 0xFEFE_FEFE_FEFE_FEFE) | (self.0 >> 1 & 0x7F7F_7F7F_7F7F_7F7F);
        let band = beside | self.0;
        Self(beside | band << 8 | band >> 8)
    }

    /// From the first to the last column or row that has one of these, as `of` counts them.
    pub fn span(self, of: fn(Square) -> usize) -> RangeInclusive<usize> {
        let places = || self.into_iter().map(of);
        places().min().unwrap_or(0)..=places().max().unwrap_or(0)
    }

    /// The set mirrored in the a1-h8 diagonal.
    #[inline(always)]
    const fn transposed(self) -> Self {
        const fn exchange(bits: u64, mask: u64, distance: u32) -> u64 {
            let differing = (bits ^ bits >> distance) & mask;
            bits ^ differing ^ differing << distance
        }
        let bits = exchange(self.0, 0x00AA_00AA_00AA_00AA, 7);
        let bits = exchange(bits, 0x0000_CCCC_0000_CCCC, 14);
        Self(exchange(bits, 0x0000_0000_F0F0_F0F0, 28))
    }

    /// 1 or 0 for each square, worked out a row at a time.
    #[inline(always)]
    pub fn to_bytes(self) -> [u8; 64] {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let mut bytes = [0; 64];
        for (row, bytes) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
            // Byte k keeps bit k of the row, and the sum carries that to the top of the byte.
            let bits = ((self.0 >> (8 * row) & 0xFF) * ONES) & 0x8040_2010_0804_0201;
            *bytes = ((bits + 0x7F * ONES) >> 7 & ONES).to_le_bytes();
        }
        bytes
    }
}

/// One of the eight ways to turn or mirror the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All but the one that changes nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..8).map(Self)
    }

    #[inline]
    pub fn apply(self, mut squares: Bitboard) -> Bitboard {
        if self.0 & 1 != 0 {
            squares.0 = squares.0.reverse_bits().swap_bytes();
        }
        if self.0 & 2 != 0 {
            squares.0 = squares.0.swap_bytes();
        }
        if self.0 & 4 != 0 { squares.transposed() } else { squares }
    }
}

/// The squares of a [`Bitboard`] in reading order.
#[derive(Clone)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len() as usize, Some(self.0.len() as usize))
    }
}

impl ExactSizeIterator for Squares {}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operation {
    ($operator:ident $method:ident, $assigning:ident $assign:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operation!(BitAnd bitand, BitAndAssign bitand_assign);
set_operation!(BitOr bitor, BitOrAssign bitor_assign);
set_operation!(BitXor bitxor, BitXorAssign bitxor_assign);
