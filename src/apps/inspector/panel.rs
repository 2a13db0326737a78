//! Drawing the inspector.

mod views;

use super::tabs::{Layout, Tab};
use super::{Inspector, Motion, SLOW_MOTIONS};
use crate::apps::view::{Color, Grid, PANEL_COLUMNS, Style, Viewport};
use crate::basic::Computer;
use crate::i18n::{Language, Message, msg};
use crate::machine::{Address, Cell, Line, Pin, Time};

const PLAIN: Style = Style::PANEL;
const DIM: Style = Style::DIM;
const HEADING: Style = Style::HEADING;
const BAR: Style = Style::BAR;
pub const MARKED: Style = Style { ink: Color::BLACK, paper: Color::YELLOW };

/// Room for a breakpoint, the count of runs and a mark.
const GUTTER: usize = 6;
const VALUES_A_ROW: usize = 5;
const VARIABLE_COLUMNS: usize = PANEL_COLUMNS / VALUES_A_ROW;
const VARIABLE_ROWS: usize = 26usize.div_ceil(VALUES_A_ROW);
const ARRAY_ROWS: usize = Cell::ARRAY_LENGTH.div_ceil(VALUES_A_ROW);

struct Panel<'a> {
    grid: Grid,
    language: Language,
    inspector: &'a Inspector,
    computer: &'a Computer,
}

pub fn draw(inspector: &Inspector, computer: &Computer, viewport: Viewport) -> Grid {
    let Viewport { language, panel_rows: rows } = viewport;
    let mut panel =
        Panel { grid: Grid::new(PANEL_COLUMNS, rows, PLAIN), language, inspector, computer };
    let Layout { listing, tabs, view } = Layout::of(rows);
    panel.title();
    panel.listing(listing);
    panel.tabs(tabs);
    match inspector.tabs.shown {
        Tab::Variables => {
            panel.variables(view.start);
            panel.array(view.start + VARIABLE_ROWS, view.len() - VARIABLE_ROWS);
        }
        Tab::SmallBoard => panel.board(3, view),
        Tab::LargeBoard => panel.board(8, view),
        Tab::Memory => panel.memory(view),
        Tab::Printed => panel.printed(view),
    }
    panel.stacks(rows - 4);
    panel.keys(rows - 2);
    panel.grid
}

