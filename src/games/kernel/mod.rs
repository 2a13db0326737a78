//! Reversi's inner operations, once in AVX2 and once for any processor.
//!
//! A hot loop is written once, generic over [`Kernel`], as a [`Task`] whose `run` and everything
//! that it calls are `#[inline(always)]`. [`run`] then compiles it for each kernel and picks one
//! by asking the processor, so that a plain release build needs no `target-cpu`.
//!
//! A hole is in neither side's set of discs, so it breaks a line just as an empty square does.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

pub use portable::Portable;

use super::{Bitboard, Square};

pub trait Kernel: Copy + Send + Sync + 'static {
    /// The squares of `empty` on which the owner of `mine` would flip something.
    fn moves(self, mine: Bitboard, theirs: Bitboard, empty: Bitboard) -> Bitboard;

    /// The discs of `theirs` that a disc on `square` would flip.
    fn flips(self, mine: Bitboard, theirs: Bitboard, square: Square) -> Bitboard;

    /// Those of one side's `discs` that can never be flipped: not all, but never too many.
    ///
    /// A disc is safe along a line that has no `empty` square left, or if next to it there is a
    /// wall or a stable disc of its own colour. It is stable if it is safe along all four.
    fn stable(self, lines: &Lines, discs: Bitboard, empty: Bitboard) -> Bitboard;

    /// The sums, lane by lane. Left to itself the compiler vectorises a run of these badly.
    fn add(self, a: [u16; 16], b: [u16; 16]) -> [u16; 16];

    /// Hints that `value` will soon be read.
    fn prefetch<T>(self, value: &T);

    /// The square that has `n` of `squares` before it. `n` must be less than their number.
    fn nth(self, squares: Bitboard, n: u32) -> Square;

    /// Calls `body`, which should be `#[inline(always)]`, in a function compiled for this kernel's
    /// instructions. Code that cannot be inlined into its task, such as a recursion, enters again.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;
}

/// Work that can be done with any kernel.
pub trait Task {
    type Output;

    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}

/// Does `task` with the fastest kernel that this processor has.
#[inline]
pub fn run<T: Task>(task: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = avx2::Avx2::detect() {
        return kernel.enter(
            #[inline(always)]
            || task.run(kernel),
        );
    }
    task.run(Portable)
}

/// How far apart neighbours are numbered: along a row, a column and the two diagonals.
const STEPS: [u32; 4] = [1, 8, 9, 7];

/// For each of [`STEPS`], the squares that a line can pass through without leaving by the side.
const PASSABLE: [u64; 4] = [INNER_COLUMNS, !0, INNER_COLUMNS, INNER_COLUMNS];
const INNER_COLUMNS: u64 = 0x7E7E_7E7E_7E7E_7E7E;

/// How a board's holes and edges cut its lines, for each of [`STEPS`].
#[derive(Clone)]
pub struct Lines {
    /// The squares at an end of their line.
    ends: [u64; 4],
    /// The squares from which the line goes on downward for 1, 2 and 4 steps.
    spans: [[u64; 4]; 3],
}

impl Lines {
    pub fn new(holes: Bitboard) -> Self {
        let playable = !holes.0;
        let mut lines = Self { ends: [0; 4], spans: [[0; 4]; 3] };
        // A step up must not arrive from the far side of the board.
        let arrivals = [!0x0101_0101_0101_0101, !0, !0x0101_0101_0101_0101, !0x8080_8080_8080_8080];
        for (line, step) in STEPS.into_iter().enumerate() {
            let mut span = playable & playable << step & arrivals[line];
            lines.ends[line] = playable & !(span & span >> step);
            for (doubling, spans) in lines.spans.iter_mut().enumerate() {
                spans[line] = span;
                span &= span << (step << doubling);
            }
        }
        lines
    }

    /// The squares on which a disc can never be flipped.
    pub fn corners(&self) -> Bitboard {
        Bitboard(self.ends.into_iter().fold(!0, |corners, ends| corners & ends))
    }
}

/// The squares seen from one square along each of [`STEPS`].
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Rays {
    /// Toward higher numbers.
    up: [u64; 4],
    down: [u64; 4],
}

static RAYS: [Rays; 64] = {
    const fn ray(square: usize, (right, below): (i32, i32), sign: i32) -> u64 {
        let (mut column, mut row, mut ray) = (square as i32 % 8, square as i32 / 8, 0);
        loop {
            column += right * sign;
            row += below * sign;
            if column < 0 || column > 7 || row < 0 || row > 7 {
                return ray;
            }
            ray |= 1 << (row * 8 + column);
        }
    }
    let directions = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut entry = 0;
    while entry < 64 * 4 {
        let (square, line) = (entry / 4, entry % 4);
        rays[square].up[line] = ray(square, directions[line], 1);
        rays[square].down[line] = ray(square, directions[line], -1);
        entry += 1;
    }
    rays
};
