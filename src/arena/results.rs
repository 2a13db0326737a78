//! Wins, draws and losses, and what they allow one to say.

use super::statistics::{Interval, Sample, wilson};

/// The results of some games, from A's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Indexed by [`super::Outcome`].
    pub outcomes: [u64; 3],
    /// By their half points, the pairs of games that shared an opening. Such games are not
    /// independent, so where there are any, statistics are taken over the pairs.
    pub(super) pairs: [u64; 5],
    /// The games that only came again as a list of openings started over. No interval counts them.
    pub replayed: u64,
    /// How many different games there were, if the same few only came again and again.
    pub repeats: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Better,
    Worse,
    /// Luck could explain the difference.
    Unclear,
    /// The games repeat, so more of them are no more evidence.
    Repeated,
}

impl Results {
    /// `games` games that were not played, and that all count as `outcome`.
    pub(super) fn awarded(outcome: super::Outcome, games: u64) -> Self {
        let mut results = Self::default();
        results.outcomes[outcome as usize] = games;
        results
    }

    /// The games that A won, those that B forfeited included.
    pub fn wins(&self) -> u64 {
        self.outcomes[2]
    }

    /// The games that neither side won.
    pub fn draws(&self) -> u64 {
        self.outcomes[1]
    }

    /// The games that B won.
    pub fn losses(&self) -> u64 {
        self.outcomes[0]
    }

    /// All the games played.
    pub fn games(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// `count` as a share of the games.
    pub fn rate(&self, count: u64) -> f64 {
        count as f64 / self.games().max(1) as f64
    }

    /// The share of the points won, a draw being half. One half if nothing was played.
    pub fn score(&self) -> f64 {
        0.5 + (self.rate(self.wins()) - self.rate(self.losses())) / 2.0
    }

    /// Where the true score lies, with 95% confidence, unless the games only repeat.
    pub fn interval(&self) -> Option<Interval> {
        self.repeats.is_none().then(|| self.sample().interval())
    }

    /// Where the true share of a result that came `count` times lies, taking games as independent.
    pub fn share_interval(&self, count: u64) -> Option<Interval> {
        let evidence = self.evidence();
        let count = if self.replayed == 0 {
            count
        } else {
            (self.rate(count) * evidence as f64).round() as u64
        };
        self.repeats.is_none().then(|| wilson(count, evidence))
    }

    /// The games that are evidence: one that only comes again counts once.
    pub(super) fn evidence(&self) -> u64 {
        self.repeats.unwrap_or(self.games() - self.replayed)
    }

    pub fn verdict(&self) -> Verdict {
        match self.interval() {
            None => Verdict::Repeated,
            Some(interval) if interval.low > 0.5 => Verdict::Better,
            Some(interval) if interval.high < 0.5 => Verdict::Worse,
            Some(_) => Verdict::Unclear,
        }
    }

    pub(super) fn sample(&self) -> Sample<'_> {
        Sample(if self.pairs == [0; 5] { &self.outcomes } else { &self.pairs })
    }

    /// The same games from B's side.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.outcomes.reverse();
        self.pairs.reverse();
        self
    }
}

impl std::iter::Sum for Results {
    /// If any part only repeats, no confidence is claimed for the whole.
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |mut total, part| {
            add_each(&mut total.outcomes, &part.outcomes);
            add_each(&mut total.pairs, &part.pairs);
            total.replayed += part.replayed;
            Self { repeats: total.repeats.max(part.repeats), ..total }
        })
    }
}

pub(super) fn add_each(totals: &mut [u64], counts: &[u64]) {
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
}
