//! Views as pixels.

use super::view::{Color, Grid, Style, View};
use crate::machine::{Screen, font};

const GLYPH: usize = 8;
pub const SCREEN_SIZE: Size = Size { width: Screen::COLUMNS * GLYPH, height: Screen::ROWS * GLYPH };
const MARGIN: usize = 4;
/// A panel is dense, and reads better with space between its rows.
const PANEL_ROW: usize = GLYPH + 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

#[derive(Clone, PartialEq)]
pub struct Canvas {
    pub size: Size,
    pub pixels: Vec<Color>,
    /// The top left corner of the machine's screen.
    pub screen_at: Point,
}

impl Canvas {
    fn new(size: Size, color: Color) -> Self {
        Self { size, pixels: vec![color; size.width * size.height], screen_at: Point::default() }
    }

    /// The screen alone.
    pub fn of_screen(view: &View) -> Self {
        let mut canvas = Self::new(SCREEN_SIZE, Color::BLACK);
        canvas.draw_screen(view);
        canvas
    }

    /// The screen in its frame, with the panel beside it and `status` below.
    pub fn of_window(view: &View, status: &Grid) -> Self {
        let panel = view.panel.as_ref().map_or(Size { width: 0, height: 0 }, |panel| Size {
            width: panel.width * GLYPH + MARGIN,
            height: panel.rows().len() * PANEL_ROW,
        });
        let (left, top) = (SCREEN_SIZE.width + 4 * MARGIN, SCREEN_SIZE.height + 2 * MARGIN);
        let height = (top + MARGIN + GLYPH).max(panel.height) + 2 * MARGIN;
        let mut canvas =
            Self::new(Size { width: left + MARGIN + panel.width, height }, Style::PANEL.paper);
        let border = if view.lit { view.screen.tiles[0].style.paper } else { Color::BLACK };
        let frame = Size { width: left - 2 * MARGIN, height: top };
        canvas.fill(Point { x: MARGIN + 2, y: MARGIN }, frame, |_| border);
        canvas.screen_at = Point { x: 2 * MARGIN + 2, y: 2 * MARGIN };
        canvas.draw_screen(view);
        canvas.draw_grid(
            status,
            Point { x: canvas.screen_at.x, y: top + 2 * MARGIN },
            1,
            GLYPH,
            None,
        );
        if let Some(panel) = &view.panel {
            canvas.draw_grid(panel, Point { x: left + MARGIN, y: MARGIN }, 1, PANEL_ROW, None);
        }
        canvas
    }

    fn draw_screen(&mut self, view: &View) {
        if !view.lit {
            return;
        }
        let (at, columns) = (self.screen_at, view.screen.width);
        let zoom = Screen::COLUMNS / columns;
        self.draw_grid(&view.screen, at, zoom, GLYPH * zoom, Some(&view.patterns));
        if let Some(cursor) = view.cursor {
            let (side, style) = (GLYPH * zoom, view.screen.tiles[cursor.index].style);
            let at = Point {
                x: at.x + cursor.index % columns * side,
                y: at.y + cursor.index / columns * side,
            };
            let size = Size { width: if cursor.is_narrow { side / 2 } else { side }, height: side };
            self.fill(at, size, |old| if old == style.ink { style.paper } else { style.ink });
        }
    }

    fn draw_grid(
        &mut self,
        grid: &Grid,
        at: Point,
        zoom: usize,
        row_height: usize,
        patterns: Option<&[u8; 256]>,
    ) {
        let side = GLYPH * zoom;
        for (index, tile) in grid.tiles.iter().enumerate() {
            let glyph = match (patterns, tile.code.checked_sub(0xE0)) {
                (Some(patterns), Some(pattern)) => &patterns[usize::from(pattern) * GLYPH..],
                _ => &font::glyphs()[usize::from(tile.code) * GLYPH..],
            };
            let left = at.x + index % grid.width * side;
            let top = at.y + index / grid.width * row_height;
            for y in 0..row_height {
                let glyph_row = y.wrapping_sub((row_height - side) / 2) / zoom;
                let bits = glyph[..GLYPH].get(glyph_row).copied().unwrap_or(0);
                let row = &mut self.pixels[(top + y) * self.size.width + left..][..side];
                for (bit, dots) in row.chunks_mut(zoom).enumerate() {
                    let is_set = bits & (0x80 >> bit) != 0;
                    dots.fill(if is_set { tile.style.ink } else { tile.style.paper });
                }
            }
        }
    }

    fn fill(&mut self, at: Point, size: Size, color: impl Fn(Color) -> Color) {
        for row in self.pixels.chunks_mut(self.size.width).skip(at.y).take(size.height) {
            row[at.x..][..size.width].iter_mut().for_each(|pixel| *pixel = color(*pixel));
        }
    }

    /// The largest whole magnification that fits `space`, and the corner that centres it there.
    pub fn fit(&self, space: Size) -> (usize, Point) {
        let scale = (space.width / self.size.width).min(space.height / self.size.height).max(1);
        let x = space.width.saturating_sub(self.size.width * scale) / 2;
        (scale, Point { x, y: space.height.saturating_sub(self.size.height * scale) / 2 })
    }

    /// The pixels of `space`, with the canvas fitted into it.
    pub fn fitted<T: Copy>(&self, space: Size, convert: impl Fn(Color) -> T) -> Vec<T> {
        let (scale, at) = self.fit(space);
        let mut pixels = vec![convert(Style::PANEL.paper); space.width * space.height];
        let mut wide = Vec::new();
        let mut lines = pixels.chunks_mut(space.width.max(1)).skip(at.y);
        for row in self.pixels.chunks(self.size.width) {
            wide.clear();
            wide.extend(row.iter().flat_map(|&color| std::iter::repeat_n(convert(color), scale)));
            wide.truncate(space.width);
            for line in lines.by_ref().take(scale) {
                line[at.x..][..wide.len()].copy_from_slice(&wide);
            }
        }
        pixels
    }
}

impl Size {
    pub fn times(self, scale: usize) -> Self {
        Self { width: self.width * scale, height: self.height * scale }
    }
}
