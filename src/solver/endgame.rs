//! The last ten or so squares, where nearly all nodes are and each must be cheap.
//!
//! Like the whole search, these functions only decide whether the score reaches `beta`. They
//! return a lower bound that does, or an upper bound that does not.

use std::hint::select_unpredictable;

use super::geometry::{Geometry, Node};
use crate::games::kernel::Kernel;
use crate::games::{Bitboard, Square};

/// Below every score.
pub const WORST: i32 = -65;

/// Small enough to stay in a core's own cache.
const MEMO_BITS: u32 = 12;

#[derive(Clone, Copy)]
struct Memo {
    node: Node,
    lower: i8,
    upper: i8,
}

/// The recent results of one thread.
pub struct Memos(Box<[Memo; 1 << MEMO_BITS]>);

pub struct Endgame<K> {
    pub kernel: K,
    pub geometry: Geometry,
    pub nodes: u64,
    memos: Memos,
}

impl<K: Kernel> Endgame<K> {
    pub fn new(kernel: K, geometry: Geometry) -> Self {
        let node = Node { mine: Bitboard::EMPTY, theirs: Bitboard::EMPTY };
        let memos = Memos(super::boxed_array(|| Memo { node, lower: 0, upper: 0 }));
        Self { kernel, geometry, nodes: 0, memos }
    }

    /// `moves` are those of `node`, which has at most 16 empty squares.
    #[inline(always)]
    pub fn search(&mut self, node: Node, moves: Bitboard, beta: i32) -> i32 {
        let empty = self.geometry.empty(node);
        let odd = self.geometry.odd_regions(empty);
        match empty.len() {
            0 => node.lead(),
            1 => self.last_square(node, lowest(empty)),
            2 => self.last_two(node, empty),
            3 => self.by_parity_apart::<3>(node, moves, odd, beta),
            4 => self.by_parity_apart::<4>(node, moves, odd, beta),
            5 => self.by_parity_apart::<5>(node, moves, odd, beta),
            _ => self.fastest_first(node, moves, odd, beta),
        }
    }

    /// The exact score, which is thought to be near `guess`.
    #[inline(always)]
    pub fn value(&mut self, node: Node, moves: Bitboard, mut guess: i32) -> i32 {
        let (mut lower, mut upper) = (-self.geometry.size, self.geometry.size);
        while lower < upper {
            let beta = guess.clamp(lower + 1, upper);
            guess = self.search(node, moves, beta);
            *(if guess >= beta { &mut lower } else { &mut upper }) = guess;
        }
        lower
    }

