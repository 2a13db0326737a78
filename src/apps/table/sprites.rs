//! Pieces that are several characters large: from patterns in the window, and from block
//! characters where patterns cannot be drawn.

use crate::apps::view::{Grid, Style};
use crate::games::{Color, Game};

pub const WIDTH: usize = 3;
pub const TALLEST: usize = 3;
/// The patterns before this one are the font's arrows, suits and stones, and are left as they are.
const FIRST_CODE: u8 = 0xEA;
const DOTS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Sprite {
    Piece(Color),
    /// The mark of a legal square.
    Dot,
}

/// The sprites of one game at one size.
#[derive(Clone, Copy)]
pub struct Sprites {
    pub game: Game,
    pub height: usize,
}

impl Sprites {
    /// Each cell of `sprite` as its column, row and code.
    fn cells(self, sprite: Sprite) -> impl Iterator<Item = (usize, usize, u8)> {
        let (slot, columns) = match sprite {
            Sprite::Piece(color) => (color as usize, 0..WIDTH),
            Sprite::Dot => (2, 1..2),
        };
        let places = columns.flat_map(move |column| (0..self.height).map(move |row| (column, row)));
        let codes = FIRST_CODE + (slot * WIDTH * TALLEST) as u8..=u8::MAX;
        places.zip(codes).map(|((column, row), code)| (column, row, code))
    }

    /// Whether the dot `x` and `y` away from the sprite's centre is lit.
    fn covers(self, sprite: Sprite, x: f32, y: f32) -> bool {
        let (distance, radius) = (x.hypot(y), if self.height < TALLEST { 7.3 } else { 10.2 });
        match (sprite, self.game) {
            (Sprite::Dot, _) => distance < 2.0,
            (Sprite::Piece(_), Game::Reversi) => distance < radius,
            (Sprite::Piece(Color::Black), Game::TicTacToe) => {
                (x.abs() - y.abs()).abs() < 2.5 && x.abs() + y.abs() < 21.5
            }
            (Sprite::Piece(Color::White), Game::TicTacToe) => (8.2..12.0).contains(&distance),
        }
    }

    /// Puts the sprites among `patterns`, the shapes of codes `#E0`-`#FF`.
    pub fn define(self, patterns: &mut [u8; 256]) {
        let from_centre = |cell: usize, dot: usize, cells: usize| {
            (cell * DOTS + dot) as f32 + 0.5 - (cells * DOTS) as f32 / 2.0
        };
        for sprite in [Sprite::Piece(Color::Black), Sprite::Piece(Color::White), Sprite::Dot] {
            for (column, row, code) in self.cells(sprite) {
                let pattern = &mut patterns[usize::from(code - 0xE0) * DOTS..][..DOTS];
                for (line, bits) in pattern.iter_mut().enumerate() {
                    let y = from_centre(row, line, self.height);
                    let is_lit = |dot| self.covers(sprite, from_centre(column, dot, WIDTH), y);
                    *bits = (0..DOTS).fold(0, |bits, dot| bits << 1 | u8::from(is_lit(dot)));
                }
            }
        }
    }

    pub fn draw(self, grid: &mut Grid, (left, top): (usize, usize), sprite: Sprite, style: Style) {
        for (column, row, code) in self.cells(sprite) {
            grid.put(left + column, top + row, &[code], style);
        }
    }

    /// Like [`Self::draw`], in the font's own characters.
    pub fn draw_likeness(
        self,
        grid: &mut Grid,
        (left, top): (usize, usize),
        sprite: Sprite,
        style: Style,
    ) {
        let (rows, style) = match (sprite, self.game) {
            (Sprite::Dot, _) => {
                grid.write(left + 1, top + (self.height - 1) / 2, "+", style);
                return;
            }
            // What is drawn is the disc's surround, so that the sides differ without colour too.
            (Sprite::Piece(Color::Black), Game::Reversi) => {
                (["▛▀▜", "▌ ▐", "▙▄▟"], style.inverted())
            }
            (Sprite::Piece(Color::White), Game::Reversi) => (["▗▄▖", "▐█▌", "▝▀▘"], style),
            (Sprite::Piece(Color::Black), Game::TicTacToe) => (["▚ ▞", " █ ", "▞ ▚"], style),
            (Sprite::Piece(Color::White), Game::TicTacToe) => (["┏━┓", "┃ ┃", "┗━┛"], style),
        };
        let rows = if self.height < TALLEST { &[rows[0], rows[2]][..] } else { &rows };
        for (row, text) in (top..).zip(rows) {
            grid.write(left, row, text, style);
        }
    }
}
