//! What beats a player: every game of tic-tac-toe, or every perfect opponent in a small reversi.

mod json;
mod text;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Explorer, Mistake, Oracle, TooHard, walk};
use crate::games::{Bitboard, Color, Game, Position, Record, Scoring, Square};
use crate::players::{Entrant, Forfeit, Player, Seed, Turn};

/// Perfect lines can be countless where many moves tie. This many are followed for each seed.
const MOST_REVERSI_GAMES: u64 = 1000;

pub struct Audit {
    player: String,
    start: Record,
    sides: Vec<Side>,
    /// For a player that draws random numbers: how many seeds were tried, and what they came from.
    sampled: Option<(u64, Seed)>,
    /// Why some games were left unplayed.
    cut_short: Option<Cut>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    Interrupted,
    /// The player spent its whole budget on a move, and waiting for that again and again is no use.
    Stalled,
    TooManyGames,
}

/// The games in which the player had one colour.
struct Side {
    color: Color,
    /// What a perfect player would get from the start.
    value: i32,
    counts: Counts,
    /// In tic-tac-toe every lost game; in reversi the one that ended worst.
    reviews: Vec<Review>,
    /// The highest final score of any game that was played out.
    best_score: Option<i32>,
    /// The forfeit that came soonest, and the moves before it.
    forfeit: Option<(Record, Forfeit)>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    wins: u64,
    draws: u64,
    /// Forfeits included.
    losses: u64,
    forfeits: u64,
}

struct Review {
    record: Record,
    score: i32,
    mistakes: Vec<Mistake>,
}

impl Counts {
    fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }
}

impl Review {
    /// The move after which the game was lost for good. An earlier one may have gone unpunished.
    fn losing_move(&self) -> Option<&Mistake> {
        self.mistakes.iter().rfind(|mistake| mistake.value < 0)
    }
}

impl Side {
    /// The most that any game fell short of perfect play, in reversi.
    fn discs_given_away(&self) -> Option<i32> {
        self.reviews.first().map(|worst| self.value - worst.score)
    }
}

impl Audit {
    /// Audits `entrant` on both sides of `start`. If it draws random numbers, that is done with
    /// each of `samples` seeds, and a game that comes up again is counted once.
    pub fn run(
        entrant: &Entrant,
        start: &Record,
        (samples, seed): (u64, Seed),
        stop: &Arc<AtomicBool>,
    ) -> Result<Self, TooHard> {
        let mut oracle = Oracle::new(&crate::jobs::Context::stopped_by(
            crate::host::Host::usual(),
            stop.clone(),
        ));
        let first = start.position().to_move();
        let mut audit = Self {
            player: entrant.name().to_owned(),
            start: start.clone(),
            sides: Vec::new(),
            sampled: None,
            cut_short: None,
        };
        for color in [first, !first] {
            let mut games = Games::new(&mut oracle, stop);
            for sample in 0..samples {
                games.ended = 0;
                if !walk(entrant, start, color, seed.child(sample), &mut games).drew_random {
                    break;
                }
                audit.sampled = Some((samples, seed));
            }
            let Games { found, cut_short, too_hard, .. } = games;
            audit.cut_short = audit.cut_short.or(cut_short);
            match too_hard.map_or_else(|| audit.review(color, found, &mut oracle), Err) {
                Ok(side) => audit.sides.push(side),
                Err(_) if stop.load(Relaxed) => audit.cut_short = Some(Cut::Interrupted),
                Err(too_hard) => return Err(too_hard),
            }
        }
        Ok(audit)
    }

