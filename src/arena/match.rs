//! A match between two players.

use super::allowance::Allowance;
use super::batch::{Batch, Contest, Played};
use super::fixture::Fixture;
use super::statistics::{Finding, Sprt};
use super::{Conditions, GameLog, Results, Tally, Withdrawal};
use crate::jobs::{self, Context, Job, Progress};
use crate::players::Entrant;

/// With this many logs not yet taken, the match waits.
const MOST_LOGS_HELD: usize = 2048;

/// Plays a whole match. The results are told from the first entrant's side.
pub fn play_match(entrants: [&Entrant; 2], conditions: &Conditions, context: &Context) -> Results {
    jobs::run(MatchJob::new(entrants.map(Entrant::clone), conditions.clone(), None), context)
        .results()
}

/// [`play_match`], giving `on_game` every game in order. An error from it ends the match.
pub fn watch_match<E>(
    entrants: [&Entrant; 2],
    conditions: &Conditions,
    context: &Context,
    mut on_game: impl FnMut(&GameLog) -> Result<(), E>,
) -> Result<Results, E> {
    let mut job = MatchJob::new(entrants.map(Entrant::clone), conditions.clone(), None).with_logs();
    while !job.fixture.is_over() && !context.is_stopped() {
        job = jobs::run(job, context);
        job.take_logs().iter().try_for_each(&mut on_game)?;
    }
    Ok(job.results())
}

pub struct MatchJob {
    contest: Contest,
    fixture: Fixture,
}

impl MatchJob {
    /// `sprt` may end the match before its last game.
    pub fn new(entrants: [Entrant; 2], conditions: Conditions, sprt: Option<Sprt>) -> Self {
        let seed = conditions.seed;
        let contest = Contest { entrants: entrants.into(), conditions };
        let mut fixture = Fixture::new(&contest, 0, [0, 1], seed, Default::default());
        fixture.sprt = sprt;
        Self { contest, fixture }
    }

    /// The same match, keeping every game for [`Self::take_logs`]. It hands out no more games while
    /// it holds many logs, or one with a stall, which whoever watches may not want to see again.
    #[must_use]
    pub fn with_logs(mut self) -> Self {
        self.fixture.logs = Some(Vec::new());
        self
    }

    /// The games since the last call, in order.
    pub fn take_logs(&mut self) -> Vec<GameLog> {
        self.fixture.logs.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn entrants(&self) -> [&Entrant; 2] {
        self.contest.entrants_at(self.fixture.players)
    }

    pub fn conditions(&self) -> &Conditions {
        &self.contest.conditions
    }

    pub fn tally(&self) -> &Tally {
        &self.fixture.tally
    }

    pub fn results(&self) -> Results {
        self.tally().results()
    }

    pub fn sprt(&self) -> Option<Sprt> {
        self.fixture.sprt
    }

    pub fn finding(&self) -> Option<Finding> {
        self.fixture.finding
    }

    /// For each seat, why it forfeited the last games unasked, if it did.
    pub fn withdrawals(&self) -> [Option<Withdrawal>; 2] {
        self.fixture.allowances.each_ref().map(Allowance::withdrawal)
    }
}

impl Job for MatchJob {
    type Work = Contest;

    fn work(&self) -> Contest {
        self.contest.clone()
    }

    fn next_slice(&mut self) -> Option<Batch> {
        let logs = self.fixture.logs.as_deref().unwrap_or_default();
        let stalled =
            |log: &GameLog| log.forfeit.as_ref().is_some_and(|it| it.1.reason().is_stall());
        if logs.len() >= MOST_LOGS_HELD || logs.iter().any(stalled) {
            return None;
        }
        self.fixture.next_batch()
    }

    fn merge(&mut self, played: Played) {
        self.fixture.merge(played);
    }

    fn progress(&self) -> Progress {
        let total = self.sprt().is_none().then_some(self.conditions().games);
        Progress { done: self.fixture.done, total }
    }
}
