//! The model's words and buttons in character cells, and what a click on each cell means.
//!
//! A sheet keeps to few rows and columns, so that a window can magnify it. Its size never changes
//! during a game, so nothing jumps.

use std::ops::Range;

use super::graph;
use super::model::{ReviewState, key_name};
use super::{Action, Button, Mode, Model, Move, Side};
use crate::apps::view::{BELOW_COLUMNS, Color, Grid, PANEL_COLUMNS, Style, columns_of, wrap};
use crate::i18n::Language;

/// Black's bar and white's.
const BARS: [Style; 2] = [Style::PLAIN, Style { ink: Color::BLACK, paper: Color(254) }];
/// A grey that shows on both.
const SIDE_INK: Color = Color(244);
const BUTTON: Style = Style::PANEL.with_paper(Color(238));
const LIST_ROWS: Range<usize> = 6..11;
const LIST_COLUMNS: usize = 3;
/// Figures three dots wide and five high. Each octal digit is a row.
const FIGURES: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

pub struct Sheet {
    pub grid: Grid,
    /// How many of the grid's columns it uses.
    columns: usize,
    language: Language,
    /// The row and columns of each thing that can be clicked.
    targets: Vec<(usize, Range<usize>, Action)>,
}

impl Sheet {
    fn new(width: usize, columns: usize, rows: usize, language: Language) -> Self {
        Self { grid: Grid::new(width, rows, Style::PANEL), columns, language, targets: Vec::new() }
    }

    /// What goes beside the board.
    pub fn beside(model: &Model, language: Language) -> Self {
        if model.mode == Mode::Watch {
            return Self::scoreboard(model, language);
        }
        let mut sheet = Self::new(PANEL_COLUMNS, 37, 15, language);
        sheet.sides(model);
        if let Some(review) = &model.review {
            sheet.review(model, review);
            return sheet;
        }
        sheet.status(model, 3..LIST_ROWS.start);
        sheet.moves(model, LIST_ROWS);
        sheet.buttons(&model.brushes, LIST_ROWS.start + 2);
        sheet.buttons(&model.buttons, sheet.grid.height());
        sheet
    }

    /// The graph takes the room of most of the list, and a long status takes the rest.
    fn review(&mut self, model: &Model, review: &ReviewState) {
        const STATUS_ROW: usize = 2 + graph::ROWS;
        const LIST_ROW: usize = STATUS_ROW + 4;
        let (picture, targets) = graph::draw(review, model, self.language);
        self.grid.paste(0, 2, &picture);
        for (columns, index) in targets {
            self.targets
                .extend((2..STATUS_ROW).map(|row| (row, columns.clone(), Action::GoTo(index))));
        }
        self.status(model, STATUS_ROW..LIST_ROW + 1);
        let status = wrap(model.status_with_keys().get(self.language), self.columns);
        if STATUS_ROW + status.len() <= LIST_ROW {
            self.moves(model, LIST_ROW..LIST_ROW + 1);
        }
        let has_room = |it: &&Button| !matches!(it.action, Action::First | Action::Last);
        self.buttons(model.buttons.iter().filter(has_room), self.grid.height());
    }

    /// What goes under the board while the inspector is beside it.
    pub fn below(model: &Model, language: Language) -> Self {
        let mut sheet = Self::new(BELOW_COLUMNS, BELOW_COLUMNS, 5, language);
        sheet.sides(model);
        sheet.status(model, 2..4);
        sheet.few_buttons(model, &[Action::Undo, Action::NewGame, Action::Inspect]);
        sheet
    }

    /// For a room: the names, and the counts in large figures.
    fn scoreboard(model: &Model, language: Language) -> Self {
        const NAME_COLUMN: usize = 11;
        let mut sheet = Self::new(PANEL_COLUMNS, 28, 12, language);
        for ((side, style), top) in model.sides.iter().zip(BARS).zip([1, 5]) {
            // Half a row more keeps the figures off the bar's edge.
            let edge = Style::PANEL.with_ink(style.paper);
            sheet.grid.write(2, top - 1, &"▄".repeat(sheet.columns - 2), edge);
            (top..top + 3).for_each(|row| sheet.bar(row, style));
            sheet.grid.write(0, top + 1, marker(side), Style::ACCENT);
            let mut heading = side.side.get(language).to_owned();
            if !side.note.is_empty() {
                heading += &format!("  {}", side.note.get(language));
            }
            let left = if side.count.is_some() { NAME_COLUMN } else { 3 };
            let room = sheet.columns - left;
            sheet.grid.write(left, top, &heading, style.with_ink(SIDE_INK));
            let name = wrap(&shortened(side.name.get(language), 2 * room - 1), room);
            for (row, line) in (top + 1..top + 3).zip(name) {
                sheet.grid.write(left, row, &line, style);
            }
            side.count.into_iter().for_each(|count| sheet.large_number(count, (3, top), style));
        }
        let is_long = wrap(model.status_with_keys().get(language), sheet.columns).len() > 2;
        sheet.status(model, if is_long { 8 } else { 9 }..11);
        sheet.few_buttons(model, &[Action::NewGame, Action::Pause, Action::Quit]);
        sheet
    }

    pub fn action_at(self, column: usize, row: usize) -> Option<Action> {
        let mut targets = self.targets.into_iter();
        targets.find(|(at, columns, _)| *at == row && columns.contains(&column)).map(|it| it.2)
    }

    /// Colours a row, but for the two columns that say whose turn it is.
    fn bar(&mut self, row: usize, style: Style) {
        self.grid.put(2, row, &vec![0; self.columns - 2], style);
    }

