//! Holding a short tap down until the program has seen it.
//!
//! A game that reads `BTN` ten times a second would miss most quick taps. Taps wait in line here,
//! and each is held until the program has looked at its button.

use std::collections::VecDeque;

use crate::machine::Button;

/// How long a tap waits to be seen, so that it does not fire long after it was meant.
const PATIENCE_FRAMES: u32 = 30;
const MOST_TAPS: usize = 16;

#[derive(Default)]
pub struct Buttons {
    held: Vec<Button>,
    taps: VecDeque<Button>,
    /// How long the first tap has been waiting.
    waited: u32,
    /// Whether the program has looked at any button in that time.
    is_polling: bool,
    /// A button that must be seen up before its next tap, for programs that wait for a release.
    resting: Option<Button>,
}

impl Buttons {
    pub fn tap(&mut self, button: Button) {
        if self.taps.len() < MOST_TAPS {
            self.taps.push_back(button);
        }
    }

    pub fn hold(&mut self, button: Button, is_down: bool) {
        self.held.retain(|&held| held != button);
        self.held.extend(is_down.then_some(button));
    }

    pub fn forget_taps(&mut self) {
        *self = Self { held: std::mem::take(&mut self.held), ..Self::default() };
    }

    pub fn is_down(&self, button: Button) -> bool {
        let is_tapped = self.taps.front() == Some(&button) && self.resting != Some(button);
        // While it waits behind other taps, a held button must not jump the line.
        let is_in_line = self.taps.iter().skip(1).any(|&tap| tap == button);
        is_tapped || (self.held.contains(&button) && !is_in_line && self.resting != Some(button))
    }

    /// `polled` are the buttons that the program looked at during the frame.
    pub fn end_frame(&mut self, polled: &[Button]) {
        let Some(&first) = self.taps.front() else { return };
        self.waited += 1;
        self.is_polling |= !polled.is_empty();
        let is_seen = polled.contains(&first);
        if is_seen && self.resting.take() == Some(first) {
            self.waited = 0;
        } else if is_seen || (self.waited >= PATIENCE_FRAMES && self.is_polling) {
            self.taps.pop_front();
            self.resting = self.taps.front().copied().filter(|&next| next == first);
            (self.waited, self.is_polling) = (0, false);
        } else if self.waited >= PATIENCE_FRAMES {
            self.forget_taps();
        }
    }
}
