//! What there is to show. Each host draws the same [`View`] in its own way:
//!
//! ```text
//! main: the machine's screen | panel
//!       or a board           |
//! below                      |
//! status and caption
//! ```

mod board;
mod board_text;
mod grid;
mod page;
mod screen;
mod style;

pub use board::{Board, Heat, Label, Mark, Shape};
pub use grid::{Glyph, Grid, Tile, columns_of, wrap};
pub use page::{Page, Palette};
pub use screen::ScreenView;
pub use style::{Color, Style};

use crate::games::Square;
use crate::i18n::{Language, Message, msg};
use crate::machine::{Machine, Screen};

/// The columns of the panel. With the screen, it fills a terminal of 80.
pub const PANEL_COLUMNS: usize = 45;
/// The columns of the text under the main area.
pub const BELOW_COLUMNS: usize = Screen::COLUMNS + 2;

/// What a view is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub language: Language,
    /// The most rows that the panel may have, which is at least [`Self::FEWEST_ROWS`].
    pub panel_rows: usize,
}

impl Viewport {
    /// A terminal of 24 rows may need some of them for the status line and a caption.
    pub const FEWEST_ROWS: usize = 18;

    /// For text and pictures that have no display.
    pub fn plain(language: Language) -> Self {
        Self { language, panel_rows: Screen::ROWS }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Main {
    Screen(Box<ScreenView>),
    Board(Board),
}

/// What a click landed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Screen { column: usize, row: usize },
    Square(Square),
    Panel { column: usize, row: usize },
    Below { column: usize, row: usize },
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub main: Main,
    /// Text beside the main area, [`PANEL_COLUMNS`] wide.
    pub panel: Option<Grid>,
    /// A few rows under the main area, [`BELOW_COLUMNS`] wide. A terminal of 24 rows has room for
    /// six under a board, and for none under the screen, so there they cover the foot of the panel.
    pub below: Option<Grid>,
    /// A few words for the status line.
    pub status: Message,
    /// A sentence or two under the status line, such as what the machine's last error means.
    pub caption: Message,
    /// Whether a GIF is being made.
    pub is_recording: bool,
}

impl View {
    pub fn new(main: Main) -> Self {
        let (status, caption) = Default::default();
        Self { main, panel: None, below: None, status, caption, is_recording: false }
    }

    pub fn of_board(board: Board) -> Self {
        Self::new(Main::Board(board))
    }

    pub fn of_screen(screen: ScreenView) -> Self {
        Self::new(Main::Screen(Box::new(screen)))
    }

    pub fn of_machine(machine: &Machine, is_editing: bool) -> Self {
        Self::of_screen(ScreenView::of(machine, is_editing))
    }

    pub fn screen(&self) -> Option<&ScreenView> {
        match &self.main {
            Main::Screen(screen) => Some(screen),
            Main::Board(_) => None,
        }
    }

    pub fn hide_cursor(&mut self) {
        if let Main::Screen(screen) = &mut self.main {
            screen.cursor = None;
        }
    }

    /// As plain text: the machine's screen alone, or a board with the text around it.
    pub fn text(&self) -> String {
        match &self.main {
            Main::Screen(screen) => screen.characters().text(),
            Main::Board(_) => Page::plain(self).grid.text(),
        }
    }

    /// The status line, and under it as much of the caption as fits in `caption_rows`.
    pub fn footer(&self, language: Language, columns: usize, caption_rows: usize) -> Grid {
        let mut footer = Grid::new(columns, 1, Style::PANEL);
        let red = Style::PANEL.with_ink(Color::RED);
        let hint = msg!("Ctrl+K:keys", "Ctrl+K:キーの説明");
        let mut column = match self.screen() {
            Some(screen) if screen.led => footer.write(0, 0, "● ", red),
            Some(_) => footer.write(0, 0, "○ ", Style::DIM),
            None => 0,
        };
        if self.is_recording {
            column = footer.write(column, 0, msg!("REC ", "録画中 ").get(language), red);
        }
        column = footer.write(column, 0, self.status.get(language), Style::PANEL);
        if column + columns_of(hint.get(language)) < columns {
            footer.write_right(columns, 0, hint.get(language), Style::DIM);
        }
        footer.push_text(self.caption.get(language), Style::ACCENT);
        if footer.height() > 1 + caption_rows {
            footer.set_height(1 + caption_rows);
            footer.write_right(columns, caption_rows, "...", Style::ACCENT);
        }
        footer
    }
}
