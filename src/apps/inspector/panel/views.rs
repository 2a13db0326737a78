//! Drawing the tabs, and the views of the board, the memory and the printed text.

use std::ops::Range;

use super::{BAR, DIM, HEADING, MARKED, PLAIN, Panel};
use crate::apps::inspector::memory;
use crate::apps::inspector::tabs::{DOWN_BUTTON, TAB_COLUMNS, Tab, UP_BUTTON};
use crate::apps::view::{Color, Grid, PANEL_COLUMNS, Style, columns_of};
use crate::i18n::{Message, msg};
use crate::machine::{Address, Cell};

/// Neighbouring squares differ in shade, since there is no room for lines between them.
const SQUARE_SHADES: [Color; 2] = [Color(237), Color(239)];
/// Where the bytes of a row of memory start, and their characters.
const BYTES_AT: usize = 7;
const CHARACTERS_AT: usize = 33;

impl Panel<'_> {
    pub(super) fn tabs(&mut self, row: usize) {
        self.grid.fill_row(row, BAR);
        for (index, tab) in Tab::ALL.into_iter().enumerate() {
            let style = if tab == self.inspector.tabs.shown { BAR.inverted() } else { BAR };
            let (name, left) = (tab.name(), index * TAB_COLUMNS);
            let name = name.get(self.language);
            self.grid.put(left, row, &[0; TAB_COLUMNS], style);
            self.grid.write(left + (TAB_COLUMNS - columns_of(name)) / 2, row, name, style);
        }
    }

    /// The start of the array, in rows of `size` cells, as a player is given its board.
    pub(super) fn board(&mut self, size: usize, rows: Range<usize>) {
        let (width, height) = if size == 3 { (8, 2) } else { (5, 1) };
        let left = PANEL_COLUMNS - 8 * 5;
        let has_heading = rows.len() > size * height;
        let top = rows.start + usize::from(has_heading);
        for index in 0..size * size {
            let (column, row) = (index % size, index / size);
            let (x, y) = (left + column * width, top + row * height);
            if column == 0 {
                self.grid.write(0, y, &format!("[{index}]"), HEADING);
            }
            if row == 0 && has_heading {
                self.grid.write_right(x + width - 1, rows.start, &format!("+{column}"), HEADING);
            }
            let cell = Cell::element(index as i16).expect("the array is longer than a board");
            let value = self.computer.machine.variables.get(cell);
            let style = match (self.value_style(cell), value) {
                (MARKED, _) => MARKED,
                (_, 1) => PLAIN.with_paper(Color::mixed(0, 2, 1)),
                (_, -1) => PLAIN.with_paper(Color::mixed(2, 0, 1)),
                (style, _) => style.with_paper(SQUARE_SHADES[(column + row) % 2]),
            };
            self.grid.paste(x, y, &Grid::new(width, height, style));
            let text = match value.to_string() {
                text if text.len() < width => text,
                _ => format!("{}k", value / 1000),
            };
            self.grid.write_right(x + width - 1, y, &text, style);
        }
        if top + size * height < rows.end {
            let legend = msg!(
                "For a player, 1 is its own and -1 is theirs.",
                "プレイヤーでは、1 が自分、-1 が相手です。"
            );
            self.grid.write(0, rows.end - 1, legend.get(self.language), DIM);
        }
    }

    pub(super) fn memory(&mut self, rows: Range<usize>) {
        let machine = &self.computer.machine;
        let all = memory::rows(machine);
        let top = self.inspector.tabs.memory_top(&all);
        let title = |row: &memory::Row| {
            let start = all[memory::heading_of(row.region, &all)].bytes.start;
            row.region.name().map(|name| format!("#{start:03X} {name}"))
        };
        // The name of the region at the top stays in view.
        self.heading_with_buttons(rows.start, &title(&all[top]));
        for (y, row) in rows.skip(1).zip(&all[top + 1..]) {
            if row.bytes.is_empty() {
                self.grid.write(0, y, title(row).get(self.language), Style::ACCENT);
                continue;
            }
            self.grid.write(0, y, &format!("#{:03X}", row.bytes.start), HEADING);
            for (place, address) in row.bytes.clone().map(|at| Address(at as u16)).enumerate() {
                let byte = machine.peek(address);
                let offset = address.offset_from(Address::PATTERNS);
                let style = match (self.inspector.changed_bytes.is_marked(offset), byte) {
                    (true, _) => MARKED,
                    (_, 0) => DIM,
                    _ => PLAIN,
                };
                self.grid.write(BYTES_AT + 3 * place, y, &format!("{byte:02X}"), style);
                let character = if (b' '..=b'~').contains(&byte) { byte } else { b'.' };
                self.grid.put(CHARACTERS_AT + place, y, &[character], DIM);
            }
        }
    }

    pub(super) fn printed(&mut self, rows: Range<usize>) {
        let (lines, height) = (self.inspector.printed.rows(PANEL_COLUMNS), rows.len() - 1);
        if lines.is_empty() {
            let text = msg!(
                "What PRINT writes while this panel is open will show here.",
                "インスペクターを開いている間に PRINT で書いたものが、ここに出ます。"
            );
            let text = Grid::of_text(text.get(self.language), PANEL_COLUMNS, DIM);
            return self.grid.paste(0, rows.start, &text);
        }
        // The pages are counted back from the latest.
        let pages = lines.len().div_ceil(height) as isize;
        let back = (-self.inspector.tabs.page).rem_euclid(pages) as usize;
        let first = lines.len().saturating_sub((back + 1) * height);
        let (from, to, all) = (first + 1, lines.len().min(first + height), lines.len());
        let title = msg!("rows {from} to {to} of {all}", "{all} 行のうち {from} から {to} 行目");
        self.heading_with_buttons(rows.start, &title);
        for (y, line) in rows.skip(1).zip(&lines[first..]) {
            self.grid.put(0, y, line, PLAIN);
        }
    }

    fn heading_with_buttons(&mut self, row: usize, title: &Message) {
        self.grid.write(0, row, title.get(self.language), Style::ACCENT);
        self.grid.write(UP_BUTTON.start + 1, row, " ↑ ", BAR);
        self.grid.write(DOWN_BUTTON.start + 1, row, " ↓ ", BAR);
    }
}
