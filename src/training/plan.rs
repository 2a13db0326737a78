//! When a learner is measured, and on how many games.
//!
//! A seed must repeat the curve too, so the cost of a game is never taken from the clock. It is
//! counted, in BASIC statements or the like, in one trial game against each opponent.

use crate::games::Square;
use crate::jobs::Context;
use crate::machine::Random;
use crate::players::{Entrant, Forfeit, Player, Turn};

/// How often the training pauses for a copy to be measured, unless it is very short or very long.
const STAGES: u64 = 24;
/// However long the training, the first stage is no longer than this.
const LONGEST_FIRST_STAGE: u64 = 2000;
/// Measuring against one opponent may cost the training's cost divided by this.
const SHARE_DIVISOR: u64 = 16;
/// Or it may cost this, which is a fraction of a second, for up to so many games.
const UNNOTICED_COST: u64 = 60_000_000;
const MOST_UNNOTICED_GAMES: u64 = 3000;
/// More games against one opponent would not change what the curve shows.
const MOST_GAMES: u64 = 60_000;
/// A point on fewer games is mostly luck, so a small allowance goes to fewer points.
const FEWEST_GAMES_OF_A_POINT: u64 = 40;

/// What things cost, as so many statements.
const MOVE_COST: u64 = 50;
const NODE_COST: u64 = 20;
const PLAYOUT_COST: u64 = 300;
/// An outside engine says nothing of its work, and is taken to need some milliseconds.
const ENGINE_MOVE_COST: u64 = 2_000_000;

/// A player whose work is counted.
pub(super) struct Counted {
    player: Box<dyn Player>,
    entrant: Entrant,
    cost: u64,
}

impl Counted {
    pub fn new(entrant: &Entrant) -> Self {
        Self { player: entrant.player(), entrant: entrant.clone(), cost: 0 }
    }

    /// That of its one game.
    pub fn cost(&self) -> u64 {
        self.cost.saturating_add(self.player.statements()).max(MOVE_COST)
    }
}

impl Player for Counted {
    fn start_game(&mut self, random: Random) {
        self.player.start_game(random);
    }

    fn get_ready(&mut self, context: &Context) {
        self.player.get_ready(context);
    }

    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit> {
        self.cost += if self.entrant.may_vary_unseen() { ENGINE_MOVE_COST } else { MOVE_COST };
        if self.entrant.can_stall() {
            return self.player.choose(turn, context);
        }
        let explanation = self.player.explain(turn, 1, context)?;
        let playouts = explanation.tree.iter().filter_map(|it| it.playouts).map(|it| it.games);
        let playouts: u64 = playouts.map(u64::from).sum();
        self.cost += (explanation.nodes.unwrap_or(0) * NODE_COST).max(playouts * PLAYOUT_COST);
        Ok(explanation.square)
    }

    fn fork(&self) -> Box<dyn Player> {
        self.player.fork()
    }
}

/// The numbers of games after which a training of `games` pauses, from 0 on. They are closer
/// together at first, when a learner changes fastest.
pub(super) fn stages(games: u64) -> Vec<u64> {
    let mut stages = Vec::from_iter((0..=STAGES).map(|it| games * it * it / (STAGES * STAGES)));
    stages.dedup();
    while stages[1] > LONGEST_FIRST_STAGE {
        stages.insert(1, stages[1] / 2);
    }
    stages
}

/// How many games may be played against one opponent in all, if each costs `cost`.
pub(super) fn allowance(training_cost: u64, cost: u64) -> u64 {
    let unnoticed = (UNNOTICED_COST / cost).min(MOST_UNNOTICED_GAMES);
    (training_cost / SHARE_DIVISOR / cost).max(unnoticed).min(MOST_GAMES)
}

/// The games of the measurement at each of so many `stages`, which is 0 where there is none. The
/// first and the last are always measured, and on more games, since the verdict rests on them.
pub(super) fn share_out(allowance: u64, stages: usize) -> Vec<u64> {
    // Colours alternate, so an odd number would favour one.
    let even = |games: u64| (games / 2 * 2).max(2);
    let between = (allowance / 2 / FEWEST_GAMES_OF_A_POINT).min(stages as u64 - 2) as usize;
    let mut games = vec![0; stages];
    for point in 1..=between {
        games[point * (stages - 1) / (between + 1)] = even(allowance / 2 / between as u64);
    }
    let left = allowance - games.iter().sum::<u64>();
    games[0] = even(left / 3);
    games[stages - 1] = even(left.saturating_sub(games[0]));
    games
}
