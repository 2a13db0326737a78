//! The kinds of square that reversi players tell apart, on a board of any shape.

use serde::Serialize;

use crate::games::{Bitboard, Position, Square};
use crate::i18n::{Message, msg};

const STRAIGHT: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [(isize, isize); 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SquareKind {
    Corner,
    /// Diagonally next to an empty corner.
    XSquare,
    /// Beside an empty corner.
    CSquare,
    Edge,
    Inner,
}

impl SquareKind {
    pub const ALL: [Self; 5] =
        [Self::Corner, Self::XSquare, Self::CSquare, Self::Edge, Self::Inner];

    pub fn of(square: Square, position: &Position) -> Self {
        let free = corners(position) & position.empty();
        let touches = |steps: [(isize, isize); 4]| {
            steps
                .into_iter()
                .filter_map(|it| step(square, it, position))
                .any(|it| free.contains(it))
        };
        if is_corner(square, position) {
            Self::Corner
        } else if touches(STRAIGHT) {
            Self::CSquare
        } else if touches(DIAGONAL) {
            Self::XSquare
        } else if STRAIGHT.into_iter().any(|it| step(square, it, position).is_none()) {
            Self::Edge
        } else {
            Self::Inner
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Corner => msg!("corners", "かど"),
            Self::XSquare => msg!("diagonal to an empty corner", "空いたかどのななめ"),
            Self::CSquare => msg!("beside an empty corner", "空いたかどのとなり"),
            Self::Edge => msg!("other edge squares", "そのほかの辺"),
            Self::Inner => msg!("inner squares", "内側のマス"),
        }
    }
}

/// The squares whose discs can never be flipped, since every line through them ends there.
pub fn corners(position: &Position) -> Bitboard {
    let found = (!position.holes()).into_iter().filter(|&square| is_corner(square, position));
    found.fold(Bitboard::EMPTY, |all, square| all | Bitboard::of(square))
}

fn is_corner(square: Square, position: &Position) -> bool {
    let ends = |(right, down): (isize, isize)| {
        step(square, (right, down), position).and(step(square, (-right, -down), position)).is_none()
    };
    STRAIGHT.into_iter().chain(DIAGONAL).all(ends)
}

fn step(from: Square, (right, down): (isize, isize), position: &Position) -> Option<Square> {
    let to =
        Square::at(from.column().checked_add_signed(right)?, from.row().checked_add_signed(down)?);
    to.filter(|&square| !position.holes().contains(square))
}
