//! Playing a batch of games, which is the slice of every match, tournament and sweep.
//!
//! Every game follows from its match's seed and its own number alone, so it makes no difference
//! who plays a batch, or where one ends and the next begins.

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::allowance::Charges;
use super::conditions::generator;
use super::referee::{Effort, SideBySide};
use super::{Conditions, GameLog, NoiseDice, Seat, Tally};
use crate::games::kernel;
use crate::jobs::{Context, Post, Work};
use crate::players::{Entrant, Forfeit, Player, Seed};

/// A batch that has taken this long hands back the games that it has not begun.
const BATCH_TIME: Duration = Duration::from_millis(30);
/// Reading the clock costs as much as a simple native move, so one pair in this many is timed.
const TIMED_PAIRS: u64 = 64;

/// Everyone who plays in a contest, and how.
#[derive(Clone, Serialize, Deserialize)]
pub struct Contest {
    pub(super) entrants: Vec<Entrant>,
    pub(super) conditions: Conditions,
}

/// Some consecutive games of one match.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    pub(super) id: BatchId,
    /// Indexes into the contest's entrants.
    pub(super) players: [usize; 2],
    /// The match's own.
    pub(super) seed: Seed,
    /// For each seat, the forfeit with which it answers every turn if it has been withdrawn.
    pub(super) withdrawn: [Option<Forfeit>; 2],
    pub(super) keeps_logs: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BatchId {
    /// Which match of the contest.
    pub fixture: usize,
    /// How many of the two had been withdrawn when it was handed out.
    pub withdrawals: usize,
    /// Counted from 0. Within a match the first is even, so that no pair of games is split.
    pub games: Range<u64>,
}

/// What came of a batch. It ends early when time is up, and after a pair of games with a stall, so
/// that a withdrawal always falls between two batches.
#[derive(Serialize, Deserialize)]
pub struct Played {
    pub(super) id: BatchId,
    /// The first game that was not played.
    pub(super) end: u64,
    pub(super) tally: Tally,
    pub(super) charges: [Charges; 2],
    pub(super) logs: Vec<GameLog>,
}

/// A worker's last two players, which its next batch is likely to need again.
pub struct Seated {
    entrants: [usize; 2],
    players: [Box<dyn Player>; 2],
}

impl Contest {
    pub(super) fn entrants_at(&self, players: [usize; 2]) -> [&Entrant; 2] {
        players.map(|player| &self.entrants[player])
    }

    pub(super) fn empty_tally(&self, players: [usize; 2]) -> Tally {
        let may_vary = self.entrants_at(players).into_iter().any(Entrant::may_vary_unseen);
        Tally::new(&self.conditions, may_vary)
    }
}

impl Work for Contest {
    type Slice = Batch;
    type Output = Played;
    type Cache = Option<Seated>;

    fn run(&self, batch: Batch, cache: &mut Option<Seated>, context: &Context, post: Post<Self>) {
        let entrants = self.entrants_at(batch.players);
        let seated = cache.take().filter(|seated| seated.entrants == batch.players);
        let mut players = seated.map_or_else(|| entrants.map(Entrant::player), |it| it.players);
        for (player, forfeit) in players.iter_mut().zip(&batch.withdrawn) {
            if let Some(forfeit) = forfeit {
                *player = Entrant::forfeiting("", forfeit.clone()).player();
            }
        }
        let watched = Seat::BOTH.into_iter().filter(|&seat| {
            entrants[seat as usize].can_stall() && batch.withdrawn[seat as usize].is_none()
        });
        let watched = Vec::from_iter(watched);
        let mut table = Table::new(entrants, players, &self.conditions, batch.seed);
        let (games, tally) = (batch.id.games.clone(), self.empty_tally(batch.players));
        let (charges, logs) = Default::default();
        let mut played = Played { id: batch.id, end: games.start, tally, charges, logs };

        let deadline = context.host.now() + BATCH_TIME;
        while played.end < games.end {
            let wanted = (games.end - played.end).min(2) as usize;
            let finished = table.play_pair(played.end, wanted, context);
            let logs = &table.logs[..finished];
            played.end += finished as u64;
            table.count(logs, &mut played.tally);
            if batch.keeps_logs {
                played.logs.extend_from_slice(logs);
            }
            for &seat in &watched {
                let charges = &mut played.charges[seat as usize];
                logs.iter().for_each(|log| charges.add(entrants[seat as usize], seat, log));
            }
            let looks_at_clock = !table.is_quick || is_timed(played.end);
            if finished < wanted
                || looks_at_clock && (played.has_stall() || context.host.now() >= deadline)
            {
                break;
            }
        }
        if played.id.withdrawals == 0 {
            *cache = Some(Seated { entrants: batch.players, players: table.players });
        }
        if played.end > games.start {
            post(played);
        }
    }
}

