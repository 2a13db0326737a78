//! What follows from where the holes are: corners, regions, symmetries and stable discs.

use arrayvec::ArrayVec;

use crate::games::kernel::{Kernel, Lines};
use crate::games::{Bitboard, Position, Scoring, Square, Symmetry};

/// The discs of a position, from the side of the player to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Node {
    pub mine: Bitboard,
    pub theirs: Bitboard,
}

impl Node {
    pub fn of(position: &Position) -> Self {
        Self { mine: position.mine(), theirs: position.theirs() }
    }

    #[inline(always)]
    pub fn play(self, kernel: impl Kernel, square: Square) -> Self {
        self.flip(square, kernel.flips(self.mine, self.theirs, square))
    }

    #[inline(always)]
    pub fn flip(self, square: Square, flipped: Bitboard) -> Self {
        Self { mine: self.theirs ^ flipped, theirs: self.mine ^ flipped ^ Bitboard::of(square) }
    }

    #[inline(always)]
    pub fn pass(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine }
    }

    #[inline(always)]
    pub fn lead(self) -> i32 {
        self.mine.len() as i32 - self.theirs.len() as i32
    }
}

#[derive(Clone)]
pub struct Geometry {
    pub playable: Bitboard,
    /// The number of playable squares, and so the highest score.
    pub size: i32,
    pub scoring: Scoring,
    /// Squares on which a disc can never be flipped.
    pub corners: Bitboard,
    pub lines: Lines,
    /// For each square, its quarter of the board. Late in a game each tends to be a fight of its
    /// own, in which it pays to have the last move.
    regions: [Bitboard; 64],
    symmetries: ArrayVec<Symmetry, 7>,
}

impl Geometry {
    pub fn new(holes: Bitboard, scoring: Scoring) -> Self {
        let playable = !holes;
        let lines = Lines::new(holes);
        let frame = Frame::around(playable);
        let quarter = |square: Square| {
            (
                2 * square.column() > frame.left + frame.right,
                2 * square.row() > frame.top + frame.bottom,
            )
        };
        let mut quarters = [[Bitboard::EMPTY; 2]; 2];
        let mut regions = [Bitboard::EMPTY; 64];
        for square in playable {
            let (right, low) = quarter(square);
            quarters[usize::from(right)][usize::from(low)] |= Bitboard::of(square);
        }
        for region in quarters.into_iter().flatten() {
            region.into_iter().for_each(|square| regions[square.index()] = region);
        }
        Self {
            playable,
            size: playable.len() as i32,
            scoring,
            corners: lines.corners(),
            lines,
            regions,
            symmetries: Symmetry::all().filter(|turn| turn.apply(holes) == holes).collect(),
        }
    }

    #[inline(always)]
    pub fn empty(&self, node: Node) -> Bitboard {
        self.playable ^ (node.mine | node.theirs)
    }

    #[inline(always)]
    pub fn moves(&self, kernel: impl Kernel, node: Node) -> Bitboard {
        kernel.moves(node.mine, node.theirs, self.empty(node))
    }

    #[inline(always)]
    pub fn final_score(&self, node: Node) -> i32 {
        self.scoring.score(node.lead(), self.empty(node).len())
    }

    #[inline(always)]
    pub fn region(&self, square: Square) -> Bitboard {
        self.regions[square.index()]
    }

    /// The regions that hold an odd number of the `empty` squares.
    #[inline(always)]
    pub fn odd_regions(&self, empty: Bitboard) -> Bitboard {
        let mut odd = Bitboard::EMPTY;
        for square in empty {
            odd ^= self.region(square);
        }
        odd
    }

    /// A bound below `beta` on the score, if the opponent has enough discs that can never flip.
    #[inline(always)]
    pub fn ceiling(&self, kernel: impl Kernel, node: Node, beta: i32, slack: i32) -> Option<i32> {
        if self.size - 2 * node.theirs.len() as i32 + slack >= beta {
            return None;
        }
        let stable = kernel.stable(&self.lines, node.theirs, self.empty(node));
        let ceiling = self.size - 2 * stable.len() as i32;
        if ceiling < beta { Some(ceiling) } else { None }
    }

    /// The first square that is the same move as `square` by a symmetry of the position.
    pub fn representative(&self, node: Node, square: Square) -> Square {
        let keeps = |turn: &&Symmetry| {
            turn.apply(node.mine) == node.mine && turn.apply(node.theirs) == node.theirs
        };
        let images =
            self.symmetries.iter().filter(keeps).map(|turn| turn.apply(Bitboard::of(square)));
        images.filter_map(Bitboard::first).fold(square, Square::min)
    }

    /// `moves` without those that mirror an earlier one.
    pub fn distinct(&self, node: Node, moves: Bitboard) -> Bitboard {
        moves.into_iter().filter(|&square| self.representative(node, square) == square).collect()
    }
}

/// The outermost columns and rows that a set of squares reaches.
pub struct Frame {
    pub left: usize,
    pub right: usize,
    pub top: usize,
    pub bottom: usize,
}

impl Frame {
    pub fn around(squares: Bitboard) -> Self {
        let (left, right) = squares.span(Square::column).into_inner();
        let (top, bottom) = squares.span(Square::row).into_inner();
        Self { left, right, top, bottom }
    }
}
