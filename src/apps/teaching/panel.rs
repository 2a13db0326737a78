//! A learner's beads or weights in character cells.

use crate::apps::view::{Color, Grid, Style, columns_of};
use crate::games::{self, Game};
use crate::i18n::{Language, Message};
use crate::report::Label;
use crate::text::signed;
use crate::training::{Compartment, Tray};

/// A title, the board, and a row to spare.
pub const ROWS: usize = 11;
const COLUMNS: usize = 40;
/// The columns and rows of one of tic-tac-toe's compartments, and the columns of one of reversi's.
const LARGE: (usize, usize) = (12, 3);
const SMALL: usize = 5;
const PAPERS: [Color; 2] = [Color(237), Color(239)];

/// The nearest of a terminal's colours to `#rrggbb`.
fn nearest(css: &str) -> Color {
    let part = |at: usize| u8::from_str_radix(&css[at..at + 2], 16).unwrap_or(0);
    let [red, green, blue] = [1, 3, 5].map(|at| part(at).saturating_sub(35) / 40);
    Color::mixed(red, green, blue)
}

pub fn draw(tray: Option<(Tray, Message)>, game: Game, language: Language) -> Grid {
    let mut grid = Grid::new(COLUMNS, ROWS, Style::PANEL);
    grid.fill_row(0, Style::BAR);
    let Some((tray, caption)) = tray else { return grid };
    grid.write(1, 0, tray.title.get(language), Style::BAR);
    grid.write_right(COLUMNS - 1, 0, caption.get(language), Style::BAR);
    if tray.rows.iter().flatten().all(|it| it.number.is_none()) {
        grid.paste(0, 2, &Grid::of_text(tray.key.get(language), COLUMNS, Style::DIM));
        return grid;
    }
    for (row, compartments) in tray.rows.iter().enumerate() {
        for (column, it) in compartments.iter().enumerate().filter(|(_, it)| !it.is_hole) {
            let style = match it.number {
                Some(_) if !tray.has_beads => {
                    Style { ink: Color::BLACK, paper: nearest(&it.color) }
                }
                _ => Style::PANEL.with_paper(PAPERS[(row + column) % 2]),
            };
            match game {
                Game::TicTacToe => {
                    let cells = large(it, &tray, style);
                    grid.paste(2 + column * LARGE.0, 1 + row * LARGE.1, &cells);
                }
                Game::Reversi => _ = grid.write(column * SMALL, 2 + row, &small(it), style),
            }
        }
    }
    grid
}

/// The number and its change, over as many beads as there is room for.
fn large(compartment: &Compartment, tray: &Tray, style: Style) -> Grid {
    let (columns, rows) = LARGE;
    let mut grid = Grid::new(columns, rows, style);
    let &Compartment { number, change, piece, is_chosen, .. } = compartment;
    let mut text = match (number, piece) {
        (Some(number), _) if is_chosen => format!("[{number}]"),
        (Some(number), _) => number.to_string(),
        (_, Some(games::Color::Black)) => "X".into(),
        (_, Some(games::Color::White)) => "O".into(),
        _ => String::new(),
    };
    let beads = number.filter(|_| tray.has_beads);
    let row = usize::from(beads.is_none());
    let centred = |text: &str| columns.saturating_sub(columns_of(text)) / 2;
    match (change, beads) {
        (0, _) => {}
        (_, Some(_)) => text += &format!(" {}", signed(change)),
        _ => _ = grid.write(centred(&signed(change)), row + 1, &signed(change), style),
    }
    let ink = if change != 0 && beads.is_some() { Color::YELLOW } else { style.ink };
    grid.write(centred(&text), row, &text, style.with_ink(ink));
    let in_a_row = columns - 2;
    let largest = tray.rows.iter().flatten().filter_map(|it| it.number).max();
    let [count, largest] = [beads, largest].map(|it| it.unwrap_or(0).max(0).unsigned_abs());
    for bead in 0..Label::beads_drawn(count, largest, in_a_row * (rows - 1)) {
        let style = style.with_ink(nearest(&compartment.color));
        grid.write(1 + bead % in_a_row, rows - 1 - bead / in_a_row, "●", style);
    }
    grid
}

/// The number, and an arrow if it has changed.
fn small(&Compartment { number, change, piece, is_chosen, .. }: &Compartment) -> String {
    let text = match (number, piece) {
        (Some(number @ -999..=9999), _) => number.to_string(),
        (Some(number), _) => format!("{}k", number / 1000),
        (_, Some(games::Color::Black)) => "x ".into(),
        (_, Some(games::Color::White)) => "o ".into(),
        _ => String::new(),
    };
    let sign = match change {
        1.. => '↑',
        ..0 => '↓',
        0 if is_chosen => '*',
        0 => ' ',
    };
    format!("{text:>4}{sign}")
}
