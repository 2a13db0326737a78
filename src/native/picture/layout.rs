//! Where the parts of a view go in a window.

use super::board::Placement;
use super::canvas::{Rect, Size};
use super::{SCREEN_SIZE, font};
use crate::apps::view::{Glyph, Grid, Main, Style, Target, Tile, View, Viewport};
use crate::i18n::Language;

/// The height of a row of text, with room between the lines.
const ROW: usize = font::HEIGHT + 3;
const MARGIN: usize = 8;
/// The frame around the machine's screen, in the machine's dots.
pub const BORDER: usize = 2;
/// The rows that are kept for the status line and a caption, so that nothing moves when one comes.
const FOOTER_ROWS: usize = 3;
/// A longer caption covers the foot of the main area.
const MOST_CAPTION_ROWS: usize = 12;
/// Text is magnified once for each time that the window holds this.
const ROOM_FOR_TEXT: Size = Size { width: 900, height: 490 };

/// Where a grid's cells are.
#[derive(Clone, Copy)]
pub struct TextArea {
    pub area: Rect,
    pub scale: usize,
}

impl TextArea {
    fn new(x: usize, y: usize, grid: &Grid, scale: usize) -> Self {
        let (width, height) = (grid.width() * font::WIDTH * scale, grid.height() * ROW * scale);
        Self { area: Rect { x, y, width, height }, scale }
    }

    /// The columns of `grid` that are in use, as large as fits in half of a window, so that the
    /// words beside a board can be read from as far away as the board.
    fn magnified(grid: &Grid, least_scale: usize, window: Size) -> Self {
        let blank = Tile { glyph: Glyph::BLANK, style: Style::PANEL };
        let ends = grid.rows().filter_map(|row| row.iter().rposition(|tile| *tile != blank));
        let width = ends.max().map_or(1, |last| last + 1) * font::WIDTH;
        let height = grid.height().max(1) * ROW;
        let room = window.height.saturating_sub((2 * MARGIN + FOOTER_ROWS * ROW) * least_scale);
        let scale = (window.width / 2 / width).min(room / height).max(least_scale);
        Self { area: Rect { x: 0, y: 0, width: width * scale, height: height * scale }, scale }
    }

    pub fn cell(self, column: usize, row: usize) -> Rect {
        let (width, height) = (font::WIDTH * self.scale, ROW * self.scale);
        Rect { x: self.area.x + column * width, y: self.area.y + row * height, width, height }
    }

    fn cell_at(self, x: usize, y: usize) -> Option<(usize, usize)> {
        let ((x, y), cell) = (self.area.offset_of(x, y)?, self.cell(0, 0));
        Some((x / cell.width, y / cell.height))
    }
}

pub struct Layout {
    /// That of a board's letters and numbers.
    pub text_scale: usize,
    /// The cells of the machine's screen, or the squares of a board.
    pub main: Placement,
    pub panel: Option<TextArea>,
    pub below: Option<TextArea>,
    pub footer: (TextArea, Grid),
}

fn text_scale(size: Size) -> usize {
    (size.width / ROOM_FOR_TEXT.width).min(size.height / ROOM_FOR_TEXT.height).max(1)
}

/// The rows of text that fit above the footer.
pub fn panel_rows(size: Size) -> usize {
    let rows = (size.height / text_scale(size)).saturating_sub(2 * MARGIN) / ROW;
    rows.saturating_sub(FOOTER_ROWS).max(Viewport::FEWEST_ROWS)
}

impl Layout {
    pub fn new(view: &View, language: Language, size: Size) -> Self {
        let scale = text_scale(size);
        let (margin, row) = (MARGIN * scale, ROW * scale);
        let measure = |grid: &Option<Grid>| {
            let area = grid.as_ref().map(|grid| TextArea::new(0, 0, grid, scale).area);
            area.map_or((0, 0), |area| (area.width, area.height))
        };
        let (below_width, below_height) = measure(&view.below);
        let panel = view.panel.as_ref().map(|panel| match view.main {
            Main::Screen(_) => TextArea::new(0, 0, panel, scale),
            Main::Board(_) => TextArea::magnified(panel, scale, size),
        });
        let (panel_width, panel_height) =
            panel.map_or((0, 0), |it| (it.area.width, it.area.height));
        let text_scale = panel.map_or(scale, |it| it.scale.min(scale + 1));
        let beside = if panel_width > 0 { panel_width + 2 * margin } else { 0 };
        let under = if below_height > 0 { below_height + margin } else { 0 };
        let room = Size {
            width: size.width.saturating_sub(2 * margin + beside),
            height: size.height.saturating_sub(margin * 3 / 2 + FOOTER_ROWS * row + under),
        };

        // The main area is `cells` with `before` pixels above and to the left, and `after` opposite.
        let (cells, side, before, after) = match &view.main {
            Main::Screen(screen) => {
                let across = room.width / (SCREEN_SIZE.width + 2 * BORDER);
                let zoom = across.min(room.height / (SCREEN_SIZE.height + 2 * BORDER)).max(1);
                let cells = (screen.grid.width(), screen.grid.height());
                (cells, SCREEN_SIZE.width * zoom / cells.0, BORDER * zoom, BORDER * zoom)
            }
            Main::Board(board) => {
                let cells = (board.columns.len(), board.rows.len());
                let names = ROW * text_scale + margin / 2;
                let across = room.width.saturating_sub(names) / cells.0;
                let side = across.min(room.height.saturating_sub(names + margin / 2) / cells.1);
                (cells, side.max(font::HEIGHT), names, margin / 2)
            }
        };
        let (width, height) = (cells.0 * side, cells.1 * side);
        let column = (before + width + after).max(below_width);
        let whole = (before + height + after + under).max(panel_height);
        let left = size.width.saturating_sub(column + beside) / 2;
        let top = size.height.saturating_sub(whole + FOOTER_ROWS * row + margin / 2) / 2;
        let x = left + before + (column - before - width - after) / 2;
        let squares = Rect { x, y: top + before, width, height };

        let columns = (column + beside).min(size.width) / (font::WIDTH * scale);
        let footer = view.footer(language, columns, MOST_CAPTION_ROWS);
        let footer_top =
            (top + whole + margin / 2).min(size.height.saturating_sub(footer.height() * row));
        let place = |grid: &Option<Grid>, x, y| Some(TextArea::new(x, y, grid.as_ref()?, scale));
        let panel_left = left + column + 2 * margin;
        let panel_top = top + if view.screen().is_some() { 0 } else { (whole - panel_height) / 2 };
        let below_left = (x + width / 2).saturating_sub(below_width / 2);
        Self {
            text_scale,
            main: Placement { squares, side },
            panel: panel
                .map(|it| TextArea { area: Rect { x: panel_left, y: panel_top, ..it.area }, ..it }),
            below: place(&view.below, below_left, squares.y + height + after + margin),
            footer: (TextArea::new(left, footer_top, &footer, scale), footer),
        }
    }

    /// What is at a pixel. `view` must be the one that was laid out.
    pub fn target_at(&self, view: &View, x: usize, y: usize) -> Option<Target> {
        if let Some((x, y)) = self.main.squares.offset_of(x, y) {
            let (column, row) = (x / self.main.side, y / self.main.side);
            return match &view.main {
                Main::Screen(_) => Some(Target::Screen { column, row }),
                Main::Board(board) => board.square_at(column, row).map(Target::Square),
            };
        }
        let cell = |area: Option<TextArea>| area?.cell_at(x, y);
        (cell(self.panel).map(|(column, row)| Target::Panel { column, row }))
            .or(cell(self.below).map(|(column, row)| Target::Below { column, row }))
    }
}
