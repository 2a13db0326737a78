//! A BASIC number, in the form that the interpreter works on.

/// A 16-bit number, kept in the upper half of 32 bits.
///
/// Processors pass a 32-bit store on to a later load about three times as soon as a 16-bit one,
/// and nearly every instruction waits on such a load. In the upper half, sums wrap round and
/// numbers compare just as they do in 16 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word(i32);

/// What a comparison makes of equal numbers. It tells `<=` from `<` and `=` from `<>` with no branch.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum IfEqual {
    Fails = 0,
    Holds = 1,
}

const SHIFT: u32 = 16;

// The site is built for size, and would otherwise call each of these.
impl Word {
    pub const ZERO: Self = Self(0);

    #[inline(always)]
    pub const fn new(value: i16) -> Self {
        Self((value as i32) << SHIFT)
    }

    #[inline(always)]
    pub const fn get(self) -> i16 {
        (self.0 >> SHIFT) as i16
    }

    /// 1 or 0.
    #[inline(always)]
    pub const fn truth(holds: bool) -> Self {
        Self::new(holds as i16)
    }

    #[inline(always)]
    pub const fn equals(self, other: Self) -> bool {
        self.0 == other.0
    }

    #[inline(always)]
    pub const fn exceeds(self, other: Self) -> bool {
        self.0 > other.0
    }

    /// `=` or `<>`.
    #[inline(always)]
    pub const fn matches(self, other: Self, if_equal: IfEqual) -> bool {
        self.equals(other) as i32 == if_equal as i32
    }

    /// `<=` or `<`.
    #[inline(always)]
    pub const fn precedes(self, other: Self, if_equal: IfEqual) -> bool {
        self.0 < (other.0 | if_equal as i32)
    }

    #[inline(always)]
    pub const fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    pub const fn minus(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }

    #[inline(always)]
    pub const fn times(self, other: Self) -> Self {
        Self(((self.0 as u32 as u64 * other.0 as u32 as u64) >> SHIFT) as i32)
    }

    #[inline(always)]
    pub const fn quotient(self, other: Self) -> Option<Self> {
        match other.divisor() {
            0 => None,
            divisor => Some(Self((self.0 / divisor) << SHIFT)),
        }
    }

    #[inline(always)]
    pub const fn remainder(self, other: Self) -> Option<Self> {
        match other.divisor() {
            0 => None,
            divisor => Some(Self(self.0 % divisor)),
        }
    }

    /// The same bits, in a form that the compiler can see is not -1, so that dividing cannot overflow.
    #[inline(always)]
    const fn divisor(self) -> i32 {
        self.0 & !1
    }

    #[inline(always)]
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    #[inline(always)]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub const fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    /// A negative count shifts right. Zeros come in from either side.
    #[inline(always)]
    pub const fn shifted_left(self, count: i32) -> Self {
        let (bits, distance) = (self.0 as u32, count.unsigned_abs());
        let bits =
            if count < 0 { bits.unbounded_shr(distance) } else { bits.unbounded_shl(distance) };
        Self(bits as i32 & -1 << SHIFT)
    }
}
