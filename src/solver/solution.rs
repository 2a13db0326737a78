//! A whole solve: the value, a perfect game and, if asked, the value of every move.

use std::sync::atomic::AtomicU64;

use serde::{Deserialize, Serialize};

use super::geometry::{Geometry, Node};
use super::prover::{Prover, Resources, Stopped, with_prover};
use super::table::Table;
use super::{first_best, tictactoe, training};
use crate::games::kernel::{self, Kernel, Portable, Task};
use crate::games::{Game, Position, Record, Scoring, Square};
use crate::jobs::{Context, Job, Post, Work};

/// What is set aside from the memory allowed for learnt weights, and for each thread.
const LEARNING_BYTES: usize = 2 << 20;
const THREAD_BYTES: usize = 128 << 10;

/// The score is known to lie between these, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub fn exact(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// How to solve. The number of threads is the context's.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub scoring: Scoring,
    /// The most bytes for tables.
    pub memory: usize,
    /// Whether to find the value of every move.
    pub every_move: bool,
    /// Whether to do without vector instructions even if the processor has them.
    pub portable: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { scoring: Scoring::Tournament, memory: 256 << 20, every_move: false, portable: false }
    }
}

/// What has been proven, for the side to move.
#[derive(Clone, Debug)]
pub struct Solution {
    pub bounds: Bounds,
    /// A game of best moves. It is cut short if the solve was.
    pub game: Record,
    /// The moves whose value was asked for and found.
    pub moves: Vec<(Square, i32)>,
    pub nodes: u64,
}

/// One step of a solve.
#[derive(Serialize, Deserialize)]
pub enum Finding {
    Bounds(Bounds),
    /// The next move of the perfect game.
    BestMove(Square),
    MoveValue(Square, i32),
    /// How many have been searched so far.
    Nodes(u64),
}

/// The solve of one position, which can say at any moment what it has proven.
pub struct SolveJob {
    opening: Record,
    work: SolveWork,
    is_begun: bool,
    solution: Solution,
}

impl SolveJob {
    pub fn new(position: Position, settings: Settings) -> Self {
        Self::after(Record::new(position), settings)
    }

    /// The solve of the position that `opening` leads to.
    pub fn after(opening: Record, settings: Settings) -> Self {
        // A board that is given with a side that must pass is valued for that side.
        let position =
            if opening.plies().is_empty() { opening.start() } else { opening.position() };
        let highest = match position.game() {
            Game::Reversi => (!position.holes()).len() as i32,
            Game::TicTacToe => 1,
        };
        let bounds = Bounds { lower: -highest, upper: highest };
        let solution =
            Solution { bounds, game: Record::new(position), moves: Vec::new(), nodes: 0 };
        Self { opening, work: SolveWork { position, settings }, is_begun: false, solution }
    }

    pub fn opening(&self) -> &Record {
        &self.opening
    }

    pub fn settings(&self) -> Settings {
        self.work.settings
    }

    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// Whether all that was asked for has been found.
    pub fn is_complete(&self) -> bool {
        let (SolveWork { position, settings }, solution) = (&self.work, &self.solution);
        let moves_wanted = if settings.every_move { position.moves().len() } else { 0 };
        solution.bounds.exact().is_some()
            && solution.game.position().is_over()
            && solution.moves.len() == moves_wanted as usize
    }
}

impl Job for SolveJob {
    type Work = SolveWork;

    fn work(&self) -> SolveWork {
        self.work
    }

    fn next_slice(&mut self) -> Option<()> {
        (!std::mem::replace(&mut self.is_begun, true)).then_some(())
    }

    fn merge(&mut self, finding: Finding) {
        let solution = &mut self.solution;
        match finding {
            Finding::Bounds(bounds) => solution.bounds = bounds,
            Finding::BestMove(square) => solution.game.play(square).expect("a best move is legal"),
            Finding::MoveValue(square, value) => solution.moves.push((square, value)),
            // Two threads may post their counts out of order.
            Finding::Nodes(nodes) => solution.nodes = solution.nodes.max(nodes),
        }
    }
}

/// A solve is one slice, since its threads share a table and workers could not.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SolveWork {
    position: Position,
    settings: Settings,
}

impl Work for SolveWork {
    type Slice = ();
    type Output = Finding;
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        let reversi = Reversi { work: self, context, post };
        let nodes = match self.position.game() {
            Game::Reversi if self.settings.portable => reversi.run(Portable),
            Game::Reversi => kernel::run(reversi),
            Game::TicTacToe => self.solve_tictactoe(post),
        };
        post(Finding::Nodes(nodes));
    }
}

impl SolveWork {
    /// Returns the number of nodes searched.
    fn solve_tictactoe(&self, post: Post<Self>) -> u64 {
        let (mut position, mut nodes) = (self.position, 0);
        let value = tictactoe::value(&position, &mut nodes);
        post(Finding::Bounds(Bounds { lower: value, upper: value }));
        loop {
            let values = tictactoe::move_values(&position, &mut nodes);
            let Some((best, _)) = first_best(&values) else { return nodes };
            if self.settings.every_move && position == self.position {
                values.iter().for_each(|&(square, value)| post(Finding::MoveValue(square, value)));
            }
            post(Finding::BestMove(best));
            position = position.play(best);
        }
    }

    fn solve_reversi<K: Kernel>(
        &self,
        prover: &mut Prover<K>,
        post: Post<Self>,
    ) -> Result<(), Stopped> {
        let root = Node::of(&self.position);
        let guess = prover.estimate(root);
        let value = prover.value(root, guess, |bounds| post(Finding::Bounds(bounds)))?;

        let mut position = self.position.skip_pass();
        while !position.is_over() {
            let value = if position.to_move() == self.position.to_move() { value } else { -value };
            let square = prover.move_reaching(Node::of(&position), value)?;
            post(Finding::BestMove(square));
            position = position.play(square).skip_pass();
        }
        if self.settings.every_move {
            prover.move_values(root, |square, value| post(Finding::MoveValue(square, value)))?;
        }
        Ok(())
    }
}

struct Reversi<'a> {
    work: &'a SolveWork,
    context: &'a Context,
    post: Post<'a, SolveWork>,
}

impl Task for Reversi<'_> {
    /// The number of nodes searched.
    type Output = u64;

    fn run<K: Kernel>(self, kernel: K) -> u64 {
        let Self { work, context, post } = self;
        let Settings { scoring, memory, every_move, .. } = work.settings;
        let (geometry, root) =
            (Geometry::new(work.position.holes(), scoring), Node::of(&work.position));

        let threads = context.threads.min(memory / 2 / THREAD_BYTES).max(1);
        let may_learn = memory >= 4 * LEARNING_BYTES;
        let spare =
            memory.saturating_sub(threads * THREAD_BYTES + usize::from(may_learn) * LEARNING_BYTES);
        // A table larger than the search needs only costs page faults and cache misses.
        let expected = training::expected_nodes(kernel, &geometry, root);
        let useful = (expected * if every_move { 0.4 } else { 0.1 }) as usize;
        let table = Table::new(useful.max(1 << 20).min(spare), context.host);

        let nodes = AtomicU64::new(0);
        let resources = Resources {
            table: &table,
            threads,
            budget: u64::MAX,
            context,
            nodes: &nodes,
            post_nodes: &|nodes| post(Finding::Nodes(nodes)),
            may_learn,
        };
        // A solve that is stopped has already posted all that it proved.
        _ = with_prover(kernel, &geometry, root, &resources, |it| work.solve_reversi(it, post));
        nodes.into_inner()
    }
}
