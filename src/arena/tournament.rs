//! A round robin.

use super::allowance::Allowance;
use super::batch::{Batch, Contest, Played};
use super::fixture::{Fixture, Fixtures};
use super::statistics::{self, Meeting, Rating};
use super::{Conditions, Outcome, Results, Withdrawal};
use crate::jobs::{Job, Progress};
use crate::players::{Entrant, Forfeit, Seed};
use crate::sorting::Arrange;

pub struct Tournament {
    contest: Contest,
    /// Every match, in the order in which they begin.
    pairings: Vec<Pairing>,
    begun: usize,
    fixtures: Fixtures,
    finished_games: u64,
    /// Whether a match needs to know what those before it have left of its players' allowances.
    can_stall: bool,
    allowances: Vec<Allowance>,
    /// For each player, its opponent in the last match that it was asked to play.
    last_opponents: Vec<usize>,
}

pub struct Standing {
    /// Its index among the entrants.
    pub entrant: usize,
    pub name: String,
    pub rating: Rating,
    /// Its results against each player, in the order of the standings.
    pub against: Vec<Results>,
    pub forfeits: u64,
    pub first_forfeit: Option<Forfeit>,
    /// Where that happened: the opponent's index among the entrants, and the game's number.
    pub forfeited_game: Option<(usize, u64)>,
    /// Why it loses all its games, whatever its opponents did.
    pub exclusion: Option<Exclusion>,
}

#[derive(Clone)]
pub enum Exclusion {
    /// It answered no turn with a move, as an empty file does not.
    NeverMoved(Forfeit),
    /// It stalled too often. The games that it had played are void, so that it makes no difference
    /// who met it early.
    Withdrawn(Withdrawal),
}

impl Exclusion {
    fn forfeit(&self) -> &Forfeit {
        let (Self::NeverMoved(forfeit) | Self::Withdrawn(Withdrawal { forfeit, .. })) = self;
        forfeit
    }
}

impl Standing {
    pub fn total(&self) -> Results {
        self.against.iter().copied().sum()
    }
}

/// What is kept of one match: little, since 300 players meet 44,850 times.
#[derive(Clone)]
struct Pairing {
    players: [usize; 2],
    results: Results,
    forfeits: [Option<Box<Forfeits>>; 2],
    has_moved: [bool; 2],
}

/// One player's, in one match.
#[derive(Clone)]
struct Forfeits {
    count: u64,
    first: Forfeit,
    first_game: u64,
}

impl Pairing {
    fn unplayed(players: [usize; 2]) -> Self {
        Self { players, results: Results::default(), forfeits: [None, None], has_moved: [false; 2] }
    }

    fn of(Fixture { players, tally, .. }: &Fixture) -> Self {
        let forfeits = tally.sides.each_ref().map(|side| {
            let (game, first) = side.first_forfeits().min_by_key(|(game, _)| game)?;
            Some(Box::new(Forfeits {
                count: side.forfeited(),
                first: first.clone(),
                first_game: *game,
            }))
        });
        let has_moved = tally.sides.each_ref().map(|side| side.has_moved());
        Self { players: *players, results: tally.results(), forfeits, has_moved }
    }
}

impl Job for Tournament {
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
        self.pairings[fixture.id] = Pairing::of(&fixture);
        self.finished_games += fixture.done;
        let [a, b] = fixture.players;
        (self.last_opponents[a], self.last_opponents[b]) = (b, a);
        for (player, left) in fixture.players.into_iter().zip(fixture.allowances) {
            self.allowances[player] = left;
        }
    }

    fn progress(&self) -> Progress {
        let total = (self.pairings.len() as u64).saturating_mul(self.conditions().games);
        Progress { done: self.finished_games + self.fixtures.done(), total: Some(total) }
    }
}

