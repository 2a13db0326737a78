//! A match between two players.
//!
//! Every game follows from the seed and its own number alone, and every decision to stop is taken
//! at a fixed number of games, and stalls are charged in the order of the games. That is why the
//! threads cannot change a result.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::allowance::{self, Allowance, FULL_STALL};
use super::referee::{Effort, SideBySide};
use super::statistics::{Finding, Sprt};
use super::{GameLog, Results, Runner, Seat, Tally, Withdrawal};
use crate::games::{Color, Ply, Position, Record, kernel};
use crate::jobs::Context;
use crate::players::{Entrant, Player, Seed};

/// The fewest games between two looks of the sequential test.
const GAMES_BETWEEN_TESTS: u64 = 10;
/// The most games whose logs are held at once.
const LOGGED_BATCH: u64 = 2048;
/// Reading the clock costs as much as a simple native move, so one pair in this many is timed.
const TIMED_PAIRS: u64 = 64;
/// How often an opening that ends the game is drawn again.
const OPENING_ATTEMPTS: usize = 100;

/// What all the games of a contest have in common.
#[derive(Clone, Debug)]
pub struct Conditions {
    /// The board, and any moves already made on it.
    pub start: Record,
    /// How many each pair of players plays.
    pub games: u64,
    pub seed: Seed,
    /// The random moves made before the players take over.
    pub opening: u32,
    /// Whether A is always black.
    pub fixed_colors: bool,
}

impl Conditions {
    /// Alternating colours and no random opening.
    pub fn new(start: Position, games: u64, seed: Seed) -> Self {
        Self { start: Record::new(start), games, seed, opening: 0, fixed_colors: false }
    }
}

/// Plays a whole match. The results are told from the first entrant's side.
pub fn play_match(entrants: [&Entrant; 2], conditions: &Conditions, context: &Context) -> Results {
    let runner = Runner { threads: context.threads, ..Runner::unattended() };
    Match::new(entrants, conditions).play(&runner).tally.results()
}

/// [`play_match`], giving `on_game` every game in order. An error from it ends the match.
pub fn watch_match<E>(
    entrants: [&Entrant; 2],
    conditions: &Conditions,
    context: &Context,
    mut on_game: impl FnMut(&GameLog) -> Result<(), E>,
) -> Result<Results, E> {
    let runner = Runner { threads: context.threads, ..Runner::unattended() };
    Ok(Match::new(entrants, conditions).play_logged(&runner, Some(&mut on_game))?.tally.results())
}

#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub entrants: [&'a Entrant; 2],
    pub conditions: &'a Conditions,
    /// A test that may end the match before its last game.
    pub sprt: Option<Sprt>,
}

/// A match that is over, or was stopped.
pub struct Played {
    pub tally: Tally,
    pub finding: Option<Finding>,
    /// For each seat, why it forfeited the last games unasked, if it did.
    pub withdrawals: [Option<Withdrawal>; 2],
}

/// One thread's players and counts. Aligned so that two threads never write to one cache line.
#[repr(align(128))]
struct Table {
    players: [Box<dyn Player>; 2],
    /// Those of the last pair of games.
    logs: [GameLog; 2],
    tally: Tally,
    kept: Vec<GameLog>,
}

/// Is given every game, in order.
type Logger<'a, E> = &'a mut dyn FnMut(&GameLog) -> Result<(), E>;

