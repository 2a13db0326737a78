//! A view laid out in the terminal's cells, and the least output that shows it.

use std::io;

use crossterm::style::{self, Attribute, Colors};
use crossterm::{cursor, queue};

use crate::apps::View;
use crate::apps::view::{Grid, PANEL_COLUMNS, Style, Tile};
use crate::machine::{Screen, charset};

/// The screen, its frame, a gap and the panel.
const WIDEST: usize = Screen::COLUMNS + 3 + PANEL_COLUMNS;

pub struct Page {
    width: usize,
    /// `None` is the terminal's own background.
    tiles: Vec<Option<Tile>>,
    /// The cursor is drawn in reverse video, which shows even where colours are turned off.
    cursor: Option<usize>,
    screen_corner: (usize, usize),
    screen_size: (usize, usize),
}

impl Page {
    pub fn lay_out(view: &View, status: &Grid, columns: usize, rows: usize) -> Self {
        let (width, height) = (view.screen.width, view.screen.rows().len());
        let left = usize::from(columns >= width + 2);
        let mut top = usize::from(rows >= height + 2);
        let mut page = Self {
            width: columns.min(WIDEST),
            tiles: vec![None; columns.min(WIDEST) * rows.min(2 * Screen::ROWS)],
            cursor: None,
            screen_corner: (left, top),
            screen_size: (width, height),
        };
        if columns < width || rows < height {
            let mut message = Grid::new(Screen::COLUMNS, 2, Style::PLAIN);
            message.write(0, 0, "Too small:", Style::PLAIN);
            message.write(0, 1, &format!("needs {width}x{height}"), Style::PLAIN);
            page.paste(&message, 0, 0);
            return page;
        }
        page.paste(&Grid::new(Screen::COLUMNS + 2 * left, height + top + 1, Style::PANEL), 0, 0);
        match view.lit {
            true => page.paste(view.characters(), left, top),
            false => page.paste(&Grid::new(width, height, Style::PLAIN), left, top),
        }
        page.cursor = (view.cursor.filter(|_| view.lit))
            .map(|cursor| (top + cursor.index / width) * page.width + left + cursor.index % width);
        top += height;
        match top < rows {
            true => page.paste(status, left, top),
            false => page.paste(status, Screen::COLUMNS + 3, rows - 1),
        }
        if let Some(panel) = &view.panel {
            // In a narrow terminal it covers as much of the screen as it must.
            page.paste(panel, page.width.saturating_sub(panel.width), 0);
        }
        page
    }

    fn paste(&mut self, grid: &Grid, left: usize, top: usize) {
        for (row, tiles) in self.tiles.chunks_mut(self.width).skip(top).zip(grid.rows()) {
            row.iter_mut().skip(left).zip(tiles).for_each(|(cell, tile)| *cell = Some(*tile));
        }
    }

    /// The cell of the machine's screen at a place in the terminal.
    pub fn screen_cell(&self, column: usize, row: usize) -> Option<(usize, usize)> {
        let cell =
            (column.checked_sub(self.screen_corner.0)?, row.checked_sub(self.screen_corner.1)?);
        (cell.0 < self.screen_size.0 && cell.1 < self.screen_size.1).then_some(cell)
    }

    fn look(&self, index: usize) -> (Option<Tile>, bool) {
        (self.tiles[index], self.cursor == Some(index))
    }

    /// Draws what differs from `before`, a page of the same size.
    pub fn draw(&self, before: Option<&Self>, output: &mut Vec<u8>) -> io::Result<()> {
        let (mut pen, mut next_place) = (None, None);
        for index in 0..self.tiles.len() {
            let (tile, is_cursor) = self.look(index);
            if before.map_or((None, false), |before| before.look(index)) == (tile, is_cursor) {
                continue;
            }
            let (column, row) = (index % self.width, index / self.width);
            if next_place != Some((column, row)) {
                queue!(output, cursor::MoveTo(column as u16, row as u16))?;
            }
            let style = tile.map(|tile| tile.style);
            if pen.replace((style, is_cursor)) != Some((style, is_cursor)) {
                queue!(output, style::SetAttribute(Attribute::Reset))?;
                if let Some(Style { ink, paper }) = style {
                    let [ink, paper] = [ink, paper].map(|color| style::Color::AnsiValue(color.0));
                    queue!(output, style::SetColors(Colors::new(ink, paper)))?;
                }
                if is_cursor {
                    queue!(output, style::SetAttribute(Attribute::Reverse))?;
                }
            }
            let character = charset::to_narrow_char(tile.map_or(0, |tile| tile.code));
            queue!(output, style::Print(character))?;
            // Japanese terminals draw some symbols two columns wide, so after one the place is set again.
            next_place = character.is_ascii().then_some((column + 1, row));
        }
        Ok(())
    }
}
