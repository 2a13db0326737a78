//! Which view fills the lower part of the panel, how far it is scrolled, and where it is.

use std::ops::Range;

use super::memory::{self, Region};
use crate::apps::view::{PANEL_COLUMNS, Viewport};
use crate::i18n::{Message, msg};
use crate::machine::{Machine, Screen};

pub const TAB_COLUMNS: usize = PANEL_COLUMNS / Tab::ALL.len();
/// The buttons that scroll, at the end of a view's first row.
pub const UP_BUTTON: Range<usize> = PANEL_COLUMNS - 8..PANEL_COLUMNS - 4;
pub const DOWN_BUTTON: Range<usize> = PANEL_COLUMNS - 4..PANEL_COLUMNS;
/// Enough for a reversi board.
const FEWEST_VIEW_ROWS: usize = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Variables,
    SmallBoard,
    LargeBoard,
    Memory,
    Printed,
}

impl Tab {
    pub const ALL: [Self; 5] =
        [Self::Variables, Self::SmallBoard, Self::LargeBoard, Self::Memory, Self::Printed];

    pub fn name(self) -> Message {
        match self {
            Self::Variables => msg!("Values", "変数"),
            Self::SmallBoard => Message::verbatim("3x3"),
            Self::LargeBoard => Message::verbatim("8x8"),
            Self::Memory => msg!("Memory", "メモリー"),
            Self::Printed => Message::verbatim("PRINT"),
        }
    }
}

/// How the panel's rows are shared out. A title is above, and the stacks and the keys are below.
pub struct Layout {
    pub listing: Range<usize>,
    pub tabs: usize,
    pub view: Range<usize>,
}

impl Layout {
    pub fn of(panel_rows: usize) -> Self {
        let end = panel_rows.max(Viewport::FEWEST_ROWS) - 4;
        let tabs = end - 1 - ((end - 2) * 5 / 8).max(FEWEST_VIEW_ROWS);
        Self { listing: 1..tabs, tabs, view: tabs + 1..end }
    }
}

#[derive(Default)]
pub struct Tabs {
    pub shown: Tab,
    /// How many pages the array or the printed text is turned. Both come round again.
    pub page: isize,
    /// The first row of memory that shows, once it has been scrolled.
    memory_top: Option<usize>,
    /// The height at which the panel was last drawn, which is what a click refers to.
    pub panel_rows: std::cell::Cell<Option<usize>>,
}

impl Tabs {
    fn layout(&self) -> Layout {
        Layout::of(self.panel_rows.get().unwrap_or(Screen::ROWS))
    }

    fn show(&mut self, tab: Tab) {
        (self.shown, self.page) = (tab, 0);
    }

    pub fn show_next(&mut self) {
        self.show(Tab::ALL[(self.shown as usize + 1) % Tab::ALL.len()]);
    }

    pub fn memory_top(&self, rows: &[memory::Row]) -> usize {
        let top = self.memory_top.unwrap_or_else(|| memory::heading_of(Region::Patterns, rows));
        top.min(rows.len() - 2)
    }

    /// Scrolls down by `pages`, or up if that is negative.
    pub fn scroll(&mut self, pages: isize, machine: &Machine) {
        if self.shown == Tab::Memory {
            let distance = pages * (self.layout().view.len() as isize - 1);
            let top = self.memory_top(&memory::rows(machine));
            self.memory_top = Some(top.saturating_add_signed(distance));
        } else {
            self.page += pages;
        }
    }

    /// Goes to the next region of memory, the next part of the array, or the earlier text.
    pub fn show_more(&mut self, machine: &Machine) {
        match self.shown {
            Tab::Memory => {
                let rows = memory::rows(machine);
                self.memory_top = Some(memory::heading_after(self.memory_top(&rows), &rows));
            }
            Tab::Printed => self.page -= 1,
            _ => self.page += 1,
        }
    }

    pub fn click(&mut self, column: usize, row: usize, machine: &Machine) {
        let Layout { tabs, view, .. } = self.layout();
        let has_buttons = row == view.start && matches!(self.shown, Tab::Memory | Tab::Printed);
        match Tab::ALL.get(column / TAB_COLUMNS) {
            Some(&tab) if row == tabs => self.show(tab),
            _ if has_buttons && UP_BUTTON.contains(&column) => self.scroll(-1, machine),
            _ if has_buttons && DOWN_BUTTON.contains(&column) => self.scroll(1, machine),
            _ if has_buttons || self.shown == Tab::Variables && view.contains(&row) => {
                self.show_more(machine)
            }
            _ => {}
        }
    }
}
