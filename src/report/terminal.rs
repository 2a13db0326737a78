//! A document as plain text, 80 columns wide unless names are long.

use unicode_width::UnicodeWidthStr;

use super::{Bar, Block, Curves, Document, Estimate, Fact, Table, Unit};
use crate::i18n::{Language, Message, msg};
use crate::text::{grouped, printable, wrapped};

const WIDTH: usize = 80;
const BAR_WIDTH: usize = 60;
const SCORE_BAR_WIDTH: usize = 24;
const CURVE_WIDTH: usize = 67;
const RANGE_WIDTH: usize = 30;
const HISTOGRAM_ROWS: u64 = 5;
/// The most rows and columns shown of a table that can grow both ways.
const LARGEST_GRID: usize = 20;

impl Document {
    pub fn text(&self, language: Language) -> String {
        self.terminal_text(language, false)
    }

    /// [`Self::text`], with heat maps in a terminal's colours.
    pub fn colored_text(&self, language: Language) -> String {
        self.terminal_text(language, true)
    }

    fn terminal_text(&self, language: Language, is_colored: bool) -> String {
        let titles = [&self.title, &self.subtitle].into_iter().filter(|it| !it.is_empty());
        let mut lines: Vec<_> = titles.map(|title| printable(title.get(language))).collect();
        for (index, block) in self.blocks.iter().enumerate() {
            let follows = index.checked_sub(1).map(|previous| &self.blocks[previous]);
            let is_attached = matches!(follows, Some(Block::Heading(_)))
                || matches!(
                    block,
                    Block::Board(_) | Block::Notes(_) | Block::Records(_) | Block::Names(_)
                );
            if !lines.is_empty() && !is_attached {
                lines.push(String::new());
            }
            // Notes line up with the block that they belong to.
            let indent = match (follows, block) {
                (Some(Block::Diagram(diagram)), Block::Notes(_)) if !diagram.is_whole => "  ",
                (Some(Block::Records(_)), Block::Notes(_)) => "  ",
                _ => "",
            };
            let own = block_lines(block, language, is_colored);
            lines.extend(own.iter().map(|line| format!("{indent}{line}")));
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

fn block_lines(block: &Block, language: Language, is_colored: bool) -> Vec<String> {
    match block {
        // Left whole, so that it can be copied or searched for.
        Block::Verdict(text) | Block::Heading(text) => vec![printable(text.get(language))],
        Block::Text(text) => wrapped(&printable(text.get(language)), WIDTH),
        Block::Shares(counts) => vec![shares(*counts).get(language).into()],
        Block::Table(table) => table_lines(table, usize::MAX, language),
        Block::Grid(table) => grid_lines(table, language),
        Block::Histogram(counts) => histogram(counts),
        Block::Ranges(rows, unit) => ranges(rows, *unit, language),
        Block::Curves(curves) => ranges(&curve_rows(curves), Unit::Score, language),
        Block::LearningCurve(curve) => {
            [curve.plot(CURVE_WIDTH, language, is_colored), curve.legend(language, is_colored)]
                .concat()
        }
        Block::Gallery(figures) => super::gallery::lines(figures, WIDTH, language, is_colored),
        Block::Board(board) => board.diagram().lines().map(|row| format!("  {row}")).collect(),
        Block::Notes(notes) => {
            notes.iter().flat_map(|it| wrapped(&printable(it.get(language)), WIDTH - 2)).collect()
        }
        Block::Facts(facts) => fact_lines(facts, language),
        Block::Annotated(table) => annotated_lines(table, language),
        Block::Diagram(it) => it.text(language, is_colored).lines().map(String::from).collect(),
        Block::Bars(bars) => bar_lines(bars, language),
        Block::Tree(tree) => tree.lines(language),
        Block::Graph(graph) => graph.lines(language),
        Block::Records(records) => records.iter().map(|record| format!("  {record}")).collect(),
        Block::Names(names) => name_lines(names),
        // Never wrapped, so that it can be copied.
        Block::Command(command) => {
            vec![command.caption().get(language).into(), format!("  {}", command.command_line())]
        }
    }
}

fn name_lines(names: &[String]) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for (index, name) in names.iter().enumerate() {
        let item = printable(name) + if index + 1 < names.len() { "," } else { "" };
        match lines.last_mut().filter(|line| line.width() + 1 + item.width() <= WIDTH) {
            Some(line) => *line += &format!(" {item}"),
            None => lines.push(format!("  {item}")),
        }
    }
    lines
}

fn fact_lines(facts: &[(Message, Fact)], language: Language) -> Vec<String> {
    let widest = facts.iter().map(|(name, _)| name.get(language).width()).max().unwrap_or(0);
    let line = |(name, fact): &(Message, Fact)| {
        let value = match fact {
            Fact::Text(text) => printable(text.get(language)),
            Fact::Record(record) => record.to_string(),
        };
        let name = name.get(language);
        format!("{name}:{}  {value}", " ".repeat(widest - name.width()))
    };
    facts.iter().map(line).collect()
}

fn annotated_lines(table: &Table, language: Language) -> Vec<String> {
    let body = table.rows.iter().map(|row| row.iter().map(|cell| &cell.text).collect());
    let rows = [Vec::from_iter(&table.header)].into_iter().filter(|it| !it.is_empty()).chain(body);
    let shown = |row: Vec<&Message>| row.iter().map(|it| printable(it.get(language))).collect();
    aligned_but_last(rows.map(shown).collect())
}

fn bar_lines(bars: &[Bar], language: Language) -> Vec<String> {
    let row = |Bar { name, value, heat }: &Bar| {
        let [name, value] = [name, value].map(|it| printable(it.get(language)));
        vec![name, value, "█".repeat(heat.length(SCORE_BAR_WIDTH))]
    };
    aligned_but_last(bars.iter().map(row).collect())
}

/// [`aligned`], but with the last column to the left.
fn aligned_but_last(mut rows: Vec<Vec<String>>) -> Vec<String> {
    let last: Vec<_> = rows.iter_mut().map(|row| row.pop().unwrap_or_default()).collect();
    aligned(&rows).iter().zip(last).map(|(line, last)| format!("{line}  {last}")).collect()
}

fn shares([losses, draws, wins]: [u64; 3]) -> Message {
    let games = (losses + draws + wins).max(1) as f64;
    let cells = |count: u64| (count as f64 / games * BAR_WIDTH as f64).round() as usize;
    let (won, not_lost) = (cells(wins), cells(wins + draws));
    let bar = ["█".repeat(won), "▒".repeat(not_lost - won), "░".repeat(BAR_WIDTH - not_lost)];
    msg!("  won {bar} lost", "  勝ち {bar} 負け", bar = bar.concat())
}

fn grid_lines(table: &Table, language: Language) -> Vec<String> {
    let mut lines = table_lines(table, 1 + LARGEST_GRID, language);
    if table.header.len() > 1 + LARGEST_GRID || table.rows.len() > LARGEST_GRID {
        let note = msg!(
            "This is cut to {LARGEST_GRID} rows and columns; --report and --csv have them all.",
            "たても横も {LARGEST_GRID} 個までにしています。全部見るには --report か --csv を使います。"
        );
        lines.push(format!("  {}", note.get(language)));
    }
    lines
}

/// At most `most` rows and columns, the header and the names included.
fn table_lines(table: &Table, most: usize, language: Language) -> Vec<String> {
    let shown = |text: &Message| printable(text.get(language));
    let header = Vec::from_iter(table.header.iter().take(most).map(shown));
    let body =
        table.rows.iter().map(|row| row.iter().take(most).map(|it| shown(&it.text)).collect());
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

fn curve_rows(Curves { parameter, lines }: &Curves) -> Vec<(Message, Estimate)> {
    let mut rows = Vec::new();
    for line in lines {
        for &(value, score) in &line.points {
            let name = (lines.len() > 1).then(|| line.name.clone());
            let setting = Message::verbatim(format!("{parameter}={value}"));
            rows.push((Message::list(name.into_iter().chain([setting])), score));
        }
    }
    rows
}

fn ranges(rows: &[(Message, Estimate)], unit: Unit, language: Language) -> Vec<String> {
    let extent = Estimate::extent(rows.iter().map(|row| row.1));
    let column = |value: f64| {
        ((value - extent.low) / (extent.high - extent.low) * (RANGE_WIDTH - 1) as f64).round()
            as usize
    };
    let row = |(name, estimate): &(Message, Estimate)| {
        let (low, high) = (column(estimate.span().low), column(estimate.span().high));
        let mut bar = [' '; RANGE_WIDTH];
        bar[low..=high].fill('─');
        (bar[low], bar[high]) = ('├', '┤');
        bar[column(estimate.value)] = '●';
        vec![
            printable(name.get(language)),
            String::from_iter(bar),
            unit.show(estimate.value),
            unit.show_interval(estimate.interval).get(language).into(),
        ]
    };
    aligned(&rows.iter().map(row).collect::<Vec<_>>())
}
