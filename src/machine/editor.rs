//! What each typed or printed code does to the screen.
//!
//! A *run* is a stretch of non-empty cells, across rows. It is what the editor knows of a line.

use super::screen::Locating;
use super::{Address, Screen, code};

/// Where the entry of an `INPUT` starts.
#[derive(Clone, Copy)]
pub struct Field {
    /// Counted from the first cell ever shown, so that scrolling does not move it.
    start: usize,
}

/// What a printed byte means to the rest of the machine.
#[derive(PartialEq)]
pub(super) enum Effect {
    None,
    TogglesKana,
}

impl Screen {
    pub(super) fn print(&mut self, byte: u8) -> Effect {
        if byte == code::KANA && self.locating == Locating::No {
            return Effect::TogglesKana;
        }
        self.put(byte, false);
        Effect::None
    }

    pub fn type_key(&mut self, key: u8) {
        self.put(key, self.typing_inserts);
    }

    /// The line that Enter was just pressed on.
    pub fn entered_line(&self) -> &[u8] {
        let width = self.width();
        let Some(mut at) = self.row.and_then(|row| row.checked_sub(1)).map(|row| row * width)
        else {
            return &[];
        };
        if at > 0 && self.cells[at] == 0 && self.cells[at - 1] != 0 {
            at -= width;
        }
        let start = self.run_start(at);
        &self.cells[start..self.run_end(start)]
    }

    /// A field that starts at the cursor, unless that is at row -1.
    pub fn open_field(&self) -> Option<Field> {
        Some(Field { start: self.cursor_index()? + self.rows_scrolled * self.width() })
    }

    fn field_start(&self, field: Field) -> usize {
        field.start.saturating_sub(self.rows_scrolled * self.width())
    }

    pub fn field_address(&self, field: Field) -> Address {
        Address::SCREEN + self.field_start(field)
    }

    /// Types a key, keeping the cursor in the field.
    pub fn type_in_field(&mut self, field: Field, key: u8) {
        let start = self.field_start(field);
        let at_start = self.cursor_index() <= Some(start);
        match key {
            code::UP | code::DOWN | code::PAGE_UP | code::PAGE_DOWN | code::SPLIT_LINE => {}
            code::LEFT | code::BACKSPACE if at_start => {}
            code::HOME => self.move_to(start),
            code::CLEAR_LINE => {
                let end = self.run_end(start);
                self.cells[start..end].fill(0);
                self.move_to(start);
            }
            _ => self.type_key(key),
        }
    }

    fn put(&mut self, byte: u8, inserting: bool) {
        if self.continue_locating(byte) {
            return;
        }
        let Some(at) = self.cursor_index() else { return };
        let (width, size) = (self.width(), self.visible().len());
        let can_step_back = at > 0 && (self.column > 0 || self.cells[at - 1] != 0);
        match byte {
            code::BACKSPACE if can_step_back => {
                self.move_to(at - 1);
                self.delete(at - 1);
            }
            code::DELETE => self.delete(at),
            code::TAB => (0..2).for_each(|_| self.put(code::SPACE, inserting)),
            code::ENTER => self.new_line(),
            code::CLEAR_BELOW => self.visible_mut()[at..].fill(0),
            code::OPEN_SPACE => {
                self.insert(code::SPACE);
            }
            code::SPLIT_LINE => self.split_line(at),
            code::INSERT => self.typing_inserts = !self.typing_inserts,
            code::HOME => self.move_to(self.run_start(at)),
            code::END => self.move_to(self.run_end(at).min(size - 1)),
            code::PAGE_UP => self.move_to(0),
            code::PAGE_DOWN => self.move_to(size - width),
            code::CLEAR_LINE => {
                let (start, end) = (self.run_start(at), self.run_end(at));
                self.cells[start..end].fill(0);
                self.move_to(start);
            }
            code::LEFT if can_step_back || (at > 0 && !inserting) => self.move_to(at - 1),
            code::RIGHT if at + 1 < size && (self.cells[at] != 0 || !inserting) => {
                self.move_to(at + 1);
            }
            code::UP if at >= width => self.land_on(at - width, inserting),
            code::DOWN if at + width < size => self.land_on(at + width, inserting),
            code::BACKSPACE | code::LEFT..=code::DOWN | code::CARRIAGE_RETURN | code::KANA => {}
            _ if inserting => {
                let at = self.insert(byte);
                self.advance_from(at);
            }
            _ => {
                self.cells[at] = byte;
                self.advance_from(at);
            }
        }
    }

