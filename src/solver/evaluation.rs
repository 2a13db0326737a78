//! Guessing a position's score. Guesses order the moves; no proven value depends on them.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use super::geometry::{Frame, Geometry, Node};
use crate::games::kernel::Kernel;
use crate::games::{Bitboard, Square};

/// One disc, in the unit of guesses.
pub const DISC: i32 = 512;

/// A guess from mobility, corners and exposed discs, for boards on which nothing has been learnt.
#[inline(always)]
pub fn rule_of_thumb(kernel: impl Kernel, geometry: &Geometry, node: Node, moves: Bitboard) -> i32 {
    let empty = geometry.empty(node);
    let replies = kernel.moves(node.theirs, node.mine, empty);
    let lead = |squares: Bitboard| {
        (node.mine & squares).len() as i32 - (node.theirs & squares).len() as i32
    };
    let (corners, open_corners) = (geometry.corners, geometry.corners & empty);
    let eighths = 8 * (moves.len() as i32 - replies.len() as i32)
        + 48 * lead(corners)
        + 16 * ((moves & corners).len() as i32 - (replies & corners).len() as i32)
        - 12 * lead(open_corners.neighbors())
        - 4 * lead(empty.neighbors());
    eighths * (DISC / 8)
}

const PATTERNS: usize = 32;

/// Which weight of each pattern a position selects: a number in base 3 with a digit for each of
/// its squares.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Features([[u16; 16]; PATTERNS / 16]);

/// Room for the largest patterns. A power of two, so that a mask stands in for a bounds check.
const WEIGHTS: usize = 1 << 20;

/// The first weights go by the number of moves and the parity of the empty squares.
const MOBILITY_WEIGHTS: usize = 128;

/// A guess as the sum of one weight for each of some small groups of squares, chosen by what is on
/// them. The weights start at zero and are learnt for the one position being solved.
pub struct Patterns {
    /// For each row and each set of discs on it, what they add to the features.
    rows: Box<[Features; 8 * 256]>,
    /// Where each pattern's weights start.
    offsets: [u32; PATTERNS],
    weights: Box<[AtomicI16; WEIGHTS]>,
}

impl Patterns {
    pub fn new(geometry: &Geometry, root: Node) -> Self {
        let mut rows: Box<[Features; 8 * 256]> = super::boxed_array(Features::default);
        let mut offsets = [0; PATTERNS];
        let mut length = MOBILITY_WEIGHTS;
        let mut groups = groups(geometry.playable, geometry.empty(root)).into_iter();
        for (pattern, offset) in offsets.iter_mut().enumerate() {
            let group = groups.next().unwrap_or_default();
            *offset = length as u32;
            length += 3usize.pow(group.len());
            for (square, digit) in group.into_iter().zip(0..) {
                for discs in (0..256).filter(|discs| discs >> square.column() & 1 != 0) {
                    rows[square.row() * 256 + discs].0[pattern / 16][pattern % 16] +=
                        3u16.pow(digit);
                }
            }
        }
        Self { rows, offsets, weights: super::boxed_array(AtomicI16::default) }
    }

    /// Calls `visit` with each weight that the position selects.
    #[inline(always)]
    fn each_weight(
        &self,
        kernel: impl Kernel,
        node: Node,
        empties: u32,
        moves: Bitboard,
        mut visit: impl FnMut(&AtomicI16),
    ) {
        let [mut low, mut high] = [[0; 16]; 2];
        for discs in [node.theirs, node.mine] {
            (low, high) = (kernel.add(low, low), kernel.add(high, high));
            for row in 0..8 {
                let Features(part) =
                    &self.rows[row * 256 + usize::from((discs.0 >> (8 * row)) as u8)];
                (low, high) = (kernel.add(low, part[0]), kernel.add(high, part[1]));
            }
        }
        for (half, features) in [low, high].iter().enumerate() {
            for (lane, &feature) in features.iter().enumerate() {
                let offset = self.offsets[16 * half + lane];
                visit(&self.weights[(offset + u32::from(feature)) as usize % WEIGHTS]);
            }
        }
        visit(&self.weights[(2 * moves.len() + empties % 2) as usize % WEIGHTS]);
    }

    #[inline(always)]
    pub fn guess(&self, kernel: impl Kernel, node: Node, empties: u32, moves: Bitboard) -> i32 {
        let mut sum = 0;
        self.each_weight(
            kernel,
            node,
            empties,
            moves,
            #[inline(always)]
            |weight| sum += i32::from(weight.load(Relaxed)),
        );
        sum
    }

    /// Adds `step` to each weight behind the guess. Threads may lose each other's steps, harmlessly.
    #[inline(always)]
    pub fn nudge(&self, kernel: impl Kernel, node: Node, empties: u32, moves: Bitboard, step: i16) {
        self.each_weight(
            kernel,
            node,
            empties,
            moves,
            #[inline(always)]
            |weight| weight.store(weight.load(Relaxed).saturating_add(step), Relaxed),
        );
    }
}

/// The groups of squares worth a pattern, best first: at most nine squares each.
fn groups(playable: Bitboard, empty: Bitboard) -> Vec<Bitboard> {
    let Frame { left, right, top, bottom } = Frame::around(playable);
    let all = |test: &dyn Fn(usize, usize) -> bool| -> Bitboard {
        playable.into_iter().filter(|square: &Square| test(square.column(), square.row())).collect()
    };
    let mut groups = Vec::new();
    for (width, height) in [(3, 3), (4, 2), (2, 4)] {
        for (column, row) in [(left, top), (right, top), (left, bottom), (right, bottom)] {
            groups.push(all(&|x, y| x.abs_diff(column) < width && y.abs_diff(row) < height));
        }
    }
    for line in 0..8 {
        groups.extend([all(&|x, _| x == line), all(&|_, y| y == line)]);
    }
    for shift in [8, 7, 9, 6, 10, 5, 11, 4, 12] {
        groups.extend([all(&|x, y| x + 8 - y == shift), all(&|x, y| x + y + 1 == shift)]);
    }
    groups.retain(|&group| group.len() >= 3 && !(group & empty).is_empty());
    groups
}
