//! A board drawn with characters, for a terminal and for plain text.

use super::{Board, Color, Grid, Heat, Label, Mark, Palette, Shape, Style, columns_of};
use crate::games::{self, Square};

/// The columns to the left of the squares, for the rows' numbers.
const MARGIN: usize = 2;
const CLOTH: [Color; 2] = [Color::mixed(1, 2, 1), Color::mixed(1, 3, 1)];
const LAST_MOVE: Color = Color::mixed(3, 3, 1);
const CURSOR: Color = Color::mixed(1, 3, 4);
const HEAT: [Color; 5] = [
    Color::mixed(2, 3, 4),
    Color::mixed(3, 4, 4),
    Color::mixed(4, 4, 3),
    Color::mixed(5, 4, 2),
    Color::mixed(5, 3, 1),
];
/// The block characters, by the quarters that they fill: 1 is the top left and 8 the bottom right.
const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// The size of a square in cells. A cell is half as wide as it is high, so a square has twice as
/// many columns as rows.
#[derive(Clone, Copy)]
pub struct SquareSize {
    rows: usize,
}

impl SquareSize {
    pub const SMALLEST: Self = Self { rows: 2 };

    /// The largest at which `board` fits, or else the smallest.
    pub fn fitting(board: &Board, columns: usize, rows: usize) -> Self {
        let across = columns.saturating_sub(MARGIN) / (2 * board.columns.len());
        Self { rows: across.min(rows.saturating_sub(1) / board.rows.len()).clamp(2, 7) }
    }

    fn columns(self) -> usize {
        2 * self.rows
    }

    /// The square at a cell of what [`draw`] gives.
    pub fn square_at(self, board: &Board, column: usize, row: usize) -> Option<Square> {
        let column = column.checked_sub(MARGIN)? / self.columns();
        board.square_at(column, row.checked_sub(1)? / self.rows)
    }
}

pub fn draw(board: &Board, size: SquareSize, palette: Palette) -> Grid {
    let (width, height) = (board.columns.len() * size.columns(), board.rows.len() * size.rows);
    let mut grid = Grid::new(MARGIN + width, 1 + height, Style::PANEL);
    for (column, row, square) in board.squares() {
        let (left, top) = (MARGIN + column * size.columns(), 1 + row * size.rows);
        let style = |of: fn(Square) -> usize| match board.cursor.map(of) == Some(of(square)) {
            true => Style::ACCENT,
            false => Style::DIM,
        };
        let name = square.to_string();
        grid.write(left + size.rows - 1, 0, &name[..1], style(Square::column));
        grid.write(0, top + (size.rows - 1) / 2, &name[1..], style(Square::row));
        grid.paste(left, top, &draw_square(board, square, size, palette));
    }
    grid
}

fn draw_square(board: &Board, square: Square, size: SquareSize, palette: Palette) -> Grid {
    let (position, label) = (&board.position, board.label(square));
    let is_hole = position.holes().contains(square);
    let paper = match label.and_then(|label| label.heat) {
        _ if board.cursor == Some(square) => CURSOR,
        _ if is_hole => Style::PANEL.paper,
        Some(Heat(heat)) => HEAT[((heat * HEAT.len() as f32) as usize).min(HEAT.len() - 1)],
        None if board.last_move == Some(square) => LAST_MOVE,
        None => CLOTH[(square.column() + square.row()) % 2],
    };
    let style = Style { ink: Color::BLACK, paper };
    let mut grid = Grid::new(size.columns(), size.rows, style);
    let (column, row) = (size.rows - 1, (size.rows - 1) / 2);
    match (position.disc_at(square), label, palette) {
        (Some(color), _, Palette::Colors) => {
            let ink = if color == games::Color::Black { Color::BLACK } else { Color::WHITE };
            draw_piece(&mut grid, Shape::of(position.game(), color), style.with_ink(ink));
        }
        (None, Some(label), _) => draw_label(&mut grid, label, style),
        (None, _, _) if board.legal.contains(square) => _ = grid.write(column, row, "+", style),
        (_, _, Palette::Colors) => {}
        (Some(games::Color::Black), ..) => _ = grid.write(column, row, "X", style),
        (Some(games::Color::White), ..) => _ = grid.write(column, row, "O", style),
        (None, ..) => _ = grid.write(column, row, if is_hole { "#" } else { "." }, style),
    }
    if palette == Palette::Plain && board.cursor == Some(square) && label.is_none() {
        grid.write(column - 1, row, "[", style);
        grid.write(column + 1, row, "]", style);
    }
    if let Some(mark) = board.mark(square) {
        let (sign, paper) = match mark {
            Mark::Right => ("o", Color::GREEN),
            Mark::Wrong => ("x", Color::RED),
            Mark::Chosen => ("*", Color::YELLOW),
        };
        grid.write(0, size.rows - 1, sign, style.with_paper(paper));
    }
    grid
}

fn draw_label(grid: &mut Grid, label: &Label, style: Style) {
    let mut lines = super::wrap(&label.note, grid.width());
    lines.extend(super::wrap(&label.text, grid.width()));
    // The figures matter more than the note.
    let lines = &lines[lines.len().saturating_sub(grid.height())..];
    for (row, line) in ((grid.height() - lines.len()) / 2..).zip(lines) {
        grid.write((grid.width() - columns_of(line)) / 2, row, line, style);
    }
}

fn draw_piece(grid: &mut Grid, shape: Shape, style: Style) {
    let (columns, rows) = (grid.width(), grid.height());
    if shape == Shape::Disc && rows == SquareSize::SMALLEST.rows {
        // Quarters are too coarse for so small a disc, which would be a box or touch the next.
        grid.write(0, 0, "▗▆▆▖", style);
        grid.write(0, 1, "▝  ▘", style);
        grid.write(1, 1, "▂▂", style.inverted());
        return;
    }
    let middle = |quarter: usize, cells: usize| (quarter as f32 + 0.5) / (2 * cells) as f32 - 0.5;
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let is_filled = |quarter: &usize| {
            let (x, y) = (2 * column + quarter % 2, 2 * row + quarter / 2);
            shape.distance(middle(x, columns), middle(y, rows)) < 0.0
        };
        let quarters: usize = (0..4).filter(is_filled).map(|quarter| 1 << quarter).sum();
        grid.write(column, row, &QUARTERS[quarters].to_string(), style);
    }
}