    /// Whether `byte` was part of a sequence that starts with code 21.
    fn continue_locating(&mut self, byte: u8) -> bool {
        let coordinate = |byte: u8| i16::from(byte) - 32;
        self.locating = match self.locating {
            Locating::No if byte == code::LOCATE => Locating::WantsColumn,
            Locating::No => return false,
            Locating::WantsColumn if byte >= 32 => Locating::WantsRow { column: byte },
            Locating::WantsColumn => {
                self.scroll(byte.into());
                Locating::No
            }
            Locating::WantsRow { column } => {
                self.locate(coordinate(column), coordinate(byte));
                Locating::No
            }
        };
        true
    }

    /// The first cell of the run that holds `at` or ends just before it.
    fn run_start(&self, at: usize) -> usize {
        self.cells[..at].iter().rposition(|&cell| cell == 0).map_or(0, |empty| empty + 1)
    }

    /// The first empty cell from `at` on, or the end of the screen.
    fn run_end(&self, at: usize) -> usize {
        at + super::up_to_zero(&self.visible()[at..]).len()
    }

    fn scroll_up(&mut self) {
        self.scroll(code::UP.into());
    }

    fn advance_from(&mut self, at: usize) {
        if at + 1 < self.visible().len() {
            self.move_to(at + 1);
        } else {
            self.scroll_up();
            self.move_to(at + 1 - self.width());
        }
    }

    fn land_on(&mut self, mut at: usize, inserting: bool) {
        if inserting && self.cells[at] == 0 {
            while !at.is_multiple_of(self.width()) && self.cells[at - 1] == 0 {
                at -= 1;
            }
        }
        self.move_to(at);
    }

    fn new_line(&mut self) {
        let (width, last_row) = (self.width(), self.height() - 1);
        let mut row = self.row.unwrap_or(0);
        while self.cells[(row + 1) * width - 1] != 0 {
            if row == last_row {
                self.scroll_up();
                break;
            }
            row += 1;
        }
        self.advance_from((row + 1) * width - 1);
    }

    fn delete(&mut self, at: usize) {
        let end = self.run_end(at);
        if end > at {
            self.cells.copy_within(at + 1..end, at);
            self.cells[end - 1] = 0;
        }
    }

    /// Puts `byte` at the cursor, in front of the rest of the run, and says where that now is.
    fn insert(&mut self, byte: u8) -> usize {
        let (width, size) = (self.width(), self.visible().len());
        let mut at = self.cursor_index().unwrap_or(0);
        if self.run_end(at) == size {
            self.scroll_up();
            at = at.saturating_sub(width);
            self.move_to(at);
        }
        let last = self.run_end(at);
        self.cells.copy_within(at..last, at + 1);
        self.cells[at] = byte;
        // A run that fills its row must not join the line below.
        let next_row = last + 1;
        if next_row.is_multiple_of(width) && next_row < size && self.cells[next_row] != 0 {
            self.open_row(next_row);
        }
        at
    }

    /// Moves the rows from the cell `start` on down by one.
    fn open_row(&mut self, start: usize) {
        let (width, size) = (self.width(), self.visible().len());
        self.cells.copy_within(start..size - width, start + width);
        self.cells[start..start + width].fill(0);
    }

    fn split_line(&mut self, at: usize) {
        let (width, end) = (self.width(), self.run_end(at));
        let rest = self.cells[at..end].to_vec();
        self.cells[at..end].fill(0);
        let rows_needed = rest.len() / width + 1;
        let rows_freed = end / width - at / width;
        let mut start = (at / width + 1) * width;
        while start + rows_needed * width > self.visible().len() && start > 0 {
            self.scroll_up();
            start -= width;
        }
        for _ in rows_freed..rows_needed {
            self.open_row(start);
        }
        self.cells[start..][..rest.len()].copy_from_slice(&rest);
        self.move_to(start);
    }
}
