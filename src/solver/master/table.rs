//! The transposition table of the selective search, which belongs to one thread.

use super::search::UNBOUNDED;
use crate::games::Square;
use crate::games::kernel::Kernel;

/// 32 MB.
const MOST_BITS: u32 = 20;

/// What a search to `depth` found.
#[derive(Clone, Copy)]
pub struct Entry {
    key: u64,
    era: u16,
    pub lower: i16,
    pub upper: i16,
    pub depth: u8,
    pub best: Square,
}

const FREE: Entry =
    Entry { key: 0, era: 0, lower: 0, upper: 0, depth: 0, best: Square::from_index(0) };

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Bucket([Entry; 2]);

#[derive(Default)]
pub struct Table {
    buckets: Vec<Bucket>,
    /// Only the buckets up to this are in use, so that no result depends on earlier, deeper searches.
    mask: usize,
    /// Entries from an earlier era count as free, which makes emptying the table cost nothing.
    era: u16,
}

impl Table {
    /// Empties it, and gives it the size that suits a search to `depth`.
    pub fn prepare(&mut self, depth: u32) {
        self.mask = (1 << (depth + 4).min(MOST_BITS)) - 1;
        self.era = self.era.checked_add(1).unwrap_or_else(|| {
            self.buckets.clear();
            1
        });
        if self.buckets.len() <= self.mask {
            self.buckets.resize(self.mask + 1, Bucket([FREE; 2]));
        }
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - MOST_BITS)) as usize & self.mask
    }

    #[inline(always)]
    pub fn prefetch(&self, kernel: impl Kernel, key: u64) {
        kernel.prefetch(&self.buckets[self.place(key)]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let Bucket([first, second]) = &self.buckets[self.place(key)];
        let entry = if first.key == key { first } else { second };
        if entry.key == key && entry.era == self.era { Some(*entry) } else { None }
    }

    /// Notes that a search between `alpha` and `beta` gave `value`, by the move `best`.
    #[inline(always)]
    pub fn put(
        &mut self,
        key: u64,
        depth: u32,
        (alpha, beta): (i32, i32),
        value: i32,
        best: Square,
    ) {
        let (era, depth, place) = (self.era, depth as u8, self.place(key));
        let Bucket([first, second]) = &mut self.buckets[place];
        let worth = |entry: &Entry| if entry.era == era { entry.depth } else { 0 };
        let takes_first = first.key == key || (second.key != key && worth(first) <= worth(second));
        let entry = if takes_first { first } else { second };
        let is_known = entry.key == key && entry.era == era;
        if is_known && entry.depth > depth {
            return;
        }
        let lower = if value > alpha { value } else { -UNBOUNDED } as i16;
        let upper = if value < beta { value } else { UNBOUNDED } as i16;
        // Where every move failed, the one that failed least says little.
        let best = if is_known && value <= alpha { entry.best } else { best };
        *entry = Entry { key, era, lower, upper, depth, best };
    }
}
