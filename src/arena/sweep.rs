//! Trying every value of a parameter.

use super::allowance::Allowance;
use super::batch::{Batch, Contest, Played};
use super::fixture::{Fixture, Fixtures};
use super::{Conditions, Outcome, Results, Withdrawal};
use crate::jobs::{Job, Progress};
use crate::players::{Entrant, Forfeit, Seed, Variation};

pub struct SweepPlan {
    /// The player as it was named, with which the winner is compared.
    pub baseline: Entrant,
    pub variations: Vec<Variation>,
    /// The player with each combination of values; the first variation's change fastest.
    pub candidates: Vec<(Vec<i16>, Entrant)>,
    pub opponents: Vec<Entrant>,
    pub conditions: Conditions,
}

/// Each candidate meets every opponent, and then the winner and the baseline do so again.
pub struct Sweep {
    pub plan: SweepPlan,
    /// Its entrants are the candidates, the baseline and the opponents.
    contest: Contest,
    /// One for each match that has been begun, in order.
    scores: Vec<Score>,
    fixtures: Fixtures,
    finished_games: u64,
    /// Whether each match needs to know what those before it have left of the allowances.
    is_sequential: bool,
    /// What the player, with all its values, and each opponent may still waste.
    player_allowance: Allowance,
    opponent_allowances: Vec<Allowance>,
    /// Once the retest has begun, the winner and the opponents that had been withdrawn by then.
    decided: Option<(usize, Vec<bool>)>,
}

/// What is kept of one match.
#[derive(Clone, Default)]
struct Score {
    results: Results,
    /// By either side.
    forfeits: u64,
    first_forfeit: Option<Box<SweepForfeit>>,
    /// The player's.
    withdrawal: Option<Box<Withdrawal>>,
}

pub struct SweepResult {
    /// One for each candidate that was reached, in order.
    pub points: Vec<Point>,
    /// `None` until it is complete.
    pub retest: Option<Retest>,
    /// For each opponent, why it forfeits its games against every candidate, if it does.
    pub withdrawals: Vec<Option<Withdrawal>>,
}

/// How one player did.
#[derive(Default)]
pub struct Point {
    /// For each opponent.
    pub against: Vec<Results>,
    /// The games that either side forfeited.
    pub forfeits: u64,
    pub first_forfeit: Option<SweepForfeit>,
    /// Why the player forfeited its last games unasked, if it did.
    pub withdrawal: Option<Withdrawal>,
}

/// A forfeit, and the game in which it was made.
#[derive(Clone)]
pub struct SweepForfeit {
    pub forfeit: Forfeit,
    /// Whose it was.
    pub name: String,
    /// The candidate and its opponent.
    pub entrants: [Entrant; 2],
    /// The seed of their match, and the game's number in it.
    pub seed: Seed,
    pub game: u64,
}

/// Fresh games, which the luck that helped to pick the winner cannot flatter.
pub struct Retest {
    pub winner: Results,
    pub baseline: Results,
}

impl Point {
    /// All the games against withdrawn opponents are awarded, so that no value gains by coming late.
    fn new(scores: &[Score], is_withdrawn: &[bool]) -> Self {
        let mut point = Self {
            first_forfeit: scores.iter().find_map(|it| it.first_forfeit.as_deref()).cloned(),
            withdrawal: scores.iter().find_map(|it| it.withdrawal.as_deref()).cloned(),
            ..Self::default()
        };
        let outcome = if point.withdrawal.is_some() { Outcome::Loss } else { Outcome::Win };
        for (score, &is_withdrawn) in scores.iter().zip(is_withdrawn) {
            let games = score.results.games();
            point.forfeits += if is_withdrawn { games } else { score.forfeits };
            point.against.push(match is_withdrawn {
                true => Results::awarded(outcome, games),
                false => score.results,
            });
        }
        point.against.resize(is_withdrawn.len(), Results::default());
        point
    }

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

impl SweepPlan {
    /// Every combination of the variations' values, in the order of [`Self::candidates`].
    pub fn combinations(variations: &[Variation]) -> Vec<Vec<i16>> {
        variations.iter().fold(vec![Vec::new()], |shorter, variation| {
            let extended = |&value| {
                shorter.iter().map(move |values: &Vec<i16>| [values, &[value][..]].concat())
            };
            variation.values.iter().flat_map(extended).collect()
        })
    }

