//! One square of the grid.

use std::fmt;

/// A square, numbered in reading order: a1 is 0, h1 is 7 and h8 is 63.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with this number, of which only the low six bits count.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// The square in this column and row, both counted from 0, if it is on the grid.
    pub const fn at(column: usize, row: usize) -> Option<Self> {
        if column < 8 && row < 8 { Some(Self::from_index(row * 8 + column)) } else { None }
    }

    /// The square written as `f5` or `F5`.
    pub fn parse(name: &str) -> Option<Self> {
        let &[letter, digit] = name.as_bytes() else { return None };
        let column = letter.to_ascii_lowercase().checked_sub(b'a')?;
        Self::at(column.into(), digit.checked_sub(b'1')?.into())
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks on tables of 64.
        (self.0 & 63) as usize
    }

    pub const fn column(self) -> usize {
        self.index() % 8
    }

    pub const fn row(self) -> usize {
        self.index() / 8
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.column() as u8), self.row() + 1))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
