//! Measured numbers, and how they are written.

use crate::arena::Results;
use crate::arena::statistics::Interval;
use crate::i18n::{Message, msg};

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<Interval>,
}

impl Estimate {
    pub fn score(results: &Results) -> Self {
        Self { value: results.score(), interval: results.interval() }
    }

    pub(super) fn span(self) -> Interval {
        let Interval { low, high } =
            self.interval.unwrap_or(Interval { low: self.value, high: self.value });
        Interval { low: low.min(self.value), high: high.max(self.value) }
    }

    /// A little more than the range that all of `estimates` cover.
    pub(super) fn extent(estimates: impl Iterator<Item = Self>) -> Interval {
        let widen =
            |a: Interval, b: Interval| Interval { low: a.low.min(b.low), high: a.high.max(b.high) };
        let Interval { low, high } =
            estimates.map(Self::span).reduce(widen).unwrap_or(Interval { low: 0.0, high: 1.0 });
        let margin = ((high - low) * 0.04).max(1e-4);
        Interval { low: low - margin, high: high + margin }
    }
}

#[derive(Clone, Copy)]
pub enum Unit {
    Score,
    Elo,
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Score => percent(value),
            Self::Elo if value.is_infinite() => if value > 0.0 { "+∞" } else { "-∞" }.into(),
            Self::Elo => format!("{:+}", value.round() as i64),
        }
    }

    pub fn show_interval(self, interval: Option<Interval>) -> Message {
        match interval.map(|ends| [ends.low, ends.high].map(|end| self.show(end))) {
            Some([low, high]) => msg!("{low} to {high}", "{low} ～ {high}"),
            None => msg!("no confidence", "わかりません"),
        }
    }

    pub fn show_estimate(self, Estimate { value, interval }: Estimate) -> Message {
        self.show_interval(interval).map(|interval| format!("{} ({interval})", self.show(value)))
    }
}

pub fn duration(seconds: f64) -> Message {
    let (nano, micro, milli) = (seconds * 1e9, seconds * 1e6, seconds * 1e3);
    match seconds {
        ..1e-6 => msg!("{nano:.0} ns", "{nano:.0} ナノ秒"),
        ..1e-3 => msg!("{micro:.1} µs", "{micro:.1} マイクロ秒"),
        ..1.0 => msg!("{milli:.1} ms", "{milli:.1} ミリ秒"),
        _ => msg!("{seconds:.1} s", "{seconds:.1} 秒"),
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}