impl<'a> Match<'a> {
    pub fn new(entrants: [&'a Entrant; 2], conditions: &'a Conditions) -> Self {
        Self { entrants, conditions, sprt: None }
    }

    pub fn play(&self, runner: &Runner) -> Played {
        self.play_within(&mut Default::default(), runner)
    }

    /// Plays the match as one of several, through which the entrants' allowances must last.
    pub(super) fn play_within(&self, allowances: &mut [Allowance; 2], runner: &Runner) -> Played {
        let Ok(played) = self.play_all::<std::convert::Infallible>(allowances, runner, None);
        played
    }

    pub fn play_logged<E>(&self, runner: &Runner, logger: Option<Logger<E>>) -> Result<Played, E> {
        self.play_all(&mut Default::default(), runner, logger)
    }

    fn play_all<E>(
        &self,
        allowances: &mut [Allowance; 2],
        runner: &Runner,
        mut logger: Option<Logger<E>>,
    ) -> Result<Played, E> {
        let games = self.conditions.games;
        let threads = games.div_ceil(2).clamp(1, runner.threads as u64);
        let mut tables: Vec<_> = (0..threads).map(|_| self.table(runner)).collect();
        let (mut tally, mut finding) = (tables[0].tally.clone(), None);
        let mut done = 0;
        while done < games && finding.is_none() && !runner.is_stopped() {
            let stallers = self.seat_players(allowances, &mut tables);
            let checkpoint = self.next_checkpoint(done).min(games);
            if logger.is_none() && stallers.is_empty() {
                self.play_batch(done..checkpoint, &mut tables, runner, None);
                done = checkpoint;
            } else {
                let batch = done..checkpoint.min(done + LOGGED_BATCH);
                self.play_batch(batch, &mut tables, runner, Some(&stallers));
                let mut logs: Vec<_> =
                    tables.iter_mut().flat_map(|table| table.kept.drain(..)).collect();
                logs.sort_unstable_by_key(|log| log.number);
                for pair in logs.chunk_by(|a, b| a.number % 2 == 1 && b.number == a.number + 1) {
                    // Games beyond a gap or a withdrawal were played too soon, and are played again.
                    let is_next = pair[0].number == done + 1 || runner.is_stopped();
                    if !is_next || stallers.iter().any(|&seat| allowances[seat as usize].is_spent())
                    {
                        break;
                    }
                    self.count(pair, &mut tables[0].tally);
                    for log in pair {
                        for &seat in &stallers {
                            allowances[seat as usize].charge(
                                self.entrants[seat as usize],
                                seat,
                                log,
                            );
                        }
                        logger.as_mut().map_or(Ok(()), |logger| logger(log))?;
                    }
                    done += pair.len() as u64;
                }
            }
            tally = tables[0].tally.clone();
            tables[1..].iter().for_each(|table| tally.merge(&table.tally));
            if let Some(sprt) = self.sprt.filter(|_| done == checkpoint) {
                finding = sprt.finding(tally.results().sample());
            }
        }
        Ok(Played { tally, finding, withdrawals: allowances.each_ref().map(Allowance::withdrawal) })
    }

    /// Game `number`, counted from 1, just as the whole match would play it.
    pub fn replay(&self, number: u64, runner: &Runner) -> Option<GameLog> {
        let Table { mut players, logs: [mut log, _], .. } = self.table(runner);
        self.begin(number - 1, &mut log, &mut players);
        log.play_out(&mut players, &runner.context()).then_some(log)
    }

    /// The first number of games above `done` at which the match may change course. All are even.
    fn next_checkpoint(&self, done: u64) -> u64 {
        if self.sprt.is_none() {
            return u64::MAX;
        }
        if done == 0 && self.entrants.iter().any(|entrant| entrant.can_stall()) {
            return 2;
        }
        let mut checkpoint = GAMES_BETWEEN_TESTS;
        while checkpoint <= done {
            checkpoint += (checkpoint / 32 * 2).max(GAMES_BETWEEN_TESTS);
        }
        checkpoint
    }

    fn table(&self, runner: &Runner) -> Table {
        let start = self.conditions.start.position();
        let players = self.entrants.map(Entrant::player);
        let varies =
            self.conditions.opening > 0 || self.entrants.iter().any(|it| it.may_vary_unseen());
        Table {
            players,
            logs: [start; 2].map(GameLog::new),
            tally: Tally::new(&start, varies),
            kept: Vec::new(),
        }
    }

    /// Replaces each player whose allowance is spent, and gives the seats that may still stall.
    fn seat_players(&self, allowances: &[Allowance; 2], tables: &mut [Table]) -> Vec<Seat> {
        let mut stallers = Vec::new();
        for (seat, entrant) in Seat::BOTH.into_iter().zip(self.entrants) {
            if let Some(Withdrawal { forfeit, .. }) = allowances[seat as usize].withdrawal() {
                let withdrawn = Entrant::forfeiting(entrant.name(), forfeit);
                tables
                    .iter_mut()
                    .for_each(|table| table.players[seat as usize] = withdrawn.player());
            } else if entrant.can_stall() {
                stallers.push(seat);
            }
        }
        stallers
    }

    /// Plays `games` into the tables' tallies. If seats are `watched`, the games are kept instead,
    /// and the batch ends early once those seats have wasted as much as one full stall.
    fn play_batch(
        &self,
        games: Range<u64>,
        tables: &mut [Table],
        runner: &Runner,
        watched: Option<&[Seat]>,
    ) {
        // Large enough that threads seldom meet at the counter, and small enough to end together.
        let count = games.end - games.start;
        let chunk = 2 * (count / 4096).clamp(1, 64);
        let wasted = AtomicU64::new(0);
        runner.share(count.div_ceil(chunk), tables, |table, job| {
            let first = games.start + job * chunk;
            let end = games.end.min(first + chunk);
            for index in (first..end).step_by(2) {
                if wasted.load(Relaxed) >= FULL_STALL {
                    return;
                }
                let wanted = (end - index).min(2) as usize;
                let finished = self.play_pair(index, wanted, table, runner);
                let logs = &table.logs[..finished];
                if let Some(seats) = watched {
                    for &seat in seats {
                        let stall = |log| allowance::stall(self.entrants[seat as usize], seat, log);
                        logs.iter()
                            .filter_map(stall)
                            .for_each(|(cost, _)| _ = wasted.fetch_add(cost, Relaxed));
                    }
                    table.kept.extend_from_slice(logs);
                } else {
                    self.count(logs, &mut table.tally);
                }
                if finished < wanted {
                    return;
                }
            }
            (runner.progress)(end - first);
        });
    }

    /// Adds the games of one pair to `tally`. The second may be missing.
    fn count(&self, pair: &[GameLog], tally: &mut Tally) {
        let shares_opening = self.conditions.opening > 0 && !self.conditions.fixed_colors;
        let mut outcomes = pair.iter().map(|log| tally.add(log));
        if let (Some(first), Some(second)) = (outcomes.next(), outcomes.next())
            && shares_opening
        {
            tally.add_pair(first, second);
        }
    }

    /// Plays `wanted` games, one or two, from `index` on into `table.logs`. Says how many finished.
    fn play_pair(&self, index: u64, wanted: usize, table: &mut Table, runner: &Runner) -> usize {
        let Table { players, logs, .. } = table;
        if wanted == 2
            && !is_timed(index)
            && self.entrants.iter().all(|it| it.rule_of_thumb().is_some())
        {
            let players = [0, 1].map(|game| {
                self.begin(index + game as u64, &mut logs[game], players);
                [0, 1].map(|seat| {
                    let mut player = self.entrants[seat].rule_of_thumb().expect("it is one");
                    player.start_game(
                        self.conditions.seed.child(index + game as u64).child(seat as u64).random(),
                    );
                    player
                })
            });
            kernel::run(SideBySide { logs, players });
            return wanted;
        }
        for (game, log) in logs[..wanted].iter_mut().enumerate() {
            self.begin(index + game as u64, log, players);
            if !log.play_out(players, &runner.context()) {
                return game;
            }
        }
        wanted
    }

    /// Readies `log` and `players` for the game that has `index` games before it.
    fn begin(&self, index: u64, log: &mut GameLog, players: &mut [Box<dyn Player>; 2]) {
        let Conditions { seed, fixed_colors, .. } = *self.conditions;
        let swapped = !fixed_colors && index % 2 == 1;
        log.number = index + 1;
        log.color_of_a = if swapped { Color::White } else { Color::Black };
        log.forfeit = None;
        self.open(log, seed.child(index - u64::from(swapped)).child(2));
        for (seat, player) in players.iter_mut().enumerate() {
            player.start_game(seed.child(index).child(seat as u64).random());
            let timed = is_timed(index) || self.entrants[seat].rule_of_thumb().is_none();
            log.efforts[seat] =
                Effort { time: timed.then_some(Duration::ZERO), ..Effort::default() };
        }
    }

    /// Sets `log` to the start, and makes the random opening moves.
    fn open(&self, log: &mut GameLog, seed: Seed) {
        let Conditions { start, opening, .. } = self.conditions;
        let mut random = seed.random();
        for _ in 0..OPENING_ATTEMPTS {
            log.plies.clear();
            log.plies.extend(start.plies());
            log.position = start.before_any_pass();
            for _ in 0..*opening {
                let before = log.position.skip_pass();
                let drawn = random.rnd(before.moves().len() as i16) as usize;
                let Some(square) = before.moves().into_iter().nth(drawn) else { break };
                log.plies.push(Ply { before, square });
                log.position = before.play(square);
            }
            if *opening == 0 || !log.position.is_over() {
                return;
            }
        }
    }
}

/// Whether even the quickest players are timed in the game at `index`.
fn is_timed(index: u64) -> bool {
    (index / 2).is_multiple_of(TIMED_PAIRS)
}
