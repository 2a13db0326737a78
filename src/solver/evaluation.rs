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
    let eighths = 12 * (moves.len() as i32 - replies.len() as i32)
        + 48 * lead(corners)
        + 16 * ((moves & corners).len() as i32 - (replies & corners).len() as i32)
        - 12 * lead(open_corners.neighbors())
        - 4 * lead(empty.neighbors());
    eighths * (DISC / 8)
}

const PATTERNS: usize = 32;

/// Which weight of each pattern a position selects.
type Features = [u16; PATTERNS];

/// A guess as the sum of one weight for each of some small groups of squares, chosen by what is on
/// them. The weights start at zero and are learnt for the one position being solved.
pub struct Patterns {
    /// For each row and each set of discs on it, what they add to the features, in base 3.
    rows: Box<[[Features; 256]]>,
    /// Where each pattern's weights start within a stage.
    offsets: [u32; PATTERNS],
    stage_length: usize,
    /// For each number of empty squares, where its stage of the game starts in `weights`.
    stages: [u32; 65],
    weights: Box<[AtomicI16]>,
}

/// The first weights of a stage go by the number of moves and the parity of the empty squares.
const MOBILITY_WEIGHTS: usize = 128;

impl Patterns {
    pub fn new(geometry: &Geometry, root: Node) -> Self {
        let empty = geometry.empty(root);
        let mut rows = vec![[[0; PATTERNS]; 256]; 8].into_boxed_slice();
        let mut offsets = [0; PATTERNS];
        let mut stage_length = MOBILITY_WEIGHTS;
        let mut groups = groups(geometry.playable, empty).into_iter();
        for pattern in 0..PATTERNS {
            let group = groups.next().unwrap_or_default();
            offsets[pattern] = stage_length as u32;
            stage_length += 3usize.pow(group.len());
            for (square, digit) in group.into_iter().zip(0..) {
                for discs in (0..256).filter(|discs| discs >> square.column() & 1 != 0) {
                    rows[square.row()][discs][pattern] += 3u16.pow(digit);
                }
            }
        }
        let stage = |empties: usize| (empties.saturating_sub(8) / 6).min(2);
        let stages = std::array::from_fn(|empties| (stage(empties) * stage_length) as u32);
        let length = (stage(empty.len() as usize) + 1) * stage_length;
        let weights = (0..length).map(|_| AtomicI16::new(0)).collect();
        Self { rows, offsets, stage_length, stages, weights }
    }

    #[inline(always)]
    fn places(&self, node: Node, empties: u32, moves: Bitboard) -> ([u32; PATTERNS], usize) {
        let (mine, theirs) = (node.mine.0.to_le_bytes(), node.theirs.0.to_le_bytes());
        let mut features: Features = [0; PATTERNS];
        let rows = &self.rows[..8];
        for row in 0..8 {
            let (mine, theirs) =
                (&rows[row][usize::from(mine[row])], &rows[row][usize::from(theirs[row])]);
            for pattern in 0..PATTERNS {
                features[pattern] += mine[pattern] + 2 * theirs[pattern];
            }
        }
        let stage = self.stages[empties as usize];
        let mut places = [0; PATTERNS];
        for pattern in 0..PATTERNS {
            places[pattern] = stage + self.offsets[pattern] + u32::from(features[pattern]);
        }
        (places, (stage + 2 * moves.len() + empties % 2) as usize)
    }

    #[inline(always)]
    pub fn guess(&self, node: Node, empties: u32, moves: Bitboard) -> i32 {
        let (places, mobility) = self.places(node, empties, moves);
        let mut sum = i32::from(self.weights[mobility].load(Relaxed));
        for place in places {
            sum += i32::from(self.weights[place as usize].load(Relaxed));
        }
        sum
    }

    /// Adds `step` to each weight behind the guess. Threads may lose each other's steps, harmlessly.
    #[inline(always)]
    pub fn nudge(&self, node: Node, empties: u32, moves: Bitboard, step: i16) {
        let (places, mobility) = self.places(node, empties, moves);
        let add =
            |weight: &AtomicI16| weight.store(weight.load(Relaxed).saturating_add(step), Relaxed);
        add(&self.weights[mobility]);
        for place in places {
            add(&self.weights[place as usize]);
        }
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