    /// Tries first the moves that leave the opponent fewest replies.
    #[inline(always)]
    fn fastest_first(&mut self, node: Node, moves: Bitboard, odd: Bitboard, beta: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || self.fastest_first_inline(node, moves, odd, beta),
        )
    }

    #[inline(always)]
    fn fastest_first_inline(
        &mut self,
        node: Node,
        moves: Bitboard,
        odd: Bitboard,
        beta: i32,
    ) -> i32 {
        let (kernel, empty) = (self.kernel, self.geometry.empty(node));
        self.nodes += 1;
        if moves.is_empty() {
            let replies = kernel.moves(node.theirs, node.mine, empty);
            if replies.is_empty() {
                return self.geometry.final_score(node);
            }
            return -self.fastest_first(node.pass(), replies, odd, 1 - beta);
        }

        let hash = node.mine.0.wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ node.theirs.0.rotate_left(32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let slot = (hash >> (64 - MEMO_BITS)) as usize;
        let mut memo = self.memos.0[slot];
        if memo.node != node {
            memo = Memo { node, lower: -64, upper: 64 };
        } else if i32::from(memo.lower) >= beta {
            return memo.lower.into();
        } else if i32::from(memo.upper) < beta {
            return memo.upper.into();
        }
        if let Some(ceiling) = self.geometry.ceiling(kernel, node, beta, 8) {
            return ceiling;
        }

        // A rank is a move's cost above its place in `children`, so the least names the next move.
        let mut children =
            [const { std::mem::MaybeUninit::<(Node, Bitboard, Square)>::uninit() }; 16];
        let mut ranks = [u16::MAX; 16];
        let mut count = 0;
        for square in moves {
            let child = node.play(kernel, square);
            let replies = kernel.moves(child.mine, child.theirs, empty ^ Bitboard::of(square));
            let cost = 4 * replies.len()
                + 4 * (replies & self.geometry.corners).len()
                + 2 * u32::from(!odd.contains(square))
                + 2 * u32::from(!self.geometry.corners.contains(square));
            children[count % 16].write((child, replies, square));
            ranks[count % 16] = (cost << 4) as u16 | count as u16;
            count += 1;
        }

        let mut best = WORST;
        for _ in 0..count {
            let next = usize::from(ranks.into_iter().fold(u16::MAX, u16::min)) % 16;
            ranks[next] = u16::MAX;
            // SAFETY: only written children have a rank below `u16::MAX`, and one of those is left.
            // Zeroing the array instead would cost more than ranking the moves does.
            #[allow(unsafe_code)]
            let (child, replies, square) = unsafe { children[next].assume_init() };
            let odd = odd ^ self.geometry.region(square);
            let score = if empty.len() == 6 {
                -self.by_parity_apart::<5>(child, replies, odd, 1 - beta)
            } else {
                -self.fastest_first(child, replies, odd, 1 - beta)
            };
            best = best.max(score);
            if best >= beta {
                break;
            }
        }
        *(if best >= beta { &mut memo.lower } else { &mut memo.upper }) = best as i8;
        self.memos.0[slot] = memo;
        best
    }

    /// [`Self::by_parity`] in a function of its own.
    #[inline(always)]
    fn by_parity_apart<const EMPTIES: u32>(
        &mut self,
        node: Node,
        moves: Bitboard,
        odd: Bitboard,
        beta: i32,
    ) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || self.by_parity::<EMPTIES>(node, moves, odd, beta),
        )
    }

    /// Tries first the moves in regions with an odd number of empty squares.
    #[inline(always)]
    fn by_parity<const EMPTIES: u32>(
        &mut self,
        node: Node,
        moves: Bitboard,
        odd: Bitboard,
        beta: i32,
    ) -> i32 {
        let (kernel, empty) = (self.kernel, self.geometry.empty(node));
        self.nodes += 1;
        if moves.is_empty() {
            let replies = kernel.moves(node.theirs, node.mine, empty);
            if replies.is_empty() {
                return self.geometry.scoring.score(node.lead(), EMPTIES);
            }
            return -self.by_parity_apart::<EMPTIES>(node.pass(), replies, odd, 1 - beta);
        }
        if EMPTIES >= 5
            && let Some(ceiling) = self.geometry.ceiling(kernel, node, beta, 6)
        {
            return ceiling;
        }

        let (mut best, mut untried) = (WORST, moves);
        loop {
            let square = lowest(prefer(prefer(untried, odd), self.geometry.corners));
            untried ^= Bitboard::of(square);
            let (child, empty) = (node.play(kernel, square), empty ^ Bitboard::of(square));
            let score = if const { EMPTIES == 3 } {
                -self.last_two(child, empty)
            } else {
                let replies = kernel.moves(child.mine, child.theirs, empty);
                let odd = odd ^ self.geometry.region(square);
                if const { EMPTIES == 4 } {
                    -self.by_parity::<3>(child, replies, odd, 1 - beta)
                } else {
                    -self.by_parity_apart::<4>(child, replies, odd, 1 - beta)
                }
            };
            best = best.max(score);
            if best >= beta || untried.is_empty() {
                return best;
            }
        }
    }

    /// Both moves are worked out in full, which is cheaper than a mispredicted branch.
    #[inline(always)]
    fn last_two(&mut self, mut node: Node, empty: Bitboard) -> i32 {
        let first = lowest(empty);
        let second = lowest(empty ^ Bitboard::of(first));
        self.nodes += 1;
        let mut sign = 1;
        loop {
            let first_flips = self.kernel.flips(node.mine, node.theirs, first);
            let second_flips = self.kernel.flips(node.mine, node.theirs, second);
            if !(first_flips | second_flips).is_empty() {
                self.nodes +=
                    u64::from(!first_flips.is_empty()) + u64::from(!second_flips.is_empty());
                let by_first = -self.last_square(node.flip(first, first_flips), second);
                let by_second = -self.last_square(node.flip(second, second_flips), first);
                let by_first = select_unpredictable(first_flips.is_empty(), WORST, by_first);
                let by_second = select_unpredictable(second_flips.is_empty(), WORST, by_second);
                return sign * by_first.max(by_second);
            }
            if sign < 0 {
                return -self.geometry.scoring.score(node.lead(), 2);
            }
            (node, sign) = (node.pass(), -1);
        }
    }

    #[inline(always)]
    fn last_square(&self, node: Node, square: Square) -> i32 {
        let lead = 2 * node.mine.len() as i32 + 1 - self.geometry.size;
        let gained = self.kernel.flips(node.mine, node.theirs, square).len() as i32;
        let lost = self.kernel.flips(node.theirs, node.mine, square).len() as i32;
        if gained | lost == 0 {
            return self.geometry.scoring.score(lead, 1);
        }
        lead + select_unpredictable(gained != 0, 2 * gained + 1, -2 * lost - 1)
    }
}

/// The first square of a set that is not empty.
#[inline(always)]
fn lowest(squares: Bitboard) -> Square {
    Square::from_index(squares.0.trailing_zeros() as usize)
}

/// Those of `squares` that are `wanted`, or all if none is.
#[inline(always)]
fn prefer(squares: Bitboard, wanted: Bitboard) -> Bitboard {
    select_unpredictable((squares & wanted).is_empty(), squares, squares & wanted)
}