    fn sides(&mut self, model: &Model) {
        let side_columns = model.sides.iter().map(|it| columns_of(it.side.get(self.language)));
        let left = 5 + side_columns.max().unwrap_or(0);
        for (row, (side, style)) in model.sides.iter().zip(BARS).enumerate() {
            self.bar(row, style);
            self.grid.write(0, row, marker(side), Style::ACCENT);
            self.grid.write(3, row, side.side.get(self.language), style.with_ink(SIDE_INK));
            let (name, note) = (side.name.get(self.language), side.note.get(self.language));
            // Where there is no room for both, the name stays.
            let (room, both) = (self.columns - left - 4, format!("{name}  {note}"));
            let words =
                if name.is_empty() || columns_of(&both) <= room { both.trim() } else { name };
            let words = shortened(words, room);
            self.grid.write(left, row, &words, style);
            if let Some(count) = side.count {
                self.grid.write_right(self.columns - 1, row, &count.to_string(), style);
            }
        }
    }

    /// Two figures, three rows high.
    fn large_number(&mut self, number: u32, (left, top): (usize, usize), style: Style) {
        let figures = [(number >= 10).then_some(number / 10 % 10), Some(number % 10)];
        for (figure, left) in figures.into_iter().zip([left, left + 4]) {
            let Some(dots) = figure.map(|figure| FIGURES[figure as usize]) else { continue };
            let is_set = |x: usize, y: usize| y < 5 && dots >> (14 - 3 * y - x) & 1 == 1;
            for (x, row) in (0..3).flat_map(|x| (0..3).map(move |row| (x, row))) {
                let block = match (is_set(x, 2 * row), is_set(x, 2 * row + 1)) {
                    (true, true) => "█",
                    (true, false) => "▀",
                    (false, true) => "▄",
                    (false, false) => continue,
                };
                self.grid.write(left + x, top + row, block, style);
            }
        }
    }

    fn status(&mut self, model: &Model, rows: Range<usize>) {
        let style = if model.result.is_some() { Style::ACCENT } else { Style::PANEL };
        let status = model.status_with_keys();
        for (row, line) in rows.zip(wrap(status.get(self.language), self.columns)) {
            self.grid.write(0, row, &line, style);
        }
    }

    /// The moves around the present one, in columns that scroll a whole column at a time.
    fn moves(&mut self, model: &Model, list: Range<usize>) {
        let (rows, width) = (list.len(), self.columns / LIST_COLUMNS);
        let is_replay = model.mode == Mode::Replay;
        let present = model.moves_shown.checked_sub(usize::from(!is_replay));
        let last_page = model.moves.len().div_ceil(rows).saturating_sub(LIST_COLUMNS);
        let first = (present.unwrap_or(0) / rows).saturating_sub(1).min(last_page) * rows;
        let entries = model.moves.iter().enumerate().skip(first).take(rows * LIST_COLUMNS);
        for (index, entry) in entries {
            let (left, row) = ((index - first) / rows * width, list.start + index % rows);
            let ink = match entry {
                Move { is_mistake: true, .. } => Color::RED,
                Move { verdict, .. } if verdict.is_empty() => Color::GREY,
                _ => Color::WHITE,
            };
            let text =
                format!("{:2} {} {}", index + 1, entry.text, entry.verdict.get(self.language));
            let style = match present == Some(index) {
                true if is_replay => Style::BAR,
                true => Style::PANEL,
                false => Style::PANEL.with_ink(ink),
            };
            self.grid.write(left + 1, row, text.trim_end(), style);
            if is_replay && present == Some(index) {
                self.grid.write(left, row, ">", Style::ACCENT);
            }
            self.targets.push((row, left..left + width, Action::GoTo(index)));
        }
    }

    fn few_buttons(&mut self, model: &Model, actions: &[Action]) {
        let buttons = model.buttons.iter().filter(|button| actions.contains(&button.action));
        self.buttons(buttons, self.grid.height());
    }

    /// In as many rows as they need, above the row `end`.
    fn buttons<'a>(&mut self, buttons: impl IntoIterator<Item = &'a Button>, end: usize) {
        let (mut left, mut row, mut placed) = (0, 0, Vec::new());
        for button in buttons {
            let text = format!("{} {}", key_name(button.key), button.label.get(self.language));
            let width = columns_of(&text);
            if left + width > self.columns {
                (left, row) = (0, row + 1);
            }
            placed.push((row, left..left + width, text, button));
            left += width + 1;
        }
        let top = end - 1 - row;
        for (row, columns, text, button) in placed {
            let (style, key_ink) = match button {
                Button { is_on: true, .. } => (Style::ACCENT.inverted(), Color::BLACK),
                Button { is_enabled: true, .. } => (BUTTON, Color::YELLOW),
                _ => (Style::DIM, Color::GREY),
            };
            self.grid.write(columns.start, top + row, &text, style);
            let key = key_name(button.key);
            self.grid.write(columns.start, top + row, &key, style.with_ink(key_ink));
            self.targets.push((top + row, columns, button.action.clone()));
        }
    }
}

fn marker(side: &Side) -> &'static str {
    match side {
        Side { has_won: true, .. } => "*",
        Side { is_to_move: true, .. } => ">",
        _ => "",
    }
}

/// `text` in at most `room` columns. Its end is kept, since that is what tells paths apart.
fn shortened(text: &str, room: usize) -> String {
    if columns_of(text) <= room {
        return text.into();
    }
    let ends = text.char_indices().rev().map(|(index, _)| &text[index..]);
    format!("..{}", ends.take_while(|end| columns_of(end) + 2 <= room).last().unwrap_or(""))
}
