//! Trying every value of a parameter.

use super::allowance::Allowance;
use super::{Conditions, Match, Outcome, Results, Runner, Withdrawal};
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
    /// For each opponent, why it forfeits its games against every candidate, if it does.
    pub withdrawals: Vec<Option<Withdrawal>>,
}

/// How one player did.
#[derive(Default)]
pub struct Point {
    /// For each opponent.
    pub against: Vec<Results>,
    /// The first forfeit, and whose it was.
    pub first_forfeit: Option<(String, Forfeit)>,
    /// Why the player forfeited its last games unasked, if it did.
    pub withdrawal: Option<Withdrawal>,
    /// For each opponent, the games that either side forfeited.
    forfeits_against: Vec<u64>,
}

/// What the player, with all its values, and each opponent may still waste.
#[derive(Clone)]
struct Allowances {
    player: Allowance,
    opponents: Vec<Allowance>,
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

    /// Awards all the games against withdrawn opponents, so that no value gains by coming late.
    fn award_games(&mut self, opponents: &[Allowance]) {
        let outcome = if self.withdrawal.is_some() { Outcome::Loss } else { Outcome::Win };
        for index in (0..opponents.len()).filter(|&index| opponents[index].is_spent()) {
            self.forfeits_against[index] = self.against[index].games();
            self.against[index] = Results::awarded(outcome, self.against[index].games());
        }
    }

    /// The games that either side forfeited.
    pub fn forfeits(&self) -> u64 {
        self.forfeits_against.iter().sum()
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
        let opponents = vec![Allowance::default(); self.opponents.len()];
        let mut allowances = Allowances { player: Allowance::default(), opponents };
        // All candidates get the same seeds, so that what differs between them is less often luck.
        let mut points = if self.opponents.iter().chain([&self.baseline]).any(Entrant::can_stall) {
            // Each needs to know what those before it have left of the allowances.
            let reached = self.candidates.iter().take_while(|_| !runner.is_stopped());
            reached
                .map(|(_, candidate)| self.measure(candidate, 0, &mut allowances, runner))
                .collect()
        } else {
            runner.map(&self.candidates, |(_, candidate), runner| {
                self.measure(candidate, 0, &mut allowances.clone(), runner)
            })
        };
        points.truncate(points.iter().take_while(|point| point.total().games() > 0).count());
        points.iter_mut().for_each(|point| point.award_games(&allowances.opponents));
        let mut result = SweepResult { points, retest: None, withdrawals: Vec::new() };
        if let Some(winner) = result.winner() {
            let rounds = [(&self.candidates[winner].1, 1), (&self.baseline, 2)];
            let fresh =
                rounds.map(|(player, round)| self.measure(player, round, &mut allowances, runner));
            let [winner, baseline] = fresh.map(|mut point| {
                point.award_games(&allowances.opponents);
                point.total()
            });
            result.retest = (!runner.is_stopped()).then_some(Retest { winner, baseline });
        }
        result.withdrawals = allowances.opponents.iter().map(Allowance::withdrawal).collect();
        result
    }

    /// Each `round` has seeds of its own.
    fn measure(
        &self,
        player: &Entrant,
        round: u64,
        allowances: &mut Allowances,
        runner: &Runner,
    ) -> Point {
        let mut point = Point::default();
        allowances.player = allowances.player.handed_on();
        for (index, opponent) in self.opponents.iter().enumerate() {
            let seed = self.conditions.seed.child(round).child(index as u64);
            let conditions = Conditions { seed, ..self.conditions.clone() };
            let mut left = [allowances.player.clone(), allowances.opponents[index].clone()];
            let tally =
                Match::new([player, opponent], &conditions).play_within(&mut left, runner).tally;
            [allowances.player, allowances.opponents[index]] = left;
            point.withdrawal = allowances.player.withdrawal();
            point.against.push(tally.results());
            point.forfeits_against.push(tally.sides.iter().map(|side| side.forfeited()).sum());
            for (side, entrant) in tally.sides.iter().zip([player, opponent]) {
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