impl Tournament {
    pub fn new(entrants: Vec<Entrant>, conditions: Conditions) -> Self {
        // Nobody plays twice in a round, so its matches need not wait for each other. It also means
        // that everyone has played about as much as everyone else at any moment.
        let count = entrants.len();
        let mut pairs: Vec<_> = (0..count).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
        pairs.arrange_by_key(|[a, b]| (a + b) % count);
        Self {
            pairings: pairs.into_iter().map(Pairing::unplayed).collect(),
            begun: 0,
            fixtures: Fixtures::default(),
            finished_games: 0,
            can_stall: entrants.iter().any(Entrant::can_stall),
            allowances: vec![Allowance::default(); count],
            last_opponents: vec![0; count],
            contest: Contest { entrants, conditions },
        }
    }

    pub fn conditions(&self) -> &Conditions {
        &self.contest.conditions
    }

    pub fn entrants(&self) -> &[Entrant] {
        &self.contest.entrants
    }

    pub(super) fn is_over(&self) -> bool {
        self.begun == self.pairings.len() && self.fixtures.0.is_empty()
    }

    /// The seed of the match between `players`, the earlier entrant first.
    pub(super) fn seed_of(&self, [first, second]: [usize; 2]) -> Seed {
        self.conditions().seed.child(first as u64).child(second as u64)
    }

    fn open_next_match(&mut self) -> Option<Batch> {
        let games = self.conditions().games;
        loop {
            let (id, players) = (self.begun, self.pairings.get(self.begun)?.players);
            let mut busy = self.fixtures.0.iter().flat_map(|fixture| fixture.players);
            if self.can_stall && busy.any(|player| players.contains(&player)) {
                return None;
            }
            self.begun += 1;
            let allowances = players.map(|player| self.allowances[player].clone());
            if !allowances.iter().any(Allowance::is_spent) {
                let seed = self.seed_of(players);
                let fixture = Fixture::new(&self.contest, id, players, seed, allowances);
                return self.fixtures.open(fixture);
            }
            // Only the number matters here. The games are awarded once all withdrawals are known.
            self.pairings[id].results = Results::awarded(Outcome::Draw, games);
            self.finished_games += games;
        }
    }

    /// The players as they stand, best first.
    pub fn standings(&self) -> Vec<Standing> {
        let mut pairings = self.pairings.clone();
        self.fixtures.0.iter().for_each(|fixture| pairings[fixture.id] = Pairing::of(fixture));
        let exclusions = self.exclusions(&pairings);
        let played = pairings.clone();
        for pairing in &mut pairings {
            let is_withdrawn = pairing.players.map(|player| self.allowances[player].is_spent());
            if is_withdrawn.contains(&true) {
                let outcome = if is_withdrawn[0] { Outcome::Loss } else { Outcome::Win };
                let results = Results::awarded(outcome, pairing.results.games());
                *pairing = Pairing { results, ..Pairing::unplayed(pairing.players) };
            }
        }
        let mut table = standings(&self.contest.entrants, pairings, &exclusions);
        self.find_forfeited_games(&mut table, &played);
        table
    }

    fn find_forfeited_games(&self, table: &mut [Standing], played: &[Pairing]) {
        let mut by_entrant = Vec::from_iter(table);
        by_entrant.arrange_by_key(|standing| standing.entrant);
        for standing in &mut by_entrant {
            if let Some(Exclusion::Withdrawn(Withdrawal { game, .. })) = standing.exclusion {
                standing.forfeited_game = Some((self.last_opponents[standing.entrant], game));
            }
        }
        for Pairing { players: [a, b], forfeits, .. } in played {
            for ((&player, &opponent), forfeits) in [(a, b), (b, a)].into_iter().zip(forfeits) {
                let standing = &mut by_entrant[player];
                if let Some(forfeits) = forfeits
                    && standing.first_forfeit.as_ref() == Some(&forfeits.first)
                {
                    standing.forfeited_game.get_or_insert((opponent, forfeits.first_game));
                }
            }
        }
    }

