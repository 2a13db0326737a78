//! What there is to show: grids of coloured character cells.

use crate::machine::{Machine, Screen, charset, font};

/// The columns of a panel beside the screen.
pub const PANEL_COLUMNS: usize = 40;

/// One of the 256 colours that terminals share. Those below 16 vary by terminal and are not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u8);

impl Color {
    pub const BLACK: Self = Self::mixed(0, 0, 0);
    pub const WHITE: Self = Self::mixed(5, 5, 5);
    pub const RED: Self = Self::mixed(5, 1, 1);
    pub const YELLOW: Self = Self::mixed(5, 4, 0);
    pub const GREEN: Self = Self::mixed(1, 4, 1);
    pub const BLUE: Self = Self::mixed(1, 3, 5);
    pub const DARK_BLUE: Self = Self::mixed(0, 1, 2);
    pub const GREY: Self = Self(246);
    pub const DARK_GREY: Self = Self(235);

    /// Red, green and blue, each from 0 to 5.
    pub const fn mixed(red: u8, green: u8, blue: u8) -> Self {
        Self(16 + red * 36 + green * 6 + blue)
    }

    pub fn rgb(self) -> [u8; 3] {
        let level = |step: u8| if step == 0 { 0 } else { 55 + step * 40 };
        match self.0 {
            ..16 => [0; 3],
            232.. => [8 + (self.0 - 232) * 10; 3],
            cube => [36, 6, 1].map(|place| level((cube - 16) / place % 6)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub ink: Color,
    pub paper: Color,
}

impl Style {
    pub const PLAIN: Self = Self { ink: Color::WHITE, paper: Color::BLACK };
    /// For panels and the status line.
    pub const PANEL: Self = Self { ink: Color::WHITE, paper: Color::DARK_GREY };

    pub const fn with_ink(self, ink: Color) -> Self {
        Self { ink, ..self }
    }

    pub const fn with_paper(self, paper: Color) -> Self {
        Self { paper, ..self }
    }

    pub const fn inverted(self) -> Self {
        Self { ink: self.paper, paper: self.ink }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub code: u8,
    pub style: Style,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: usize,
    pub tiles: Vec<Tile>,
}

impl Grid {
    pub fn new(width: usize, height: usize, style: Style) -> Self {
        Self { width, tiles: vec![Tile { code: 0, style }; width * height] }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks(self.width)
    }

    /// Writes codes along a row, as far as they fit, and gives the column after them.
    pub fn put(&mut self, column: usize, row: usize, codes: &[u8], style: Style) -> usize {
        if let Some(row) = self.tiles.chunks_mut(self.width).nth(row) {
            for (tile, &code) in row.iter_mut().skip(column).zip(codes) {
                *tile = Tile { code, style };
            }
        }
        column + codes.len()
    }

    /// Like [`Self::put`], with `?` for a character that the machine lacks.
    pub fn write(&mut self, column: usize, row: usize, text: &str, style: Style) -> usize {
        let codes: Vec<u8> = text.chars().map(|c| charset::from_char(c).unwrap_or(b'?')).collect();
        self.put(column, row, &codes, style)
    }

    /// The rows as text, without trailing blank cells and rows.
    pub fn text(&self) -> String {
        let row = |tiles: &[Tile]| {
            let end = tiles.iter().rposition(|tile| tile.code != 0).map_or(0, |last| last + 1);
            tiles[..end].iter().map(|tile| charset::to_char(tile.code)).chain(['\n']).collect()
        };
        let mut rows: Vec<String> = self.rows().map(row).collect();
        while rows.pop_if(|row| row == "\n").is_some() {}
        rows.concat()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    /// Its place in the screen's tiles.
    pub index: usize,
    /// Half as wide while typing inserts.
    pub is_narrow: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// 32x24, or 16x12, 8x6 or 4x3 with larger characters.
    pub screen: Grid,
    /// The shapes of codes `#E0`-`#FF` on the screen.
    pub patterns: [u8; 256],
    /// The screen drawn without patterns of its own, for the terminal and for text.
    pub likeness: Option<Grid>,
    /// False while `VIDEO 0` blanks the screen.
    pub lit: bool,
    pub cursor: Option<Cursor>,
    pub led: bool,
    /// A few words for the line below the screen.
    pub status: String,
    pub panel: Option<Grid>,
}

impl View {
    pub fn new(screen: Grid) -> Self {
        let patterns = *font::glyphs().last_chunk().expect("the font has 256 glyphs");
        Self {
            screen,
            patterns,
            likeness: None,
            lit: true,
            cursor: None,
            led: false,
            status: String::new(),
            panel: None,
        }
    }

    /// The screen for wherever patterns cannot be drawn.
    pub fn characters(&self) -> &Grid {
        self.likeness.as_ref().unwrap_or(&self.screen)
    }

    pub fn of_machine(machine: &Machine, is_editing: bool) -> Self {
        let screen: &Screen = &machine.screen;
        let style = if screen.inverted { Style::PLAIN.inverted() } else { Style::PLAIN };
        let tiles = screen.visible().iter().map(|&code| Tile { code, style }).collect();
        let is_narrow = is_editing && screen.typing_inserts();
        let index = screen.cursor_index().filter(|_| is_editing || screen.cursor_requested);
        Self {
            patterns: machine.patterns,
            lit: screen.lit,
            cursor: index.map(|index| Cursor { index, is_narrow }),
            led: machine.pins.led(),
            ..Self::new(Grid { width: screen.width(), tiles })
        }
    }
}
