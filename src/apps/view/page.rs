//! A view laid out in character cells, for a terminal and for plain text.

use super::board_text::{self, SquareSize};
use super::{BELOW_COLUMNS, Board, Grid, Main, PANEL_COLUMNS, Style, Target, View};
use crate::i18n::{Language, msg};
use crate::machine::Screen;

/// The most rows of a caption.
const CAPTION_ROWS: usize = 5;

/// Whether colours will show. Without them a board is drawn in letters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    Colors,
    Plain,
}

#[derive(Clone, Copy)]
struct Area {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

enum Part {
    Screen,
    Board(Board, SquareSize),
    Panel,
    Below,
    /// Something that takes no clicks.
    Other,
}

pub struct Page {
    pub grid: Grid,
    /// The column and row of the machine's cursor.
    pub cursor: Option<(usize, usize)>,
    /// Each covers those before it.
    parts: Vec<(Area, Part)>,
}

impl Page {
    fn blank(columns: usize, rows: usize) -> Self {
        Self { grid: Grid::new(columns, rows, Style::PANEL), cursor: None, parts: Vec::new() }
    }

    /// With no footer, and as much room as it needs.
    pub fn plain(view: &View) -> Self {
        let height = |grid: &Option<Grid>| grid.as_ref().map_or(0, Grid::height);
        let rows = (Screen::ROWS + 2 + height(&view.below)).max(height(&view.panel));
        let mut page = Self::blank(BELOW_COLUMNS + 2 + PANEL_COLUMNS, rows);
        let (_, bottom) = page.add_main(view, 0, 0, Palette::Plain);
        view.below.iter().for_each(|below| page.add(0, bottom, below, Part::Below));
        view.panel.iter().for_each(|panel| page.add(BELOW_COLUMNS + 2, 0, panel, Part::Panel));
        page
    }

    /// For a terminal of this size.
    pub fn new(
        view: &View,
        language: Language,
        (columns, rows): (usize, usize),
        palette: Palette,
    ) -> Self {
        let mut page = Self::blank(columns, rows);
        let below_rows = view.below.as_ref().map_or(0, Grid::height);
        let beside = view.panel.as_ref().map_or(0, |panel| panel.width() + 1);
        let room = (columns.saturating_sub(beside), rows.saturating_sub(below_rows + 3));
        let (right, mut bottom) = page.add_main(view, room.0, room.1, palette);
        let (width, height) = match view.screen() {
            Some(screen) => (screen.grid.width(), screen.grid.height()),
            None => (right, bottom),
        };
        if columns < width || rows < height {
            let message = msg!(
                "Too small:\nneeds {width}x{height}",
                "小さすぎます。\n{width}x{height} 必要です"
            );
            let mut page = Self::blank(columns, rows);
            page.grid.paste(0, 0, &Grid::of_text(message.get(language), columns, Style::PANEL));
            return page;
        }
        // In a narrow terminal the panel covers as much of the main area as it must.
        let right = right.max(BELOW_COLUMNS) + 1;
        let side = right.min(columns.saturating_sub(PANEL_COLUMNS));
        view.panel.iter().for_each(|panel| page.add(side, 0, panel, Part::Panel));

        // Whatever has no room under the main area goes at the foot of the panel's column.
        let mut displaced = None;
        match &view.below {
            Some(below) if bottom + below_rows <= rows => {
                page.add(0, bottom, below, Part::Below);
                bottom += below_rows;
            }
            below => displaced = below.as_ref(),
        }
        let footer = |columns| view.footer(language, columns, CAPTION_ROWS);
        let panel_rows = view.panel.as_ref().map_or(0, Grid::height);
        let is_clear = panel_rows <= bottom;
        let under = footer(if is_clear { right + PANEL_COLUMNS } else { right - 1 }.min(columns));
        let mut foot = rows;
        if bottom + under.height() <= rows {
            page.add(0, bottom, &under, Part::Other);
        } else if columns >= right + Screen::COLUMNS / 2 {
            let footer = footer((columns - right).min(PANEL_COLUMNS));
            foot = rows.saturating_sub(footer.height());
            page.add(right, foot, &footer, Part::Other);
        } else {
            page.add(0, bottom, &under, Part::Other);
        }
        if let Some(below) = displaced {
            page.add(side, foot.saturating_sub(below_rows), below, Part::Below);
        }
        page
    }

    /// The rows that a panel has to itself beside `view`'s footer, wherever that goes.
    pub fn panel_rows(view: &View, language: Language, rows: usize) -> usize {
        let footer = view.footer(language, PANEL_COLUMNS, CAPTION_ROWS);
        rows.saturating_sub(footer.height())
    }

    /// Gives the column and the row after it. A board grows to fill `columns` and `rows`.
    fn add_main(
        &mut self,
        view: &View,
        columns: usize,
        rows: usize,
        palette: Palette,
    ) -> (usize, usize) {
        match &view.main {
            Main::Screen(screen) => {
                let (width, height) = (screen.grid.width(), screen.grid.height());
                let left = usize::from(self.grid.width() >= width + 2);
                let top = usize::from(self.grid.height() >= height + 2);
                let dark = Grid::new(width, height, Style::PLAIN);
                let grid = if screen.lit { screen.characters() } else { &dark };
                self.add(left, top, grid, Part::Screen);
                let cursor = screen.cursor.filter(|_| screen.lit);
                self.cursor = cursor.map(|cursor| (left + cursor.column, top + cursor.row));
                (left + width, top + height)
            }
            Main::Board(board) => {
                let size = SquareSize::fitting(board, columns, rows);
                let grid = board_text::draw(board, size, palette);
                self.add(0, 0, &grid, Part::Board(board.clone(), size));
                (grid.width(), grid.height())
            }
        }
    }

    fn add(&mut self, left: usize, top: usize, grid: &Grid, part: Part) {
        self.grid.paste(left, top, grid);
        self.parts.push((Area { left, top, width: grid.width(), height: grid.height() }, part));
    }

    pub fn target_at(&self, column: usize, row: usize) -> Option<Target> {
        let (column, row, part) = self.parts.iter().rev().find_map(|(area, part)| {
            let (column, row) = (column.checked_sub(area.left)?, row.checked_sub(area.top)?);
            (column < area.width && row < area.height).then_some((column, row, part))
        })?;
        match part {
            Part::Screen => Some(Target::Screen { column, row }),
            Part::Board(board, size) => size.square_at(board, column, row).map(Target::Square),
            Part::Panel => Some(Target::Panel { column, row }),
            Part::Below => Some(Target::Below { column, row }),
            Part::Other => None,
        }
    }
}
