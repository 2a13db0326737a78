//! Where a board's squares are on the screen.

use std::ops::Range;

use crate::games::{Bitboard, Position, Square};
use crate::machine::code;

/// The part of the screen that is the board's. Its labels go above and to the left.
const COLUMNS: Range<usize> = 1..25;
const ROWS: Range<usize> = 3..21;

#[derive(Clone)]
pub struct Layout {
    /// The columns and rows of the board that show.
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// The size of a square, in characters.
    pub width: usize,
    pub height: usize,
}

impl Layout {
    /// All of the game's grid.
    pub fn whole(position: &Position) -> Self {
        Self::around(!position.game().start().holes())
    }

    /// Without the rows and columns at the sides that are all holes.
    pub fn cropped(position: &Position) -> Self {
        Self::around(!position.holes())
    }

    fn around(squares: Bitboard) -> Self {
        let [columns, rows] = [Square::column, Square::row]
            .map(|of| squares.span(of))
            .map(|span| *span.start()..span.end() + 1);
        let fits = |&(width, height): &(usize, usize)| {
            columns.len() * width <= COLUMNS.len() && rows.len() * height <= ROWS.len()
        };
        let (width, height) = [(5, 5), (3, 3)].into_iter().find(fits).unwrap_or((3, 2));
        Self { columns, rows, width, height }
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (!Bitboard::EMPTY).into_iter().filter(|square| {
            self.columns.contains(&square.column()) && self.rows.contains(&square.row())
        })
    }

    /// The column and row of the top left character of `square`, which must show.
    pub fn corner_of(&self, square: Square) -> (usize, usize) {
        let left = COLUMNS.start + (COLUMNS.len() - self.columns.len() * self.width) / 2;
        let top = ROWS.start + (ROWS.len() - self.rows.len() * self.height) / 2;
        (
            left + (square.column() - self.columns.start) * self.width,
            top + (square.row() - self.rows.start) * self.height,
        )
    }

    pub fn square_at(&self, column: usize, row: usize) -> Option<Square> {
        self.squares().find(|&square| {
            let (left, top) = self.corner_of(square);
            (left..left + self.width).contains(&column) && (top..top + self.height).contains(&row)
        })
    }

    /// Where an arrow key takes the cursor. It stays put at the edge, and for any other key.
    pub fn step(&self, from: Square, key: u8) -> Square {
        let (right, down) = match key {
            code::LEFT => (-1, 0),
            code::RIGHT => (1, 0),
            code::UP => (0, -1),
            code::DOWN => (0, 1),
            _ => (0, 0),
        };
        let to = (from.column().wrapping_add_signed(right), from.row().wrapping_add_signed(down));
        self.squares().find(|square| (square.column(), square.row()) == to).unwrap_or(from)
    }
}
