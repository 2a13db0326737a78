//! Everything that can choose a move.
//!
//! A [`PlayerName`] is what the user typed, an [`Entrant`] is that name checked and loaded for one
//! game, and it makes any number of [`Player`]s, one for each thread or table.

mod basic;
mod entrant;
mod explanation;
mod forfeit;
mod gtp;
pub mod ladder;
mod name;
mod parameters;
mod perfect;
#[cfg(test)]
mod perfect_tests;
mod rules_of_thumb;
mod search;
mod seeds;
mod strategy;
#[cfg(test)]
mod tests;
mod walls;
mod which_game;

pub use basic::BasicPlayer;
pub use entrant::{Entrant, Limits, PlayerError};
pub use explanation::{Bound, Branch, Explanation, Score};
pub use forfeit::{Forfeit, Reason};
#[cfg(any(fuzzing, test))]
pub use gtp::client as gtp_client;
pub use name::{PlayerName, Variation};
pub use rules_of_thumb::RuleOfThumb;
pub use seeds::Seed;
pub use strategy::Strategy;
pub use walls::Walls;
pub use which_game::{game_for, sole_game};

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::games::{Bitboard, Ply, Position, Record, Square};
use crate::machine::Random;

/// A request for a move. There is always at least one legal square: the host makes the passes.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    pub position: Position,
    /// The legal squares.
    pub moves: Bitboard,
    /// The moves that led here. Only outside engines need them.
    pub history: &'a [Ply],
}

impl<'a> Turn<'a> {
    /// The turn in `position`, unless its side to move has no move.
    pub fn at(position: Position) -> Option<Self> {
        let moves = position.moves();
        (!moves.is_empty()).then_some(Self { position, moves, history: &[] })
    }

    /// The next turn of `record`, unless the game is over.
    pub fn after(record: &'a Record) -> Option<Self> {
        Some(Self { history: record.plies(), ..Self::at(record.position())? })
    }
}

/// One side of a game.
pub trait Player: Send {
    /// Forgets the last game, and takes the generator for this one.
    fn start_game(&mut self, random: Random);

    /// Does any slow work that is no part of a move, such as starting an outside engine. A player
    /// that is not told to does that work in its next move.
    fn get_ready(&mut self) {}

    /// One of `turn.moves`, or why the player loses on the spot.
    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit>;

    /// Moves just as [`Self::choose`] would, and says why. A search tree is kept `levels` deep.
    fn explain(&mut self, turn: &Turn, levels: usize) -> Result<Explanation, Forfeit> {
        let _ = levels;
        self.choose(turn).map(Explanation::bare)
    }

    /// Gives it a flag that, once set, makes a long think end soon with an answer worth nothing.
    fn stop_when(&mut self, _flag: &Arc<AtomicBool>) {}

    /// A copy that remembers what this player does, and will draw the same random numbers.
    fn fork(&self) -> Box<dyn Player>;

    /// Whether it has drawn a random number in this game. An outside engine never says so.
    fn drew_random(&self) -> bool {
        false
    }

    /// The BASIC statements that it has run in this game.
    fn statements(&self) -> u64 {
        0
    }

    /// The listing and its computer, if it is one, for a caller that wants to step through a move.
    fn as_basic(&mut self) -> Option<&mut BasicPlayer> {
        None
    }

    /// A copy of it, if it is a mere rule of thumb. Such a move costs little more than a call
    /// through this trait, so the referee inlines it.
    fn to_rule_of_thumb(&self) -> Option<RuleOfThumb> {
        None
    }
}
