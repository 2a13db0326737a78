//! `LIST`, a line at a time, so that its pauses pass like any other wait.

use super::Computer;
use super::computer::{Activity, Turn};
use crate::machine::{Line, code};

/// Lines above this show only when asked for.
const LAST_SHOWN: i16 = 16384;
const PAUSE_FRAMES: i16 = 40;

#[derive(Clone, Copy)]
pub(super) struct Listing {
    first: i16,
    last: i16,
    /// How many of the program's lines have been looked at.
    passed: usize,
    rows_on_page: usize,
}

impl Listing {
    pub fn new(arguments: &[i16]) -> Self {
        let (first, last) = match *arguments {
            [] | [0] => (0, LAST_SHOWN),
            [up_to @ ..0] => (0, up_to.wrapping_neg()),
            [only] => (only, only),
            [first, 0, ..] => (first, i16::MAX),
            [first, last, ..] => (first, last),
        };
        Self { first, last, passed: 0, rows_on_page: 0 }
    }
}

/// A line as `LIST` prints it.
pub fn listed(line: &Line) -> Vec<u8> {
    [format!("{} ", line.number).as_bytes(), line.text, &[code::ENTER]].concat()
}

impl Computer {
    pub(super) fn list_next_line(&mut self, mut listing: Listing) -> Turn {
        self.machine.count_work(self.vm.code.extent());
        let mut lines = self.machine.program.lines().enumerate().skip(listing.passed);
        let next = lines.find(|(_, line)| (listing.first..=listing.last).contains(&line.number.0));
        let Some((index, text)) = next.map(|(index, line)| (index, listed(&line))) else {
            drop(lines);
            self.activity = Activity::Running;
            return Ok(None);
        };
        drop(lines);
        let rows = (text.len() - 1) / self.machine.screen.width() + 1;
        if self.fits_on_page(&mut listing.rows_on_page, rows) {
            self.machine.print(&text);
            listing.passed = index + 1;
        }
        self.activity = Activity::Listing(listing);
        Ok(None)
    }

    /// Counts `rows` more rows on the page, or pauses to start a new one and gives false.
    pub(super) fn fits_on_page(&mut self, rows_on_page: &mut usize, rows: usize) -> bool {
        let fits = *rows_on_page == 0 || *rows_on_page + rows <= self.machine.screen.height() - 2;
        if fits {
            *rows_on_page += rows;
        } else {
            *rows_on_page = 0;
            self.wait(PAUSE_FRAMES);
        }
        fits
    }
}
