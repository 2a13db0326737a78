//! The solver as a reversi player.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Bound, Explanation, Forfeit, Player, Score, Turn};
use crate::games::{Position, Square};
use crate::machine::Random;
use crate::solver::{Choice, Solver};

const TABLE_BYTES: usize = 1 << 24;
/// A match meets the same first positions again and again, and they are the dearest.
const REMEMBERED_CHOICES: usize = 4096;

pub struct Perfect {
    /// The most positions that it looks at for one move.
    budget: u64,
    /// Made at the first move, since a fork may never make one.
    solver: Option<Solver>,
    choices: HashMap<Position, Choice>,
    stop: Arc<AtomicBool>,
}

impl Perfect {
    pub fn new(budget: u64) -> Self {
        Self { budget, solver: None, choices: HashMap::new(), stop: Arc::default() }
    }

    fn solver(&mut self) -> &mut Solver {
        self.solver.get_or_insert_with(|| Solver::new(TABLE_BYTES).with_stop(self.stop.clone()))
    }

    fn choice(&mut self, position: Position) -> Choice {
        if let Some(&choice) = self.choices.get(&position) {
            return choice;
        }
        let budget = self.budget;
        let choice = self.solver().choose(&position, budget).expect("a turn has a legal move");
        if self.choices.len() < REMEMBERED_CHOICES && !self.stop.load(Relaxed) {
            self.choices.insert(position, choice);
        }
        choice
    }
}

impl Player for Perfect {
    fn start_game(&mut self, _random: Random) {}

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        Ok(self.choice(turn.position).square)
    }

    /// It gives scores only where it has proved them: the final lead in discs.
    fn explain(&mut self, turn: &Turn, _levels: usize) -> Result<Explanation, Forfeit> {
        let (choice, budget) = (self.choice(turn.position), self.budget);
        let mut values = Vec::new();
        if choice.proven {
            let all =
                self.solver().move_values(&turn.position, budget * u64::from(turn.moves.len()));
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

    fn stop_when(&mut self, flag: &Arc<AtomicBool>) {
        self.stop = flag.clone();
        self.solver = self.solver.take().map(|solver| solver.with_stop(flag.clone()));
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(Self { stop: self.stop.clone(), ..Self::new(self.budget) })
    }
}
