//! Players and matches.

#![allow(clippy::disallowed_methods, reason = "the library chooses its own host")]

use super::{Board, Error, Square};
use crate::arena;
use crate::games::{self, Position};
use crate::host::Host;
use crate::jobs::Context;
use crate::machine::Random;
use crate::players::{self, Cause, Entrant, Forfeit, Limits, PlayerName, Turn};

/// A way to choose moves, written in Rust.
///
/// Each game gets a fresh clone, so what a strategy stores in itself lasts through one game.
pub trait Strategy: Clone + Send + Sync + 'static {
    /// One of `board.moves()`, of which there is at least one. Any other square forfeits the game.
    fn choose(&mut self, board: &Board, dice: &mut Dice) -> Square;
}

/// A game's random numbers. If a strategy draws only these, a match's seed repeats the match.
#[derive(Debug)]
pub struct Dice(Random);

impl Dice {
    /// A number from 0 to `limit - 1`, the one that BASIC's `RND(limit)` would give. For 0, 0.
    pub fn below(&mut self, limit: usize) -> usize {
        ((self.0.draw() >> 1) as usize).checked_rem(limit).unwrap_or(0)
    }
}

/// A [`Strategy`] in the middle of a game.
#[derive(Clone)]
struct StrategyPlayer<S> {
    fresh: S,
    strategy: S,
    first_random: Random,
    random: Random,
}

impl<S: Strategy> players::Player for StrategyPlayer<S> {
    fn start_game(&mut self, random: Random) {
        self.strategy.clone_from(&self.fresh);
        (self.first_random, self.random) = (random.clone(), random);
    }

    fn choose(&mut self, turn: &Turn, _context: &Context) -> Result<games::Square, Forfeit> {
        let mut dice = Dice(self.random.clone());
        let Square(square) = self.strategy.choose(&Board(turn.position), &mut dice);
        self.random = dice.0;
        match turn.moves.contains(square) {
            true => Ok(square),
            false => Err(Forfeit::new(Cause::IllegalSquare(square), turn.position)),
        }
    }

    fn fork(&self) -> Box<dyn players::Player> {
        Box::new(self.clone())
    }

    fn random(&self) -> Option<&Random> {
        Some(&self.random).filter(|&random| *random != self.first_random)
    }
}

/// One side of a match.
#[derive(Clone)]
pub struct Player(Side);

#[derive(Clone)]
enum Side {
    Named(PlayerName),
    Native(Entrant),
}

impl Player {
    /// The player that the command line calls `name`, such as `corner`, `weighted:switch=40` or
    /// `mine.bas`. A name may also read a file or, with `gtp:`, start a program.
    ///
    /// # Errors
    /// If that is not the form of a name. Whether the player exists is found by [`play_match`].
    pub fn named(name: &str) -> Result<Self, Error> {
        name.parse().map(|name| Self(Side::Named(name))).map_err(Error::new)
    }

    /// A player of your own.
    pub fn native(strategy: impl Strategy) -> Self {
        let (first_random, random) = Default::default();
        let player = StrategyPlayer { fresh: strategy.clone(), strategy, first_random, random };
        Self(Side::Native(Entrant::custom("native", move || Box::new(player.clone()))))
    }

    fn entrant(&self, start: &Position) -> Result<Entrant, Error> {
        match &self.0 {
            Side::Named(name) => {
                Entrant::load(name, start, &Limits::default(), &Context::new(Host::usual()))
                    .map_err(Error::new)
            }
            Side::Native(entrant) => Ok(entrant.clone()),
        }
    }
}

/// How a match went, from the first player's side. A forfeit counts as a loss.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// Where the true share of the points lies, with 95% confidence; a draw is half a point.
    /// `None` if the same few games only came again and again.
    pub interval: Option<(f64, f64)>,
}

/// Plays `games` games from `start` on every core, as `sanmoku match` does. Colours alternate, and
/// `a` is black first. The same `seed` gives the same results.
///
/// # Errors
/// If a named player cannot be loaded, or does not know the game.
pub fn play_match(
    a: &Player,
    b: &Player,
    start: Board,
    games: u64,
    seed: u64,
) -> Result<Results, Error> {
    let (a, b) = (a.entrant(&start.0)?, b.entrant(&start.0)?);
    let conditions = arena::Conditions::new(start.0, games, players::Seed(seed));
    let results = arena::play_match([&a, &b], &conditions, &Context::new(Host::usual()));
    Ok(Results {
        wins: results.wins(),
        draws: results.draws(),
        losses: results.losses(),
        interval: results.interval().map(|interval| (interval.low, interval.high)),
    })
}
