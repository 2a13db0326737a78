//! Scheduling the batches of a match.
//!
//! Batches are counted in the order of their games, however they arrive. Stalls are charged in that
//! order, and the sequential test looks only at fixed numbers of games. That is why the threads
//! cannot change a result.

use std::collections::BTreeMap;

use super::allowance::Allowance;
use super::batch::{Batch, BatchId, Contest, Played};
use super::statistics::{Finding, Sprt};
use super::{GameLog, Tally};
use crate::players::{Entrant, Seed};

/// The fewest games between two looks of the sequential test.
const GAMES_BETWEEN_TESTS: u64 = 10;
/// The most games in a batch, and in one whose logs are kept.
const LARGEST_BATCH: u64 = 16_384;
const LARGEST_LOGGED_BATCH: u64 = 256;
/// How many batches may wait for an earlier one before no later one is begun.
const MOST_WAITING: usize = 256;

/// One match of a contest, under way or over.
pub(super) struct Fixture {
    pub id: usize,
    /// Indexes into the contest's entrants.
    pub players: [usize; 2],
    /// The first `done` games.
    pub tally: Tally,
    pub done: u64,
    pub allowances: [Allowance; 2],
    /// A test that may end the match before its last game, and what it found.
    pub sprt: Option<Sprt>,
    pub finding: Option<Finding>,
    /// The games that have been counted and not yet taken, if they are kept.
    pub logs: Option<Vec<GameLog>>,
    pub seed: Seed,
    games: u64,
    can_stall: bool,
    batch_size: u64,
    /// The start and end of each run of games that nobody has played or is playing.
    unassigned: BTreeMap<u64, u64>,
    /// By their first game, the batches that came before their turn.
    waiting: BTreeMap<u64, Played>,
}

impl Fixture {
    pub fn new(
        contest: &Contest,
        id: usize,
        players: [usize; 2],
        seed: Seed,
        allowances: [Allowance; 2],
    ) -> Self {
        let (entrants, games) = (contest.entrants_at(players), contest.conditions.games);
        let is_quick = entrants.iter().all(|entrant| entrant.rule_of_thumb().is_some());
        Self {
            id,
            players,
            tally: contest.empty_tally(players),
            done: 0,
            allowances,
            sprt: None,
            finding: None,
            logs: None,
            seed,
            games,
            can_stall: entrants.into_iter().any(Entrant::can_stall),
            batch_size: if is_quick { LARGEST_BATCH / 8 } else { 2 },
            unassigned: [(0, games)].into(),
            waiting: BTreeMap::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.done == self.games || self.finding.is_some()
    }

    /// Whether nobody is playing the next game to be counted.
    fn is_held_up(&self) -> bool {
        self.unassigned.contains_key(&self.done)
    }

    pub fn next_batch(&mut self) -> Option<Batch> {
        // A stall may withdraw a player, which would make all the later games a waste.
        let may_run_ahead =
            || self.waiting.len() < MOST_WAITING && !self.waiting.values().any(Played::has_stall);
        if self.is_over() || !(self.is_held_up() || may_run_ahead()) {
            return None;
        }
        let (start, last) = self.unassigned.pop_first()?;
        let largest = if self.logs.is_some() { LARGEST_LOGGED_BATCH } else { LARGEST_BATCH };
        self.batch_size = self.batch_size.min(largest);
        let end = (start + self.batch_size).min(last).min(self.next_checkpoint(start));
        if end < last {
            self.unassigned.insert(end, last);
        }
        Some(Batch {
            id: BatchId { fixture: self.id, withdrawals: self.withdrawals(), games: start..end },
            players: self.players,
            seed: self.seed,
            withdrawn: self.allowances.each_ref().map(|it| Some(it.withdrawal()?.forfeit)),
            keeps_logs: self.logs.is_some(),
        })
    }

    pub fn merge(&mut self, played: Played) {
        if self.is_over() || played.id.withdrawals != self.withdrawals() {
            return;
        }
        let games = played.id.games.clone();
        if played.end < games.end {
            let last = self.unassigned.remove(&games.end).unwrap_or(games.end);
            self.unassigned.insert(played.end, last);
            self.batch_size = (played.end - games.start).next_multiple_of(2);
        } else {
            self.batch_size = self.batch_size.max(4 * (games.end - games.start));
        }
        self.waiting.insert(games.start, played);
        while !self.is_over()
            && let Some(next) = self.waiting.remove(&self.done)
        {
            self.count(next);
        }
    }

    /// Counts the batch that begins at `done`.
    fn count(&mut self, Played { id, end, tally, charges, mut logs }: Played) {
        let checkpoint = self.next_checkpoint(self.done).min(self.games);
        self.done = end;
        self.tally.merge(&tally);
        if let Some(kept) = &mut self.logs {
            kept.append(&mut logs);
        }
        self.allowances.iter_mut().zip(charges).for_each(|(left, charges)| left.pay(charges));
        if self.withdrawals() != id.withdrawals {
            // Any later games were played too soon, and are played again without that player.
            self.waiting.clear();
            self.unassigned = [(end, self.games)].into();
        }
        if let Some(sprt) = self.sprt.filter(|_| end == checkpoint) {
            self.finding = sprt.finding(self.tally.results().sample());
        }
    }

    fn withdrawals(&self) -> usize {
        self.allowances.iter().filter(|allowance| allowance.is_spent()).count()
    }

    /// The first number of games above `done` at which the test looks. All are even.
    fn next_checkpoint(&self, done: u64) -> u64 {
        if self.sprt.is_none() {
            return u64::MAX;
        }
        if done == 0 && self.can_stall {
            return 2;
        }
        let mut checkpoint = GAMES_BETWEEN_TESTS;
        while checkpoint <= done {
            checkpoint += (checkpoint / 32 * 2).max(GAMES_BETWEEN_TESTS);
        }
        checkpoint
    }
}

/// The matches of a tournament or sweep that are under way, oldest first.
#[derive(Default)]
pub(super) struct Fixtures(pub Vec<Fixture>);

impl Fixtures {
    /// A batch of a match that nobody is playing. Such a batch, or else a new match, is better than
    /// [`Self::any_batch`], since it cannot be wasted.
    pub fn urgent_batch(&mut self) -> Option<Batch> {
        self.0.iter_mut().filter(|it| it.is_held_up()).find_map(Fixture::next_batch)
    }

    pub fn any_batch(&mut self) -> Option<Batch> {
        self.0.iter_mut().find_map(Fixture::next_batch)
    }

    /// Begins a match, and gives its first batch.
    pub fn open(&mut self, fixture: Fixture) -> Option<Batch> {
        self.0.push(fixture);
        self.0.last_mut()?.next_batch()
    }

    /// Gives the match of `played` if that has ended it.
    pub fn merge(&mut self, played: Played) -> Option<Fixture> {
        let index = self.0.iter().position(|fixture| fixture.id == played.id.fixture)?;
        self.0[index].merge(played);
        self.0[index].is_over().then(|| self.0.remove(index))
    }

    /// The games counted in these matches.
    pub fn done(&self) -> u64 {
        self.0.iter().map(|fixture| fixture.done).sum()
    }
}
