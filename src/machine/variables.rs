//! The array and the 26 variables.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

use super::Word;

/// One 16-bit cell: an element of the array, a variable, or one of the interpreter's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub u8);

impl Cell {
    pub const ARRAY_LENGTH: usize = 102;
    /// Cells from this one up have no address. The interpreter works in them.
    pub const FIRST_HIDDEN: Self = Self(128);

    /// The variable named by an ASCII letter of either case.
    pub const fn letter(letter: u8) -> Self {
        assert!(letter.is_ascii_alphabetic());
        Self(Self::ARRAY_LENGTH as u8 + (letter.to_ascii_uppercase() - b'A'))
    }

    /// The array's elements and then the variables.
    pub fn visible() -> impl Iterator<Item = Self> {
        (0..Self::FIRST_HIDDEN.0).map(Self)
    }

    /// `[index]`, if the array has it.
    #[inline]
    pub fn element(index: i16) -> Option<Self> {
        (usize::from(index as u16) < Self::ARRAY_LENGTH).then_some(Self(index as u8))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.checked_sub(Self::ARRAY_LENGTH as u8) {
            Some(letter) => char::from(b'A'.wrapping_add(letter)).fmt(f),
            None => write!(f, "[{}]", self.0),
        }
    }
}

/// Every cell. There are 256, so that indexing by a byte needs no bounds check.
#[derive(Clone)]
pub struct Variables([Word; 256]);

impl Variables {
    pub(super) fn new() -> Self {
        Self([Word::ZERO; 256])
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> i16 {
        self[cell].get()
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, value: i16) {
        self[cell] = Word::new(value);
    }

    pub fn array(&self) -> &[Word] {
        &self.0[..Cell::ARRAY_LENGTH]
    }

    pub fn array_mut(&mut self) -> &mut [Word] {
        &mut self.0[..Cell::ARRAY_LENGTH]
    }

    /// `CLV`.
    pub fn clear(&mut self) {
        self.0[..usize::from(Cell::FIRST_HIDDEN.0)].fill(Word::ZERO);
    }

    /// Fills `bytes` from `offset` on, if they are whole cells that have addresses.
    pub(super) fn read(&self, offset: usize, bytes: &mut [u8]) -> Option<()> {
        let cells = &self.0[whole_cells(offset, bytes.len())?];
        bytes
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(cells)
            .for_each(|(to, from)| *to = from.get().to_le_bytes());
        Some(())
    }

    /// The reverse of [`Self::read`].
    pub(super) fn write(&mut self, offset: usize, bytes: &[u8]) -> Option<()> {
        let cells = &mut self.0[whole_cells(offset, bytes.len())?];
        cells
            .iter_mut()
            .zip(bytes.as_chunks().0)
            .for_each(|(to, from)| *to = Word::new(i16::from_le_bytes(*from)));
        Some(())
    }

    pub(super) fn byte(&self, offset: usize) -> u8 {
        self.0[offset / 2].get().to_le_bytes()[offset % 2]
    }

    pub(super) fn set_byte(&mut self, offset: usize, byte: u8) {
        let mut bytes = self.0[offset / 2].get().to_le_bytes();
        bytes[offset % 2] = byte;
        self.0[offset / 2] = Word::new(i16::from_le_bytes(bytes));
    }
}

fn whole_cells(offset: usize, length: usize) -> Option<Range<usize>> {
    let cells = offset / 2..(offset + length) / 2;
    ((offset | length) & 1 == 0 && cells.end <= Cell::FIRST_HIDDEN.0.into()).then_some(cells)
}

impl Index<Cell> for Variables {
    type Output = Word;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &Word {
        &self.0[usize::from(cell.0)]
    }
}

impl IndexMut<Cell> for Variables {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut Word {
        &mut self.0[usize::from(cell.0)]
    }
}
