//! What the evaluation looks at: patterns of discs (Buro, 1997), some together with the legal
//! moves among them, and a few counts.
//!
//! Each feature of a position selects one entry of a long row of weights, in which the tables of
//! all the features lie end to end.

use crate::games::{Bitboard, Square};
use crate::solver::geometry::Node;

/// A group of squares, which is also looked at in each of its turned and mirrored places.
pub type Shape = &'static [u8];

/// These have two tables each: one with the legal moves of the side to move, and one with those
/// that the other side would have. They are an edge, the row behind it, and a corner's 2x4 block.
pub const SHAPES_WITH_MOVES: [Shape; 3] =
    [&[3, 4, 2, 5, 1, 6, 0, 7], &[11, 12, 10, 13, 9, 14, 8, 15], &[11, 10, 3, 2, 8, 1, 9, 0]];

/// An edge with its X-squares, a corner's 3x3 block, the inner rows and the long diagonals.
pub const PLAIN_SHAPES: [Shape; 8] = [
    &[3, 4, 2, 5, 1, 6, 9, 14, 0, 7],
    &[18, 10, 17, 2, 16, 1, 8, 9, 0],
    &[19, 20, 18, 21, 17, 22, 16, 23],
    &[27, 28, 26, 29, 25, 30, 24, 31],
    &[27, 36, 18, 45, 9, 54, 0, 63],
    &[28, 19, 37, 10, 46, 1, 55],
    &[20, 29, 11, 38, 2, 47],
    &[21, 12, 30, 3, 39],
];

/// A pattern is a shape in one of its places. Those with moves come first.
const PATTERNS: usize = 46;
const PATTERNS_WITH_MOVES: usize = 16;
const WORDS: usize = PATTERNS.div_ceil(4);
const WORDS_WITH_MOVES: usize = PATTERNS_WITH_MOVES / 4;

/// The entries of one table of a shape with moves.
const MOVE_TABLE: usize = 4usize.pow(8);
/// The entries of one table that goes by counts. These follow the tables of the shapes.
const COUNT_TABLE: usize = 16 * 16;
pub const COUNT_ENTRIES: usize = 6 * COUNT_TABLE;
pub const ENTRIES: usize = PLACES.entries + COUNT_ENTRIES;

const QUARTERS: [Bitboard; 4] = [
    Bitboard(0x0F0F_0F0F),
    Bitboard(0xF0F0_F0F0),
    Bitboard(0x0F0F_0F0F << 32),
    Bitboard(0xF0F0_F0F0 << 32),
];

/// Where `square` goes under the `symmetry`th of the board's eight.
pub const fn image(square: u8, symmetry: u8) -> u8 {
    let square = square ^ ((symmetry & 1) * 7) ^ ((symmetry >> 1 & 1) * 56);
    if symmetry & 4 == 0 { square } else { square >> 3 | (square & 7) << 3 }
}

/// The contents of every pattern, as a number with a digit for each square: 0 for their disc, 1 for
/// none and 2 for mine. A pattern with moves is in base 4, which leaves 3 for a legal square. Four
/// numbers share a word, so that even a processor without vectors updates four at once.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(32))]
pub struct Indexes([u64; WORDS]);

struct Places {
    /// The worth of each square's digit in each pattern.
    digits: [Indexes; 64],
    empty_board: Indexes,
    /// Where each pattern's table starts.
    offsets: [usize; 4 * WORDS],
    entries: usize,
}

const PLACES: Places = {
    let (mut digits, mut empty_board) = ([Indexes([0; WORDS]); 64], Indexes([0; WORDS]));
    let (mut offsets, mut covered) = ([0; 4 * WORDS], [0; PATTERNS]);
    let (mut pattern, mut entries, mut next) = (0, 0, 0);
    while next < (SHAPES_WITH_MOVES.len() + PLAIN_SHAPES.len()) * 8 {
        let (shape, base, size) = match (next / 8).checked_sub(SHAPES_WITH_MOVES.len()) {
            None => (SHAPES_WITH_MOVES[next / 8], 4u64, 2 * MOVE_TABLE),
            Some(plain) => (PLAIN_SHAPES[plain], 3, 3usize.pow(PLAIN_SHAPES[plain].len() as u32)),
        };
        let symmetry = next as u8 % 8;
        let (mut set, mut digit, mut earlier) = (0u64, 0, 0);
        while digit < shape.len() {
            set |= 1 << image(shape[digit], symmetry);
            digit += 1;
        }
        while earlier < pattern && covered[earlier] != set {
            earlier += 1;
        }
        if earlier == pattern {
            assert!((base == 4) == (pattern < PATTERNS_WITH_MOVES));
            (covered[pattern], offsets[pattern]) = (set, entries);
            while digit > 0 {
                digit -= 1;
                let worth = base.pow(digit as u32) << (pattern % 4 * 16);
                digits[image(shape[digit], symmetry) as usize].0[pattern / 4] += worth;
                empty_board.0[pattern / 4] += worth;
            }
            pattern += 1;
        }
        if symmetry == 7 {
            entries += size;
        }
        next += 1;
    }
    assert!(pattern == PATTERNS);
    Places { digits, empty_board, offsets, entries }
};

