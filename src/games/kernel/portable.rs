//! The kernel for any processor.

use super::{Bitboard, Kernel, Lines, PASSABLE, RAYS, STEPS, Square};

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn moves(self, mine: Bitboard, theirs: Bitboard, empty: Bitboard) -> Bitboard {
        let mut found = 0;
        for (line, &step) in STEPS.iter().enumerate() {
            // Runs of their discs grow from mine by 1, 1, 2 and 2 squares: six at the most.
            let over = theirs.0 & PASSABLE[line];
            let (mut up, mut down) = (over & mine.0 << step, over & mine.0 >> step);
            up |= over & up << step;
            down |= over & down >> step;
            let pairs = over & over << step;
            for _ in 0..2 {
                up |= pairs & up << (2 * step);
                down |= pairs >> step & down >> (2 * step);
            }
            found |= up << step | down >> step;
        }
        Bitboard(found) & empty
    }

    #[inline(always)]
    fn flips(self, mine: Bitboard, theirs: Bitboard, square: Square) -> Bitboard {
        let rays = &RAYS[square.index()];
        let mut flipped = 0;
        for (line, &up) in rays.up.iter().enumerate() {
            let down = rays.down[line];
            let stops = up & !theirs.0;
            let anchor = stops & stops.wrapping_neg() & mine.0;
            flipped |= up & anchor.saturating_sub(1);

            // Bit 0 stands in where nothing stops the run, and is then not one of mine on the ray.
            let anchor = 1 << (down & !theirs.0 | 1).ilog2() & down & mine.0;
            flipped |= down & (anchor << 1).wrapping_neg();
        }
        Bitboard(flipped)
    }

    #[inline(always)]
    fn stable(self, lines: &Lines, discs: Bitboard, empty: Bitboard) -> Bitboard {
        let mut safe = lines.ends;
        for (line, step) in STEPS.into_iter().enumerate() {
            let mut open = empty.0;
            for (doubling, spans) in lines.spans.iter().enumerate() {
                let distance = step << doubling;
                open |= open << distance & spans[line] | (open & spans[line]) >> distance;
            }
            safe[line] |= !open;
        }
        let mut stable = 0;
        loop {
            let mut grown = discs.0;
            for (line, &step) in STEPS.iter().enumerate() {
                // What wraps round the board lands on an end, which is safe anyway.
                grown &= safe[line] | stable << step | stable >> step;
            }
            if grown == stable {
                return Bitboard(stable);
            }
            stable = grown;
        }
    }

    #[inline(always)]
    fn add(self, a: [u16; 16], b: [u16; 16]) -> [u16; 16] {
        let mut sum = a;
        for (lane, sum) in sum.iter_mut().enumerate() {
            *sum = sum.wrapping_add(b[lane]);
        }
        sum
    }

    #[inline(always)]
    fn prefetch<T>(self, _: &T) {}

    #[inline(always)]
    fn nth(self, squares: Bitboard, n: u32) -> Square {
        let rest = (0..n).fold(squares.0, |rest, _| rest & rest.wrapping_sub(1));
        Square::from_index(rest.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}
