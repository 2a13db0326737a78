//! A list of openings from which the games of a contest start.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::games::Square;
use crate::players::Seed;

/// Enough for a Feistel network to shuffle even a very short list fairly.
const SHUFFLE_ROUNDS: u64 = 8;

/// Cheap to clone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Openings {
    /// What the user called it. A worker has no use for that.
    #[serde(skip)]
    pub file: PathBuf,
    lines: Arc<Vec<Vec<Square>>>,
}

impl Openings {
    /// There must be at least one line, and each must be legal on the contest's board.
    pub fn new(file: PathBuf, lines: Vec<Vec<Square>>) -> Self {
        Self { file, lines: lines.into() }
    }

    pub fn count(&self) -> u64 {
        self.lines.len() as u64
    }

    /// The opening with `turn` openings before it, in the order that `seed` gives. None comes again
    /// until all have come. Lists are often sorted, so their first lines would be no fair sample.
    pub(super) fn line(&self, turn: u64, seed: Seed) -> &[Square] {
        &self.lines[shuffled(turn % self.count(), self.count(), seed) as usize]
    }
}

/// Where `index` goes in a shuffle of `count` things, found without shuffling the others.
///
/// A Feistel network permutes the numbers below a power of four. Going on until one is below
/// `count` makes that a permutation of those.
fn shuffled(mut index: u64, count: u64, seed: Seed) -> u64 {
    let half = count.ilog2() / 2 + 1;
    let mask = (1 << half) - 1;
    loop {
        for round in 0..SHUFFLE_ROUNDS {
            let (high, low) = (index >> half, index & mask);
            index = low << half | (high ^ seed.child(round).child(low).0) & mask;
        }
        if index < count {
            return index;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffle_takes_each_once() {
        for count in (1..70).chain([1023, 1024, 1025]) {
            let mut order = Vec::from_iter((0..count).map(|it| shuffled(it, count, Seed(count))));
            order.sort_unstable();
            assert!(order.into_iter().eq(0..count), "{count}");
        }
    }

    #[test]
    fn any_opening_is_as_likely_to_come_first() {
        for count in [2, 3, 10] {
            let mut firsts = vec![0; count as usize];
            (0..1000 * count).for_each(|seed| firsts[shuffled(0, count, Seed(seed)) as usize] += 1);
            assert!(firsts.iter().all(|times| (880..1120).contains(times)), "{firsts:?}");
        }
    }
}
