//! A game's board and what is marked on it, for each host to draw as well as it can.

use std::ops::Range;

use serde::{Serialize, Serializer};

use crate::games::{Bitboard, Color, Game, Position, Square};
use crate::machine::code;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Board {
    pub position: Position,
    /// The columns and rows that show.
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub cursor: Option<Square>,
    pub last_move: Option<Square>,
    /// The squares that get a dot, unless they have a label.
    #[serde(serialize_with = "as_squares")]
    pub legal: Bitboard,
    pub labels: Vec<Label>,
    pub marks: Vec<(Square, Mark)>,
}

/// A list of names, since JavaScript's numbers cannot hold a bitboard.
fn as_squares<S: Serializer>(squares: &Bitboard, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(*squares)
}

/// A score or the like, on an empty square.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Label {
    pub square: Square,
    /// Up to eight columns. The smallest square holds four on a line.
    pub text: String,
    /// A smaller line above it, such as `<=` or another score, of up to six. It may be empty.
    pub note: String,
    /// `None` leaves the square its own colour.
    pub heat: Option<Heat>,
}

/// How good a square is, from 0 (the worst, blue) to 1 (the best, orange).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Heat(pub f32);

/// A frame around a square, with a sign for those who cannot see its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Right,
    Wrong,
    /// The square that is being talked about, such as a player's choice.
    Chosen,
}

/// How a side's pieces look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Disc,
    Cross,
    Ring,
}

impl Shape {
    pub fn of(game: Game, color: Color) -> Self {
        match (game, color) {
            (Game::Reversi, _) => Self::Disc,
            (Game::TicTacToe, Color::Black) => Self::Cross,
            (Game::TicTacToe, Color::White) => Self::Ring,
        }
    }

    /// How far outside the shape a point is, or inside it if negative. The point is measured from
    /// the middle of a square whose side is 1.
    pub fn distance(self, x: f32, y: f32) -> f32 {
        match self {
            Self::Disc => x.hypot(y) - 0.41,
            Self::Ring => (x.hypot(y) - 0.27).abs() - 0.06,
            Self::Cross => {
                let along = ((x.abs() + y.abs()) / 2.0).min(0.24);
                (x.abs() - along).hypot(y.abs() - along) - 0.06
            }
        }
    }
}

impl Board {
    /// The bare board, without the rows and columns at its sides that are all holes.
    pub fn new(position: Position) -> Self {
        Self::showing(position, !position.holes())
    }

    /// The bare board with all of its game's grid, for painting.
    pub fn whole(position: Position) -> Self {
        Self::showing(position, Bitboard::EMPTY)
    }

    fn showing(position: Position, squares: Bitboard) -> Self {
        let squares = if squares.is_empty() { !position.game().start().holes() } else { squares };
        let [columns, rows] = [Square::column, Square::row]
            .map(|of| squares.span(of))
            .map(|span| *span.start()..span.end() + 1);
        let (cursor, last_move, labels, marks) = Default::default();
        Self { position, columns, rows, cursor, last_move, legal: Bitboard::EMPTY, labels, marks }
    }

    /// The square that shows in this column and row, counted from the first that show.
    pub fn square_at(&self, column: usize, row: usize) -> Option<Square> {
        Square::at(self.columns.clone().nth(column)?, self.rows.clone().nth(row)?)
    }

    /// Each square that shows, after its column and row as [`Self::square_at`] counts them.
    pub fn squares(&self) -> impl Iterator<Item = (usize, usize, Square)> {
        (0..self.rows.len()).flat_map(move |row| {
            (0..self.columns.len())
                .filter_map(move |column| Some((column, row, self.square_at(column, row)?)))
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
        let shows = self.columns.contains(&to.0) && self.rows.contains(&to.1);
        Square::at(to.0, to.1).filter(|_| shows).unwrap_or(from)
    }

    pub fn label(&self, square: Square) -> Option<&Label> {
        let is_empty = self.position.empty().contains(square);
        self.labels.iter().find(|label| is_empty && label.square == square)
    }

    pub fn mark(&self, square: Square) -> Option<Mark> {
        self.marks.iter().find(|(marked, _)| *marked == square).map(|&(_, mark)| mark)
    }
}
