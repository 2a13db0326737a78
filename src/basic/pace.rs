//! How fast statements run against the machine's clock.

use std::fmt;
use std::str::FromStr;

use crate::i18n::{Localize, Message, msg};
use crate::machine::{Time, thumb};

/// How long a statement takes. Frames, and so `WAIT` and sound, are the same at any pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    statement: Time,
}

const REAL_STATEMENTS_A_SECOND: u64 = 1000;
const MULTIPLES: std::ops::RangeInclusive<f64> = 0.001..=100_000.0;

impl Pace {
    /// The real board's: 1,000 statements a second.
    pub const REAL: Self = Self { statement: Time(Time::SECOND.0 / REAL_STATEMENTS_A_SECOND) };
    /// Statements take no time, except that a million without a wait end the frame.
    pub const MAX: Self = Self { statement: Time(0) };

    /// So fast that the host, not the count of statements, decides when a frame ends.
    pub const FASTEST_TIMED: Self = Self { statement: Time(1) };

    /// `multiple` times the real pace, if that is from 0.001 to 100,000.
    pub fn times(multiple: f64) -> Option<Self> {
        let statement = Time((Self::REAL.statement.0 as f64 / multiple).round() as u64);
        MULTIPLES.contains(&multiple).then_some(Self { statement })
    }

    /// `None` at [`Self::MAX`].
    pub(super) fn statement_time(self) -> Option<Time> {
        (self != Self::MAX).then_some(self.statement)
    }

    /// The cycles of machine code that count as one statement.
    pub(super) fn cycles_a_statement(self) -> u64 {
        if self == Self::MAX {
            1
        } else {
            u64::from(thumb::CYCLES_A_SECOND) / REAL_STATEMENTS_A_SECOND
        }
    }
}

/// Text that names no pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadPace;

impl Localize for BadPace {
    fn localize(&self) -> Message {
        msg!(
            "a speed is `max` or a number from 0.001 to 100000",
            "速さは `max` か、0.001 から 100000 までの数にしてください。"
        )
    }
}

impl FromStr for Pace {
    type Err = BadPace;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("max") {
            return Ok(Self::MAX);
        }
        let pace = text.parse().ok().and_then(Self::times);
        pace.ok_or(BadPace)
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(statement) = self.statement_time() else { return f.write_str("max") };
        let multiple = Self::REAL.statement.0 as f64 / statement.0 as f64;
        write!(f, "x{}", (multiple * 1000.0).round() / 1000.0)
    }
}
