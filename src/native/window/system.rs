//! A system on which minifb is taken as it is, such as a BSD.
//!
//! The files for Linux, Windows and macOS take this one's place, with the same interface.

use minifb::Window;

use super::input::Inbox;

pub fn open(_fills_screen: bool) -> minifb::Result<Window> {
    super::create(super::FIRST_SIZE, super::options())
}

pub fn has_focus(window: &mut Window) -> bool {
    window.is_active()
}

/// Catches every click, and whatever else minifb misses. It must be dropped before its window.
pub enum Hook {}

impl Hook {
    pub fn attach(_: &Window, _: &Inbox) -> Option<Self> {
        None
    }

    /// Called after each of minifb's updates.
    pub fn collect(&mut self) {}
}
