//! The transposition table that all threads share without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::geometry::Node;
use crate::games::Square;
use crate::games::kernel::Kernel;
use crate::host::Host;

/// A bucket is one cache line: four entries of two words.
const BUCKET_WORDS: usize = 8;
const BUCKET_BYTES: usize = BUCKET_WORDS * 8;
const NO_SQUARE: u8 = 64;

/// What is known of a position's score.
#[derive(Clone, Copy)]
pub struct Known {
    pub lower: i8,
    pub upper: i8,
    /// The move that reaches `lower`.
    pub best: Option<Square>,
}

impl Known {
    pub const NOTHING: Self = Self { lower: -64, upper: 64, best: None };

    /// A bound that says on which side of `beta` the score is.
    #[inline(always)]
    pub fn settles(self, beta: i32) -> Option<i32> {
        if i32::from(self.lower) >= beta {
            Some(self.lower.into())
        } else if i32::from(self.upper) < beta {
            Some(self.upper.into())
        } else {
            None
        }
    }
}

/// 128 bits that identify a position: the mixing can be undone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    pub check: u64,
    place: u64,
}

impl Key {
    #[inline(always)]
    pub fn of(node: Node) -> Self {
        #[inline(always)]
        fn mix(bits: u64, factor: u64) -> u64 {
            let product = u128::from(bits) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        }
        let check = node.mine.0 ^ mix(node.theirs.0, 0x9E37_79B9_7F4A_7C15);
        Self { check, place: node.theirs.0 ^ mix(check, 0xD6E8_FEB8_6659_FD93) }
    }
}

/// An entry's second word holds, from the top: the era (16 bits), the empty squares (8), more of
/// the key (16), the move (8) and the two bounds. Its first is the key's check XOR the second, so
/// that an entry half written by another thread matches nothing.
pub struct Table {
    words: Box<[AtomicU64]>,
    /// Where the first cache line starts.
    offset: usize,
    buckets: usize,
    /// Entries from an earlier era count as free, which makes emptying the table cost nothing.
    era: u16,
}

impl Table {
    /// A table within `bytes`, or as much of that as the system will give.
    #[allow(unsafe_code)]
    pub fn new(mut bytes: usize, host: Host) -> Self {
        while Vec::<u8>::new().try_reserve_exact(bytes).is_err() {
            bytes /= 2;
        }
        let buckets = (bytes / BUCKET_BYTES).max(2) - 1;
        let words = Box::<[AtomicU64]>::new_zeroed_slice((buckets + 1) * BUCKET_WORDS);
        // SAFETY: zero is a valid `AtomicU64`. Filling the table by hand would make a quick solve
        // wait for pages that it never uses.
        let words = unsafe { words.assume_init() };
        host.expect_random_access(&words);
        let offset = words.as_ptr().addr().wrapping_neg() % BUCKET_BYTES / 8;
        Self { words, offset, buckets, era: 1 }
    }

    pub fn clear(&mut self) {
        self.era = self.era.checked_add(1).unwrap_or_else(|| {
            self.words.fill_with(AtomicU64::default);
            1
        });
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &[AtomicU64] {
        let index = ((u128::from(key.place) * self.buckets as u128) >> 64) as usize;
        &self.words[self.offset + index * BUCKET_WORDS..][..BUCKET_WORDS]
    }

    #[inline(always)]
    pub fn prefetch(&self, kernel: impl Kernel, key: Key) {
        kernel.prefetch(&self.bucket(key)[0]);
    }

    #[inline(always)]
    fn read(&self, entry: &[AtomicU64], key: Key) -> Option<Known> {
        let data = entry[1].load(Relaxed);
        if entry[0].load(Relaxed) ^ data != key.check
            || (data >> 48) as u16 != self.era
            || (data >> 24) as u16 != key.place as u16
        {
            return None;
        }
        let square = (data >> 16) as u8;
        let best = if square == NO_SQUARE { None } else { Some(Square::from_index(square.into())) };
        Some(Known { lower: data as i8, upper: (data >> 8) as i8, best })
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Known {
        for entry in self.bucket(key).chunks_exact(2) {
            if let Some(known) = self.read(entry, key) {
                return known;
            }
        }
        Known::NOTHING
    }

    /// Notes that a search against `beta` gave `score`, by the move `best`.
    #[inline(always)]
    pub fn put(&self, key: Key, empties: u32, beta: i32, score: i32, best: Square) {
        let bucket = self.bucket(key);
        let (mut slot, mut least, mut known) = (0, u64::MAX, Known::NOTHING);
        for (index, entry) in bucket.chunks_exact(2).enumerate() {
            if let Some(found) = self.read(entry, key) {
                (slot, known) = (index, found);
                break;
            }
            // The entry that was cheapest to find makes way.
            let data = entry[1].load(Relaxed);
            let worth = if (data >> 48) as u16 == self.era { data >> 40 } else { 0 };
            if worth < least {
                (slot, least) = (index, worth);
            }
        }
        if score < beta {
            known.upper = known.upper.min(score as i8);
        } else if score as i8 >= known.lower {
            (known.lower, known.best) = (score as i8, Some(best));
        }
        let data = u64::from(self.era) << 48
            | u64::from(empties) << 40
            | u64::from(key.place as u16) << 24
            | known.best.map_or(NO_SQUARE.into(), |square| square.index() as u64) << 16
            | u64::from(known.upper as u8) << 8
            | u64::from(known.lower as u8);
        bucket[2 * slot].store(key.check ^ data, Relaxed);
        bucket[2 * slot + 1].store(data, Relaxed);
    }
}
