//! A board with labels on its squares, as text and as SVG.

use unicode_width::UnicodeWidthStr;

use super::svg::{Canvas, INK, QUIET};
use super::{Heat, escaped};
use crate::analysis::{labelled_grid, visible_rows};
use crate::games::{Color, Game, Ply, Position, Square};
use crate::i18n::{Language, Message, msg};
use crate::text::indented;

/// The side of a square, and the room for the letters and numbers beside the board, in pixels.
const CELL: usize = 52;
const RIM: usize = 22;

pub struct Diagram {
    pub position: Position,
    pub labels: Vec<(Square, Label)>,
    /// The square to look at, which is bracketed or outlined.
    pub marked: Option<Square>,
    /// Whether its text keeps the holes around the board, as a board file does.
    pub is_whole: bool,
}

pub enum Label {
    /// What a square is worth, with no heat if that is not known.
    Score(Message, Option<Heat>),
    /// The beads that a matchbox holds for a square.
    Beads(u32),
    /// A move that is still to come, with its number in the game.
    Move(usize, Ply),
}

impl Label {
    /// How many beads stand for `count` in a square with `room` for so many. If the `largest` heap
    /// of the box does not fit, all shrink in proportion.
    pub fn beads_drawn(count: u32, largest: u32, room: usize) -> usize {
        let room = room as u64;
        (u64::from(count) * room).div_ceil(u64::from(largest).max(room)) as usize
    }

    /// As in Michie's matchboxes, each square of tic-tac-toe has beads of its own colour.
    pub fn bead_color(square: Square) -> &'static str {
        const COLORS: [&str; 9] = [
            "#d1452f", "#e08a1e", "#b59a00", "#3f9b45", "#12909c", "#3b6fc4", "#7a55c7", "#c2479b",
            "#8a5a3c",
        ];
        COLORS[(square.row() * 3 + square.column()) % COLORS.len()]
    }
}

impl Diagram {
    pub fn marked(position: Position, marked: Option<Square>) -> Self {
        Self { position, labels: Vec::new(), marked, is_whole: false }
    }

    pub fn whole(position: Position) -> Self {
        Self { is_whole: true, ..Self::marked(position, None) }
    }

    fn label(&self, square: Square) -> Option<&Label> {
        self.labels.iter().find(|(labelled, _)| *labelled == square).map(|(_, label)| label)
    }

    pub(super) fn text(&self, language: Language, is_colored: bool) -> String {
        // The width is odd, so that one character stands in the middle, and has room for brackets.
        self.text_in(|widest| (widest + 2) | 1, language, is_colored)
    }

    /// [`Self::text`] in fewer columns, to stand beside something else.
    pub(super) fn narrow_text(&self, language: Language, is_colored: bool) -> String {
        let spare = if self.marked.is_some() { 2 } else { 1 };
        self.text_in(|widest| (widest + spare).max(4), language, is_colored)
    }

    /// `width` gives the columns of a square from those of the widest label.
    fn text_in(
        &self,
        width: impl Fn(usize) -> usize,
        language: Language,
        is_colored: bool,
    ) -> String {
        let cell = |square| match self.label(square) {
            Some(Label::Score(text, _)) => text.get(language).into(),
            Some(Label::Beads(count)) => count.to_string(),
            Some(Label::Move(number, ply)) => {
                format!("{}{number}", ply.before.play(square).symbol(square))
            }
            None => self.position.symbol(square).to_string(),
        };
        if self.is_whole {
            return self.position.diagram_of(if self.labels.is_empty() { 1 } else { 3 }, cell);
        }
        let widest = self.labels.iter().map(|&(square, _)| cell(square).width()).max();
        let width = width(widest.unwrap_or(1));
        let grid = labelled_grid(&self.position, width, |square| {
            let text = cell(square);
            let text = if Some(square) == self.marked { format!("[{text}]") } else { text };
            let spare = width - text.width();
            let text = " ".repeat(spare / 2) + &text + &" ".repeat(spare.div_ceil(2));
            match self.label(square) {
                Some(Label::Score(_, Some(heat))) if is_colored => heat.behind(&text),
                _ => text,
            }
        });
        indented(&grid, 2)
    }

    pub(super) fn html(&self, language: Language) -> String {
        let mut canvas = Canvas::default();
        self.draw(&mut canvas, 0, language);
        let board = escaped(&self.position.to_string());
        let marked = self.marked.map(|square| format!(" data-square=\"{square}\""));
        format!(
            "<figure class=\"diagram\" role=\"img\" aria-label=\"{board}\" data-board=\"{board}\"{}>\
             {}</figure>",
            marked.unwrap_or_default(),
            canvas.finish(3, language, "")
        )
    }

