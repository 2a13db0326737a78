//! The smaller boards of other programs, which stand in the middle of our 8x8 grid.

use super::{Bitboard, Color, Game, Position, Square};

/// A board whose squares are named from its own top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    columns: usize,
    rows: usize,
}

impl Default for Grid {
    fn default() -> Self {
        Self::FULL
    }
}

impl Grid {
    pub const FULL: Self = Self { columns: 8, rows: 8 };

    /// The board of a size such as `6`, or `6:4` for columns and rows.
    pub fn of_size(size: &str) -> Option<Self> {
        let (columns, rows) = size.split_once(':').unwrap_or((size, size));
        let side = |text: &str| text.trim().parse().ok().filter(|it| matches!(it, 4 | 6 | 8));
        Some(Self { columns: side(columns)?, rows: side(rows)? })
    }

    fn at(self, column: usize, row: usize) -> Option<Square> {
        Square::at(column + (8 - self.columns) / 2, row + (8 - self.rows) / 2)
            .filter(|_| column < self.columns && row < self.rows)
    }

    /// The square written as `d3`, or as SGF's `dc`.
    pub fn square(self, name: &str) -> Option<Square> {
        let &[column, row] = name.as_bytes() else { return None };
        let letter = |byte: u8| byte.to_ascii_lowercase().checked_sub(b'a');
        let row = letter(row).or(row.checked_sub(b'1'))?;
        self.at(letter(column)?.into(), row.into())
    }

    pub fn squares(self) -> Bitboard {
        (0..64).filter_map(|index| self.at(index % 8, index / 8)).collect()
    }

    /// The usual four discs, with holes around the board.
    pub fn start(self) -> Position {
        let [black, white] = Color::BOTH.map(|color| Game::Reversi.start().discs(color));
        Position::new(Game::Reversi, black, white, !self.squares(), Color::Black)
    }
}
