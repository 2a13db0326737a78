//! Answers within a budget of nodes, for players, hints and reviews.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::geometry::{Geometry, Node};
use super::prover::{Resources, Stopped, with_prover};
use super::table::Table;
use super::{first_best, tictactoe, training};
use crate::games::kernel::{self, Kernel, Task};
use crate::games::{Bitboard, Game, Position, Scoring, Square};
use crate::host::Host;
use crate::jobs::Context;

/// A move, and how sure the solver is of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub square: Square,
    /// The final score that the move leads to: only an estimate unless `proven`.
    pub value: i32,
    pub proven: bool,
    pub nodes: u64,
}

/// A solver on one thread. Its answers depend on the position and budget alone, never on what it
/// was asked before. Tic-tac-toe is always solved, whatever the budget. Once the context is
/// stopped, every budget counts as spent.
pub struct Solver {
    table: Table,
    scoring: Scoring,
    nodes: u64,
}

impl Solver {
    pub fn new(table_bytes: usize, host: Host) -> Self {
        Self { table: Table::new(table_bytes, host), scoring: Scoring::default(), nodes: 0 }
    }

    pub fn with_scoring(self, scoring: Scoring) -> Self {
        Self { scoring, ..self }
    }

    /// The best move if that can be proven, else the one that looks best. `None` if there is none.
    pub fn choose(
        &mut self,
        position: &Position,
        budget: u64,
        context: &Context,
    ) -> Option<Choice> {
        if position.game() == Game::TicTacToe {
            let mut nodes = 0;
            let (square, value) = first_best(&tictactoe::move_values(position, &mut nodes))?;
            return Some(Choice { square, value, proven: true, nodes });
        }
        position.moves().first()?;
        let (proof, spent) = self.ask(position, Question::BEST, budget - budget / 4, context);
        let (answer, proven, nodes) = match proof {
            Some(answer) => (answer, true, spent),
            None => {
                let (guess, more) =
                    self.ask(position, Question::LikelyBest, budget.saturating_sub(spent), context);
                (guess?, false, spent + more)
            }
        };
        answer.first().map(|&(square, value)| Choice { square, value, proven, nodes })
    }

    /// The exact score for the side to move, if it is within reach.
    #[cfg(test)]
    pub fn value(&mut self, position: &Position, budget: u64, context: &Context) -> Option<i32> {
        if position.is_over() {
            Some(position.score(self.scoring))
        } else if position.must_pass() {
            self.value(&position.pass(), budget, context).map(|value| -value)
        } else {
            self.best_move(position, budget, context).map(|(_, value)| value)
        }
    }

    /// A best move and its exact score, if there is a move and that is within reach.
    pub fn best_move(
        &mut self,
        position: &Position,
        budget: u64,
        context: &Context,
    ) -> Option<(Square, i32)> {
        position.moves().first()?;
        match position.game() {
            Game::Reversi => {
                self.ask(position, Question::BEST, budget, context).0?.first().copied()
            }
            Game::TicTacToe => first_best(&tictactoe::move_values(position, &mut 0)),
        }
    }

    /// The exact score of every legal move in reading order, if they are all within reach.
    pub fn move_values(
        &mut self,
        position: &Position,
        budget: u64,
        context: &Context,
    ) -> Option<Vec<(Square, i32)>> {
        match position.game() {
            Game::Reversi => self.ask(position, Question::EveryMove, budget, context).0,
            Game::TicTacToe => Some(tictactoe::move_values(position, &mut 0)),
        }
    }

    /// A rough guess at the score of every legal move of reversi, in reading order and hundredths
    /// of a disc, from mobility and corners `depth` moves on. It suits a board of any shape.
    pub fn guess_move_values(
        &mut self,
        position: &Position,
        depth: u32,
        context: &Context,
    ) -> Option<Vec<(Square, i32)>> {
        let (answer, _) = self.ask(position, Question::Guesses { depth }, u64::MAX, context);
        answer.filter(|_| !context.is_stopped())
    }

    /// The nodes that the last search of reversi took.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// A best move of reversi and then the rest of `others`, each with its exact score, and the
    /// nodes spent. There is no budget, so only a stop gives `None`. `position` must have a move.
    pub(super) fn best_and_others(
        &mut self,
        position: &Position,
        others: Bitboard,
        context: &Context,
    ) -> Option<(Answer, u64)> {
        let (answer, nodes) = self.ask(position, Question::BestAnd(others), u64::MAX, context);
        Some((answer?, nodes))
    }

    /// The answer, if it was found, and the nodes spent.
    fn ask(
        &mut self,
        position: &Position,
        question: Question,
        budget: u64,
        context: &Context,
    ) -> (Option<Answer>, u64) {
        self.table.clear();
        let nodes = AtomicU64::new(0);
        let table = &self.table;
        let resources = Resources {
            table,
            threads: 1,
            budget,
            context,
            nodes: &nodes,
            post_nodes: &|_| {},
            may_learn: true,
        };
        let geometry = Geometry::new(position.holes(), self.scoring);
        let answer = kernel::run(Query { question, root: Node::of(position), geometry, resources });
        self.nodes = nodes.load(Relaxed);
        (answer.ok(), self.nodes)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Question {
    /// A best move, and then the rest of these.
    BestAnd(Bitboard),
    LikelyBest,
    EveryMove,
    Guesses {
        depth: u32,
    },
}

impl Question {
    const BEST: Self = Self::BestAnd(Bitboard::EMPTY);
}

/// Moves with their scores.
type Answer = Vec<(Square, i32)>;

struct Query<'a> {
    question: Question,
    root: Node,
    geometry: Geometry,
    resources: Resources<'a>,
}

/// A proof is not tried if it is expected to cost this many times the budget. The expectation is
/// rough, and a lopsided position can be far cheaper.
const HOPELESS: f64 = 1000.0;

impl Task for Query<'_> {
    type Output = Result<Answer, Stopped>;

    fn run<K: Kernel>(self, kernel: K) -> Self::Output {
        let Self { question, root, geometry, mut resources } = self;
        let empties = geometry.empty(root).len();
        if matches!(question, Question::LikelyBest | Question::Guesses { .. }) {
            resources.may_learn = false;
        } else if empties > 14
            && training::expected_nodes(kernel, &geometry, root)
                > HOPELESS * resources.budget as f64
        {
            return Err(Stopped);
        }
        with_prover(kernel, &geometry, root, &resources, |prover| match question {
            Question::LikelyBest => Ok(vec![prover.first().likely_best(root, empties)]),
            Question::BestAnd(others) => {
                let guess = prover.estimate(root);
                let value = prover.value(root, guess, |_| {})?;
                let best = prover.move_reaching(root, value)?;
                let mut values = vec![(best, value)];
                for square in others & !Bitboard::of(best) {
                    let child = root.play(kernel, square);
                    let guess = prover.estimate(child).max(-value);
                    values.push((square, -prover.value(child, guess, |_| {})?));
                }
                Ok(values)
            }
            Question::Guesses { depth } => Ok(prover.first().guess_moves(root, depth)),
            Question::EveryMove => {
                let mut values = Vec::new();
                prover.move_values(root, |square, value| values.push((square, value)))?;
                Ok(values)
            }
        })
    }
}
