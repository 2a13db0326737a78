//! A document as plain text, 80 columns wide unless names are long.

use unicode_width::UnicodeWidthStr;

use super::{Block, Curves, Document, Estimate, Table, Unit};
use crate::arena::Results;
use crate::text::{grouped, printable};

const WIDTH: usize = 80;
const BAR_WIDTH: usize = 60;
const RANGE_WIDTH: usize = 30;
const HISTOGRAM_ROWS: u64 = 5;
/// The most rows and columns shown of a table that can grow both ways.
const LARGEST_GRID: usize = 20;

impl Document {
    pub fn text(&self) -> String {
        let mut lines = vec![printable(&self.title), printable(&self.subtitle)];
        for (index, block) in self.blocks.iter().enumerate() {
            let follows = index.checked_sub(1).map(|previous| &self.blocks[previous]);
            if !matches!(follows, Some(Block::Heading(_))) && !matches!(block, Block::Board(_)) {
                lines.push(String::new());
            }
            match block {
                // Left whole, so that it can be copied or searched for.
                Block::Verdict(text) | Block::Heading(text) => lines.push(printable(text)),
                Block::Text(text) => lines.extend(wrapped(&printable(text))),
                Block::Shares(results) => lines.push(shares(results)),
                Block::Table(table) => lines.extend(table_lines(table, usize::MAX)),
                Block::Grid(table) => lines.extend(grid_lines(table)),
                Block::Histogram(counts) => lines.extend(histogram(counts)),
                Block::Ranges(rows, unit) => lines.extend(ranges(rows, *unit)),
                Block::Curves(curves) => lines.extend(ranges(&curve_rows(curves), Unit::Score)),
                Block::Board(board) => {
                    lines.extend(board.diagram().lines().map(|row| format!("  {row}")))
                }
            }
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn shares(results: &Results) -> String {
    let cells = |count| (results.rate(count) * BAR_WIDTH as f64).round() as usize;
    let (won, not_lost) = (cells(results.wins()), cells(results.wins() + results.draws()));
    let bar = ["█".repeat(won), "▒".repeat(not_lost - won), "░".repeat(BAR_WIDTH - not_lost)];
    format!("  won {} lost", bar.concat())
}

fn grid_lines(table: &Table) -> Vec<String> {
    let mut lines = table_lines(table, 1 + LARGEST_GRID);
    if table.header.len() > 1 + LARGEST_GRID || table.rows.len() > LARGEST_GRID {
        lines.push(format!(
            "  This is cut to {LARGEST_GRID} rows and columns; --report and --csv have them all."
        ));
    }
    lines
}

/// At most `most` rows and columns, the header and the names included.
fn table_lines(table: &Table, most: usize) -> Vec<String> {
    let header = Vec::from_iter(table.header.iter().take(most).map(|text| printable(text)));
    let body = table
        .rows
        .iter()
        .map(|row| row.iter().take(most).map(|cell| printable(&cell.text)).collect());
    let rows = Some(header).into_iter().filter(|row| !row.is_empty()).chain(body);
    aligned(&rows.take(most).collect::<Vec<_>>())
}

/// The first column to the left, and the others to the right.
fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| {
        rows.iter().filter_map(|row| Some(row.get(column).map(String::as_str)?.width())).max()
    };
    let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.width());
        if column == 0 { format!("  {text}{padding}") } else { format!("  {padding}{text}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect()
}

fn histogram(counts: &[[u64; 65]; 3]) -> Vec<String> {
    const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let totals: Vec<u64> = (0..65).map(|discs| counts.iter().map(|row| row[discs]).sum()).collect();
    let tallest = totals.iter().copied().max().unwrap_or(0).max(1);
    let row = |row: u64| {
        let eighths =
            |total: &u64| (total * HISTOGRAM_ROWS * 8).div_ceil(tallest).saturating_sub(row * 8);
        let bars: String =
            totals.iter().map(|total| EIGHTHS[eighths(total).min(8) as usize]).collect();
        let scale = if row + 1 == HISTOGRAM_ROWS { grouped(tallest) } else { String::new() };
        format!("  {bars} {scale}")
    };
    let axis: String = (0..=64).step_by(8).map(|discs| format!("{discs:<8}")).collect();
    (0..HISTOGRAM_ROWS).rev().map(row).chain([format!("  {axis}")]).collect()
}

fn curve_rows(Curves { parameter, lines }: &Curves) -> Vec<(String, Estimate)> {
    let mut rows = Vec::new();
    for line in lines {
        let name = if lines.len() > 1 { format!("{}, ", line.name) } else { String::new() };
        rows.extend(
            line.points.iter().map(|&(value, score)| (format!("{name}{parameter}={value}"), score)),
        );
    }
    rows
}

fn ranges(rows: &[(String, Estimate)], unit: Unit) -> Vec<String> {
    let extent = Estimate::extent(rows.iter().map(|row| row.1));
    let column = |value: f64| {
        ((value - extent.low) / (extent.high - extent.low) * (RANGE_WIDTH - 1) as f64).round()
            as usize
    };
    let row = |(name, estimate): &(String, Estimate)| {
        let (low, high) = (column(estimate.span().low), column(estimate.span().high));
        let mut bar = [' '; RANGE_WIDTH];
        bar[low..=high].fill('─');
        (bar[low], bar[high]) = ('├', '┤');
        bar[column(estimate.value)] = '●';
        vec![
            printable(name),
            String::from_iter(bar),
            unit.show(estimate.value),
            unit.show_interval(estimate.interval),
        ]
    };
    aligned(&rows.iter().map(row).collect::<Vec<_>>())
}
