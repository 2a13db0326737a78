//! `pairs`: an n-tuple network whose tuples are pairs of squares, small enough for a 1 KB listing.

mod network;
mod text;
mod trainer;

use std::sync::{Arc, LazyLock};

use crate::games::Square;
use crate::jobs::Context;
use crate::machine::Random;
use crate::players::{Bound, Explanation, Forfeit, Player, Score, Turn};
use network::Gains;
pub use network::{describe, square_weights};
pub use text::Text;
pub use trainer::Trainer;

/// The trained network that comes with sanmoku.
pub fn bundled() -> Greedy {
    static PLAYER: LazyLock<Greedy> = LazyLock::new(|| {
        let listing = crate::bundled::file("players/reversi/pairs.bas").expect("it is bundled");
        Greedy::new(&Text::read(listing).expect("`train pairs` wrote it").1)
    });
    PLAYER.clone()
}

/// Plays the move after which the network's sum is highest, and the first of several such.
#[derive(Clone)]
pub struct Greedy {
    weights: Arc<[f32]>,
    gains: Arc<Gains>,
}

impl Greedy {
    pub fn new(weights: &[i8]) -> Self {
        // Whole numbers of this size add up exactly.
        let weights: Arc<[f32]> = weights.iter().map(|&it| it.into()).collect();
        Self { gains: Gains::of(&weights).into(), weights }
    }
}

impl Player for Greedy {
    fn start_game(&mut self, _random: Random) {}

    fn choose(&mut self, turn: &Turn, _context: &Context) -> Result<Square, Forfeit> {
        let options = self.gains.of_moves(turn);
        let best = options.iter().rev().max_by_key(|it| it.gain as i32);
        Ok(best.expect("a turn has a move").square)
    }

    fn explain(
        &mut self,
        turn: &Turn,
        _: usize,
        context: &Context,
    ) -> Result<Explanation, Forfeit> {
        let cells = network::cells(&turn.position);
        let now: f32 = network::lookups(&cells).map(|index| self.weights[index]).sum();
        let scores = (self.gains.of_moves(turn).iter())
            .map(|it| Score {
                square: it.square,
                value: (now + it.gain) as i32,
                bound: Bound::Exact,
            })
            .collect();
        Ok(Explanation { scores, ..Explanation::bare(self.choose(turn, context)?) })
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }
}