    /// The matches before the retest, and all of them.
    fn matches(&self) -> (usize, usize) {
        let (candidates, opponents) = (self.candidates.len(), self.opponents.len());
        (candidates * opponents, (candidates + 2) * opponents)
    }
}

impl Sweep {
    /// There must be at least one opponent.
    pub fn new(plan: SweepPlan) -> Self {
        let candidates = plan.candidates.iter().map(|(_, candidate)| candidate);
        let others = [&plan.baseline].into_iter().chain(&plan.opponents);
        let entrants = candidates.chain(others.clone()).cloned().collect();
        let is_sequential = others.into_iter().any(Entrant::can_stall);
        Self {
            contest: Contest { entrants, conditions: plan.conditions.clone() },
            scores: Vec::new(),
            fixtures: Fixtures::default(),
            finished_games: 0,
            is_sequential,
            player_allowance: Allowance::default(),
            opponent_allowances: vec![Allowance::default(); plan.opponents.len()],
            decided: None,
            plan,
        }
    }

    /// As it stands.
    pub fn result(&self) -> SweepResult {
        let mut scores = self.scores.clone();
        self.fixtures.0.iter().for_each(|fixture| scores[fixture.id] = self.score(fixture));
        let ((in_sweep, in_all), opponents) = (self.plan.matches(), self.plan.opponents.len());
        let is_complete = scores.len() == in_all && self.fixtures.0.is_empty();
        let (swept, retested) = scores.split_at(in_sweep.min(scores.len()));

        let withdrawn_now = self.withdrawn_opponents();
        let withdrawn = self.decided.as_ref().map_or(&withdrawn_now, |(_, withdrawn)| withdrawn);
        let points = swept.chunks(opponents).map(|scores| Point::new(scores, withdrawn));
        let total = |scores| Point::new(scores, &withdrawn_now).total();
        SweepResult {
            points: points.take_while(|point| point.total().games() > 0).collect(),
            retest: is_complete.then(|| Retest {
                winner: total(&retested[..opponents]),
                baseline: total(&retested[opponents..]),
            }),
            withdrawals: self.opponent_allowances.iter().map(Allowance::withdrawal).collect(),
        }
    }

    fn withdrawn_opponents(&self) -> Vec<bool> {
        self.opponent_allowances.iter().map(Allowance::is_spent).collect()
    }

    fn score(&self, Fixture { tally, players, allowances, seed, .. }: &Fixture) -> Score {
        let entrants = self.contest.entrants_at(*players);
        let mut sides = tally.sides.iter().zip(entrants);
        Score {
            results: tally.results(),
            forfeits: tally.sides.iter().map(|side| side.forfeited()).sum(),
            first_forfeit: sides.find_map(|(side, entrant)| {
                let (game, forfeit) = side.first_forfeits().next()?.clone();
                let (name, entrants) = (entrant.name().into(), entrants.map(Entrant::clone));
                Some(Box::new(SweepForfeit { forfeit, name, entrants, seed: *seed, game }))
            }),
            withdrawal: allowances[0].withdrawal().map(Box::new),
        }
    }

    fn open_next_match(&mut self) -> Option<Batch> {
        let (id, (in_sweep, in_all)) = (self.scores.len(), self.plan.matches());
        let must_wait = self.is_sequential || id == in_sweep;
        if id == in_all || must_wait && !self.fixtures.0.is_empty() {
            return None;
        }
        if id == in_sweep {
            self.decided = Some((self.result().winner()?, self.withdrawn_opponents()));
        }
        let (baseline, opponents) = (self.plan.candidates.len(), self.plan.opponents.len());
        let (point, opponent) = (id / opponents, id % opponents);
        // All candidates get the same seeds, so that what differs between them is less often luck.
        let (player, round) = match self.decided {
            None => (point, 0),
            Some((winner, _)) if point == baseline => (winner, 1),
            Some(_) => (baseline, 2),
        };
        if opponent == 0 {
            self.player_allowance = self.player_allowance.handed_on();
        }
        let seed = self.plan.conditions.seed.child(round).child(opponent as u64);
        let allowances = [&self.player_allowance, &self.opponent_allowances[opponent]];
        let (players, allowances) =
            ([player, baseline + 1 + opponent], allowances.map(Clone::clone));
        self.scores.push(Score::default());
        self.fixtures.open(Fixture::new(&self.contest, id, players, seed, allowances))
    }
}

impl Job for Sweep {
    type Work = Contest;

    fn work(&self) -> Contest {
        self.contest.clone()
    }

    fn next_slice(&mut self) -> Option<Batch> {
        let batch = self.fixtures.urgent_batch().or_else(|| self.open_next_match());
        batch.or_else(|| self.fixtures.any_batch())
    }

    fn merge(&mut self, played: Played) {
        let Some(fixture) = self.fixtures.merge(played) else { return };
        self.scores[fixture.id] = self.score(&fixture);
        self.finished_games += fixture.done;
        let opponent = fixture.id % self.plan.opponents.len();
        [self.player_allowance, self.opponent_allowances[opponent]] = fixture.allowances;
    }

    fn progress(&self) -> Progress {
        let total = (self.plan.matches().1 as u64).saturating_mul(self.plan.conditions.games);
        Progress { done: self.finished_games + self.fixtures.done(), total: Some(total) }
    }
}
