//! A review's graph in character cells: black's lead above the middle, and white's below.

use std::ops::Range;

use super::Model;
use super::model::ReviewState;
use crate::apps::view::{Color, Grid, Style};
use crate::i18n::Language;
use crate::report::Lead;

/// Two rows for each side, and one that says what is proven, what is key and what is shown.
pub const ROWS: usize = 5;
const LEFT: usize = 6;
const COLUMNS: usize = 31;
/// The half rows that the largest lead fills.
const LEVELS: f64 = 4.0;
const CLOTH: Color = Color::mixed(1, 2, 1);
const CLOTH_SHOWN: Color = Color::mixed(3, 3, 1);

/// The picture, and for each stretch of its columns the index of the move that it stands for.
pub fn draw(
    review: &ReviewState,
    model: &Model,
    language: Language,
) -> (Grid, Vec<(Range<usize>, usize)>) {
    let mut grid = Grid::new(LEFT + COLUMNS, ROWS, Style::PANEL);
    for (side, row) in model.sides.iter().zip([0, 3]) {
        grid.write_right(LEFT - 1, row, side.side.get(language), Style::DIM);
    }
    let moves = model.moves.len();
    let (together, width) = (moves.div_ceil(COLUMNS).max(1), (COLUMNS / moves.max(1)).clamp(1, 4));
    let mut targets = Vec::new();
    for (first, left) in (0..moves).step_by(together).zip((LEFT..).step_by(width)) {
        let indices = first..moves.min(first + together);
        let key = review.key_moves.iter().map(|it| it.index).find(|it| indices.contains(it));
        let is_shown = indices.contains(&model.moves_shown.min(moves - 1));
        let lead = review.graph.leads[indices.end];
        let paper = if is_shown { CLOTH_SHOWN } else { CLOTH };
        for (row, block) in lead.map_or([" "; 4], blocks).into_iter().enumerate() {
            let ink = if row < 2 { Color::BLACK } else { Color::WHITE };
            grid.write(left, row, &block.repeat(width), Style { ink, paper });
        }
        let plain = lead.map_or(".", |it| if it.is_proven { "=" } else { "~" });
        grid.write(left, ROWS - 1, &plain.repeat(width), Style::DIM);
        if key.is_some() {
            grid.write(left, ROWS - 1, "!", Style::PANEL.with_ink(Color::RED));
        }
        if is_shown {
            grid.write(left + width - 1, ROWS - 1, "^", Style::ACCENT);
        }
        targets.push((left..left + width, key.unwrap_or(first)));
    }
    (grid, targets)
}

/// Its bar, from the top row to the bottom one.
fn blocks(lead: Lead) -> [&'static str; 4] {
    let levels = (lead.height.abs() * LEVELS).ceil() as usize;
    let [near, far] = [levels.min(2), levels.saturating_sub(2)];
    let (up, down) = ([" ", "▄", "█"], [" ", "▀", "█"]);
    if lead.value > 0 { [up[far], up[near], " ", " "] } else { [" ", " ", down[near], down[far]] }
}