    /// Draws it `left` from the edge, and moves the canvas down past it.
    pub(super) fn draw(&self, canvas: &mut Canvas, left: usize, language: Language) {
        let rows = visible_rows(&self.position);
        let Some(&first) = rows.first().and_then(|row| row.first()) else { return };
        let (left, top) = (left + RIM, canvas.top + RIM);
        let corner = |square: Square| {
            let (column, row) = (square.column() - first.column(), square.row() - first.row());
            (left + column * CELL, top + row * CELL)
        };
        for &square in &rows[0] {
            canvas.centred(
                (corner(square).0 + CELL / 2, top - 7),
                13,
                QUIET,
                &format!("{square:.1}"),
            );
        }
        for row in &rows {
            let place = (left - RIM / 2, corner(row[0]).1 + CELL / 2 + 5);
            canvas.centred(place, 13, QUIET, &(row[0].row() + 1).to_string());
            for &square in row.iter().filter(|&&square| !self.position.holes().contains(square)) {
                self.draw_square(canvas, square, corner(square), language);
            }
        }
        if let Some((x, y)) = self.marked.map(corner) {
            let outline = format!(r#"class="marked" fill="none" stroke="{INK}" stroke-width="4""#);
            canvas.rectangle((x + 1, y + 1), (CELL - 2, CELL - 2), &outline);
        }
        canvas.top = top + rows.len() * CELL;
        if self.labels.iter().any(|(_, label)| matches!(label, Label::Score(_, Some(_)))) {
            draw_scale(canvas, (left + rows[0].len() * CELL + 16, top), language);
        }
    }

    /// The count, over the beads, which pile up from the bottom.
    fn draw_beads(&self, canvas: &mut Canvas, count: u32, square: Square, (x, y): (usize, usize)) {
        const IN_A_ROW: usize = 6;
        const ROWS: usize = 4;
        canvas.centred((x + CELL / 2, y + 15), 13, INK, &count.to_string());
        let counts = self.labels.iter().filter_map(|(_, label)| match label {
            Label::Beads(count) => Some(*count),
            _ => None,
        });
        let fill = Label::bead_color(square);
        for bead in 0..Label::beads_drawn(count, counts.max().unwrap_or(0), IN_A_ROW * ROWS) {
            let (x, y) = (x + 8 + bead % IN_A_ROW * 7, y + CELL - 8 - bead / IN_A_ROW * 7);
            canvas.add(format!(r#"<circle cx="{x}" cy="{y}" r="3.2" fill="{fill}"/>"#));
        }
    }

    fn draw_square(
        &self,
        canvas: &mut Canvas,
        square: Square,
        (x, y): (usize, usize),
        language: Language,
    ) {
        let (game, label) = (self.position.game(), self.label(square));
        let (plain, line) = match game {
            Game::Reversi => ("#8fbf9f", "#5f9172"),
            Game::TicTacToe => ("#f3efe4", "#b5ae9b"),
        };
        let fill = match label {
            Some(Label::Score(_, Some(heat))) => heat.css(),
            _ => plain.into(),
        };
        let style = format!(r#"class="cell" fill="{fill}" stroke="{line}""#);
        canvas.rectangle((x, y), (CELL, CELL), &style);
        let middle = (x + CELL / 2, y + CELL / 2);
        let baseline = (middle.0, middle.1 + 6);
        match (label, self.position.disc_at(square)) {
            (Some(Label::Score(text, _)), _) => {
                let text = text.get(language);
                canvas.centred(baseline, (80 / text.width().max(5)).max(8), INK, text);
                // The number by which a listing knows the square.
                canvas.text((x + 5, y + 13), 9, INK, &game.number_of(square).to_string());
            }
            (Some(&Label::Beads(count)), _) => self.draw_beads(canvas, count, square, (x, y)),
            (Some(Label::Move(number, ply)), _) => {
                let color = ply.before.to_move();
                draw_piece(canvas, game, color, middle);
                match (game, color) {
                    (Game::Reversi, Color::Black) => {
                        canvas.centred(baseline, 17, "#fff", &number.to_string())
                    }
                    (Game::Reversi, _) => canvas.centred(baseline, 17, INK, &number.to_string()),
                    (Game::TicTacToe, _) => {
                        canvas.text((x + 3, y + 12), 12, INK, &number.to_string())
                    }
                }
            }
            (None, Some(color)) => draw_piece(canvas, game, color, middle),
            (None, None) => {}
        }
    }
}

fn draw_piece(canvas: &mut Canvas, game: Game, color: Color, (x, y): (usize, usize)) {
    let pen = r##"fill="none" stroke="#3a4441" stroke-width="4" stroke-linecap="round""##;
    let disc =
        |fill| format!(r##"<circle cx="{x}" cy="{y}" r="20" fill="{fill}" stroke="#3a4441"/>"##);
    canvas.add(match (game, color) {
        (Game::Reversi, Color::Black) => disc("#1d2321"),
        (Game::Reversi, Color::White) => disc("#fcfcfa"),
        (Game::TicTacToe, Color::Black) => {
            format!(r#"<path d="M{x} {y}m-12-12l24 24m0-24l-24 24" {pen}/>"#)
        }
        (Game::TicTacToe, Color::White) => format!(r#"<circle cx="{x}" cy="{y}" r="14" {pen}/>"#),
    });
}

fn draw_scale(canvas: &mut Canvas, (x, y): (usize, usize), language: Language) {
    const STEPS: usize = 7;
    const STEP: usize = 18;
    for step in 0..STEPS {
        let fill = Heat(1.0 - step as f64 / (STEPS - 1) as f64).css();
        canvas.rectangle((x, y + step * STEP), (12, STEP), &format!(r#"fill="{fill}""#));
    }
    canvas.text((x + 18, y + 14), 13, QUIET, msg!("highest", "高い").get(language));
    canvas.text((x + 18, y + STEPS * STEP - 4), 13, QUIET, msg!("lowest", "低い").get(language));
    canvas.top = canvas.top.max(y + STEPS * STEP);
}
