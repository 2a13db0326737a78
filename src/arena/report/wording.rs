//! Numbers and conditions in words.

use super::super::Conditions;
use super::super::statistics::Interval;
use super::{Estimate, Unit};
use crate::text::count;

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

impl Unit {
    pub(super) fn show(self, value: f64) -> String {
        match self {
            Self::Score => percent(value),
            Self::Elo if value.is_infinite() => if value > 0.0 { "+∞" } else { "-∞" }.into(),
            Self::Elo => format!("{:+}", value.round() as i64),
        }
    }

    pub(super) fn show_interval(self, interval: Option<Interval>) -> String {
        interval.map_or("no confidence".into(), |Interval { low, high }| {
            format!("{} to {}", self.show(low), self.show(high))
        })
    }

    pub(super) fn show_estimate(self, Estimate { value, interval }: Estimate) -> String {
        format!("{} ({})", self.show(value), self.show_interval(interval))
    }
}

/// Such as `reversi, colours alternating, seed 7`.
pub fn conditions(conditions: &Conditions) -> String {
    let start = conditions.start.start();
    let mut parts = vec![start.game().to_string()];
    if start != start.game().start() {
        parts[0] += " on the chosen board";
    }
    if !conditions.start.plies().is_empty() {
        parts[0] += &format!(" after {}", conditions.start);
    }
    parts
        .push(if conditions.fixed_colors { "fixed colours" } else { "colours alternating" }.into());
    if conditions.opening > 0 {
        parts.push(count(conditions.opening.into(), "random opening move"));
    }
    parts.push(format!("seed {}", conditions.seed.0));
    parts.join(", ")
}

/// What to do about games that only repeat.
pub fn more_variety(conditions: &Conditions) -> String {
    format!("--opening {}", (conditions.opening + 2).max(4))
}
