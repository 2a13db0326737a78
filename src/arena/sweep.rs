//! Trying every value of a parameter.

use super::{Conditions, Match, Results, Runner};
use crate::players::{Entrant, Forfeit, Variation};

pub struct Sweep {
    /// The player as it was named, with which the winner is compared.
    pub baseline: Entrant,
    pub variations: Vec<Variation>,
    /// The player with each combination of values; the first variation's change fastest.
    pub candidates: Vec<(Vec<i16>, Entrant)>,
    pub opponents: Vec<Entrant>,
    pub conditions: Conditions,
}

pub struct SweepResult {
    /// One for each candidate that was reached, in order.
    pub points: Vec<Point>,
    /// `None` if the sweep was stopped before it.
    pub retest: Option<Retest>,
}

/// How one player did.
pub struct Point {
    /// For each opponent.
    pub against: Vec<Results>,
    /// The games that either side forfeited.
    pub forfeits: u64,
    /// The first of them, and whose it was.
    pub first_forfeit: Option<(String, Forfeit)>,
}

/// Fresh games, which the luck that helped to pick the winner cannot flatter.
pub struct Retest {
    pub winner: Results,
    pub baseline: Results,
}

impl Point {
    pub fn total(&self) -> Results {
        self.against.iter().copied().sum()
    }
}

impl SweepResult {
    /// The index of the first candidate with the highest score.
    pub fn winner(&self) -> Option<usize> {
        let score = |index: usize| self.points[index].total().score();
        (0..self.points.len()).rev().max_by(|&a, &b| score(a).total_cmp(&score(b)))
    }
}

impl Sweep {
    /// Every combination of the variations' values, in the order of [`Self::candidates`].
    pub fn combinations(variations: &[Variation]) -> Vec<Vec<i16>> {
        variations.iter().fold(vec![Vec::new()], |shorter, variation| {
            let extended = |&value| {
                shorter.iter().map(move |values: &Vec<i16>| [values, &[value][..]].concat())
            };
            variation.values.iter().flat_map(extended).collect()
        })
    }

    /// All that it will play, the retest included.
    pub fn games(&self) -> u64 {
        ((self.candidates.len() as u64 + 2) * self.opponents.len() as u64)
            .saturating_mul(self.conditions.games)
    }

    pub fn play(&self, runner: &Runner) -> SweepResult {
        // All candidates get the same seeds, so that what differs between them is less often luck.
        let mut points = runner
            .map(&self.candidates, |(_, candidate), runner| self.measure(candidate, 0, runner));
        points.truncate(points.iter().take_while(|point| point.total().games() > 0).count());
        let mut result = SweepResult { points, retest: None };
        if let Some(winner) = result.winner() {
            let winner = self.measure(&self.candidates[winner].1, 1, runner).total();
            let baseline = self.measure(&self.baseline, 2, runner).total();
            result.retest = (!runner.is_stopped()).then_some(Retest { winner, baseline });
        }
        result
    }

    /// Each `round` has seeds of its own.
    fn measure(&self, player: &Entrant, round: u64, runner: &Runner) -> Point {
        let mut point = Point { against: Vec::new(), forfeits: 0, first_forfeit: None };
        for (index, opponent) in self.opponents.iter().enumerate() {
            let seed = self.conditions.seed.child(round).child(index as u64);
            let conditions = Conditions { seed, ..self.conditions.clone() };
            let tally = Match::new([player, opponent], &conditions).play(runner).tally;
            point.against.push(tally.results());
            for (side, entrant) in tally.sides.iter().zip([player, opponent]) {
                point.forfeits += side.forfeited();
                if let Some((_, forfeit)) = side.first_forfeits().next() {
                    point
                        .first_forfeit
                        .get_or_insert_with(|| (entrant.name().into(), forfeit.clone()));
                }
            }
        }
        point
    }
}
