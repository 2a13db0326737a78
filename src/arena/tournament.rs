//! A round robin.

use super::allowance::Allowance;
use super::statistics::{self, Meeting, Rating};
use super::{Conditions, Match, Outcome, Results, Runner, Withdrawal};
use crate::players::{Entrant, Forfeit};

pub struct Tournament {
    pub entrants: Vec<Entrant>,
    pub conditions: Conditions,
}

/// The players of a tournament, best first.
pub struct Standings(pub Vec<Standing>);

pub struct Standing {
    pub name: String,
    pub rating: Rating,
    /// Its results against each player, in the order of the standings.
    pub against: Vec<Results>,
    pub forfeits: u64,
    pub first_forfeit: Option<Forfeit>,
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
struct Pairing {
    players: [usize; 2],
    results: Results,
    forfeits: [Option<Box<(u64, Forfeit)>>; 2],
    has_moved: [bool; 2],
}

impl Pairing {
    fn unplayed(players: [usize; 2]) -> Self {
        Self { players, results: Results::default(), forfeits: [None, None], has_moved: [false; 2] }
    }
}

impl Tournament {
    pub fn games(&self) -> u64 {
        let players = self.entrants.len() as u64;
        players * players.saturating_sub(1) / 2 * self.conditions.games
    }

    pub fn play(&self, runner: &Runner) -> Standings {
        // Nobody plays twice in a round, so each match knows what is left of both allowances. It
        // also means that everyone has played about as much as everyone else if it is stopped.
        let count = self.entrants.len();
        let round_of = |[a, b]: &[usize; 2]| (a + b) % count;
        let mut pairs: Vec<_> = (0..count).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
        pairs.sort_by_key(round_of);
        let needs_rounds = self.entrants.iter().any(Entrant::can_stall);

        let mut allowances = vec![Allowance::default(); count];
        let mut pairings = Vec::new();
        for round in pairs.chunk_by(|a, b| !needs_rounds || round_of(a) == round_of(b)) {
            let played = runner.map(round, |&players, runner| {
                let mut left = players.map(|player| allowances[player].clone());
                (self.meet(players, &mut left, runner), needs_rounds.then(|| Box::new(left)))
            });
            let unplayed = round[played.len()..].iter().copied().map(Pairing::unplayed);
            for (pairing, left) in played {
                for (player, left) in
                    pairing.players.into_iter().zip(left.into_iter().flat_map(|left| *left))
                {
                    allowances[player] = left;
                }
                pairings.push(pairing);
            }
            pairings.extend(unplayed);
        }

        let exclusions = self.exclusions(&pairings, &allowances);
        for pairing in &mut pairings {
            let is_withdrawn = pairing.players.map(|player| allowances[player].is_spent());
            if is_withdrawn.contains(&true) {
                let outcome = if is_withdrawn[0] { Outcome::Loss } else { Outcome::Win };
                let results = Results::awarded(outcome, pairing.results.games());
                *pairing = Pairing { results, ..Pairing::unplayed(pairing.players) };
            }
        }
        standings(&self.entrants, pairings, &exclusions)
    }

    fn meet(
        &self,
        players: [usize; 2],
        allowances: &mut [Allowance; 2],
        runner: &Runner,
    ) -> Pairing {
        if allowances.iter().any(Allowance::is_spent) {
            // Only the number matters here. The games are awarded once all withdrawals are known.
            (runner.progress)(self.conditions.games);
            let results = Results::awarded(Outcome::Draw, self.conditions.games);
            return Pairing { results, ..Pairing::unplayed(players) };
        }
        let seed = self.conditions.seed.child(players[0] as u64).child(players[1] as u64);
        let conditions = Conditions { seed, ..self.conditions.clone() };
        let contest = Match::new(players.map(|player| &self.entrants[player]), &conditions);
        let tally = contest.play_within(allowances, runner).tally;
        let forfeits = tally.sides.each_ref().map(|side| {
            let (_, first) = side.first_forfeits().min_by_key(|(game, _)| game)?;
            Some(Box::new((side.forfeited(), first.clone())))
        });
        let has_moved = tally.sides.each_ref().map(|side| side.has_moved());
        Pairing { players, results: tally.results(), forfeits, has_moved }
    }

    fn exclusions(&self, pairings: &[Pairing], allowances: &[Allowance]) -> Vec<Option<Exclusion>> {
        let mut has_moved = vec![false; self.entrants.len()];
        let mut forfeits: Vec<_> = self.entrants.iter().map(Entrant::standing_forfeit).collect();
        for pairing in pairings {
            for (seat, player) in pairing.players.into_iter().enumerate() {
                has_moved[player] |= pairing.has_moved[seat];
                let first = pairing.forfeits[seat].as_deref().map(|(_, first)| first);
                forfeits[player] = forfeits[player].or(first);
            }
        }
        let exclusion = |player: usize| match allowances[player].withdrawal() {
            Some(withdrawal) => Some(Exclusion::Withdrawn(withdrawal)),
            None if has_moved[player] => None,
            None => forfeits[player].cloned().map(Exclusion::NeverMoved),
        };
        (0..self.entrants.len()).map(exclusion).collect()
    }
}

fn standings(
    entrants: &[Entrant],
    pairings: Vec<Pairing>,
    exclusions: &[Option<Exclusion>],
) -> Standings {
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
            games: if is_void { 0.0 } else { results.repeats.unwrap_or(results.games()) as f64 },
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
    order.sort_by_key(|&player| {
        (
            !has_played[player],
            exclusions[player].is_some(),
            -(ratings[player].elo * 100.0).round() as i64,
        )
    });
    let mut place = vec![0; order.len()];
    order.iter().enumerate().for_each(|(rank, &player)| place[player] = rank);

    let standing = |&player: &usize| Standing {
        name: entrants[player].name().to_owned(),
        rating: ratings[player],
        against: vec![Results::default(); entrants.len()],
        forfeits: 0,
        first_forfeit: None,
        exclusion: exclusions[player].clone(),
    };
    let mut table: Vec<_> = order.iter().map(standing).collect();
    for pairing in pairings {
        let [a, b] = pairing.players.map(|player| place[player]);
        [table[a].against[b], table[b].against[a]] = sides(&pairing);
        for (rank, forfeits) in [a, b].into_iter().zip(pairing.forfeits) {
            let Some((count, first)) = forfeits.map(|boxed| *boxed) else { continue };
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
    Standings(table)
}
