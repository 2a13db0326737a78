//! Machine time. It is counted, never read from the wall.

use std::ops::Add;

/// A moment since power-on, or a length of time, in hundred-thousandths of a scan line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u64);

impl Time {
    pub const FRAMES_A_SECOND: u32 = 60;
    pub const SCAN_LINE: Self = Self(100_000);
    pub const FRAME: Self = Self::SCAN_LINE.times(261);
    pub const SECOND: Self = Self::FRAME.times(Self::FRAMES_A_SECOND as u64);

    pub const fn times(self, count: u64) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

#[derive(Clone, Default)]
pub struct Clock {
    pub(super) now: Time,
    cleared_at: Time,
}

impl Clock {
    pub fn now(&self) -> Time {
        self.now
    }

    /// Whole frames since power-on.
    pub fn frames(&self) -> u64 {
        self.now.0 / Time::FRAME.0
    }

    /// The moment when `count` more frames have ended, the current one being the first.
    pub fn after_frames(&self, count: u64) -> Time {
        Time::FRAME.times(self.frames() + count)
    }

    /// `CLT`.
    pub fn clear(&mut self) {
        self.cleared_at = self.now;
    }

    /// `TICK`: the low 15 bits of the number of `unit`s since `CLT`.
    pub fn ticks(&self, unit: Time) -> i16 {
        ((self.now.0 / unit.0 - self.cleared_at.0 / unit.0) & 0x7FFF) as i16
    }
}
