//! The review of a game: what each move cost, and which few moves decided it.
//!
//! A first answer comes from fixed numbers of nodes, so it is the same everywhere. It estimates
//! every move, and proves those near the end. Given time, the proofs then go on towards the start.

mod attempt;
mod key_moves;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use attempt::{Attempt, Comparison};
pub use key_moves::{KeyMove, reason};

use super::values::{Assessment, Basis, USUAL_DEPTH, Valuer};
use crate::games::{Color, Position, Record, Scoring, Square};
use crate::jobs::{Context, Job, Post, Work};
use crate::report::{Graph, Lead};
use crate::solver::judge;

/// The depth of the estimates that fill the graph at once.
const GLANCE_DEPTH: u32 = 4;
/// The most nodes that the first answer spends on proofs.
const FIRST_BUDGET: u64 = 40_000_000;
/// More than any machine searches, so that time ends a proof, and only a hopeless one is not begun.
const NODES_A_SECOND: f64 = 1e9;

#[derive(Clone, Serialize, Deserialize)]
pub struct ReviewWork {
    record: Record,
    scoring: Scoring,
}

#[derive(Serialize, Deserialize)]
pub enum Slice {
    /// A shallow estimate of every move.
    Glance,
    /// A deep estimate of the move with this index.
    Estimate(usize),
    /// Proofs of the first `moves` moves, from the last back, until the budget is spent.
    /// `known` is a best move and the value of the position that follows them.
    Prove { moves: usize, known: Option<(Square, i32)>, budget: u64 },
}

#[derive(Serialize, Deserialize)]
pub enum Finding {
    /// A move's index, what is known of it, and how hard that was looked for.
    Move(usize, Assessment, Care),
    /// The slice is done.
    Done,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Care {
    Glance,
    Estimate,
    Proof,
}

impl Work for ReviewWork {
    type Slice = Slice;
    type Output = Finding;
    type Cache = Option<Valuer>;

    fn run(&self, slice: Slice, cache: &mut Option<Valuer>, context: &Context, post: Post<Self>) {
        let valuer = cache.get_or_insert_with(|| Valuer::new(self.scoring, context));
        let plies = self.record.plies();
        let mut estimate = |index: usize, depth, care| {
            Some(Finding::Move(index, valuer.assess(plies[index], depth, context)?, care))
        };
        match slice {
            Slice::Glance => {
                (0..plies.len())
                    .map_while(|it| estimate(it, GLANCE_DEPTH, Care::Glance))
                    .for_each(post);
            }
            Slice::Estimate(index) => {
                estimate(index, USUAL_DEPTH, Care::Estimate).into_iter().for_each(post)
            }
            Slice::Prove { moves, mut known, mut budget } => {
                let mut record = self.record.clone();
                record.truncate(moves);
                let solve = |it: &Position| {
                    known.take().or_else(|| valuer.prove_best(it, &mut budget, context))
                };
                for (index, judgement) in judge(&record, 0, self.scoring, solve) {
                    post(Finding::Move(index, judgement.into(), Care::Proof));
                }
            }
        }
        if !context.is_stopped() {
            post(Finding::Done);
        }
    }
}

pub struct ReviewJob {
    work: ReviewWork,
    /// The slices of the first answer that have not been begun, the next one last.
    waiting: Vec<Slice>,
    under_way: usize,
    /// The budget of the proofs that follow the first answer, until they are begun.
    later_budget: Option<u64>,
    found: Vec<Option<(Assessment, Care)>>,
}

impl ReviewJob {
    /// How long a review that goes on proving may take, unless the user says.
    pub const USUAL_TIME_LIMIT: Duration = Duration::from_secs(13);

    /// One that ends with its first answer.
    pub fn new(record: Record, scoring: Scoring) -> Self {
        let moves = record.plies().len();
        let proofs = Slice::Prove { moves, known: None, budget: FIRST_BUDGET };
        let waiting = (0..moves).rev().map(Slice::Estimate).chain([proofs, Slice::Glance]);
        Self {
            work: ReviewWork { record, scoring },
            waiting: waiting.collect(),
            under_way: 0,
            later_budget: None,
            found: vec![None; moves],
        }
    }

