//! The two games, their two sides, and the two ways to count a result.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Square;
use crate::i18n::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    Reversi,
    TicTacToe,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::Reversi, Self::TicTacToe];

    /// The game that an option or a form names, in any case.
    pub fn named(name: &str) -> Option<Self> {
        match &*name.to_lowercase() {
            "reversi" | "リバーシ" => Some(Self::Reversi),
            "tictactoe" | "tic-tac-toe" | "3moku" | "三目ならべ" => Some(Self::TicTacToe),
            _ => None,
        }
    }

    /// Its name in options, JSON, directives and paths.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Reversi => "reversi",
            Self::TicTacToe => "tictactoe",
        }
    }

    /// Its name in a sentence.
    pub fn name(self) -> Message {
        match self {
            Self::Reversi => msg!("reversi", "リバーシ"),
            Self::TicTacToe => msg!("tic-tac-toe", "三目ならべ"),
        }
    }

    /// What people call a side in this game.
    pub fn side(self, color: Color) -> Message {
        match (self, color) {
            (Self::Reversi, Color::Black) => msg!("black", "黒"),
            (Self::Reversi, Color::White) => msg!("white", "白"),
            (Self::TicTacToe, Color::Black) => Message::verbatim("X"),
            (Self::TicTacToe, Color::White) => Message::verbatim("O"),
        }
    }

    /// The number of rows and of columns.
    pub const fn size(self) -> usize {
        match self {
            Self::Reversi => 8,
            Self::TicTacToe => 3,
        }
    }

    /// The square's place in reading order on this game's own board: 0-63 or 0-8.
    pub const fn number_of(self, square: Square) -> usize {
        square.row() * self.size() + square.column()
    }

    /// The inverse of [`Self::number_of`].
    pub fn square_numbered(self, number: usize) -> Option<Square> {
        let (column, row) = (number % self.size(), number / self.size());
        Square::at(column, row).filter(|_| row < self.size())
    }

    /// Every square of this game's board in reading order, holes included.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (!self.start().holes()).into_iter()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    Black,
    White,
}

impl Color {
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// Its name in JSON, CSV and GTP.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// What becomes of squares still empty when a game of reversi ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scoring {
    /// They go to the winner.
    #[default]
    Tournament,
    /// They count for nobody.
    Plain,
}

impl Scoring {
    /// The final score of a side that leads by `lead` discs.
    #[inline(always)]
    pub fn score(self, lead: i32, empties: u32) -> i32 {
        match self {
            Self::Tournament => lead + lead.signum() * empties as i32,
            Self::Plain => lead,
        }
    }
}
