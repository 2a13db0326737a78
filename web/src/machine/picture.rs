//! The machine's screen and font as dots.

use sanmoku::internals::apps::view::{ScreenView, Style, Tile};
use sanmoku::internals::machine::{charset, font};
use wasm_bindgen::prelude::*;

/// The first of the codes whose shapes a program may change.
const FIRST_PATTERN: u8 = 0xE0;

#[wasm_bindgen(getter_with_clone)]
pub struct Picture {
    pub columns: usize,
    /// Eight bytes for each cell, in reading order: top row first, high bit leftmost.
    pub dots: Vec<u8>,
    pub text: String,
    /// The index of the cursor's cell.
    pub cursor: Option<usize>,
    pub has_narrow_cursor: bool,
}

pub fn of(screen: &ScreenView) -> Picture {
    let shape = |tile: &Tile| {
        let code = tile.glyph.code();
        let rows = match code.checked_sub(FIRST_PATTERN) {
            Some(pattern) => screen.patterns.as_chunks::<8>().0[usize::from(pattern)],
            None => font::glyphs().as_chunks().0[usize::from(code)],
        };
        rows.map(|row| match tile.style {
            _ if !screen.lit => 0,
            Style::PLAIN => row,
            _ => !row,
        })
    };
    let (columns, cursor) = (screen.grid.width(), screen.cursor.filter(|_| screen.lit));
    Picture {
        columns,
        dots: screen.grid.rows().flatten().flat_map(shape).collect(),
        text: screen.grid.text(),
        cursor: cursor.map(|it| it.row * columns + it.column),
        has_narrow_cursor: cursor.is_some_and(|it| it.is_narrow),
    }
}

/// The shape of `code`, like a cell of [`Picture::dots`].
#[wasm_bindgen]
pub fn machine_glyph(code: u8) -> Vec<u8> {
    font::glyphs().as_chunks::<8>().0[usize::from(code)].to_vec()
}

#[wasm_bindgen]
pub fn machine_character(code: u8) -> char {
    charset::to_char(code)
}
