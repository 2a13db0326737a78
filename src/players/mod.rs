//! Everything that can choose a move.
//!
//! A [`PlayerName`] is what the user typed, an [`Entrant`] is that name checked and loaded for one
//! game, and it makes any number of [`Player`]s, one for each thread or table.

mod basic;
mod entrant;
mod error;
mod explanation;
mod forfeit;
pub mod gtp;
mod interface;
pub mod ladder;
pub mod learning;
mod loaded;
mod master;
mod monte_carlo;
mod name;
mod parameters;
mod perfect;
#[cfg(test)]
mod perfect_tests;
mod rules_of_thumb;
mod search;
mod seeds;
#[cfg(test)]
mod tests;
mod walls;
mod which_game;

pub use basic::BasicPlayer;
pub use entrant::{Entrant, Limits, Origin};
pub use error::PlayerError;
pub use explanation::{Bound, Branch, Explanation, Score};
pub use forfeit::{BadAnswer, Cause, Forfeit, ForfeitData, Reason};
pub use interface::PrintedScores;
pub use name::{NameError, PlayerName, Variation};
pub use rules_of_thumb::RuleOfThumb;
pub use seeds::Seed;
pub use walls::Walls;
pub use which_game::{game_for, sole_game};

use crate::games::{Bitboard, Ply, Position, Record, Square};
use crate::jobs::Context;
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
    fn get_ready(&mut self, _context: &Context) {}

    /// One of `turn.moves`, or why the player loses on the spot. Once `context` is stopped, a long
    /// think ends soon with an answer that is worth nothing.
    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit>;

    /// Moves just as [`Self::choose`] would, and says why. A search tree is kept `levels` deep.
    fn explain(
        &mut self,
        turn: &Turn,
        _levels: usize,
        context: &Context,
    ) -> Result<Explanation, Forfeit> {
        self.choose(turn, context).map(Explanation::bare)
    }

    /// A copy that remembers what this player does, and will draw the same random numbers.
    fn fork(&self) -> Box<dyn Player>;

    /// Its generator as it stands, if it has drawn a number in this game. That is all that a
    /// bundled native player remembers from one move to the next.
    fn random(&self) -> Option<&Random> {
        None
    }

    /// The BASIC statements that it has run in this game.
    fn statements(&self) -> u64 {
        0
    }
}
