//! What people see and hear. An [`App`] takes events and gives a [`View`]; the window, the terminal
//! and the headless runner only carry those.

pub mod canvas;
mod console;
mod event;
pub mod help;
pub mod inspector;
mod key_script;
pub mod table;
pub mod view;

pub use console::{Console, Revision, Source};
pub use event::Event;
pub use key_script::KeyScript;
pub use view::View;

use crate::machine::Hertz;

/// Something that runs on the 32x24 screen.
pub trait App {
    /// What the window's title shows beside `sanmoku`.
    fn title(&self) -> String;

    fn handle(&mut self, event: Event);

    /// Lets one sixtieth of a second pass. With a person watching, it must be back by `deadline`.
    fn advance(&mut self, deadline: Option<std::time::Instant>) -> anyhow::Result<Progress>;

    /// A panel beside the screen may have up to `panel_rows` rows, which is at least 24.
    fn view(&self, panel_rows: usize) -> View;

    /// Its own keys and what each does, for the help panel: up to 11 and 28 characters.
    fn keys(&self) -> &'static [(&'static str, &'static str)];

    /// What the copy key puts on the clipboard.
    fn text_to_copy(&self) -> String;

    /// Whether one of its own keys has just asked for that.
    fn take_wish_to_copy(&mut self) -> bool {
        false
    }

    /// A message to show for a few seconds, or on standard error when headless.
    fn take_notice(&mut self) -> Option<String> {
        None
    }

    /// The pitch of the frame that has just passed.
    fn tone(&self) -> Option<Hertz> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Busy,
    /// Only a sound is still playing.
    Sounding,
    /// Nothing more will happen without a key.
    WaitsForKey,
    Quit,
}
