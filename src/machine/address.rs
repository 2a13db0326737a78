//! Places in the memory that `PEEK` and `POKE` see.

use std::ops::Add;

/// A place in the machine's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(pub u16);

impl Address {
    /// The writable patterns of codes `#E0`-`#FF`. All below is ROM.
    pub const PATTERNS: Self = Self(0x700);
    pub const VARIABLES: Self = Self(0x800);
    pub const SCREEN: Self = Self(0x900);
    pub const PROGRAM: Self = Self(0xC00);

    /// How far this is past `start`; a huge distance if it comes before.
    pub fn offset_from(self, start: Self) -> usize {
        usize::from(self.0.wrapping_sub(start.0))
    }

    /// The address as BASIC holds it.
    pub fn value(self) -> i16 {
        self.0 as i16
    }
}

impl From<i16> for Address {
    fn from(value: i16) -> Self {
        Self(value as u16)
    }
}

impl Add<usize> for Address {
    type Output = Self;

    fn add(self, offset: usize) -> Self {
        Self(self.0.wrapping_add(offset as u16))
    }
}
