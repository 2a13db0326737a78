//! The kernel for x86-64 processors since 2013: the four lines through a square in four lanes.

// Instructions chosen at run time cannot be reached without `unsafe`.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Bitboard, Kernel, Lines, PASSABLE, RAYS, STEPS, Square};

/// Proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline(always)]
    fn lanes(self, lanes: [u64; 4]) -> __m256i {
        // SAFETY: both types are 32 bytes in which every bit pattern is valid.
        unsafe { std::mem::transmute(lanes) }
    }

    /// [`STEPS`], each taken `times` times.
    #[inline(always)]
    fn steps(self, times: u64) -> __m256i {
        let [a, b, c, d] = STEPS;
        self.lanes([a as u64 * times, b as u64 * times, c as u64 * times, d as u64 * times])
    }

    #[inline(always)]
    fn union(self, lanes: __m256i) -> Bitboard {
        // SAFETY: `self` exists only where `detect` found these instructions.
        unsafe {
            let two =
                _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
            Bitboard(_mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64)
        }
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn moves(self, mine: Bitboard, theirs: Bitboard, empty: Bitboard) -> Bitboard {
        let (one, two) = (self.steps(1), self.steps(2));
        // SAFETY: `self` exists only where `detect` found these instructions.
        unsafe {
            let mine = _mm256_set1_epi64x(mine.0 as i64);
            let over = _mm256_and_si256(_mm256_set1_epi64x(theirs.0 as i64), self.lanes(PASSABLE));
            let mut up = _mm256_and_si256(over, _mm256_sllv_epi64(mine, one));
            let mut down = _mm256_and_si256(over, _mm256_srlv_epi64(mine, one));
            up = _mm256_or_si256(up, _mm256_and_si256(over, _mm256_sllv_epi64(up, one)));
            down = _mm256_or_si256(down, _mm256_and_si256(over, _mm256_srlv_epi64(down, one)));
            let pairs_up = _mm256_and_si256(over, _mm256_sllv_epi64(over, one));
            let pairs_down = _mm256_srlv_epi64(pairs_up, one);
            for _ in 0..2 {
                up = _mm256_or_si256(up, _mm256_and_si256(pairs_up, _mm256_sllv_epi64(up, two)));
                let further = _mm256_and_si256(pairs_down, _mm256_srlv_epi64(down, two));
                down = _mm256_or_si256(down, further);
            }
            let ends = _mm256_or_si256(_mm256_sllv_epi64(up, one), _mm256_srlv_epi64(down, one));
            self.union(ends) & empty
        }
    }

    #[inline(always)]
    fn flips(self, mine: Bitboard, theirs: Bitboard, square: Square) -> Bitboard {
        let rays = &RAYS[square.index()];
        // SAFETY: `self` exists only where `detect` found these instructions.
        unsafe {
            let mine = _mm256_set1_epi64x(mine.0 as i64);
            let theirs = _mm256_set1_epi64x(theirs.0 as i64);

            // Downward: what lies before my nearest disc flips, if no gap is nearer than that disc.
            let ray = self.lanes(rays.down);
            let anchors = _mm256_and_si256(mine, ray);
            let gaps = _mm256_xor_si256(_mm256_andnot_si256(theirs, ray), anchors);
            let mut beyond = anchors;
            for times in [1, 2, 4] {
                beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, self.steps(times)));
            }
            let closed = _mm256_cmpgt_epi64(anchors, gaps);
            let down = _mm256_and_si256(_mm256_andnot_si256(beyond, ray), closed);

            // Upward: a borrow runs as far as the first square that is not theirs.
            let ray = self.lanes(rays.up);
            let stops = _mm256_andnot_si256(theirs, ray);
            let borrowed = _mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1)));
            let reach = _mm256_and_si256(borrowed, ray);
            let run = _mm256_andnot_si256(mine, reach);
            let up = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run);

            self.union(_mm256_or_si256(up, down))
        }
    }

    #[inline(always)]
    fn stable(self, lines: &Lines, discs: Bitboard, empty: Bitboard) -> Bitboard {
        // SAFETY: `self` exists only where `detect` found these instructions.
        unsafe {
            let mut open = _mm256_set1_epi64x(empty.0 as i64);
            for doubling in 0..3 {
                let (span, distance) =
                    (self.lanes(lines.spans[doubling]), self.steps(1 << doubling));
                let up = _mm256_and_si256(_mm256_sllv_epi64(open, distance), span);
                let down = _mm256_srlv_epi64(_mm256_and_si256(open, span), distance);
                open = _mm256_or_si256(open, _mm256_or_si256(up, down));
            }
            let exposed = _mm256_andnot_si256(self.lanes(lines.ends), open);
            let mut stable = discs & !self.union(exposed);
            loop {
                let lanes = _mm256_set1_epi64x(stable.0 as i64);
                let up = _mm256_sllv_epi64(lanes, self.steps(1));
                let beside = _mm256_or_si256(up, _mm256_srlv_epi64(lanes, self.steps(1)));
                let grown = discs & !self.union(_mm256_andnot_si256(beside, exposed));
                if grown == stable {
                    return stable;
                }
                stable = grown;
            }
        }
    }

    #[inline(always)]
    fn add(self, a: [u16; 16], b: [u16; 16]) -> [u16; 16] {
        // SAFETY: `self` exists only where `detect` found the instruction, and both types are 32
        // bytes in which every bit pattern is valid.
        unsafe {
            let [a, b] = std::mem::transmute::<[[u16; 16]; 2], [__m256i; 2]>([a, b]);
            std::mem::transmute(_mm256_add_epi16(a, b))
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
        unsafe { _mm_prefetch(std::ptr::from_ref(value).cast(), _MM_HINT_T0) }
    }

    #[inline(always)]
    fn nth(self, squares: Bitboard, n: u32) -> Square {
        // SAFETY: `self` exists only where `detect` found these instructions.
        Square::from_index(unsafe { _pdep_u64(1 << n, squares.0) }.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` exists only where `detect` found these instructions.
        unsafe { with_features(body) }
    }
}
