//! Following what a person types at the prompt, for the workbench.

use crate::machine::{Screen, code};

#[derive(Default)]
pub struct Entries {
    /// The lines on which Enter was pressed, until they are taken.
    pub entered: Vec<Vec<u8>>,
    /// A line with `RUN` that was entered and not carried out, until it is taken.
    pub run: Option<Vec<u8>>,
    /// The lines that were typed on and not entered, as they then read.
    pub touched: Vec<Vec<u8>>,
    /// The cursor's line before the key that the computer is dealing with.
    before: Option<Vec<u8>>,
}

/// More than a screen can show.
const MOST_TOUCHED: usize = 4 * Screen::ROWS;

impl Entries {
    /// Call it whenever the prompt waits for a key.
    pub(super) fn settle(&mut self, screen: &Screen) {
        let Some(before) = self.before.take() else { return };
        let now = line_at_cursor(screen);
        if now != before {
            self.touched.retain(|line| *line != before);
            self.touched.push(now);
            self.touched.drain(..self.touched.len().saturating_sub(MOST_TOUCHED));
        }
    }

    /// Notes the key that the prompt is about to get, and says whether it enters a `RUN`.
    pub(super) fn note(&mut self, key: u8, screen: &Screen) -> bool {
        use code::{BACKSPACE, ENTER, OPEN_SPACE, SPACE, TAB};
        match key {
            ENTER => {
                let line = line_at_cursor(screen);
                self.touched.retain(|touched| *touched != line);
                if is_run(&line) {
                    self.run = Some(line);
                    return true;
                }
                self.entered.push(line);
            }
            BACKSPACE | TAB | OPEN_SPACE | SPACE.. => self.before = Some(line_at_cursor(screen)),
            _ => {}
        }
        false
    }
}

/// What Enter would take.
fn line_at_cursor(screen: &Screen) -> Vec<u8> {
    let mut screen = screen.clone();
    screen.type_key(code::ENTER);
    screen.entered_line().to_vec()
}

/// `RUN`, alone or after `CLS:`.
fn is_run(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line).to_ascii_uppercase().replace(' ', "");
    line.trim_start_matches("CLS:").starts_with("RUN")
}
