//! Exact values from null-window searches, on one thread or many.

use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, OnceLock};

use super::evaluation::Patterns;
use super::geometry::{Geometry, Node};
use super::search::{Search, Shared};
use super::table::Key;
use super::{Bounds, training};
use crate::games::Square;
use crate::games::kernel::Kernel;
use crate::jobs::Context;

/// The search was told to stop, or its budget is spent.
pub struct Stopped;

/// The threads of one solve.
pub struct Prover<'a, K> {
    searches: Vec<Search<'a, K>>,
}

impl<'a, K: Kernel> Prover<'a, K> {
    pub fn new(
        kernel: K,
        geometry: &Geometry,
        patterns: Option<&'a Patterns>,
        shared: &'a Shared,
        threads: usize,
    ) -> Self {
        let search = |_| Search::new(kernel, geometry.clone(), patterns, shared);
        Self { searches: (0..threads).map(search).collect() }
    }

    pub fn first(&mut self) -> &mut Search<'a, K> {
        &mut self.searches[0]
    }

    /// Does `work` on every thread, which it is told the number of, and returns the first's result.
    fn on_all<R: Send + Sync>(&mut self, work: impl Fn(&mut Search<'a, K>, u64) -> R + Sync) -> R {
        let (host, first_result) = (self.first().shared.context.host, OnceLock::new());
        let searches: Vec<_> = self.searches.iter_mut().map(Mutex::new).collect();
        host.in_parallel(searches.len(), &|number| {
            let mut search = searches[number].lock().expect("only this thread takes it");
            let result = work(&mut search, number as u64);
            search.report();
            if number == 0 {
                _ = first_result.set(result);
            }
        });
        first_result.into_inner().expect("the first always runs")
    }

    pub fn practise(&mut self, patterns: &Patterns, root: Node, games: u64) {
        let each = games / self.searches.len() as u64;
        self.on_all(|search, number| search.practise(patterns, root, each, number));
    }

    /// A bound on the score of `node` that says whether it reaches `beta`.
    pub fn test(&mut self, node: Node, beta: i32) -> Result<i32, Stopped> {
        let test = |search: &mut Search<K>, _| {
            let moves = search.geometry().moves(search.kernel(), node);
            search.search(node, moves, beta).map_err(|_| Stopped)
        };
        if self.first().geometry().empty(node).len() >= 16 {
            return self.on_all(test);
        }
        let outcome = test(self.first(), 0);
        self.first().report();
        outcome
    }

    /// The exact score of `node`, closing in from `guess` (MTD(f): Plaat and others, 1996).
    pub fn value(
        &mut self,
        node: Node,
        mut guess: i32,
        mut narrowed: impl FnMut(Bounds),
    ) -> Result<i32, Stopped> {
        let size = self.first().geometry().size;
        let mut bounds = Bounds { lower: -size, upper: size };
        while bounds.lower < bounds.upper {
            let beta = guess.clamp(bounds.lower + 1, bounds.upper);
            guess = self.test(node, beta)?;
            *(if guess >= beta { &mut bounds.lower } else { &mut bounds.upper }) = guess;
            narrowed(bounds);
        }
        Ok(bounds.lower)
    }

    /// Passes each move of `node` to `found` with its exact score, in reading order.
    pub fn move_values(
        &mut self,
        node: Node,
        mut found: impl FnMut(Square, i32),
    ) -> Result<(), Stopped> {
        let kernel = self.first().kernel();
        let mut values = [0; 64];
        for square in self.first().geometry().moves(kernel, node) {
            let twin = self.first().geometry().representative(node, square);
            if twin == square {
                let child = node.play(kernel, square);
                let guess = self.estimate(child);
                values[square.index()] = -self.value(child, guess, |_| {})?;
            }
            found(square, values[twin.index()]);
        }
        Ok(())
    }

    /// A score near that of `node`, from a search that is short beside a proof.
    pub fn estimate(&mut self, node: Node) -> i32 {
        let search = self.first();
        let (kernel, geometry) = (search.kernel(), search.geometry());
        let depth = (geometry.empty(node).len().saturating_sub(6) / 2).min(12);
        if !geometry.moves(kernel, node).is_empty() {
            search.likely_best(node, depth).1
        } else if !geometry.moves(kernel, node.pass()).is_empty() {
            -search.likely_best(node.pass(), depth).1
        } else {
            geometry.final_score(node)
        }
    }

    /// A move that reaches `value`, which the score of `node` is known to reach.
    pub fn move_reaching(&mut self, node: Node, value: i32) -> Result<Square, Stopped> {
        let search = self.first();
        let (kernel, known) = (search.kernel(), search.shared.table.get(Key::of(node)));
        if let Some(square) = known.best.filter(|_| i32::from(known.lower) >= value) {
            return Ok(square);
        }
        for square in search.geometry().moves(kernel, node) {
            if -self.test(node.play(kernel, square), 1 - value)? >= value {
                return Ok(square);
            }
        }
        unreachable!("a position's score is that of one of its moves")
    }
}

/// What a solve may use.
pub struct Resources<'a> {
    pub table: &'a super::table::Table,
    pub threads: usize,
    pub budget: u64,
    pub context: &'a Context,
    pub nodes: &'a AtomicU64,
    pub post_nodes: &'a (dyn Fn(u64) + Sync),
    pub may_learn: bool,
}

/// Calls `work` with a prover made ready for `root` and the positions that follow it.
pub fn with_prover<K: Kernel, R>(
    kernel: K,
    geometry: &Geometry,
    root: Node,
    resources: &Resources,
    work: impl FnOnce(&mut Prover<K>) -> R,
) -> R {
    let &Resources { table, threads, budget, context, nodes, post_nodes, may_learn } = resources;
    let empties = geometry.empty(root).len();
    let expected =
        if empties > 14 { training::expected_nodes(kernel, geometry, root) } else { 0.0 };
    // Practice pays less and less, so it grows more slowly than the proof does.
    let games = (expected.powf(0.7) * 0.015).min(1e6).min(budget as f64 / 2000.0) as u64;
    let patterns = (may_learn && games >= 500).then(|| Patterns::new(geometry, root));

    let busy: Vec<_> =
        (0..if threads > 1 { 1 << 14 } else { 0 }).map(|_| AtomicU64::new(0)).collect();
    let symmetric_from = empties.saturating_sub(4).max(14);
    let shared = Shared { table, context, nodes, post_nodes, budget, busy: &busy, symmetric_from };
    let mut prover = Prover::new(kernel, geometry, patterns.as_ref(), &shared, threads);
    if let Some(patterns) = &patterns {
        prover.practise(patterns, root, games);
    }
    let result = work(&mut prover);
    prover.first().report();
    result
}
