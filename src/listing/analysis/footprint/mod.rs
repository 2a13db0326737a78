//! The memory that a program can read and write, found by abstract interpretation.
//!
//! A first search follows every path with an interval for each variable. That cannot bound a walk
//! that ends at a wall of a board in memory, or a recursion that a depth counter ends. So a second
//! search keeps the variables that make addresses exact, and visits each of their combinations.

mod graph;
mod memory;
mod search;
#[cfg(test)]
mod tests;
mod values;

use std::ops::Range;

use super::bounds::Interval;
use crate::machine::{LineNumber, Machine};
use graph::Graph;
use search::{Precision, Search};

/// How a program is started, which says what it finds in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// Once, with anything on the screen.
    Program,
    /// Again and again, with a turn handed over and all else as the last run left it.
    Player,
    /// The same, and also from the labels at which training enters it.
    Learner,
}

/// How hard to try for a proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Quick,
    /// Up to about a second.
    Thorough,
}

/// All that any run can touch, and perhaps more. A string that is read where it stands is left out.
#[derive(Default)]
pub struct Footprint {
    pub reads: Addresses,
    pub writes: Addresses,
    /// Whether it can print while the cursor is on the screen.
    pub prints_on_screen: bool,
    reached: Vec<LineNumber>,
}

impl Footprint {
    /// Of the program in `machine`, which has just loaded it. `None` if no bound was found, or if
    /// the program may rewrite more of itself than its comments.
    pub fn of(machine: &Machine, start: Start, effort: Effort) -> Option<Self> {
        let graph = Graph::of(&machine.program);
        let search = |precision| Search::new(&graph, machine, start, precision).finish();
        let rough = search(Precision::Intervals);
        let is_clear = rough.as_ref().is_some_and(|it| !it.touches(graph.text.clone()));
        if is_clear || effort == Effort::Quick || start == Start::Program {
            return rough;
        }
        search(Precision::Exact(graph.address_variables())).or(rough)
    }

    pub fn touches(&self, range: Range<usize>) -> bool {
        self.reads.span_in(range.clone()).or(self.writes.span_in(range)).is_some()
    }

    /// Whether a run from the top can come to this line.
    pub fn reaches(&self, line: LineNumber) -> bool {
        self.reached.contains(&line)
    }
}

/// A set of addresses.
#[derive(Default)]
pub struct Addresses(Vec<bool>);

impl Addresses {
    /// From the first to the last of them within `range`.
    pub fn span_in(&self, range: Range<usize>) -> Option<Range<usize>> {
        let mut members = range.filter(|&address| self.contains(address));
        let first = members.next()?;
        Some(first..members.next_back().unwrap_or(first) + 1)
    }

    pub fn contains(&self, address: usize) -> bool {
        self.0.get(address) == Some(&true)
    }

    /// Negative addresses hold nothing.
    fn add(&mut self, addresses: Interval) {
        let Ok(last) = usize::try_from(addresses.most) else { return };
        if self.0.len() <= last {
            self.0.resize(last + 1, false);
        }
        self.0[addresses.least.max(0) as usize..=last].fill(true);
    }
}
