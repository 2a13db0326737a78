//! Views as pixels, for the window and for picture files.

mod board;
mod canvas;
mod font;
mod layout;

pub use canvas::{Canvas, Rgb, Size};
pub use layout::{Layout, panel_rows};

use crate::apps::view::{Color, Glyph, Grid, Main, ScreenView, Style, View};
use crate::i18n::Language;
use crate::machine::{self, Screen};
use board::Placement;
use canvas::Rect;
use layout::{BORDER, TextArea};

/// The side of one of the machine's characters.
const GLYPH: usize = 8;
const SCREEN_SIZE: Size = Size { width: Screen::COLUMNS * GLYPH, height: Screen::ROWS * GLYPH };
/// The size of a picture file of more than the screen.
pub const PICTURE_SIZE: Size = Size { width: 944, height: 532 };

/// What a picture file holds: the machine's screen at twice its size if that is all there is, and
/// otherwise all that a small window would show.
pub fn of_view(view: &View, language: Language) -> Canvas {
    match view.screen() {
        Some(screen) if view.panel.is_none() && view.below.is_none() => {
            let (width, height) = (2 * SCREEN_SIZE.width, 2 * SCREEN_SIZE.height);
            let mut canvas = Canvas::new(Size { width, height }, Color::BLACK.into());
            let squares = Rect { x: 0, y: 0, width, height };
            draw_screen(
                &mut canvas,
                screen,
                Placement { squares, side: width / screen.grid.width() },
            );
            canvas
        }
        _ => draw(view, &Layout::new(view, language, PICTURE_SIZE), PICTURE_SIZE),
    }
}

pub fn draw(view: &View, layout: &Layout, size: Size) -> Canvas {
    let mut canvas = Canvas::new(size, Style::PANEL.paper.into());
    match &view.main {
        Main::Screen(screen) => {
            let Rect { x, y, width, height } = layout.main.squares;
            let border = BORDER * width / SCREEN_SIZE.width;
            let (width, height) = (width + 2 * border, height + 2 * border);
            let corner = screen.grid.get(0, 0).filter(|_| screen.lit);
            let paper = corner.map_or(Color::BLACK, |tile| tile.style.paper);
            canvas.fill(Rect { x: x - border, y: y - border, width, height }, paper.into());
            draw_screen(&mut canvas, screen, layout.main);
        }
        Main::Board(it) => board::draw(&mut canvas, it, layout.main, layout.text_scale),
    }
    let footer = Some((layout.footer.0, &layout.footer.1));
    let texts =
        [layout.panel.zip(view.panel.as_ref()), layout.below.zip(view.below.as_ref()), footer];
    texts.into_iter().flatten().for_each(|(area, grid)| draw_text(&mut canvas, grid, area));
    canvas
}

fn machine_bitmap(code: u8, patterns: Option<&[u8; 256]>) -> impl Iterator<Item = u16> {
    let rows = match (patterns, code.checked_sub(0xE0)) {
        (Some(patterns), Some(pattern)) => &patterns[usize::from(pattern) * GLYPH..],
        _ => &machine::font::glyphs()[usize::from(code) * GLYPH..],
    };
    rows[..GLYPH].iter().map(|&bits| u16::from(bits) << 8)
}

fn draw_screen(canvas: &mut Canvas, screen: &ScreenView, Placement { squares, side }: Placement) {
    if !screen.lit {
        return;
    }
    for (row, tiles) in screen.grid.rows().enumerate() {
        for (column, tile) in tiles.iter().enumerate() {
            let cell = Rect::square(squares.x + column * side, squares.y + row * side, side);
            let inverted = match screen.cursor.filter(|it| (it.column, it.row) == (column, row)) {
                Some(cursor) if cursor.is_narrow => 0xF000,
                Some(_) => 0xFF00,
                None => 0,
            };
            let rows = machine_bitmap(tile.glyph.code(), Some(&screen.patterns));
            let dot = Rect::square(cell.x, cell.y, side / GLYPH);
            canvas.fill(cell, tile.style.paper.into());
            canvas.bitmap(dot, rows.map(|bits| bits ^ inverted), tile.style.ink.into());
        }
    }
}

