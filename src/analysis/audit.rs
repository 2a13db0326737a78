//! What beats a player: every game of tic-tac-toe, or every perfect opponent in a small reversi.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Explorer, Mistake, Oracle, TooHard, walk};
use crate::games::{Bitboard, Color, Game, Position, Record, Scoring, Square};
use crate::jobs::{Context, Post, Work};
use crate::players::{Entrant, Forfeit, Player, Seed, Turn};

/// Perfect lines can be countless where many moves tie. This many are followed for each seed.
pub const MOST_REVERSI_GAMES: u64 = 1000;

/// The work of an audit. A slice is all the games in which the player has one colour.
#[derive(Clone, Serialize, Deserialize)]
pub struct AuditWork {
    pub entrant: Entrant,
    pub start: Record,
    /// A player that draws random numbers is tried with this many seeds, which come from `seed`.
    /// A game that comes up again is counted once.
    pub samples: u64,
    pub seed: Seed,
}

/// Why some games were left unplayed.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cut {
    Interrupted,
    /// The player spent its whole budget on a move, and waiting for that again and again is no use.
    Stalled,
    TooManyGames,
}

/// The games in which the player had one colour.
#[derive(Serialize, Deserialize)]
pub struct Side {
    pub color: Color,
    /// What a perfect player would get from the start.
    pub value: i32,
    pub counts: Counts,
    /// In tic-tac-toe every lost game; in reversi the one that ended worst.
    pub bad_games: Vec<BadGame>,
    /// The highest final score of any game that was played out.
    pub best_score: Option<i32>,
    /// The forfeit that came soonest, and the moves before it.
    pub forfeit: Option<(Record, Forfeit)>,
    pub drew_random: bool,
    pub cut_short: Option<Cut>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Counts {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    /// Forfeits included.
    pub losses: u64,
    pub forfeits: u64,
}

#[derive(Serialize, Deserialize)]
pub struct BadGame {
    pub record: Record,
    pub score: i32,
    pub mistakes: Vec<Mistake>,
}

impl BadGame {
    /// The move after which the game was lost for good. An earlier one may have gone unpunished.
    pub fn losing_move(&self) -> Option<&Mistake> {
        self.mistakes.iter().rfind(|mistake| mistake.value < 0)
    }
}

impl Side {
    /// The most that any game fell short of perfect play, in reversi.
    pub fn discs_given_away(&self) -> Option<i32> {
        self.bad_games.first().map(|worst| self.value - worst.score)
    }
}

impl Work for AuditWork {
    type Slice = Color;
    type Output = Result<Side, TooHard>;
    type Cache = Option<Oracle>;

    /// If it is stopped, it posts the games that it had finished, provided that they can be judged.
    fn run(&self, color: Color, oracle: &mut Option<Oracle>, context: &Context, post: Post<Self>) {
        let side = self.audit(color, oracle.get_or_insert_with(|| Oracle::new(context)), context);
        if side.is_ok() || !context.is_stopped() {
            post(side);
        }
    }
}

impl AuditWork {
    fn audit(&self, color: Color, oracle: &mut Oracle, context: &Context) -> Result<Side, TooHard> {
        let mut games = Games {
            oracle,
            context,
            found: Found::new(),
            ended: 0,
            cut_short: None,
            too_hard: None,
        };
        let mut drew_random = false;
        for seed in (0..self.samples).map(|sample| self.seed.child(sample)) {
            games.ended = 0;
            if !walk(&self.entrant, &self.start, color, seed, &mut games).drew_random {
                break;
            }
            drew_random = true;
        }
        let Games { found, cut_short, too_hard, .. } = games;
        too_hard.map_or(Ok(()), Err)?;
        let mut side = Side {
            color,
            value: oracle.value_for(color, &self.start)?,
            counts: Counts::default(),
            bad_games: Vec::new(),
            best_score: None,
            forfeit: None,
            drew_random,
            cut_short,
        };
        for (squares, forfeit) in found {
            let mut record = Record::new(self.start.start());
            squares.iter().for_each(|&square| record.play(square).expect("it was played before"));
            side.add(record, forfeit.map(|it| *it));
        }
        for game in &mut side.bad_games {
            game.mistakes = oracle.mistakes(&game.record, color, self.start.plies().len())?;
        }
        Ok(side)
    }
}

impl Side {
    fn add(&mut self, record: Record, forfeit: Option<Forfeit>) {
        self.counts.games += 1;
        if let Some(forfeit) = forfeit {
            self.counts.losses += 1;
            self.counts.forfeits += 1;
            if self.forfeit.as_ref().is_none_or(|old| record.plies().len() < old.0.plies().len()) {
                self.forfeit = Some((record, forfeit));
            }
            return;
        }
        let end = record.position();
        let score =
            end.score(Scoring::Tournament) * if end.to_move() == self.color { 1 } else { -1 };
        match score {
            1.. => self.counts.wins += 1,
            0 => self.counts.draws += 1,
            _ => self.counts.losses += 1,
        }
        self.best_score = self.best_score.max(Some(score));
        let game = BadGame { record, score, mistakes: Vec::new() };
        match end.game() {
            Game::TicTacToe if score < 0 => self.bad_games.push(game),
            Game::Reversi if self.bad_games.first().is_none_or(|worst| score < worst.score) => {
                self.bad_games = vec![game];
            }
            _ => {}
        }
    }
}

/// The moves of each game, and the forfeit that ended it if one did.
type Found = BTreeMap<Vec<Square>, Option<Box<Forfeit>>>;

struct Games<'a> {
    oracle: &'a mut Oracle,
    context: &'a Context,
    found: Found,
    /// How many games have ended with this seed.
    ended: u64,
    cut_short: Option<Cut>,
    too_hard: Option<TooHard>,
}

impl Games<'_> {
    fn must_stop(&mut self, game: Game) -> bool {
        if self.context.is_stopped() {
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
        let answer = player.choose(turn, self.context);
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
