//! The solver as a reversi player.

use std::collections::HashMap;

use super::{Bound, Explanation, Forfeit, Player, Score, Turn};
use crate::games::{Position, Square};
use crate::jobs::Context;
use crate::machine::Random;
use crate::solver::{Choice, Solver};

/// The budget of a plain `perfect`.
pub const USUAL_NODES: u64 = 20_000_000;
const TABLE_BYTES: usize = 1 << 24;
/// A match meets the same first positions again and again, and they are the dearest.
const REMEMBERED_CHOICES: usize = 4096;

pub struct Perfect {
    /// The most positions that it looks at for one move.
    budget: u64,
    /// Made at the first move, since a fork may never make one.
    solver: Option<Solver>,
    choices: HashMap<Position, Choice>,
}

impl Perfect {
    pub fn new(budget: u64) -> Self {
        Self { budget, solver: None, choices: HashMap::new() }
    }

    fn solver(&mut self, context: &Context) -> &mut Solver {
        self.solver.get_or_insert_with(|| Solver::new(TABLE_BYTES, context.host))
    }

    fn choice(&mut self, position: Position, context: &Context) -> Choice {
        if let Some(&choice) = self.choices.get(&position) {
            return choice;
        }
        let budget = self.budget;
        let choice = self
            .solver(context)
            .choose(&position, budget, context)
            .expect("a turn has a legal move");
        if self.choices.len() < REMEMBERED_CHOICES && !context.is_stopped() {
            self.choices.insert(position, choice);
        }
        choice
    }
}

impl Player for Perfect {
    fn start_game(&mut self, _random: Random) {}

    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit> {
        Ok(self.choice(turn.position, context).square)
    }

    /// It gives scores only where it has proved them: the final lead in discs.
    fn explain(
        &mut self,
        turn: &Turn,
        _levels: usize,
        context: &Context,
    ) -> Result<Explanation, Forfeit> {
        let (choice, budget) = (self.choice(turn.position, context), self.budget);
        let mut values = Vec::new();
        if choice.proven {
            let all = self.solver(context).move_values(
                &turn.position,
                budget * u64::from(turn.moves.len()),
                context,
            );
            values = all.unwrap_or(vec![(choice.square, choice.value)]);
            values.sort();
        }
        let scores =
            values.into_iter().map(|(square, value)| Score { square, value, bound: Bound::Exact });
        Ok(Explanation {
            scores: scores.collect(),
            nodes: Some(choice.nodes),
            ..Explanation::bare(choice.square)
        })
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(Self::new(self.budget))
    }
}