    fn review(&self, color: Color, games: Found, oracle: &mut Oracle) -> Result<Side, TooHard> {
        let mut side = Side {
            color,
            value: oracle.value_for(color, &self.start)?,
            counts: Counts::default(),
            reviews: Vec::new(),
            best_score: None,
            forfeit: None,
        };
        for (squares, forfeit) in games {
            let mut record = Record::new(self.start.start());
            squares.iter().for_each(|&square| record.play(square).expect("it was played before"));
            if let Some(forfeit) = forfeit {
                side.counts.losses += 1;
                side.counts.forfeits += 1;
                if side.forfeit.as_ref().is_none_or(|old| squares.len() < old.0.plies().len()) {
                    side.forfeit = Some((record, *forfeit));
                }
                continue;
            }
            let end = record.position();
            let score =
                end.score(Scoring::Tournament) * if end.to_move() == color { 1 } else { -1 };
            match score {
                1.. => side.counts.wins += 1,
                0 => side.counts.draws += 1,
                _ => side.counts.losses += 1,
            }
            side.best_score = side.best_score.max(Some(score));
            let review = Review { record, score, mistakes: Vec::new() };
            match self.game() {
                Game::TicTacToe if score < 0 => side.reviews.push(review),
                Game::Reversi if side.reviews.first().is_none_or(|worst| score < worst.score) => {
                    side.reviews = vec![review];
                }
                _ => {}
            }
        }
        for review in &mut side.reviews {
            review.mistakes = oracle.mistakes(&review.record, color, self.start.plies().len())?;
        }
        Ok(side)
    }

    fn game(&self) -> Game {
        self.start.start().game()
    }

    fn totals(&self) -> Counts {
        let sum = |of: fn(&Counts) -> u64| self.sides.iter().map(|side| of(&side.counts)).sum();
        Counts {
            wins: sum(|counts| counts.wins),
            draws: sum(|counts| counts.draws),
            losses: sum(|counts| counts.losses),
            forfeits: sum(|counts| counts.forfeits),
        }
    }

    /// Whether the games played are all that there can be.
    fn is_exhaustive(&self) -> bool {
        self.sampled.is_none() && self.cut_short.is_none()
    }

    pub fn has_forfeits(&self) -> bool {
        self.totals().forfeits > 0
    }
}

/// The moves of each game, and the forfeit that ended it if one did.
type Found = BTreeMap<Vec<Square>, Option<Box<Forfeit>>>;

struct Games<'a> {
    oracle: &'a mut Oracle,
    stop: &'a Arc<AtomicBool>,
    found: Found,
    /// How many games have ended with this seed.
    ended: u64,
    cut_short: Option<Cut>,
    too_hard: Option<TooHard>,
}

impl<'a> Games<'a> {
    fn new(oracle: &'a mut Oracle, stop: &'a Arc<AtomicBool>) -> Self {
        Self { oracle, stop, found: Found::new(), ended: 0, cut_short: None, too_hard: None }
    }

    fn must_stop(&mut self, game: Game) -> bool {
        if self.stop.load(Relaxed) {
            self.cut_short = Some(Cut::Interrupted);
        } else if game == Game::Reversi && self.ended >= MOST_REVERSI_GAMES {
            self.cut_short.get_or_insert(Cut::TooManyGames);
            return true;
        }
        self.too_hard.is_some() || matches!(self.cut_short, Some(Cut::Interrupted | Cut::Stalled))
    }

    fn end(&mut self, record: &Record, forfeit: Option<Forfeit>) {
        self.ended += 1;
        let squares = record.plies().iter().map(|ply| ply.square).collect();
        self.found.insert(squares, forfeit.map(Box::new));
    }
}

impl Explorer for Games<'_> {
    fn replies(&mut self, position: &Position) -> Bitboard {
        match position.game() {
            game if self.must_stop(game) => Bitboard::EMPTY,
            Game::TicTacToe => position.moves(),
            Game::Reversi => {
                let best = self.oracle.best(position).inspect_err(|&it| self.too_hard = Some(it));
                best.map_or(Bitboard::EMPTY, |(_, moves)| moves)
            }
        }
    }

    fn ask(&mut self, record: &Record, turn: &Turn, player: &mut dyn Player) -> Option<Square> {
        if self.must_stop(turn.position.game()) {
            return None;
        }
        let answer = player.choose(
            turn,
            &crate::jobs::Context::stopped_by(crate::host::Host::usual(), self.stop.clone()),
        );
        // An answer that was cut short says nothing about the player.
        if self.must_stop(turn.position.game()) {
            return None;
        }
        let forfeit = match answer {
            Ok(square) => return Some(square),
            Err(forfeit) => forfeit,
        };
        if forfeit.reason().is_stall() {
            self.cut_short = Some(Cut::Stalled);
        }
        self.end(record, Some(forfeit));
        None
    }

    fn game_over(&mut self, record: &Record) {
        self.end(record, None);
    }
}