    /// Has it go on proving after its first answer. Whoever runs it stops it after `time_limit`.
    pub fn keep_proving(&mut self, time_limit: Duration) {
        self.later_budget = Some((time_limit.as_secs_f64() * NODES_A_SECOND) as u64);
    }

    /// A job that goes on proving from what this one has found.
    pub fn continued(&self, time_limit: Duration) -> Self {
        let (work, found) = (self.work.clone(), self.found.clone());
        let mut job = Self { work, waiting: Vec::new(), under_way: 0, later_budget: None, found };
        job.keep_proving(time_limit);
        job
    }

    pub fn record(&self) -> &Record {
        &self.work.record
    }

    /// All that is known so far.
    pub fn review(&self) -> Review {
        let assessments = self.found.iter().map(|found| found.map(|it| it.0)).collect();
        Review { record: self.work.record.clone(), assessments }
    }

    fn proof(&self, index: usize) -> Option<Assessment> {
        (*self.found.get(index)?).map(|it| it.0).filter(|it| it.basis.is_proof())
    }
}

impl Job for ReviewJob {
    type Work = ReviewWork;

    fn work(&self) -> ReviewWork {
        self.work.clone()
    }

    fn next_slice(&mut self) -> Option<Slice> {
        while let Some(slice) = self.waiting.pop() {
            if !matches!(slice, Slice::Estimate(index) if self.proof(index).is_some()) {
                self.under_way += 1;
                return Some(slice);
            }
        }
        let budget = self.later_budget.take_if(|_| self.under_way == 0)?;
        let moves = (0..self.found.len()).rfind(|&index| self.proof(index).is_none())? + 1;
        self.under_way += 1;
        Some(Slice::Prove { moves, known: self.proof(moves).map(|it| (it.best, it.value)), budget })
    }

    fn merge(&mut self, finding: Finding) {
        match finding {
            Finding::Move(index, assessment, care) => {
                if self.found[index].is_none_or(|(_, earlier)| earlier < care) {
                    self.found[index] = Some((assessment, care));
                }
            }
            Finding::Done => self.under_way -= 1,
        }
    }
}

/// A game, with what is known of its moves.
pub struct Review {
    pub record: Record,
    /// One for each move: `None` where the review has not reached.
    pub assessments: Vec<Option<Assessment>>,
}

impl Review {
    /// What is known of the moves of `side`.
    pub fn of_side(&self, side: Color) -> impl Iterator<Item = Option<Assessment>> {
        let moves = self.record.plies().iter().zip(&self.assessments);
        moves.filter(move |(ply, _)| ply.before.to_move() == side).map(|(_, it)| *it)
    }

    /// How many mistakes `side` made, what they cost, and what those two figures rest on.
    pub fn mistakes(&self, side: Color) -> (usize, i32, Basis) {
        let mistakes = || self.of_side(side).flatten().filter(|it| it.is_mistake());
        (mistakes().count(), mistakes().map(|it| it.loss).sum(), basis_of(self.of_side(side)))
    }

    /// What its estimates rest on, or a proof if it has none.
    pub fn basis(&self) -> Basis {
        basis_of(self.assessments.iter().copied())
    }

    /// The few moves of each side that decided the game, in the order in which they were made.
    pub fn key_moves(&self) -> Vec<KeyMove> {
        key_moves::of(self)
    }

    pub fn graph(&self) -> Graph {
        let (game, plies) = (self.record.start().game(), self.record.plies());
        let lead = |index: usize, value: fn(Assessment) -> i32| {
            let assessment = (*self.assessments.get(index)?)?;
            let sign = if plies[index].before.to_move() == Color::Black { 1 } else { -1 };
            Some(Lead::new(game, sign * value(assessment), assessment.basis.is_proof()))
        };
        let after = (0..plies.len()).map(|index| lead(index, Assessment::value_after));
        Graph {
            game,
            leads: [lead(0, |it| it.value)].into_iter().chain(after).collect(),
            marked: self.key_moves().iter().map(|it| it.index + 1).collect(),
        }
    }
}

/// The weakest that any of `assessments` rests on.
fn basis_of(assessments: impl Iterator<Item = Option<Assessment>>) -> Basis {
    assessments.flatten().map(|it| it.basis).max().unwrap_or(Basis::Proof)
}

#[cfg(test)]
mod tests;