fn draw_text(canvas: &mut Canvas, grid: &Grid, area: TextArea) {
    for (row, tiles) in grid.rows().enumerate() {
        // All the paper comes first, since a wide character reaches into the next cell.
        for (column, tile) in tiles.iter().enumerate() {
            canvas.fill(area.cell(column, row), tile.style.paper.into());
        }
        for (column, tile) in tiles.iter().enumerate() {
            let (cell, ink) = (area.cell(column, row), tile.style.ink.into());
            let top = cell.y + (cell.height - font::HEIGHT * area.scale) / 2;
            let dot = Rect::square(cell.x, top, area.scale);
            match tile.glyph {
                Glyph::Tail | Glyph::BLANK => {}
                // Blocks reach across the room between the lines, so that they join up.
                Glyph::Char(block @ ('█' | '▀' | '▄')) => {
                    let top = if block == '▄' { cell.height / 2 } else { 0 };
                    let bottom = if block == '▀' { cell.height / 2 } else { cell.height };
                    canvas.fill(Rect { y: cell.y + top, height: bottom - top, ..cell }, ink);
                }
                Glyph::Char(character) => {
                    canvas.bitmap(dot, font::bitmap(character), ink);
                    // Text this large is for a projector, which washes thin strokes out.
                    if area.scale >= 3 {
                        let beside = Rect { x: dot.x + area.scale / 2, ..dot };
                        canvas.bitmap(beside, font::bitmap(character), ink);
                    }
                }
                // Letters match the text around them. Only the machine's own pictures are stretched.
                Glyph::Code(code @ (b' '..=b'~' | 0xA1..=0xDF)) => {
                    canvas.bitmap(dot, font::bitmap(machine::charset::to_char(code)), ink);
                }
                Glyph::Code(code) => {
                    let dot = Rect { height: 2 * dot.height, ..dot };
                    canvas.bitmap(dot, machine_bitmap(code, None), ink);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::apps::Target;
    use crate::apps::view::{Board, Heat, Label, Mark, PANEL_COLUMNS, Page, Palette};
    use crate::games::{Game, Position, shapes};

    /// A board with one of everything on it.
    fn busy_view(start: Position) -> View {
        let last_move = start.moves().first();
        let position = start.play(last_move.unwrap());
        let label = |(index, square)| {
            let (text, note) = (format!("{}", index * 37 - 40), "<=".repeat(index as usize % 2));
            Label { square, text, note, heat: Some(Heat(index as f32 / 2.0)) }
        };
        let marks = position.moves().into_iter().zip([Mark::Right, Mark::Wrong, Mark::Chosen]);
        let board = Board {
            cursor: position.empty().first(),
            last_move,
            legal: position.moves(),
            labels: (0..3).zip(position.moves()).map(label).collect(),
            marks: marks.collect(),
            ..Board::new(position)
        };
        let text = |width| {
            Some(Grid::of_text(
                "直 骨 海 角 誤 写 齋藤 髙橋 栞 Zoë\n黒の番です。",
                width,
                Style::PANEL,
            ))
        };
        View { panel: text(PANEL_COLUMNS), below: text(34), ..View::of_board(board) }
    }

    #[test]
    fn every_square_can_be_clicked_and_no_size_is_too_small_to_draw() {
        let starts =
            [Game::Reversi.start(), Game::TicTacToe.start(), shapes::named("cross").unwrap()];
        for view in starts.map(busy_view) {
            let Main::Board(board) = &view.main else { unreachable!() };
            for (width, height) in [(1, 1), (200, 90), (1200, 660), (1920, 1080)] {
                let size = Size { width, height };
                let layout = Layout::new(&view, Language::Japanese, size);
                assert_eq!(draw(&view, &layout, size).pixels.len(), width * height);
                let Placement { squares, side } = layout.main;
                let page = Page::new(
                    &view,
                    Language::Japanese,
                    (width / 15, height / 27),
                    Palette::Colors,
                );
                let cells = (0..height / 27).flat_map(|y| (0..width / 15).map(move |x| (x, y)));
                let in_terminal: Vec<_> = cells.map(|(x, y)| page.target_at(x, y)).collect();
                for (column, row, square) in board.squares() {
                    let (x, y) = (squares.x + column * side, squares.y + row * side);
                    let wanted = Some(Target::Square(square));
                    assert_eq!(layout.target_at(&view, x, y), wanted);
                    assert_eq!(in_terminal.contains(&wanted), width >= 1200);
                }
            }
        }
    }

    #[test]
    fn every_kanji_of_jis_levels_1_and_2_has_a_glyph() {
        let missing = font::bitmap('\u{FFFD}');
        let codes = (0xB0..=0xF4u8).flat_map(|row| (0xA1..=0xFEu8).map(move |cell| [row, cell]));
        let kanji = codes.filter_map(|code| encoding_rs::EUC_JP.decode(&code).0.chars().next());
        let glyphs = kanji.map(font::bitmap).filter(|it| *it != missing && *it != [0; 16]);
        assert_eq!(glyphs.count(), 6355);
    }
}