static DIGITS: [Indexes; 64] = PLACES.digits;
const EMPTY_BOARD: Indexes = PLACES.empty_board;
const OFFSETS: [usize; 4 * WORDS] = PLACES.offsets;
const FIRST_COUNT: usize = PLACES.entries;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct MoveDigits([u64; WORDS_WITH_MOVES]);

/// For each row and each set of legal squares on it, what turns their digits from 1 to 3.
static ROWS_OF_MOVES: [[MoveDigits; 256]; 8] = {
    let mut rows = [[MoveDigits([0; WORDS_WITH_MOVES]); 256]; 8];
    let (digits, mut next) = (PLACES.digits, 0);
    while next < 8 * 256 * WORDS_WITH_MOVES {
        let (row, set, word) = (next % 8, next / 8 % 256, next / (8 * 256));
        if set != 0 {
            let first = digits[8 * row + set.trailing_zeros() as usize].0[word];
            rows[row][set].0[word] = rows[row][set & (set - 1)].0[word] + 2 * first;
        }
        next += 1;
    }
    rows
};

/// Calls `visit` with the entries that some words of indexes select, `shift` further on. As a loop,
/// it would load each offset and check each bound.
macro_rules! visit_words {
    ($visit:ident, $words:expr, $shift:expr; $($word:literal)*) => {
        $(visit_words!($visit, $words[$word], $shift, $word; 0 1 2 3);)*
    };
    ($visit:ident, $bits:expr, $shift:expr, $word:literal; $($lane:literal)*) => {
        $(if const { 4 * $word + $lane < PATTERNS } {
            $visit(const { OFFSETS[4 * $word + $lane] + $shift } + usize::from(($bits >> (16 * $lane)) as u16));
        })*
    };
}

impl Indexes {
    #[inline(always)]
    pub fn of(node: Node) -> Self {
        EMPTY_BOARD.plus_each(node.theirs).pass().plus_each(node.mine)
    }

    /// Those of the position after a disc on `square` has flipped `flipped`.
    #[inline(always)]
    pub fn after(&self, square: Square, flipped: Bitboard) -> Self {
        let flips = Self([0; WORDS]).plus_each(flipped);
        self.plus(&DIGITS[square.index() % 64]).plus(&flips).plus(&flips).pass()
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

    #[inline(always)]
    fn with_moves(&self, moves: Bitboard) -> [u64; WORDS_WITH_MOVES] {
        let mut words = [self.0[0], self.0[1], self.0[2], self.0[3]];
        for (row, sets) in ROWS_OF_MOVES.iter().enumerate() {
            let MoveDigits(digits) = &sets[usize::from((moves.0 >> (8 * row)) as u8)];
            for word in 0..WORDS_WITH_MOVES {
                words[word] = words[word].wrapping_add(digits[word]);
            }
        }
        // Left to itself, the compiler follows each word to its uses and adds them one by one.
        std::hint::black_box(words)
    }

    /// Calls `visit` with each entry that `node` selects. `moves` are the legal moves of the side
    /// to move, and `replies` those that the other side would have.
    #[inline(always)]
    pub fn each_entry(
        &self,
        node: Node,
        moves: Bitboard,
        replies: Bitboard,
        mut visit: impl FnMut(usize),
    ) {
        visit_words!(visit, self.0, 0; 4 5 6 7 8 9 10 11);
        let (with_moves, with_replies) = (self.with_moves(moves), self.with_moves(replies));
        visit_words!(visit, with_moves, 0; 0 1 2 3);
        visit_words!(visit, with_replies, MOVE_TABLE; 0 1 2 3);

        let empty = !(node.mine | node.theirs);
        let safe = !(empty & Bitboard::CORNERS).neighbors();
        let frontier = empty.neighbors();
        visit(FIRST_COUNT + pair(moves.len(), replies.len()));
        visit(FIRST_COUNT + COUNT_TABLE + pair((moves & safe).len(), (replies & safe).len()));
        // A move that the other side cannot take away is one in hand.
        let (my_spare, their_spare) = (moves & safe & !replies, replies & safe & !moves);
        visit(FIRST_COUNT + 2 * COUNT_TABLE + pair(my_spare.len(), their_spare.len()));
        visit(FIRST_COUNT + 3 * COUNT_TABLE + halves(node.mine & frontier, node.theirs & frontier));
        visit(
            FIRST_COUNT
                + 4 * COUNT_TABLE
                + halves(node.theirs.neighbors() & empty, node.mine.neighbors() & empty),
        );
        // Who gets the last move of a region depends on its size and on who can enter it.
        for quarter in QUARTERS {
            let access = 4 * (moves & quarter).len().min(3) + (replies & quarter).len().min(3);
            visit(FIRST_COUNT + 5 * COUNT_TABLE + pair((empty & quarter).len(), access));
        }
    }
}

/// The entry for two counts, in a table of counts.
#[inline(always)]
fn pair(first: u32, second: u32) -> usize {
    (16 * first.min(15) + second.min(15)) as usize
}

/// The entry for two sets that may be twice as large.
#[inline(always)]
fn halves(first: Bitboard, second: Bitboard) -> usize {
    pair(first.len() / 2, second.len() / 2)
}
