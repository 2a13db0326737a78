//! A player written in Rust by a user of the library.

use super::{Forfeit, Player, Turn};
use crate::games::{Position, Square};
use crate::machine::Random;

/// A way to choose moves. [`Entrant::native`](super::Entrant::native) makes a player of it.
///
/// Each game gets a fresh clone, so what a strategy stores in itself lasts through one game.
pub trait Strategy: Clone + Send + Sync + 'static {
    /// One of `position.moves()`, of which there is at least one. Any other square forfeits the
    /// game. Draw from `random`, and a match's seed will repeat the match.
    fn choose(&mut self, position: &Position, random: &mut Random) -> Square;
}

/// A [`Strategy`] in the middle of a game.
#[derive(Clone)]
pub(super) struct Strategist<S> {
    fresh: S,
    strategy: S,
    first_random: Random,
    random: Random,
}

impl<S: Strategy> Strategist<S> {
    pub fn new(fresh: S) -> Self {
        let (first_random, random) = Default::default();
        Self { strategy: fresh.clone(), fresh, first_random, random }
    }
}

impl<S: Strategy> Player for Strategist<S> {
    fn start_game(&mut self, random: Random) {
        self.strategy.clone_from(&self.fresh);
        (self.first_random, self.random) = (random.clone(), random);
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let square = self.strategy.choose(&turn.position, &mut self.random);
        match turn.moves.contains(square) {
            true => Ok(square),
            false => Err(Forfeit::new(
                super::Reason::IllegalMove,
                format!("it answered {square}"),
                turn.position,
            )),
        }
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }

    fn drew_random(&self) -> bool {
        self.random != self.first_random
    }
}