impl Played {
    pub(super) fn has_stall(&self) -> bool {
        self.charges.iter().any(Charges::has_stall)
    }
}

/// One game, just as the whole match would play it.
#[derive(Clone, Serialize, Deserialize)]
pub struct OneGame {
    pub entrants: [Entrant; 2],
    pub conditions: Conditions,
    /// Counted from 1.
    pub number: u64,
}

impl OneGame {
    /// `None` if it was stopped.
    pub fn play(&self, context: &Context) -> Option<GameLog> {
        let (entrants, conditions) = (self.entrants.each_ref(), &self.conditions);
        let players = entrants.map(Entrant::player);
        let mut table = Table::new(entrants, players, conditions, conditions.seed);
        let is_finished = table.play_pair(self.number - 1, 1, context) == 1;
        let [log, _] = table.logs;
        is_finished.then_some(log)
    }
}

impl Work for OneGame {
    type Slice = ();
    type Output = GameLog;
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        if let Some(log) = self.play(context) {
            post(log);
        }
    }
}

/// Two players at their games.
struct Table<'a> {
    entrants: [&'a Entrant; 2],
    players: [Box<dyn Player>; 2],
    conditions: &'a Conditions,
    seed: Seed,
    /// Whether both are rules of thumb.
    is_quick: bool,
    /// Those of the last pair of games.
    logs: [GameLog; 2],
}

impl<'a> Table<'a> {
    fn new(
        entrants: [&'a Entrant; 2],
        players: [Box<dyn Player>; 2],
        conditions: &'a Conditions,
        seed: Seed,
    ) -> Self {
        let is_quick = entrants.iter().all(|entrant| entrant.rule_of_thumb().is_some());
        let logs = [conditions.start.position(); 2].map(GameLog::new);
        Self { entrants, players, conditions, seed, is_quick, logs }
    }

    /// Adds the games of one pair to `tally`. The second may be missing.
    fn count(&self, pair: &[GameLog], tally: &mut Tally) {
        let shares_opening = self.conditions.has_openings() && !self.conditions.fixed_colors;
        let mut outcomes = pair.iter().map(|log| tally.add(log));
        if let (Some(first), Some(second)) = (outcomes.next(), outcomes.next())
            && shares_opening
        {
            tally.add_pair(pair[0].number, [first, second]);
        }
    }

    /// Plays `wanted` games, one or two, from `index` on into the logs. Says how many finished.
    fn play_pair(&mut self, index: u64, wanted: usize, context: &Context) -> usize {
        if wanted == 2 && self.is_quick && !is_timed(index) {
            let dice = [self.begin(index, 0), self.begin(index + 1, 1)];
            let player = |index, seat: Seat| {
                let mut player = self.entrants[seat as usize].rule_of_thumb().expect("it is one");
                player.start_game(generator(self.seed, index, seat));
                player
            };
            let both = |index| [player(index, Seat::BOTH[0]), player(index, Seat::BOTH[1])];
            let players = [both(index), both(index + 1)];
            let logs = &mut self.logs;
            match self.conditions.noise.is_none() {
                true => kernel::run(SideBySide::<false> { logs, players, dice }),
                false => kernel::run(SideBySide::<true> { logs, players, dice }),
            }
            return wanted;
        }
        for game in 0..wanted {
            let index = index + game as u64;
            let dice = self.begin(index, game);
            for (player, seat) in self.players.iter_mut().zip(Seat::BOTH) {
                player.start_game(generator(self.seed, index, seat));
            }
            let [a, b] = &mut self.players;
            if !self.logs[game].play_out(&mut [&mut **a, &mut **b], dice, context) {
                return game;
            }
        }
        wanted
    }

    /// Readies log `game` of the pair for the game with `index` games before it.
    fn begin(&mut self, index: u64, game: usize) -> NoiseDice {
        let log = &mut self.logs[game];
        log.efforts = self.entrants.map(|entrant| {
            let timed = is_timed(index) || entrant.rule_of_thumb().is_none();
            Effort { time: timed.then_some(Duration::ZERO), ..Effort::default() }
        });
        self.conditions.set_up(log, self.seed, index)
    }
}

/// Whether even the quickest players are timed in the game at `index`.
fn is_timed(index: u64) -> bool {
    (index / 2).is_multiple_of(TIMED_PAIRS)
}
