//! Which pairs there are, and how a board finds its weights.

use std::sync::LazyLock;

use crate::games::kernel::{self, Kernel, Task};
use crate::games::{Bitboard, Game, Position, Square};
use crate::players::learning::Pair;
use crate::players::{Bound, Score, Turn};

/// One pair of each kind, by the squares' numbers. Each is looked up under all eight symmetries.
#[rustfmt::skip]
pub const PAIRS: [[u8; 2]; 42] = [
    // All neighbours along a row or column.
    [0, 1], [1, 2], [2, 3], [3, 4], [8, 9], [9, 10], [10, 11], [11, 12],
    [16, 17], [17, 18], [18, 19], [19, 20], [24, 25], [25, 26], [26, 27], [27, 28],
    // All neighbours along a diagonal.
    [0, 9], [1, 10], [2, 11], [3, 12], [1, 8], [9, 18], [10, 19], [11, 20],
    [2, 9], [10, 17], [18, 27], [19, 28], [3, 10], [11, 18], [19, 26], [27, 36],
    // The room that is left goes to squares further apart, at the edge, where games are decided.
    [0, 2], [1, 3], [2, 5], [0, 7], [1, 6], [0, 3], [2, 4], [1, 17], [2, 18], [0, 18],
];
pub const WEIGHTS_A_PAIR: usize = 9;
pub const WEIGHTS: usize = PAIRS.len() * WEIGHTS_A_PAIR;

/// What is on each square: 0 is theirs, 1 nothing or a hole, and 2 mine.
pub type Cells = [u8; 64];
const MINE: u8 = 2;

pub fn cells(position: &Position) -> Cells {
    let (mut cells, theirs) = (position.mine().to_bytes(), position.theirs().to_bytes());
    for (index, cell) in cells.iter_mut().enumerate() {
        *cell = 1 + *cell - theirs[index];
    }
    cells
}

/// A pair at one of its places on the board, seen from one of its squares.
#[derive(Clone, Copy)]
struct Link {
    other: u8,
    /// How far apart the weights are for this square's contents, and for the other's.
    strides: [u8; 2],
    first_weight: u16,
}

impl Link {
    fn weight(self, here: u8, there: u8) -> usize {
        usize::from(self.first_weight)
            + usize::from(here * self.strides[0] + there * self.strides[1])
    }
}

struct Layout {
    /// Every place of every pair, with the square from which it is seen.
    places: Vec<(u8, Link)>,
    by_square: [Vec<Link>; 64],
}

static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let mut layout = Layout { places: Vec::new(), by_square: std::array::from_fn(|_| Vec::new()) };
    for (mut pair, first_weight) in PAIRS.into_iter().zip((0..).step_by(WEIGHTS_A_PAIR)) {
        for _ in 0..4 {
            pair = pair.map(|square| square % 8 * 8 + 7 - square / 8);
            for [a, b] in [pair, pair.map(|square| square ^ 7)] {
                let link = |other, strides| Link { other, strides, first_weight };
                layout.places.push((a, link(b, [3, 1])));
                layout.by_square[usize::from(a)].push(link(b, [3, 1]));
                layout.by_square[usize::from(b)].push(link(a, [1, 3]));
            }
        }
    }
    layout
});

#[inline(always)]
fn on(cells: &Cells, square: u8) -> u8 {
    cells[usize::from(square & 63)]
}

/// The weights whose sum is the value of the board.
pub fn lookups(cells: &Cells) -> impl Iterator<Item = usize> {
    LAYOUT
        .places
        .iter()
        .map(|&(square, link)| link.weight(on(cells, square), on(cells, link.other)))
}

/// Adds `amount` to each weight that the sum gains when the squares `taken` become mine, and takes
/// it from each that the sum loses.
pub fn credit(mut cells: Cells, taken: Bitboard, amount: f32, weights: &mut [f32]) {
    for square in taken {
        let before = std::mem::replace(&mut cells[square.index()], MINE);
        for link in &LAYOUT.by_square[square.index()] {
            let there = on(&cells, link.other);
            weights[link.weight(MINE, there)] += amount;
            weights[link.weight(before, there)] -= amount;
        }
    }
}

/// A legal move.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub square: Square,
    /// The square and the discs that it flips.
    pub taken: Bitboard,
    /// What the move adds to the sum.
    pub gain: f32,
}

/// The weights, arranged so that a move costs a lookup for each partner of each square that it takes.
pub struct Gains([Vec<Partner>; 64]);

struct Partner {
    square: u8,
    /// By 4 times what was on the taken square, plus what is on this one.
    gains: [f32; 8],
}

impl Gains {
    pub fn of(weights: &[f32]) -> Self {
        Self(LAYOUT.by_square.each_ref().map(|links| {
            let mut partners: Vec<Partner> = Vec::with_capacity(links.len());
            for link in links {
                let at = partners.iter().position(|it| it.square == link.other);
                let at = at.unwrap_or_else(|| {
                    partners.push(Partner { square: link.other, gains: [0.0; 8] });
                    partners.len() - 1
                });
                for (before, there) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)] {
                    partners[at].gains[usize::from(4 * before + there)] +=
                        weights[link.weight(MINE, there)] - weights[link.weight(before, there)];
                }
            }
            partners
        }))
    }

    /// In reading order.
    pub fn of_moves(&self, turn: &Turn) -> Vec<Candidate> {
        kernel::run(OfMoves { gains: self, turn })
    }
}

struct OfMoves<'a> {
    gains: &'a Gains,
    turn: &'a Turn<'a>,
}

impl Task for OfMoves<'_> {
    type Output = Vec<Candidate>;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Vec<Candidate> {
        let Turn { position, moves, .. } = self.turn;
        let (start, mut candidates) = (cells(position), Vec::with_capacity(moves.len() as usize));
        for square in *moves {
            let taken = position.flips_with(kernel, square) | Bitboard::of(square);
            let (mut cells, mut gain) = (start, 0.0);
            for taken in taken {
                let before = std::mem::replace(&mut cells[taken.index()], MINE);
                for partner in &self.gains.0[taken.index()] {
                    gain += partner.gains[usize::from(4 * before + on(&cells, partner.square)) & 7];
                }
            }
            candidates.push(Candidate { square, taken, gain });
        }
        candidates
    }
}

pub fn describe(weights: &[i8]) -> Vec<Pair> {
    let pair = |(squares, weights): (&[u8; 2], &[i8])| Pair {
        squares: squares.map(|it| Square::from_index(it.into())),
        weights: [0, 3, 6].map(|row| [0, 1, 2].map(|column| weights[row + column].into())),
    };
    PAIRS.iter().zip(weights.chunks(WEIGHTS_A_PAIR)).map(pair).collect()
}

/// For each square, how much better it is to have it than for the other side to, on average over
/// all that its partners might hold.
pub fn square_weights(weights: &[i8]) -> Vec<Score> {
    let score = |square: Square| {
        let lead = |link: &Link, there| {
            i32::from(weights[link.weight(MINE, there)]) - i32::from(weights[link.weight(0, there)])
        };
        let links = LAYOUT.by_square[square.index()].iter();
        let sum: i32 = links.flat_map(|link| [0, 1, 2].map(|there| lead(link, there))).sum();
        Score { square, value: sum / 3, bound: Bound::Exact }
    };
    Game::Reversi.squares().map(score).collect()
}