impl Panel<'_> {
    fn bar(&mut self, row: usize, text: &Message) {
        self.grid.fill_row(row, BAR);
        self.grid.write(1, row, text.get(self.language), BAR);
    }

    fn title(&mut self) {
        let state = match (self.inspector.motion, SLOW_MOTIONS[self.inspector.slowness]) {
            (Motion::Running, 0) if self.computer.is_at_prompt() => msg!("READY", "入力待ち"),
            (Motion::Running, 0) => msg!("RUNNING", "実行中"),
            (Motion::Running, frames) => msg!(
                "SLOW: {statements} a second",
                "ゆっくり: 1 秒に {statements} 命令",
                statements = Time::FRAMES_A_SECOND / frames
            ),
            _ => msg!("PAUSED", "一時停止中"),
        };
        self.bar(0, self.inspector.remark.as_ref().unwrap_or(&state));
        let bytes = self.computer.machine.program.free();
        let free = msg!("{bytes} free", "空き {bytes} バイト");
        self.grid.write_right(PANEL_COLUMNS - 1, 0, free.get(self.language), BAR);
    }

    fn listing(&mut self, rows: std::ops::Range<usize>) {
        let lines: Vec<Line> = self.computer.machine.program.lines().collect();
        let focus = self.inspector.focus(self.computer);
        let Some(focus) = lines.iter().position(|line| Some(line.number) == focus) else { return };
        // Only the line in focus is shown whole, and the view moves by half pages to stay calm.
        let height =
            (label(&lines[focus]).len() + lines[focus].text.len()).div_ceil(PANEL_COLUMNS - GUTTER);
        let half = (rows.len() / 2).max(1);
        let first = (focus / half * half)
            .saturating_sub(half / 2)
            .min(lines.len().saturating_sub(rows.len()));
        let first = first.max((focus + height).saturating_sub(rows.len())).min(focus);
        let mut row = rows.start;
        for (index, line) in lines.iter().enumerate().skip(first) {
            let height = if index == focus { height } else { 1 }.min(rows.end - row);
            if height == 0 {
                break;
            }
            self.line(line, row, height);
            row += height;
        }
    }

    fn line(&mut self, line: &Line, row: usize, height: usize) {
        let offset = self.computer.current_statement().map(|at| (at, at.offset_from(line.address)));
        let current = offset.filter(|(_, offset)| *offset < line.text.len());
        let marked = current
            .map_or(0..0, |(at, start)| start..start + self.computer.statement_text(at).len());
        let is_selected =
            self.inspector.motion == Motion::Paused && self.inspector.selected == Some(line.number);
        let style = if is_selected { BAR } else { PLAIN };

        if self.inspector.breakpoints.contains(&line.number) {
            self.grid.write(0, row, "●", PLAIN.with_ink(Color::RED));
        }
        self.grid.write(
            1,
            row,
            &format!("{:>4}", brief(self.inspector.profile.of(line).runs)),
            DIM,
        );
        if current.is_some() {
            self.grid.write(GUTTER - 1, row, ">", PLAIN.with_ink(Color::YELLOW));
        }
        let label = label(line);
        let number = label.bytes().map(|code| (code, style.with_ink(Color::BLUE)));
        let text = (0..)
            .zip(line.text)
            .map(|(at, &code)| (code, if marked.contains(&at) { MARKED } else { style }));
        let width = PANEL_COLUMNS - GUTTER;
        for (place, (code, style)) in number.chain(text).take(width * height).enumerate() {
            self.grid.put(GUTTER + place % width, row + place / width, &[code], style);
        }
    }

    fn value_style(&self, cell: Cell) -> Style {
        match self.inspector.changed_cells.is_marked(cell.0.into()) {
            true => MARKED,
            _ if self.computer.machine.variables.get(cell) == 0 => DIM,
            _ => PLAIN,
        }
    }

    fn variables(&mut self, top: usize) {
        for (index, cell) in (b'A'..=b'Z').map(Cell::letter).enumerate() {
            let (column, row) =
                (index % VALUES_A_ROW * VARIABLE_COLUMNS, top + index / VALUES_A_ROW);
            let value = self.computer.machine.variables.get(cell);
            let column = self.grid.write(column, row, &format!("{cell}="), HEADING);
            self.grid.write(column, row, &value.to_string(), self.value_style(cell));
        }
        // Z leaves the rest of its row free for the pins that are in use.
        let pins = &self.computer.machine.pins;
        let outputs = (1..).zip(pins.outputs()).filter(|(_, pin)| **pin != Pin::Low);
        let mut text: String = outputs.map(|(number, pin)| format!("OUT{number}={pin} ")).collect();
        if !pins.strip.is_empty() {
            text += &format!("WS.LED={}", pins.strip.len());
        }
        self.grid.write(
            VARIABLE_COLUMNS,
            top + VARIABLE_ROWS - 1,
            &text,
            PLAIN.with_ink(Color::GREEN),
        );
    }

    fn array(&mut self, top: usize, rows: usize) {
        let pages = ARRAY_ROWS.div_ceil(rows) as isize;
        let first = self.inspector.tabs.page.rem_euclid(pages) as usize * rows;
        for (row, start) in (top..top + rows).zip((first..ARRAY_ROWS).map(|row| row * VALUES_A_ROW))
        {
            self.grid.write(0, row, &format!("[{start}]"), HEADING);
            let cells =
                (start..start + VALUES_A_ROW).filter_map(|index| Cell::element(index as i16));
            for (place, cell) in cells.enumerate() {
                let value = self.computer.machine.variables.get(cell).to_string();
                self.grid.write_right(13 + place * 8, row, &value, self.value_style(cell));
            }
        }
    }

    fn stacks(&mut self, top: usize) {
        let line = |at: Address| match self.computer.machine.program.line_at(at) {
            Some(line) => line.number.to_string(),
            None => msg!("prompt", "入力した行").get(self.language).into(),
        };
        let counter = |at: Address| {
            let header = String::from_utf8_lossy(self.computer.statement_text(at))
                .replace(' ', "")
                .to_uppercase();
            header.get(3..).and_then(|rest| rest.split(['=', ',']).next()).unwrap_or("").to_owned()
        };
        let calls: Vec<_> = self.computer.open_calls().map(line).collect();
        let loops: Vec<_> =
            self.computer.open_loops().map(|at| format!("{}:{}", line(at), counter(at))).collect();
        for (row, name, entries) in [(top, "GSB", calls), (top + 1, "FOR", loops)] {
            let column = self.grid.write(0, row, &format!("{name}({}) ", entries.len()), HEADING);
            // The innermost entries are the ones that must show.
            let text: Vec<char> = entries.join(" ").chars().collect();
            let shown =
                String::from_iter(&text[text.len().saturating_sub(PANEL_COLUMNS - column)..]);
            self.grid.write(column, row, &shown, PLAIN);
        }
    }

    fn keys(&mut self, top: usize) {
        let rows = match self.inspector.motion {
            Motion::Running => [
                msg!(
                    "Ctrl+W pause and step   Ctrl+A next view",
                    "Ctrl+W 止めて 1 命令ずつ  Ctrl+A 切りかえ"
                ),
                msg!("Ctrl+O slow motion   Ctrl+E close", "Ctrl+O ゆっくり動かす  Ctrl+E 閉じる"),
            ],
            _ => [
                msg!(
                    "→ step  ← back  Enter run  Tab more",
                    "→ 進む  ← もどる  Enter 続ける  Tab 続き"
                ),
                msg!(
                    "↑↓ pick a line  B breakpoint  Ctrl+A view",
                    "↑↓ 行を選ぶ  B 止める印  Ctrl+A 切りかえ"
                ),
            ],
        };
        (top..).zip(rows).for_each(|(row, text)| self.bar(row, &text));
    }
}

fn label(line: &Line) -> String {
    format!("{} ", line.number)
}

/// A count in at most four characters.
fn brief(count: u64) -> String {
    match count {
        0 => String::new(),
        1..10_000 => count.to_string(),
        10_000..1_000_000 => format!("{}k", count / 1000),
        1_000_000..1_000_000_000 => format!("{}M", count / 1_000_000),
        _ => format!("{}G", count / 1_000_000_000),
    }
}
