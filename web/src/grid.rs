//! A panel of character cells, for page/ui/Panel.tsx.

use sanmoku::internals::apps::view::{Color, Glyph, Grid, Style, Tile};
use sanmoku::internals::machine::charset;
use serde::Serialize;

/// `PanelData` in the page.
#[derive(Serialize)]
pub struct PanelData {
    columns: usize,
    rows: Vec<Vec<Run>>,
}

/// Neighbouring cells of one style. Only ASCII is sure to be a cell wide in the browser's font, so
/// any other character is a run of its own, which the page holds to its columns.
#[derive(Serialize)]
struct Run {
    text: String,
    columns: usize,
    ink: String,
    paper: String,
}

impl From<&Grid> for PanelData {
    fn from(grid: &Grid) -> Self {
        Self { columns: grid.width(), rows: grid.rows().map(runs).collect() }
    }
}

fn runs(tiles: &[Tile]) -> Vec<Run> {
    let is_ascii = |tile: &Tile| character(tile).is_some_and(|it| it.is_ascii());
    let joins = |left: &Tile, right: &Tile| {
        right.glyph == Glyph::Tail || left.style == right.style && is_ascii(left) && is_ascii(right)
    };
    let run = |tiles: &[Tile]| {
        let Style { ink, paper } = tiles[0].style;
        let text = tiles.iter().filter_map(character).collect();
        Run { text, columns: tiles.len(), ink: css(ink), paper: css(paper) }
    };
    tiles.chunk_by(joins).map(run).collect()
}

fn character(tile: &Tile) -> Option<char> {
    match tile.glyph {
        Glyph::Char(character) => Some(character),
        Glyph::Code(code) => Some(charset::to_char(code)),
        Glyph::Tail => None,
    }
}

fn css(color: Color) -> String {
    let [red, green, blue] = color.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}
