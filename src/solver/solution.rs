//! A whole solve: the value, a perfect game and, if asked, the value of every move.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::geometry::{Geometry, Node};
use super::prover::{Prover, Resources, Stopped, with_prover};
use super::table::Table;
use super::{tictactoe, training};
use crate::games::kernel::{self, Kernel, Portable, Task};
use crate::games::{Game, Position, Record, Scoring, Square};
use crate::jobs::Context;

/// The score is known to lie between these, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    fn exactly(value: i32) -> Self {
        Self { lower: value, upper: value }
    }

    pub fn exact(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

#[derive(Clone, Copy)]
pub struct Options {
    pub scoring: Scoring,
    pub threads: usize,
    /// The most bytes for tables.
    pub memory: usize,
    /// Whether to find the value of every move.
    pub every_move: bool,
    /// Whether to do without vector instructions even if the processor has them.
    pub portable: bool,
}

/// What has been proven, for the side to move.
#[derive(Clone, Debug)]
pub struct Solution {
    pub bounds: Bounds,
    /// A game of best moves. It is cut short if the solve was.
    pub game: Record,
    /// The moves whose value was asked for and found.
    pub moves: Vec<(Square, i32)>,
}

/// A solve that other threads can watch while it runs.
pub struct Solve {
    position: Position,
    options: Options,
    nodes: AtomicU64,
    proven: Mutex<Solution>,
}

/// What is set aside from the memory allowed for learnt weights, and for each thread.
const LEARNING_BYTES: usize = 2 << 20;
const THREAD_BYTES: usize = 128 << 10;

impl Solve {
    pub fn new(position: Position, options: Options) -> Self {
        let highest = match position.game() {
            Game::Reversi => (!position.holes()).len() as i32,
            Game::TicTacToe => 1,
        };
        let bounds = Bounds { lower: -highest, upper: highest };
        let proven = Solution { bounds, game: Record::new(position), moves: Vec::new() };
        Self { position, options, nodes: AtomicU64::new(0), proven: Mutex::new(proven) }
    }

    /// Works until all is proven, which it returns, or `context` is stopped.
    pub fn run(&self, context: &Context) -> bool {
        match self.position.game() {
            Game::Reversi if self.options.portable => Reversi(self, context).run(Portable),
            Game::Reversi => kernel::run(Reversi(self, context)),
            Game::TicTacToe => {
                self.solve_tictactoe();
                true
            }
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn solution(&self) -> Solution {
        self.update(|proven| proven.clone())
    }

    fn update<R>(&self, change: impl FnOnce(&mut Solution) -> R) -> R {
        change(&mut self.proven.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
    }

    fn solve_tictactoe(&self) {
        let mut nodes = 0;
        let bounds = Bounds::exactly(tictactoe::value(&self.position, &mut nodes));
        let mut game = Record::new(self.position);
        let mut moves = Vec::new();
        loop {
            let values = tictactoe::move_values(&game.position(), &mut nodes);
            let Some((square, _)) = super::first_best(&values) else { break };
            if self.options.every_move && game.plies().is_empty() {
                moves = values;
            }
            game.play(square).expect("it is one of the legal moves");
        }
        self.nodes.store(nodes, Relaxed);
        self.update(|proven| *proven = Solution { bounds, game, moves });
    }

    fn solve_reversi<K: Kernel>(&self, prover: &mut Prover<K>) -> Result<(), Stopped> {
        let root = Node::of(&self.position);
        let guess = prover.estimate(root);
        let value =
            prover.value(root, guess, |bounds| self.update(|proven| proven.bounds = bounds))?;

        let mut position = self.position.skip_pass();
        while !position.is_over() {
            let value = if position.to_move() == self.position.to_move() { value } else { -value };
            let square = prover.move_reaching(Node::of(&position), value)?;
            self.update(|proven| proven.game.play(square)).expect("it is one of the legal moves");
            position = position.play(square).skip_pass();
        }
        if self.options.every_move {
            prover.move_values(root, |square, value| {
                self.update(|proven| proven.moves.push((square, value)));
            })?;
        }
        Ok(())
    }
}

struct Reversi<'a>(&'a Solve, &'a Context);

impl Task for Reversi<'_> {
    type Output = bool;

    fn run<K: Kernel>(self, kernel: K) -> bool {
        let Self(solve, context) = self;
        let Options { scoring, threads, memory, every_move, .. } = solve.options;
        let (geometry, root) =
            (Geometry::new(solve.position.holes(), scoring), Node::of(&solve.position));

        let threads = threads.min(memory / 2 / THREAD_BYTES).max(1);
        let may_learn = memory >= 4 * LEARNING_BYTES;
        let spare =
            memory.saturating_sub(threads * THREAD_BYTES + usize::from(may_learn) * LEARNING_BYTES);
        // A table larger than the search needs only costs page faults and cache misses.
        let expected = training::expected_nodes(kernel, &geometry, root);
        let useful = (expected * if every_move { 0.4 } else { 0.1 }) as usize;
        let table = Table::new(useful.max(1 << 20).min(spare), context.host);

        let resources = Resources {
            table: &table,
            threads,
            budget: u64::MAX,
            context,
            nodes: &solve.nodes,
            may_learn,
        };
        with_prover(kernel, &geometry, root, &resources, |prover| solve.solve_reversi(prover))
            .is_ok()
    }
}
