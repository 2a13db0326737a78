//! What the evaluation looks at: patterns of discs (Buro, 1997), and each side's legal moves.
//!
//! Each feature of a position selects one entry of a long row of weights, in which the tables of
//! all the features lie end to end.

use crate::games::{Bitboard, Square};
use crate::solver::geometry::Node;

/// A group of squares, which is also looked at in each of its turned and mirrored places.
pub struct Shape {
    pub squares: &'static [u8],
    /// A large shape has many rare contents. Those that agree on this many of the first squares
    /// therefore have a part of their weight in common.
    pub shared: usize,
}

pub const SHAPES: &[Shape] = &[
    // An edge with its two X-squares, then a corner's 2x5 and 3x3 blocks.
    Shape { squares: &[0, 1, 2, 3, 4, 5, 6, 7, 9, 14], shared: 8 },
    Shape { squares: &[0, 1, 2, 3, 8, 9, 10, 11, 4, 12], shared: 8 },
    Shape { squares: &[0, 1, 8, 9, 2, 16, 10, 17, 18], shared: 6 },
    // The inner rows.
    Shape { squares: &[8, 9, 10, 11, 12, 13, 14, 15], shared: 0 },
    Shape { squares: &[16, 17, 18, 19, 20, 21, 22, 23], shared: 0 },
    Shape { squares: &[24, 25, 26, 27, 28, 29, 30, 31], shared: 0 },
    // The diagonals.
    Shape { squares: &[0, 9, 18, 27, 36, 45, 54, 63], shared: 0 },
    Shape { squares: &[1, 10, 19, 28, 37, 46, 55], shared: 0 },
    Shape { squares: &[2, 11, 20, 29, 38, 47], shared: 0 },
    Shape { squares: &[3, 12, 21, 30, 39], shared: 0 },
    Shape { squares: &[4, 13, 22, 31], shared: 0 },
];

/// The places of all the shapes.
const PATTERNS: usize = 46;
const WORDS: usize = PATTERNS.div_ceil(16) * 4;

/// The entries of the tables that go by legal moves, which follow those of the shapes.
pub const MOBILITY_ENTRIES: usize = 2 * 64;
pub const SHAPE_ENTRIES: usize = PLACES.entries;
pub const ENTRIES: usize = SHAPE_ENTRIES + MOBILITY_ENTRIES;

/// Where `square` goes under the `symmetry`th of the board's eight.
pub const fn image(square: u8, symmetry: u8) -> u8 {
    let square = square ^ ((symmetry & 1) * 7) ^ ((symmetry >> 1 & 1) * 56);
    if symmetry & 4 == 0 { square } else { square >> 3 | (square & 7) << 3 }
}

/// The contents of every pattern, as a number in base 3: 0 for their disc, 1 for none and 2 for
/// mine. Four of these share a word, so that a processor without vectors updates four at once.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(32))]
pub struct Indexes([u64; WORDS]);

struct Places {
    /// The worth of each square's digit in each pattern.
    digits: [Indexes; 64],
    empty_board: Indexes,
    /// Where each pattern's table starts.
    offsets: [usize; PATTERNS],
    entries: usize,
}

const PLACES: Places = {
    let (mut digits, mut empty_board) = ([Indexes([0; WORDS]); 64], Indexes([0; WORDS]));
    let (mut offsets, mut covered) = ([0; PATTERNS], [0; PATTERNS]);
    let (mut pattern, mut entries, mut next) = (0, 0, 0);
    while next < SHAPES.len() * 8 {
        let (squares, symmetry) = (SHAPES[next / 8].squares, next as u8 % 8);
        let (mut set, mut digit, mut earlier) = (0u64, 0, 0);
        while digit < squares.len() {
            set |= 1 << image(squares[digit], symmetry);
            digit += 1;
        }
        while earlier < pattern && covered[earlier] != set {
            earlier += 1;
        }
        if earlier == pattern {
            (covered[pattern], offsets[pattern]) = (set, entries);
            while digit > 0 {
                digit -= 1;
                let worth = 3u64.pow(digit as u32) << (pattern % 4 * 16);
                digits[image(squares[digit], symmetry) as usize].0[pattern / 4] += worth;
                empty_board.0[pattern / 4] += worth;
            }
            pattern += 1;
        }
        if symmetry == 7 {
            entries += 3usize.pow(squares.len() as u32);
        }
        next += 1;
    }
    assert!(pattern == PATTERNS);
    Places { digits, empty_board, offsets, entries }
};

static DIGITS: [Indexes; 64] = PLACES.digits;
const EMPTY_BOARD: Indexes = PLACES.empty_board;
const OFFSETS: [usize; PATTERNS] = PLACES.offsets;

impl Indexes {
    #[inline(always)]
    pub fn of(node: Node) -> Self {
        EMPTY_BOARD.plus_each(node.theirs).pass().plus_each(node.mine)
    }

    /// Those of the position after a disc on `square` has flipped `flipped`.
    #[inline(always)]
    pub fn after(&self, square: Square, flipped: Bitboard) -> Self {
        let flips = Self([0; WORDS]).plus_each(flipped);
        self.plus(&DIGITS[square.index()]).plus(&flips).plus(&flips).pass()
    }

    /// Seen from the other side, each digit is 2 less what it was.
    #[inline(always)]
    pub fn pass(mut self) -> Self {
        for word in 0..WORDS {
            self.0[word] = (2 * EMPTY_BOARD.0[word]).wrapping_sub(self.0[word]);
        }
        self
    }

    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        for word in 0..WORDS {
            self.0[word] = self.0[word].wrapping_add(other.0[word]);
        }
        self
    }

    #[inline(always)]
    fn plus_each(mut self, squares: Bitboard) -> Self {
        for square in squares {
            self = self.plus(&DIGITS[square.index() % 64]);
        }
        self
    }

    /// Calls `visit` with each entry that the position selects. `moves` are the legal moves of the
    /// side to move, and `replies` those that the other side would have.
    #[inline(always)]
    pub fn each_entry(
        &self,
        _node: Node,
        moves: Bitboard,
        replies: Bitboard,
        mut visit: impl FnMut(usize),
    ) {
        for word in 0..WORDS {
            for lane in 0..4 {
                if let Some(offset) = OFFSETS.get(4 * word + lane) {
                    visit(offset + usize::from((self.0[word] >> (16 * lane)) as u16));
                }
            }
        }
        visit(SHAPE_ENTRIES + moves.len() as usize);
        visit(SHAPE_ENTRIES + 64 + replies.len() as usize);
    }
}