    fn exclusions(&self, pairings: &[Pairing]) -> Vec<Option<Exclusion>> {
        let (entrants, allowances) = (&self.contest.entrants, &self.allowances);
        let mut has_moved = vec![false; entrants.len()];
        let mut forfeits: Vec<_> = entrants.iter().map(Entrant::standing_forfeit).collect();
        for pairing in pairings {
            for (seat, player) in pairing.players.into_iter().enumerate() {
                has_moved[player] |= pairing.has_moved[seat];
                let first = pairing.forfeits[seat].as_deref().map(|it| &it.first);
                forfeits[player] = forfeits[player].or(first);
            }
        }
        let exclusion = |player: usize| match allowances[player].withdrawal() {
            Some(withdrawal) => Some(Exclusion::Withdrawn(withdrawal)),
            None if has_moved[player] => None,
            None => forfeits[player].cloned().map(Exclusion::NeverMoved),
        };
        (0..entrants.len()).map(exclusion).collect()
    }
}

fn standings(
    entrants: &[Entrant],
    pairings: Vec<Pairing>,
    exclusions: &[Option<Exclusion>],
) -> Vec<Standing> {
    // Each player's own results. An excluded one loses even the games that its opponent forfeited.
    let sides = |&Pairing { players: [a, b], results, .. }: &Pairing| {
        [(a, results), (b, results.reversed())].map(|(player, results)| match exclusions[player] {
            Some(_) if results.losses() < results.games() => {
                Results::awarded(Outcome::Loss, results.games())
            }
            _ => results,
        })
    };
    let meeting = |pairing @ &Pairing { players, results, .. }: &Pairing| {
        // A game that both lost favours neither.
        let [first, second] = sides(pairing);
        let is_void = players.iter().all(|&player| exclusions[player].is_some());
        Meeting {
            players,
            // A game that is only repeated is evidence once.
            games: if is_void { 0.0 } else { results.evidence() as f64 },
            score: 0.5 + (first.rate(first.wins()) - second.rate(second.wins())) / 2.0,
            draw_rate: results.rate(results.draws()),
        }
    };
    let ratings =
        statistics::ratings(entrants.len(), &Vec::from_iter(pairings.iter().map(meeting)));

    let mut order: Vec<_> = (0..entrants.len()).collect();
    let mut has_played = vec![false; entrants.len()];
    for pairing in pairings.iter().filter(|pairing| pairing.results.games() > 0) {
        pairing.players.into_iter().for_each(|player| has_played[player] = true);
    }
    // Rounded, so that players with equal results keep the order in which they were named.
    order.arrange_by_key(|&player| {
        (
            !has_played[player],
            exclusions[player].is_some(),
            -(ratings[player].elo * 100.0).round() as i64,
        )
    });
    let mut place = vec![0; order.len()];
    order.iter().enumerate().for_each(|(rank, &player)| place[player] = rank);

    let standing = |&player: &usize| Standing {
        entrant: player,
        name: entrants[player].name().to_owned(),
        rating: ratings[player],
        against: vec![Results::default(); entrants.len()],
        forfeits: 0,
        first_forfeit: None,
        forfeited_game: None,
        exclusion: exclusions[player].clone(),
    };
    let mut table: Vec<_> = order.iter().map(standing).collect();
    for pairing in pairings {
        let [a, b] = pairing.players.map(|player| place[player]);
        [table[a].against[b], table[b].against[a]] = sides(&pairing);
        for (rank, forfeits) in [a, b].into_iter().zip(pairing.forfeits) {
            let Some(Forfeits { count, first, .. }) = forfeits.map(|boxed| *boxed) else {
                continue;
            };
            table[rank].forfeits += count;
            table[rank].first_forfeit.get_or_insert(first);
        }
    }
    for standing in &mut table {
        if let Some(exclusion) = &standing.exclusion {
            standing.first_forfeit = Some(exclusion.forfeit().clone());
            standing.forfeits = standing.total().games();
        }
    }
    table
}
