//! Rows of coloured character cells.

use serde::{Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::Style;
use crate::machine::charset;
use crate::text::wrapped;

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Char(char),
    /// The right half of the double-width character in the cell before.
    Tail,
    /// A character of the machine's own font.
    Code(u8),
}

impl Glyph {
    pub const BLANK: Self = Self::Code(0);

    fn character(self) -> Option<char> {
        match self {
            Self::Char(character) => Some(character),
            Self::Tail => None,
            Self::Code(code) => Some(charset::to_char(code)),
        }
    }

    /// The nearest character that the machine has.
    pub fn code(self) -> u8 {
        match self {
            Self::Char(character) => charset::from_char(character).unwrap_or(b'?'),
            Self::Tail => 0,
            Self::Code(code) => code,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub glyph: Glyph,
    pub style: Style,
}

/// Whatever is written past its edges is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    tiles: Vec<Tile>,
}

/// The cells that `text` takes. Kanji and full-width kana take two each.
pub fn columns_of(text: &str) -> usize {
    text.nfc().map(width_of).sum()
}

fn width_of(character: char) -> usize {
    match character {
        // Terminals give each half-width voicing mark a column of its own.
        'ﾞ' | 'ﾟ' => 1,
        _ => character.width().unwrap_or(1).min(2),
    }
}

/// `text` in lines of at most `columns` cells. A word that is longer than that is split.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut rows = Vec::new();
    for line in wrapped(text, columns) {
        let (mut row, mut used) = (String::new(), 0);
        for character in line.nfc() {
            if used + width_of(character) > columns && used > 0 {
                rows.push(std::mem::take(&mut row));
                used = 0;
            }
            row.push(character);
            used += width_of(character);
        }
        rows.push(row);
    }
    rows
}

/// Neighbouring cells of one style.
#[derive(Serialize)]
struct Span {
    text: String,
    ink: [u8; 3],
    paper: [u8; 3],
}

/// As rows of spans.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let span = |tiles: &[Tile]| Span {
            text: tiles.iter().filter_map(|tile| tile.glyph.character()).collect(),
            ink: tiles[0].style.ink.rgb(),
            paper: tiles[0].style.paper.rgb(),
        };
        let spans =
            |row: &[Tile]| row.chunk_by(|a, b| a.style == b.style).map(span).collect::<Vec<_>>();
        serializer.collect_seq(self.rows().map(spans))
    }
}

impl Grid {
    pub fn new(width: usize, height: usize, style: Style) -> Self {
        Self { width, tiles: vec![Tile { glyph: Glyph::BLANK, style }; width * height] }
    }

    /// `text` wrapped to `width`, in as many rows as it needs.
    pub fn of_text(text: &str, width: usize, style: Style) -> Self {
        let mut grid = Self::new(width, 0, style);
        grid.push_text(text, style);
        grid
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.rows().len()
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks(self.width.max(1))
    }

    pub fn get(&self, column: usize, row: usize) -> Option<Tile> {
        self.tiles.get(row * self.width + column).filter(|_| column < self.width).copied()
    }

    /// Drops rows from the bottom, or adds blank ones.
    pub fn set_height(&mut self, height: usize) {
        self.tiles.resize(self.width * height, Tile { glyph: Glyph::BLANK, style: Style::PANEL });
    }

    /// Adds `text` below the last row, wrapped.
    pub fn push_text(&mut self, text: &str, style: Style) {
        if self.width == 0 {
            return;
        }
        for line in wrap(text, self.width) {
            self.set_height(self.height() + 1);
            self.write(0, self.height() - 1, &line, style);
        }
    }

    /// Sets one cell. A double-width character that loses one half loses the other too.
    fn set(&mut self, column: usize, row: usize, tile: Tile) {
        let Some(old) = self.get(column, row) else { return };
        let index = row * self.width + column;
        if old.glyph == Glyph::Tail {
            self.tiles[index - 1].glyph = Glyph::BLANK;
        }
        if self.get(column + 1, row).is_some_and(|next| next.glyph == Glyph::Tail) {
            self.tiles[index + 1].glyph = Glyph::BLANK;
        }
        self.tiles[index] = tile;
    }

