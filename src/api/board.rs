//! Positions of both games.

use std::fmt;
use std::str::FromStr;

use super::Error;
use crate::games::{self, Bitboard, Game, Position, Scoring, parse_boards, shapes};

/// A square of either game. It displays as its name, such as `c4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(pub(super) games::Square);

impl Square {
    /// From 0 at the left.
    pub fn column(self) -> usize {
        self.0.column()
    }

    /// From 0 at the top.
    pub fn row(self) -> usize {
        self.0.row()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A position of tic-tac-toe or reversi, seen by the side to move.
///
/// It parses from a shape's name, such as `"6x6"`, or from a board's string, and displays as that
/// string. Squares are always listed row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(super) Position);

fn squares(set: Bitboard) -> impl ExactSizeIterator<Item = Square> {
    set.into_iter().map(Square)
}

impl Board {
    /// The start of reversi on 8x8.
    pub fn reversi() -> Self {
        Self(Game::Reversi.start())
    }

    /// The start of tic-tac-toe.
    pub fn tictactoe() -> Self {
        Self(Game::TicTacToe.start())
    }

    /// The legal squares. There are none if the side to move must pass, or the game is over.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Square> + use<> {
        squares(self.0.moves())
    }

    /// The squares of the side to move.
    pub fn mine(&self) -> impl ExactSizeIterator<Item = Square> + use<> {
        squares(self.0.mine())
    }

    /// The other side's squares.
    pub fn theirs(&self) -> impl ExactSizeIterator<Item = Square> + use<> {
        squares(self.0.theirs())
    }

    /// The empty squares. Holes are not among them.
    pub fn empty(&self) -> impl ExactSizeIterator<Item = Square> + use<> {
        squares(self.0.empty())
    }

    /// The board after a move, if it is legal. It is the other side's turn, if only to pass.
    pub fn play(&self, square: Square) -> Option<Self> {
        self.0.moves().contains(square.0).then(|| Self(self.0.play(square.0)))
    }

    /// The same board, with the other side to move.
    #[must_use]
    pub fn pass(&self) -> Self {
        Self(self.0.pass())
    }

    /// Whether neither side can move.
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// How far the side to move is ahead: in discs, or in tic-tac-toe 1, 0 or -1.
    pub fn lead(&self) -> i32 {
        self.0.score(Scoring::Plain)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(shape) = shapes::named(text) {
            return Ok(Self(shape));
        }
        match parse_boards(text).map_err(Error::new)?[..] {
            [only] => Ok(Self(only)),
            _ => Err(Error::saying("exactly one board is needed")),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
