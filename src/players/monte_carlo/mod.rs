//! Players that judge a move by playing games out at random.

mod flat;
mod uct;

use serde::{Deserialize, Serialize};

use super::{Explanation, Forfeit, Player, Turn};
use crate::games::Square;
use crate::games::kernel::{self, Kernel, Task};
use crate::jobs::Context;
use crate::machine::Random;

/// How the playouts are spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// Evenly among the legal moves.
    Flat,
    /// Mostly on the lines of play that have done well.
    Uct,
}

#[derive(Clone)]
pub struct MonteCarlo {
    method: Method,
    /// For one move.
    playouts: u32,
    random: Random,
    first_random: Random,
}

impl MonteCarlo {
    pub fn new(method: Method, playouts: u32) -> Self {
        Self { method, playouts, random: Random::default(), first_random: Random::default() }
    }
}

impl Player for MonteCarlo {
    fn start_game(&mut self, random: Random) {
        (self.first_random, self.random) = (random.clone(), random);
    }

    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit> {
        Ok(kernel::run(Think { player: self, turn, levels: 0, context }).square)
    }

    fn explain(
        &mut self,
        turn: &Turn,
        levels: usize,
        context: &Context,
    ) -> Result<Explanation, Forfeit> {
        Ok(kernel::run(Think { player: self, turn, levels: levels.max(1), context }))
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }

    fn random(&self) -> Option<&Random> {
        Some(&self.random).filter(|&random| *random != self.first_random)
    }
}

struct Think<'a> {
    player: &'a mut MonteCarlo,
    turn: &'a Turn<'a>,
    /// How much of a tree to report.
    levels: usize,
    context: &'a Context,
}

impl Task for Think<'_> {
    type Output = Explanation;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Explanation {
        let Self { player: MonteCarlo { method, playouts, random, .. }, turn, levels, context } =
            self;
        match method {
            Method::Flat => flat::think(kernel, turn, *playouts, random, context),
            Method::Uct => {
                uct::Tree::grow(kernel, turn, *playouts, random, context).explanation(levels)
            }
        }
    }
}
