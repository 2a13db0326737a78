//! A board in pixels.

use super::canvas::{Canvas, Rect, Rgb};
use super::font;
use crate::apps::view::{Board, Heat, Label, Mark, Shape, Style, columns_of};
use crate::games::{Color, Game, Square};

const CLOTH: Rgb = Rgb(0x5B_9370);
const CLOTH_LINE: Rgb = Rgb(0x3C_6B4E);
const PAPER: Rgb = Rgb(0xF0_D9B5);
const PAPER_LINE: Rgb = Rgb(0xB5_8863);
const BLACK: Rgb = Rgb(0x1E_1E20);
const WHITE: Rgb = Rgb(0xF6_F4EE);
const RING: Rgb = Rgb(0xB8_4A38);
const LAST_MOVE: Rgb = Rgb(0xCD_D26A);
const CURSOR: Rgb = Rgb(0x1F_5FD0);
/// From blue to orange, which people who confuse red and green can tell apart.
const HEAT: [Rgb; 3] = [Rgb(0x8F_B4D6), Rgb(0xE6_E2D0), Rgb(0xF2_A950)];

/// Where a board's squares are.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The squares, without the letters and numbers above and to the left of them.
    pub squares: Rect,
    pub side: usize,
}

pub fn draw(canvas: &mut Canvas, board: &Board, placement: Placement, text_scale: usize) {
    let Placement { squares, side } = placement;
    let (across, down) = (font::WIDTH * text_scale, font::HEIGHT * text_scale);
    for (column, row, square) in board.squares() {
        let area = Rect::square(squares.x + column * side, squares.y + row * side, side);
        let mut name = |text, x, y, of: fn(Square) -> usize| {
            let is_at_cursor = board.cursor.map(of) == Some(of(square));
            let style = if is_at_cursor { Style::ACCENT } else { Style::DIM };
            write(canvas, text, (x, y), text_scale, style.ink.into());
        };
        let text = square.to_string();
        if row == 0 {
            name(
                &text[..1],
                area.x + side / 2,
                area.y.saturating_sub(down * 3 / 4),
                Square::column,
            );
        }
        if column == 0 {
            name(&text[1..], area.x.saturating_sub(across * 3 / 2), area.y + side / 2, Square::row);
        }
        draw_square(canvas, board, square, area);
    }
}

fn draw_square(canvas: &mut Canvas, board: &Board, square: Square, area: Rect) {
    let (position, label) = (&board.position, board.label(square));
    let (ground, line, line_width) = match position.game() {
        Game::Reversi => (CLOTH, CLOTH_LINE, 1 + area.width / 128),
        Game::TicTacToe => (PAPER, PAPER_LINE, 1 + area.width / 64),
    };
    let (ground, line) = match label.and_then(|label| label.heat) {
        _ if position.holes().contains(square) => {
            let background = Rgb::from(Style::PANEL.paper);
            (background, background.mixed(WHITE, 0.05))
        }
        Some(Heat(heat @ ..0.5)) => (HEAT[0].mixed(HEAT[1], heat.max(0.0) * 2.0), line),
        Some(Heat(heat)) => (HEAT[1].mixed(HEAT[2], heat.min(1.0) * 2.0 - 1.0), line),
        None if board.last_move == Some(square) => (ground.mixed(LAST_MOVE, 0.6), line),
        None => (ground, line),
    };
    canvas.fill(area, line);
    canvas.fill(area.shrunk(line_width), ground);

    if let Some(color) = position.disc_at(square) {
        let shape = Shape::of(position.game(), color);
        if shape == Shape::Disc {
            canvas.shape(area, ground.mixed(BLACK, 0.4), |x, y| shape.distance(x, y - 0.025));
        }
        let ink = match (color, shape) {
            (Color::Black, _) => BLACK,
            (_, Shape::Ring) => RING,
            _ => WHITE,
        };
        canvas.shape(area, ink, |x, y| shape.distance(x, y));
    } else if let Some(label) = label {
        draw_label(canvas, label, area);
    } else if board.legal.contains(square) {
        canvas.shape(area, ground.mixed(BLACK, 0.35), |x, y| x.hypot(y) - 0.1);
    }
    if let Some(mark) = board.mark(square) {
        draw_mark(canvas, mark, area);
    }
    if board.cursor == Some(square) {
        canvas.shape(area, WHITE, |x, y| 0.425 - x.abs().max(y.abs()));
        canvas.shape(area, CURSOR, |x, y| 0.445 - x.abs().max(y.abs()));
    }
}

fn draw_label(canvas: &mut Canvas, Label { text, note, .. }: &Label, area: Rect) {
    let scale = |text: &str, height: usize| {
        let across = area.width * 7 / 8 / (font::WIDTH * columns_of(text).max(3));
        across.min(height / font::HEIGHT).max(1)
    };
    let (x, side) = (area.x + area.width / 2, area.height);
    let mut y = area.y + side / 2;
    if !note.is_empty() {
        write(canvas, note, (x, area.y + side / 4), scale(note, side / 3), BLACK);
        y += side / 8;
    }
    write(canvas, text, (x, y), scale(text, side * 3 / 5), BLACK);
}

fn draw_mark(canvas: &mut Canvas, mark: Mark, area: Rect) {
    let (color, sign) = match mark {
        Mark::Right => (Rgb(0x15_8A3C), Some(Shape::Ring)),
        Mark::Wrong => (Rgb(0xD0_3030), Some(Shape::Cross)),
        Mark::Chosen => (Rgb(0xFF_D740), None),
    };
    canvas.shape(area, color, |x, y| 0.44 - x.abs().max(y.abs()));
    if let Some(sign) = sign {
        let side = area.width * 3 / 10;
        let badge = Rect::square(area.x + area.width - side, area.y, side);
        canvas.fill(badge, color);
        canvas.shape(badge, WHITE, |x, y| sign.distance(x, y));
    }
}

/// Writes `text` with its middle at a point.
fn write(canvas: &mut Canvas, text: &str, (x, y): (usize, usize), scale: usize, ink: Rgb) {
    let step = font::WIDTH * scale;
    let mut left = x.saturating_sub(columns_of(text) * step / 2);
    let top = y.saturating_sub(font::HEIGHT * scale / 2);
    for character in text.chars() {
        canvas.bitmap(Rect::square(left, top, scale), font::bitmap(character), ink);
        left += columns_of(&character.to_string()) * step;
    }
}
