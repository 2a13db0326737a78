//! Statistics as small pure functions. A score is the share of the points won, a draw being half.

mod ratings;
mod sprt;

pub use ratings::{Meeting, Rating, ratings};
pub use sprt::{Finding, Sprt};

/// The standard errors on either side of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// Wilson's (1927) interval for the rate of something seen `count` times in `trials`.
pub fn wilson(count: u64, trials: u64) -> Interval {
    let (count, trials) = (count as f64, trials as f64);
    let center = (count + Z * Z / 2.0) / (trials + Z * Z);
    let variance = count * (trials - count) / trials.max(1.0);
    let reach = Z * (variance + Z * Z / 4.0).sqrt() / (trials + Z * Z);
    Interval { low: (center - reach).max(0.0), high: (center + reach).min(1.0) }
}

/// How often each result came, from all lost to all won in equal steps: losses, draws and wins of
/// single games, or the five totals of a pair of games.
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a>(pub &'a [u64]);

#[derive(Clone, Copy)]
struct Moments {
    size: f64,
    mean: f64,
    variance: f64,
}

impl Sample<'_> {
    /// The score's interval, by Agresti and Coull's (1998) method with draws allowed.
    pub fn interval(self) -> Interval {
        let Moments { size, mean, variance } = self.padded();
        let reach = Z * (variance / size).sqrt();
        Interval { low: (mean - reach).max(0.0), high: (mean + reach).min(1.0) }
    }

    /// The moments after adding about two wins and two losses, without which a short run of equal
    /// results would have no variance and so look certain.
    fn padded(self) -> Moments {
        let top = self.0.len() - 1;
        let (mut size, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for (step, &count) in self.0.iter().enumerate() {
            let padding = if step == 0 || step == top { Z * Z / 2.0 } else { 0.0 };
            let (weight, score) = (count as f64 + padding, step as f64 / top as f64);
            size += weight;
            sum += weight * score;
            squares += weight * score * score;
        }
        let mean = sum / size;
        Moments { size, mean, variance: squares / size - mean * mean }
    }
}

/// The rating difference at which `score` is expected: infinite for 0 and 1.
pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The inverse of [`elo`].
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[cfg(test)]
#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::Seed;

    #[test]
    fn wilson_intervals_have_their_known_values() {
        for (count, trials, low, high) in [
            (81, 263, 0.2553, 0.3662),
            (15, 148, 0.0624, 0.1605),
            (0, 20, 0.0, 0.1611),
            (1, 29, 0.0061, 0.1718),
            (0, 0, 0.0, 1.0),
        ] {
            let interval = wilson(count, trials);
            assert_near(interval.low, low, 5e-5);
            assert_near(interval.high, high, 5e-5);
        }
    }

    #[test]
    fn without_draws_the_score_interval_is_agresti_coull() {
        let interval = Sample(&[40, 0, 60]).interval();
        assert_near(interval.low, 0.5019, 1e-4);
        assert_near(interval.high, 0.6907, 1e-4);
    }

    #[test]
    fn draws_narrow_the_interval_but_never_close_it() {
        // A variance of 1/8 over a million games.
        assert_near(Sample(&[250_000, 500_000, 250_000]).interval().high, 0.500_693, 1e-6);
        assert!(Sample(&[0, 10, 0]).interval().high > 0.6);
    }

    #[test]
    fn the_interval_covers_the_truth_nineteen_times_in_twenty() {
        let mut random = Seed(1).random();
        let covered = (0..4000).filter(|_| {
            let mut counts = [0; 3];
            (0..200)
                .for_each(|_| counts[[0, 0, 0, 1, 2, 2, 2, 2, 2, 2][random.rnd(10) as usize]] += 1);
            let interval = Sample(&counts).interval();
            (interval.low..=interval.high).contains(&0.65)
        });
        assert_near(covered.count() as f64 / 4000.0, 0.95, 0.012);
    }

    #[test]
    fn elo_has_its_known_values() {
        for (score, difference) in
            [(0.5, 0.0), (0.75, 190.85), (10.0 / 11.0, 400.0), (0.36, -99.95)]
        {
            assert_near(elo(score), difference, 0.01);
            assert_near(expected_score(difference), score, 1e-4);
        }
        assert_eq!((elo(0.0), elo(1.0)), (f64::NEG_INFINITY, f64::INFINITY));
    }
}