    /// Sets the cells of one glyph, and gives the column after them.
    fn place(&mut self, column: usize, row: usize, tile: Tile) -> usize {
        let width = match tile.glyph {
            Glyph::Char(character) => width_of(character),
            Glyph::Tail => 0,
            Glyph::Code(_) => 1,
        };
        if width > 0 && column + width <= self.width {
            self.set(column, row, tile);
            if width == 2 {
                self.set(column + 1, row, Tile { glyph: Glyph::Tail, ..tile });
            }
        }
        column + width
    }

    /// Writes the machine's characters along a row, and gives the column after them.
    pub fn put(&mut self, column: usize, row: usize, codes: &[u8], style: Style) -> usize {
        let tiles = codes.iter().map(|&code| Tile { glyph: Glyph::Code(code), style });
        tiles.fold(column, |column, tile| self.place(column, row, tile))
    }

    /// Writes any text along a row, and gives the column after it. Control characters are replaced.
    pub fn write(&mut self, column: usize, row: usize, text: &str, style: Style) -> usize {
        let glyphs = text.nfc().map(|c| Glyph::Char(if c.is_control() { '\u{FFFD}' } else { c }));
        glyphs.fold(column, |column, glyph| self.place(column, row, Tile { glyph, style }))
    }

    /// Writes `text` so that it ends just before the column `end`.
    pub fn write_right(&mut self, end: usize, row: usize, text: &str, style: Style) {
        self.write(end.saturating_sub(columns_of(text)), row, text, style);
    }

    /// Changes the colours of one cell.
    pub fn restyle(&mut self, column: usize, row: usize, style: Style) {
        if self.get(column, row).is_some() {
            self.tiles[row * self.width + column].style = style;
        }
    }

    /// The rows from `first` on, and no more than `count` of them.
    pub fn excerpt(&self, first: usize, count: usize) -> Self {
        let tiles = self.rows().skip(first).take(count).flatten().copied().collect();
        Self { width: self.width, tiles }
    }

    /// Blanks a whole row in `style`.
    pub fn fill_row(&mut self, row: usize, style: Style) {
        self.put(0, row, &vec![0; self.width], style);
    }

    pub fn paste(&mut self, left: usize, top: usize, other: &Self) {
        for (row, tiles) in (top..).zip(other.rows()) {
            (left..).zip(tiles).for_each(|(column, &tile)| _ = self.place(column, row, tile));
        }
    }

    /// The rows as text, without trailing blank cells and rows.
    pub fn text(&self) -> String {
        let row = |tiles: &[Tile]| {
            let last = tiles.iter().rposition(|tile| tile.glyph != Glyph::BLANK);
            let tiles = &tiles[..last.map_or(0, |last| last + 1)];
            tiles.iter().filter_map(|tile| tile.glyph.character()).chain(['\n']).collect()
        };
        let mut rows: Vec<String> = self.rows().map(row).collect();
        while rows.pop_if(|row| row == "\n").is_some() {}
        rows.concat()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn half_of_a_wide_character_is_never_left_behind() {
        let mut grid = Grid::new(7, 1, Style::PANEL);
        assert_eq!(grid.write(0, 0, "黒白黒白", Style::PANEL), 8);
        assert_eq!(grid.text(), "黒白黒\n");
        grid.write(1, 0, "石", Style::PANEL);
        assert_eq!(grid.text(), " 石 黒\n");
    }

    #[test]
    fn a_name_from_a_mac_keeps_its_voicing_marks_and_loses_its_escape_codes() {
        assert_eq!(Grid::of_text("か\u{3099}\x1b[m", 9, Style::PANEL).text(), "が\u{FFFD}[m\n");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn wrapping_loses_nothing(text in "[a-z石のｶﾞ。 ]{0,80}", width in 2..30usize) {
            let shown = Grid::of_text(&text, width, Style::PANEL).text();
            prop_assert_eq!(shown.replace([' ', '\n'], ""), text.replace(' ', ""));
        }
    }
}
