//! Stopping as soon as the answer is certain: Wald's (1945) sequential probability ratio test.

use super::{Moments, Sample, expected_score};

/// The chance of calling a given one of two equal players better.
const FALSE_ALARM: f64 = 0.025;
/// The chance of calling players equal who differ by the margin.
const MISS: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Better,
    Worse,
    /// They differ by less than the margin.
    Alike,
}

/// Two tests at once: equal against `margin` Elo better, and equal against `margin` Elo worse.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub margin: f64,
}

impl Sprt {
    /// `None` means play on.
    pub fn finding(self, sample: Sample) -> Option<Finding> {
        let (accept, reject) = bounds(FALSE_ALARM, MISS);
        let [better, worse] =
            [self.margin, -self.margin].map(|elo| log_likelihood_ratio(sample.padded(), elo));
        match () {
            _ if better >= reject => Some(Finding::Better),
            _ if worse >= reject => Some(Finding::Worse),
            _ if better.max(worse) <= accept => Some(Finding::Alike),
            _ => None,
        }
    }
}

/// The ratios at which "equal" is accepted and rejected.
fn bounds(false_alarm: f64, miss: f64) -> (f64, f64) {
    ((miss / (1.0 - false_alarm)).ln(), ((1.0 - miss) / false_alarm).ln())
}

/// The evidence for a difference of `elo` against none, taking the mean to be normal.
fn log_likelihood_ratio(Moments { size, mean, variance }: Moments, elo: f64) -> f64 {
    let (equal, different) = (0.5, expected_score(elo));
    size * (different - equal) * (2.0 * mean - equal - different) / (2.0 * variance)
}

#[cfg(test)]
mod tests {
    use super::super::assert_near;
    use super::*;
    use crate::players::Seed;

    #[test]
    fn the_bounds_are_walds() {
        let (accept, reject) = bounds(0.05, 0.05);
        assert_near(accept, -2.944, 1e-3);
        assert_near(reject, 2.944, 1e-3);
    }

    #[test]
    fn without_draws_the_ratio_is_close_to_the_exact_binomial_one() {
        let rate = expected_score(20.0);
        let exact = 5300.0 * (rate / 0.5).ln() + 4700.0 * ((1.0 - rate) / 0.5).ln();
        assert_near(log_likelihood_ratio(Sample(&[4700, 0, 5300]).padded(), 20.0), exact, 0.1);
    }

    /// How often 1,000 simulated matches end in `wanted`.
    fn rate_of(wanted: Finding, elo: f64) -> f64 {
        let mut random = Seed(2).random();
        let wins_in_10000 = (expected_score(elo) * 10_000.0) as i16;
        let mut play = || {
            let mut counts = [0; 3];
            loop {
                (0..16)
                    .for_each(|_| counts[2 * usize::from(random.rnd(10_000) < wins_in_10000)] += 1);
                if let Some(finding) = (Sprt { margin: 30.0 }).finding(Sample(&counts)) {
                    return finding;
                }
            }
        };
        (0..1000).filter(|_| play() == wanted).count() as f64 / 1000.0
    }

    #[test]
    fn it_errs_no_more_often_than_it_promises() {
        assert!(rate_of(Finding::Alike, 0.0) >= 0.94);
        assert!(rate_of(Finding::Better, 30.0) >= 0.94);
        assert!(rate_of(Finding::Worse, -30.0) >= 0.94);
    }
}
