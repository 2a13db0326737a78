//! The panel beside the screen or the board: a title, text that scrolls, and buttons.

use std::ops::Range;

use super::editor::SPOT;
use super::remark::{Remark, Spot, Tone};
use super::{Command, Comparison, TrialModel};
use crate::apps::view::{Color, Grid, PANEL_COLUMNS, Style, columns_of, wrap};
use crate::i18n::{Language, Message, msg};

const BUTTON: Style = Style::PANEL.with_paper(Color(238));
/// How many lines of what a listing printed are shown.
const PRINTED_ROWS: usize = 9;

pub struct Button {
    pub key: String,
    pub label: Message,
    pub command: Command,
    /// Whether it stands out: it is switched on, or is the thing to do next.
    pub is_lit: bool,
}

/// Text in parts, with a blank row between them.
pub struct Body {
    pub grid: Grid,
    language: Language,
}

impl Body {
    pub fn new(language: Language) -> Self {
        Self { grid: Grid::new(PANEL_COLUMNS, 0, Style::PANEL), language }
    }

    /// Adds a row, and gives its number.
    fn row(&mut self) -> usize {
        self.grid.set_height(self.grid.height() + 1);
        self.grid.height() - 1
    }

    fn begin_part(&mut self) {
        if self.grid.height() > 0 {
            self.row();
        }
    }

    /// What is between backticks stands out in their place.
    fn text(&mut self, text: &Message) {
        let mut is_code = false;
        for line in wrap(text.get(self.language), PANEL_COLUMNS) {
            let (row, mut column) = (self.row(), 0);
            for (index, piece) in line.split('`').enumerate() {
                is_code ^= index > 0;
                let style = if is_code { Style::ACCENT } else { Style::PANEL };
                column = self.grid.write(column, row, piece, style);
            }
        }
    }

    /// A lesson's text, which has been laid out already.
    pub fn page(&mut self, text: &Message) {
        for line in text.get(self.language).lines() {
            match line.strip_prefix("## ") {
                Some(heading) => self.grid.push_text(heading, Style::HEADING),
                None if line.is_empty() => _ = self.row(),
                None => self.grid.push_text(line, Style::PANEL),
            }
        }
    }

    pub fn heading(&mut self, heading: &Message) {
        self.begin_part();
        self.grid.push_text(heading.get(self.language), Style::HEADING);
    }

    pub fn section(&mut self, heading: &Message, text: &Message) {
        self.heading(heading);
        self.text(text);
    }

    pub fn remark(&mut self, remark: &Remark) {
        let style = match remark.tone {
            Tone::Plain => BUTTON,
            Tone::Good => Style { ink: Color::BLACK, paper: Color::GREEN },
            Tone::Doubtful => Style { ink: Color::BLACK, paper: Color::YELLOW },
            Tone::Bad => SPOT,
        };
        self.begin_part();
        let row = self.row();
        self.grid.fill_row(row, style);
        self.grid.write(1, row, remark.heading.get(self.language), style);
        remark.spot.iter().for_each(|spot| self.quote(spot));
        self.text(&remark.text);
    }

    /// The line, with carets under the part that is meant unless that is all of it.
    fn quote(&mut self, Spot { number, text, columns }: &Spot) {
        let number = number.map(|number| format!("{number} ")).unwrap_or_default();
        let line = [number.as_bytes(), text, b" "].concat();
        let meant = number.len() + columns.start..number.len() + columns.end;
        for (codes, first) in line.chunks(PANEL_COLUMNS).zip((0..).step_by(PANEL_COLUMNS)) {
            let row = self.row();
            self.grid.fill_row(row, Style::PLAIN);
            self.grid.put(0, row, codes, Style::PLAIN);
            let here = meant.start.max(first)..meant.end.min(first + codes.len());
            if !here.is_empty() && *columns != (0..text.len()) {
                here.clone().for_each(|at| self.grid.restyle(at - first, row, SPOT));
                let (row, carets) = (self.row(), "^".repeat(here.len()));
                self.grid.write(
                    here.start - first,
                    row,
                    &carets,
                    Style::PANEL.with_ink(Color::RED),
                );
            }
        }
    }

