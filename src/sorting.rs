//! A stable sort that is compiled only once.
//!
//! The standard sort is compiled anew for every closure, and is large. Everywhere but in a search's
//! inner loop, that costs more in build time and in the site's size than its speed is worth.

use std::cmp::Ordering;

/// As `sort_by` and `sort_by_key`, with the same results.
pub trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for (a, b) in swaps_that_sort(self.len(), &mut |a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }
}

/// The swaps that put `count` things in order, where `compare` takes the places of two.
#[inline(never)]
fn swaps_that_sort(
    count: usize,
    compare: &mut dyn FnMut(usize, usize) -> Ordering,
) -> Vec<(usize, usize)> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..count {
        // Follows one cycle, and marks each place in it as its own source.
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::Seed;

    #[test]
    fn it_gives_the_order_of_the_standard_stable_sort() {
        for count in 0..200 {
            let keys = (0..count).map(|index| Seed(count).child(index).0 % 7);
            let mut ours = Vec::from_iter(keys.zip(0..));
            let mut expected = ours.clone();
            ours.arrange_by_key(|it| it.0);
            expected.sort_by_key(|it| it.0);
            assert_eq!(ours, expected);
        }
    }
}
