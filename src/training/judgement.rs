//! What the two curves allow one to say.

use serde::Serialize;

use crate::arena::Results;
use crate::arena::statistics::{Interval, elo, expected_score};

/// A score beyond these counts as no more lopsided, since ratings say little out there.
const LOPSIDED: f64 = 0.97;
/// How far the score against the second opponent must fall short of what the teacher's promises.
const LEAST_SHORTFALL: f64 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Judgement {
    /// It got better against at least one opponent, and worse against neither.
    Better,
    Worse,
    /// It got better against one and worse against the other.
    Mixed,
    /// Luck could explain any change.
    Unclear,
    /// It got better against its teacher, and gained next to nothing against the other.
    TeacherOnly,
    /// It does far less well against the other than its score against its teacher promises.
    MostlyTeacher,
}

/// Games that only repeat have their score exactly.
fn span(results: Results) -> Interval {
    results.interval().unwrap_or(Interval { low: results.score(), high: results.score() })
}

/// Where the change of the true score lies.
fn gain([before, after]: [Results; 2]) -> Interval {
    let middle = |it: Interval| (it.low + it.high) / 2.0;
    let (before, after) = (span(before), span(after));
    let reach = (before.high - before.low).hypot(after.high - after.low) / 2.0;
    let change = middle(after) - middle(before);
    Interval { low: change - reach, high: change + reach }
}

impl Judgement {
    /// `ends` has the first and the latest results against each opponent. If the first opponent was
    /// the teacher, `yardstick` is how that one does against the second.
    pub fn of(ends: [[Results; 2]; 2], yardstick: Option<Results>) -> Self {
        let [first, second] = ends.map(gain);
        let [against_teacher, against_second] = ends.map(|[_, latest]| span(latest));
        // Each interval is taken at its kindest, so that luck alone brings no accusation.
        let falls_short = yardstick.is_some_and(|yardstick| {
            Self::promised(against_teacher.low, span(yardstick).low) - against_second.high
                >= LEAST_SHORTFALL
        });
        let has_risen = first.low > 0.0 || second.low > 0.0;
        let has_fallen = first.high < 0.0 || second.high < 0.0;
        match (has_risen, has_fallen) {
            _ if falls_short
                && first.low > 0.0
                && second.high < first.low / 2.0
                && second.low <= 0.0 =>
            {
                Self::TeacherOnly
            }
            _ if falls_short && (first.low > 0.0 || against_teacher.low > 0.5) => {
                Self::MostlyTeacher
            }
            (true, true) => Self::Mixed,
            (true, false) => Self::Better,
            (false, true) => Self::Worse,
            (false, false) => Self::Unclear,
        }
    }

    /// What a player that makes `score` against its teacher would make against the second opponent
    /// if its strength were real, when the teacher makes `yardstick` there.
    pub fn promised(score: f64, yardstick: f64) -> f64 {
        let lead = |score: f64| elo(score.clamp(1.0 - LOPSIDED, LOPSIDED));
        expected_score(lead(score) + lead(yardstick))
    }
}
