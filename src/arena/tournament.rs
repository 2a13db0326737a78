//! A round robin.

use super::duel::TRIAL_GAMES;
use super::statistics::{self, Meeting, Rating};
use super::{Conditions, Match, Results, Runner};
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
}

impl Tournament {
    pub fn games(&self) -> u64 {
        let players = self.entrants.len() as u64;
        players * players.saturating_sub(1) / 2 * self.conditions.games
    }

    pub fn play(&self, runner: &Runner) -> Standings {
        let quiet = Runner { progress: &|_| {}, ..*runner };
        let mut entrants =
            quiet.map(&self.entrants, |entrant, runner| self.qualify(entrant, runner));
        entrants.extend_from_slice(&self.entrants[entrants.len()..]);

        // Ordered so that everyone has played about as much as everyone else if it is stopped.
        let count = entrants.len();
        let mut pairs: Vec<_> = (0..count).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
        pairs.sort_by_key(|[a, b]| (a + b) % count);
        let mut pairings = runner.map(&pairs, |&players @ [a, b], runner| {
            let seed = self.conditions.seed.child(a as u64).child(b as u64);
            let conditions = Conditions { seed, ..self.conditions.clone() };
            let tally = Match::new([&entrants[a], &entrants[b]], &conditions).play(runner).tally;
            let forfeits = tally.sides.each_ref().map(|side| {
                let (_, first) = side.first_forfeits().min_by_key(|(game, _)| game)?;
                Some(Box::new((side.forfeited(), first.clone())))
            });
            Pairing { players, results: tally.results(), forfeits }
        });
        let unplayed =
            |&players| Pairing { players, results: Results::default(), forfeits: [None, None] };
        pairings.extend(pairs[pairings.len()..].iter().map(unplayed));
        standings(&entrants, pairings)
    }

    /// The entrant, or its withdrawal if it stalls in every game of a trial against random moves.
    /// An endless loop then costs a few budgets in all, not a few for each opponent.
    fn qualify(&self, entrant: &Entrant, runner: &Runner) -> Entrant {
        if !entrant.can_stall()
            || self.conditions.games * (self.entrants.len() as u64 - 1) <= TRIAL_GAMES
        {
            return entrant.clone();
        }
        let conditions = Conditions { games: TRIAL_GAMES, ..self.conditions.clone() };
        let trial = Match::new([entrant, &Entrant::random()], &conditions).play(runner);
        let side = &trial.tally.sides[0];
        match side.first_forfeits().next() {
            Some((_, forfeit)) if side.stalls() == TRIAL_GAMES => {
                Entrant::forfeiting(entrant.name(), forfeit.clone())
            }
            _ => entrant.clone(),
        }
    }
}

fn standings(entrants: &[Entrant], pairings: Vec<Pairing>) -> Standings {
    let meeting = |&Pairing { players, results, .. }: &Pairing| Meeting {
        players,
        // A game that is only repeated is evidence once.
        games: results.repeats.unwrap_or(results.games()) as f64,
        score: results.score(),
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
        (!has_played[player], -(ratings[player].elo * 100.0).round() as i64)
    });
    let mut place = vec![0; order.len()];
    order.iter().enumerate().for_each(|(rank, &player)| place[player] = rank);

    let standing = |&player: &usize| Standing {
        name: entrants[player].name().to_owned(),
        rating: ratings[player],
        against: vec![Results::default(); entrants.len()],
        forfeits: 0,
        first_forfeit: None,
    };
    let mut table: Vec<_> = order.iter().map(standing).collect();
    for Pairing { players, results, forfeits } in pairings {
        let [a, b] = players.map(|player| place[player]);
        table[a].against[b] = results;
        table[b].against[a] = results.reversed();
        for (rank, forfeits) in [a, b].into_iter().zip(forfeits) {
            let Some((count, first)) = forfeits.map(|boxed| *boxed) else { continue };
            table[rank].forfeits += count;
            table[rank].first_forfeit.get_or_insert(first);
        }
    }
    Standings(table)
}
