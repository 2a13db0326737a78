//! One game of a tournament, just as the whole tournament would play it.

use super::batch::{Batch, BatchId, Contest, Played};
use super::{GameLog, Tournament};
use crate::jobs::{Job, Progress};

/// Both count from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contender {
    Entrant(usize),
    /// Whoever ends there in the standings, which takes the whole tournament to find out.
    Place(usize),
}

pub struct TournamentGame {
    pub tournament: Tournament,
    pair: [Contender; 2],
    /// Counted from 1.
    number: u64,
    /// Indexes into the entrants, in the order of their seats, once the game has been handed out.
    players: Option<[usize; 2]>,
    log: Option<GameLog>,
}

impl TournamentGame {
    pub fn new(tournament: Tournament, pair: [Contender; 2], number: u64) -> Self {
        Self { tournament, pair, number, players: None, log: None }
    }

    pub fn players(&self) -> Option<[usize; 2]> {
        self.players
    }

    pub fn log(&self) -> Option<&GameLog> {
        self.log.as_ref()
    }
}

impl Job for TournamentGame {
    type Work = Contest;

    fn work(&self) -> Contest {
        self.tournament.work()
    }

    fn next_slice(&mut self) -> Option<Batch> {
        let needs_standings = self.pair.iter().any(|it| matches!(it, Contender::Place(_)));
        if self.players.is_some() {
            return None;
        } else if needs_standings
            && let batch = self.tournament.next_slice()
            && (batch.is_some() || !self.tournament.is_over())
        {
            return batch;
        }
        let mut players = self.pair.map(|contender| match contender {
            Contender::Entrant(index) => index,
            Contender::Place(place) => self.tournament.standings()[place].entrant,
        });
        players.sort_unstable();
        self.players = Some(players);
        let games = self.number - 1..self.number;
        Some(Batch {
            id: BatchId { fixture: usize::MAX, withdrawals: 0, games },
            players,
            seed: self.tournament.seed_of(players),
            withdrawn: [None, None],
            keeps_logs: true,
        })
    }

    fn merge(&mut self, mut played: Played) {
        match played.logs.pop() {
            Some(log) => self.log = Some(log),
            None => self.tournament.merge(played),
        }
    }

    fn progress(&self) -> Progress {
        self.tournament.progress()
    }
}