    /// As many squares as fit across, and the rest below.
    pub fn comparison(&mut self, Comparison(squares): &Comparison) {
        const NAMES: usize = 12;
        const FIGURES: usize = 6;
        let names =
            [msg!("square", "マス"), msg!("yours", "あなたの点数"), msg!("right", "正しい点数")];
        for squares in squares.chunks((PANEL_COLUMNS - NAMES) / FIGURES) {
            self.begin_part();
            let rows = names.each_ref().map(|name| {
                let row = self.row();
                self.grid.write(0, row, name.get(self.language), Style::DIM);
                row
            });
            for (it, end) in squares.iter().zip((NAMES + FIGURES..).step_by(FIGURES)) {
                let figure = |score: Option<i32>| score.map_or("-".into(), |it| it.to_string());
                let own = if it.difference().is_some() { SPOT } else { Style::PANEL };
                self.grid.write_right(end, rows[0], &format!("[{}]", it.number), Style::HEADING);
                self.grid.write_right(end, rows[1], &figure(it.printed), own);
                self.grid.write_right(end, rows[2], &figure(it.right), Style::PANEL);
            }
        }
    }

    pub fn printed(&mut self, TrialModel { printed, .. }: &TrialModel) {
        if !printed.is_empty() {
            self.heading(&msg!("It printed", "PRINT で表示したもの"));
        }
        for line in &printed[printed.len().saturating_sub(PRINTED_ROWS)..] {
            let row = self.row();
            self.grid.write(1, row, line, Style::DIM);
        }
    }
}

pub struct Panel {
    pub grid: Grid,
    /// How far its text can be scrolled.
    pub most_scroll: usize,
    /// How many rows of the text show.
    pub text_rows: usize,
    /// The row and columns of each thing that can be clicked.
    targets: Vec<(usize, Range<usize>, Command)>,
}

impl Panel {
    /// `scroll` rows of `body` are out of sight above.
    pub fn new(title: &str, body: &Body, scroll: usize, buttons: &[Button], rows: usize) -> Self {
        let mut panel = Self::of_buttons(buttons, (PANEL_COLUMNS, rows), body.language);
        for (row, line) in (0..2).zip(wrap(title, PANEL_COLUMNS - 2)) {
            panel.grid.fill_row(row, Style::BAR);
            panel.grid.write(1, row, &line, Style::BAR);
        }
        let end = panel.targets.first().map_or(rows, |(row, ..)| *row) - 1;
        panel.text_rows = end - 2;
        panel.most_scroll = body.grid.height().saturating_sub(panel.text_rows);
        let scroll = scroll.min(panel.most_scroll);
        panel.grid.paste(0, 2, &body.grid.excerpt(scroll, panel.text_rows));
        let arrows = [
            (scroll > 0, 1, msg!("↑ PageUp", "↑ 上へ"), -1),
            (
                scroll < panel.most_scroll,
                end,
                msg!("↓ more (PageDown)", "↓ 続きを見る (PageDown)"),
                1,
            ),
        ];
        for (_, row, label, pages) in arrows.into_iter().filter(|(shows, ..)| *shows) {
            panel.grid.write_right(PANEL_COLUMNS, row, label.get(body.language), Style::ACCENT);
            panel.targets.push((row, 0..PANEL_COLUMNS, Command::Scroll { pages, rows: 0 }));
        }
        panel
    }

    /// With nothing but `buttons`, at its foot.
    pub fn of_buttons(
        buttons: &[Button],
        (width, rows): (usize, usize),
        language: Language,
    ) -> Self {
        let (mut left, mut row, mut placed) = (0, 0, Vec::new());
        for button in buttons {
            let text = format!(" {} {} ", button.key, button.label.get(language));
            if left + columns_of(&text) > width {
                (left, row) = (0, row + 1);
            }
            placed.push((row, left..left + columns_of(&text), text, button));
            left = placed[placed.len() - 1].1.end + 1;
        }
        let (mut grid, mut targets) = (Grid::new(width, rows, Style::PANEL), Vec::new());
        let top = rows.saturating_sub(1 + row);
        for (row, columns, text, button) in placed {
            let (style, key_ink) = match button.is_lit {
                true => (Style::ACCENT.inverted(), Color::BLACK),
                false => (BUTTON, Color::YELLOW),
            };
            grid.write(columns.start, top + row, &text, style);
            grid.write(columns.start + 1, top + row, &button.key, style.with_ink(key_ink));
            targets.push((top + row, columns, button.command.clone()));
        }
        Self { grid, most_scroll: 0, text_rows: 0, targets }
    }

    pub fn command_at(self, column: usize, row: usize) -> Option<Command> {
        let mut targets = self.targets.into_iter();
        targets.find(|(at, columns, _)| *at == row && columns.contains(&column)).map(|it| it.2)
    }
}
