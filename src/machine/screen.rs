//! The character screen: its cells, cursor and display mode.

use super::code;

const CELLS: usize = Screen::COLUMNS * Screen::ROWS;

/// The text screen.
#[derive(Clone)]
pub struct Screen {
    /// Row after row at the current width. An empty cell is 0.
    pub(super) cells: [u8; CELLS],
    /// Each step doubles the size of a character.
    zoom: u8,
    pub(super) column: usize,
    /// `None` is row -1, where output is dropped.
    pub(super) row: Option<usize>,
    pub(super) typing_inserts: bool,
    pub(super) locating: Locating,
    /// Rows scrolled off the top so far, by which `INPUT` follows its field.
    pub(super) rows_scrolled: usize,
    /// Whether a running program asked for the cursor with `LC x,y,1`.
    pub cursor_requested: bool,
    pub lit: bool,
    pub inverted: bool,
}

/// How much of the sequence 21, x, y has arrived.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Locating {
    No,
    WantsColumn,
    WantsRow { column: u8 },
}

impl Screen {
    pub const COLUMNS: usize = 32;
    pub const ROWS: usize = 24;

    pub fn new() -> Self {
        Self {
            cells: [0; CELLS],
            zoom: 0,
            column: 0,
            row: Some(0),
            typing_inserts: true,
            locating: Locating::No,
            rows_scrolled: 0,
            cursor_requested: false,
            lit: true,
            inverted: false,
        }
    }

    pub fn width(&self) -> usize {
        Self::COLUMNS >> self.zoom
    }

    pub fn height(&self) -> usize {
        Self::ROWS >> self.zoom
    }

    /// The cells that show, row after row.
    pub fn visible(&self) -> &[u8] {
        &self.cells[..self.width() * self.height()]
    }

    pub(super) fn visible_mut(&mut self) -> &mut [u8] {
        let size = self.visible().len();
        &mut self.cells[..size]
    }

    /// The cursor's column and row; the row may be -1.
    pub fn cursor(&self) -> (i16, i16) {
        (self.column as i16, self.row.map_or(-1, |row| row as i16))
    }

    /// The cursor's place in [`Self::visible`], unless it is at row -1.
    pub fn cursor_index(&self) -> Option<usize> {
        self.row.map(|row| row * self.width() + self.column)
    }

    pub fn typing_inserts(&self) -> bool {
        self.typing_inserts
    }

    pub(super) fn index(&self, x: i16, y: i16) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width() && y < self.height()).then(|| y * self.width() + x)
    }

    /// `SCR`: 0 off the screen.
    pub fn cell(&self, x: i16, y: i16) -> u8 {
        self.index(x, y).map_or(0, |index| self.cells[index])
    }

    /// Empties the cells that show. Programs keep code and data in the rest.
    pub fn clear(&mut self) {
        self.visible_mut().fill(0);
        self.move_to(0);
    }

    pub fn locate(&mut self, x: i16, y: i16) {
        self.column = usize::try_from(x).unwrap_or(0).min(self.width() - 1);
        self.row = usize::try_from(y).ok().map(|row| row.min(self.height() - 1));
    }

    pub(super) fn move_to(&mut self, index: usize) {
        self.column = index % self.width();
        self.row = Some(index / self.width());
    }

    /// Brings a cursor at row -1 down to row 0.
    pub fn reveal_cursor(&mut self) {
        self.row.get_or_insert(0);
    }

    /// `VIDEO`.
    pub fn set_mode(&mut self, mode: i16) {
        self.lit = mode != 0;
        if mode > 0 {
            self.inverted = mode % 2 == 0;
            let zoom = ((mode - 1) / 2).min(3) as u8;
            if std::mem::replace(&mut self.zoom, zoom) != zoom {
                self.clear();
            }
        }
    }

    /// `SCROLL`: 0-3 clockwise from up, or an arrow's code.
    pub fn scroll(&mut self, direction: i16) {
        let width = self.width();
        let cells = self.visible_mut();
        let last_row = cells.len() - width;
        match u8::try_from(direction) {
            Ok(0 | code::UP) => {
                cells.copy_within(width.., 0);
                cells[last_row..].fill(0);
                self.rows_scrolled += 1;
            }
            Ok(2 | code::DOWN) => {
                cells.copy_within(..last_row, width);
                cells[..width].fill(0);
            }
            Ok(1 | code::RIGHT) => cells.chunks_mut(width).for_each(|row| {
                row.rotate_right(1);
                row[0] = 0;
            }),
            Ok(3 | code::LEFT) => cells.chunks_mut(width).for_each(|row| {
                row[0] = 0;
                row.rotate_left(1);
            }),
            _ => {}
        }
    }
}
