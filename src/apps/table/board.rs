//! Drawing a page's board.

use super::page::Page;
use super::sprites::{self, Sprite, Sprites};
use crate::apps::view::{Color, Grid, Style};
use crate::games::{self, Square};

const CLOTH: [Color; 2] = [Color::mixed(0, 2, 0), Color::mixed(0, 2, 1)];
const LAST_MOVE: Color = Color::mixed(2, 2, 0);
const CURSOR: Color = Color::mixed(4, 1, 4);
const DOT: Color = Color::mixed(3, 5, 2);
/// The font's sparse dither.
const SHADE: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Patterns,
    /// For the terminal and for text, where there may be no colour either.
    Characters,
}

pub fn sprites(page: &Page) -> Sprites {
    Sprites { game: page.position.game(), height: page.layout.height.min(sprites::TALLEST) }
}

pub fn piece_style(color: games::Color) -> Style {
    let ink = if color == games::Color::Black { Color::BLACK } else { Color::WHITE };
    Style { ink, paper: Color::mixed(0, 3, 1) }
}

pub fn draw(page: &Page, look: Look, grid: &mut Grid) {
    let layout = &page.layout;
    for square in layout.squares() {
        let ((left, top), name) = (layout.corner_of(square), square.to_string());
        let style = |of: fn(Square) -> usize| match page.cursor.map(of) == Some(of(square)) {
            true => Style::PLAIN.with_paper(CURSOR),
            false => Style::PLAIN.with_ink(Color::GREY),
        };
        if square.row() == layout.rows.start {
            grid.write(left + layout.width / 2, top - 1, &name[..1], style(Square::column));
        }
        if square.column() == layout.columns.start {
            grid.write(left - 1, top + (layout.height - 1) / 2, &name[1..], style(Square::row));
        }
        draw_square(page, look, square, grid);
    }
}

fn draw_square(page: &Page, look: Look, square: Square, grid: &mut Grid) {
    let (layout, position, sprites) = (&page.layout, &page.position, sprites(page));
    let (left, top) = layout.corner_of(square);
    let middle = top + (layout.height - 1) / 2;
    let is_hole = position.holes().contains(square);
    let has_cursor = page.cursor == Some(square);
    let label = page.labels.iter().find(|label| label.square == square);
    let paper = match label {
        _ if has_cursor => CURSOR,
        // A large square keeps its cloth around the label, or like neighbours would run together.
        Some(label) if layout.width == sprites::WIDTH => label.paper,
        _ if is_hole => Color::BLACK,
        _ if page.last_move == Some(square) => LAST_MOVE,
        _ => CLOTH[(square.column() + square.row()) % 2],
    };
    let style = |ink| Style { ink, paper };
    let filling = match look {
        _ if !is_hole => 0,
        Look::Patterns => SHADE,
        Look::Characters => b'#',
    };
    for row in top..top + layout.height {
        grid.put(left, row, &vec![filling; layout.width], style(Color::DARK_GREY));
    }

    let corner =
        (left + (layout.width - sprites::WIDTH) / 2, top + (layout.height - sprites.height) / 2);
    let mut draw_sprite = |sprite, ink| match look {
        Look::Patterns => sprites.draw(grid, corner, sprite, style(ink)),
        Look::Characters => sprites.draw_likeness(grid, corner, sprite, style(ink)),
    };
    if let Some(color) = position.disc_at(square) {
        draw_sprite(Sprite::Piece(color), piece_style(color).ink);
    } else if let Some(label) = label {
        let (width, text) = (layout.width, label.text.as_str());
        // A bound, and a sign that does not fit, go on a row above the figures.
        let (sign, figures) = text.split_at(usize::from(text.len() > width));
        let above = format!("{}{sign}", label.note);
        let rows = if above.is_empty() { [figures, ""] } else { [&above, figures] };
        for (row, text) in (middle..).zip(rows).filter(|(_, text)| !text.is_empty()) {
            // Figures that cannot be centred lean to the right.
            let text = format!("{:>1$}", text, (width + 1 + text.len()) / 2);
            let style = Style { ink: Color::BLACK, paper: label.paper };
            grid.write(left, row, &format!("{text:width$}"), style);
        }
    } else if page.dots.contains(square) {
        draw_sprite(Sprite::Dot, DOT);
    } else if look == Look::Characters && !is_hole {
        grid.write(left + layout.width / 2, middle, ".", style(Color::BLACK));
    }
    if look == Look::Characters
        && has_cursor
        && label.is_none()
        && position.empty().contains(square)
    {
        grid.write(left, middle, "[", style(Color::WHITE));
        grid.write(left + layout.width - 1, middle, "]", style(Color::WHITE));
    }
}
