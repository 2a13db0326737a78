//! Showing how long work is going, on standard error.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

/// A bar that leaves nothing on the screen once it is dropped. With no terminal it shows nothing.
pub struct Bar(ProgressBar);

impl Bar {
    /// `template` is in indicatif's notation.
    pub fn new(template: &str, total: Option<u64>) -> Self {
        let style = ProgressStyle::with_template(template).expect("the templates are fixed");
        Self(total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style))
    }

    pub fn is_hidden(&self) -> bool {
        self.0.is_hidden()
    }

    pub fn show(&self, done: u64, message: String) {
        self.0.set_position(done);
        self.0.set_message(message);
        // indicatif leaves the cursor at the right edge. The `^C` that a terminal echoes would wrap
        // from there to a new row, and the bar would then be cleared one row too low.
        if !self.is_hidden() {
            _ = io::stderr().write_all(b"\r");
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
