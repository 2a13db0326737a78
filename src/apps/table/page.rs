//! What every scene shows, and what a click on it means: two lines of heading, the board with a
//! list beside it, a message, and two rows of buttons.

use std::ops::Range;

use super::Input;
use super::board::{self, Look};
use super::layout::Layout;
use crate::apps::View;
use crate::apps::view::{Color, Grid, ScreenView, Style};
use crate::games::{self, Bitboard, Position, Square};
use crate::i18n::Message;
use crate::machine::Screen;

const LIST_COLUMN: usize = 26;
const LIST_ROWS: Range<usize> = 3..20;
const MESSAGE_ROW: usize = 21;
const BUTTON_ROW: usize = 22;

pub struct Page {
    pub position: Position,
    pub layout: Layout,
    /// For black and white: the words after the side's name, and those at the right edge.
    pub headings: [(String, String); 2],
    /// The squares that are marked as legal.
    pub dots: Bitboard,
    pub labels: Vec<Label>,
    pub cursor: Option<Square>,
    pub last_move: Option<Square>,
    pub list: Vec<(String, Color)>,
    /// The entry of the list that is picked out. With none, the list's end shows.
    pub selected: Option<usize>,
    pub message: String,
    pub buttons: [Vec<Button>; 2],
    pub status: String,
}

/// A few characters on an empty square.
#[derive(Clone)]
pub struct Label {
    pub square: Square,
    pub text: String,
    /// What goes before them, such as `<=`.
    pub note: &'static str,
    pub paper: Color,
}

#[derive(Clone, Copy)]
pub struct Button {
    pub label: &'static str,
    pub key: u8,
    pub is_on: bool,
}

impl Button {
    /// A button whose key is its first letter.
    pub fn new(label: &'static str) -> Self {
        Self { label, key: label.as_bytes()[0], is_on: false }
    }

    pub fn with_key(self, key: u8) -> Self {
        Self { key, ..self }
    }

    pub fn on_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }
}

impl Page {
    /// The bare board, with each side's count of discs.
    pub fn new(position: Position) -> Self {
        let count = |color| match position.game() {
            games::Game::Reversi => position.discs(color).len().to_string(),
            games::Game::TicTacToe => String::new(),
        };
        Self {
            position,
            layout: Layout::cropped(&position),
            headings: games::Color::BOTH.map(|color| (String::new(), count(color))),
            dots: Bitboard::EMPTY,
            labels: Vec::new(),
            cursor: None,
            last_move: None,
            list: Vec::new(),
            selected: None,
            message: String::new(),
            buttons: Default::default(),
            status: String::new(),
        }
    }

    pub fn view(&self) -> View {
        let mut frame = Grid::new(Screen::COLUMNS, Screen::ROWS, Style::PLAIN);
        self.draw_headings(&mut frame);
        self.draw_list(&mut frame);
        frame.write(0, MESSAGE_ROW, &self.message, Style::PLAIN);
        self.draw_buttons(&mut frame);

        let mut view = ScreenView::new(frame.clone());
        board::draw(self, Look::Patterns, &mut view.grid);
        board::draw(self, Look::Characters, &mut frame);
        board::sprites(self).define(&mut view.patterns);
        view.likeness = Some(frame);
        View { status: Message::verbatim(&self.status), ..View::of_screen(view) }
    }

    pub fn input_at(&self, column: usize, row: usize) -> Option<Input> {
        let pressed = self.placed_buttons().find(|&(left, top, button)| {
            row == top && (left..left + button.label.chars().count()).contains(&column)
        });
        let entry = self.placed_entries().find(|&(top, _)| row == top && column >= LIST_COLUMN);
        (pressed.map(|(.., button)| Input::Key(button.key)))
            .or(entry.map(|(_, index)| Input::Entry(index)))
            .or(self.layout.square_at(column, row).map(Input::Click))
    }

    fn draw_headings(&self, grid: &mut Grid) {
        for (row, color) in games::Color::BOTH.into_iter().enumerate() {
            let (words, figure) = &self.headings[row];
            if color == self.position.to_move() && !self.position.is_over() {
                grid.write(0, row, ">", Style::PLAIN.with_ink(Color::YELLOW));
            }
            let (side, chip) = (self.position.game().side_name(color), board::piece_style(color));
            let column = grid.write(1, row, side, chip) + 1;
            let figure_at = Screen::COLUMNS - figure.len();
            grid.write(column, row, &shortened(words, figure_at - 1 - column), Style::PLAIN);
            if !figure.is_empty() {
                grid.write(figure_at, row, figure, Style::PLAIN);
            }
        }
    }

    /// The row and index of each entry that shows.
    fn placed_entries(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let last_page = self.list.len().saturating_sub(LIST_ROWS.len());
        let centred = self.selected.map(|index| index.saturating_sub(LIST_ROWS.len() / 2));
        LIST_ROWS.zip(centred.unwrap_or(last_page).min(last_page)..self.list.len())
    }

    fn draw_list(&self, grid: &mut Grid) {
        for (row, index) in self.placed_entries() {
            let (text, ink) = &self.list[index];
            let mut style = Style::PLAIN.with_ink(*ink);
            if self.selected == Some(index) {
                style = style.with_paper(Color::DARK_BLUE);
                grid.write(LIST_COLUMN - 1, row, ">", Style::PLAIN.with_ink(Color::YELLOW));
            }
            grid.write(LIST_COLUMN, row, text, style);
        }
    }

    /// The column and row of each button.
    fn placed_buttons(&self) -> impl Iterator<Item = (usize, usize, Button)> {
        self.buttons.iter().zip(BUTTON_ROW..).flat_map(|(buttons, row)| {
            buttons.iter().scan(0, move |column, &button| {
                let left = *column;
                *column += button.label.chars().count() + 1;
                Some((left, row, button))
            })
        })
    }

    fn draw_buttons(&self, grid: &mut Grid) {
        for (column, row, Button { label, key, is_on }) in self.placed_buttons() {
            let style = match is_on {
                true => Style::PLAIN.with_paper(Color::DARK_BLUE),
                false => Style::PLAIN.with_ink(Color::GREY),
            };
            grid.write(column, row, label, style);
            let key_name = match key {
                crate::machine::code::ESCAPE => label.to_owned(),
                _ => label.chars().take(1).collect(),
            };
            grid.write(column, row, &key_name, style.with_ink(Color::YELLOW));
        }
    }
}

/// `text` in at most `room` characters. Its end is kept, since that is what tells paths apart.
fn shortened(text: &str, room: usize) -> String {
    match text.chars().count().checked_sub(room) {
        Some(excess @ 1..) => "..".chars().chain(text.chars().skip(excess + 2)).collect(),
        _ => text.to_owned(),
    }
}
