//! The BASIC computer, for a host program.

use std::collections::VecDeque;

use super::Error;
use crate::apps::View;
use crate::basic::{self, Fault, Pace, Stop};
use crate::i18n::Localize;
use crate::listing;
use crate::machine::{Button, Capacity, Random};

/// The whole machine as one value: a clone is a saved state.
///
/// It touches no file, clock or window. Time passes only in [`run_frame`](Self::run_frame), so the
/// same calls always give the same result. It has no disk: `SAVE` and `LOAD` are a `File error`.
#[derive(Clone)]
pub struct Computer {
    inner: basic::Computer,
    typed: VecDeque<u8>,
}

/// What a [`Computer`] is doing after [`run_frame`](Computer::run_frame).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// There is more to do.
    Running,
    /// The prompt or `INPUT` waits for a key, or `SLEEP` for the board's button.
    Waiting,
    /// A BASIC error has just stopped it. The next frame finds it at the prompt.
    #[non_exhaustive]
    Failed {
        /// The machine's own words, such as `Divide by 0`.
        message: String,
        /// `None` for a line typed at the prompt.
        line: Option<u16>,
    },
}

impl Default for Computer {
    fn default() -> Self {
        Self::new()
    }
}

impl Computer {
    /// A machine at the prompt, with a blank screen, 1 KB for the program and the real pace.
    pub fn new() -> Self {
        Self::of(Capacity::STANDARD)
    }

    /// The same, with room for `bytes` of program.
    ///
    /// # Errors
    /// Unless `bytes` is from 1,024 to 16,384.
    pub fn with_memory(bytes: usize) -> Result<Self, Error> {
        Capacity::new(bytes)
            .map(Self::of)
            .ok_or(Error::saying("memory is from 1024 to 16384 bytes"))
    }

    fn of(capacity: Capacity) -> Self {
        let mut inner = basic::Computer::new(capacity);
        inner.pace = Pace::REAL;
        Self { inner, typed: VecDeque::new() }
    }

    /// Sets the pace to `multiple` times the real 1,000 statements a second.
    /// [`f64::INFINITY`] is `--speed max`.
    ///
    /// # Errors
    /// For any other value outside 0.001 to 100,000.
    pub fn set_speed(&mut self, multiple: f64) -> Result<(), Error> {
        let pace = Pace::times(multiple).or((multiple == f64::INFINITY).then_some(Pace::MAX));
        self.inner.pace =
            pace.ok_or(Error::saying("a speed is from 0.001 to 100000, or infinite"))?;
        Ok(())
    }

    /// Switches off and on again, loads a listing file in any encoding, and gives its warnings.
    ///
    /// # Errors
    /// If the listing cannot be read or does not fit. The machine is then as it was.
    pub fn load(&mut self, file: impl AsRef<[u8]>) -> Result<Vec<String>, Error> {
        let listing = listing::parse(file.as_ref()).map_err(Error::new)?;
        let mut inner = basic::Computer::new(self.inner.machine.program.capacity());
        let later = listing.load_into(&mut inner).map_err(Error::new)?;
        inner.pace = self.inner.pace;
        *self = Self { inner, typed: VecDeque::new() };
        Ok(listing
            .warnings()
            .iter()
            .chain(&later)
            .map(|it| it.localize().english().into())
            .collect())
    }

    /// Does what `SRND seed` does.
    pub fn seed(&mut self, seed: i16) {
        self.inner.machine.random = Random::srnd(seed);
    }

    /// Starts the program, as `RUN` does.
    pub fn start(&mut self) {
        self.inner.start();
    }

    /// Types text of any length, a key whenever the prompt or `INPUT` wants one. `\n` is Enter.
    pub fn type_text(&mut self, text: &str) {
        self.typed.extend(listing::keystrokes(text));
    }

    /// Puts one code into the key buffer, where `INKEY()` finds it. 27, Esc, breaks a run.
    pub fn press(&mut self, key: u8) {
        self.inner.type_key(key);
    }

    /// Holds a button down for `BTN`, or lets it up.
    pub fn hold(&mut self, button: Button, is_down: bool) {
        self.inner.machine.keyboard.set_held(button, is_down);
    }

    /// Runs for a sixtieth of a second of the machine's time, or up to an error.
    pub fn run_frame(&mut self) -> State {
        loop {
            match self.inner.run(u64::MAX) {
                Stop::FrameOver => return State::Running,
                Stop::OutOfStatements | Stop::WantsFile(_) | Stop::Ended(Ok(())) => {}
                Stop::Ended(Err(Fault { error, line })) => {
                    let line = line.map(|line| line.0 as u16);
                    return State::Failed { message: error.to_string(), line };
                }
                Stop::WantsKey => match self.typed.pop_front_if(|_| self.inner.is_editing()) {
                    Some(key) => self.inner.machine.keyboard.push(key),
                    None => {
                        self.inner.end_frame();
                        return State::Waiting;
                    }
                },
            }
        }
    }

    /// The screen's rows, without trailing blank cells and rows.
    pub fn screen_text(&self) -> String {
        View::of_machine(&self.inner.machine, false).text()
    }

    /// The byte at `address`. The font, the variables, the screen and the program all have one.
    pub fn peek(&self, address: u16) -> u8 {
        self.inner.machine.peek((address as i16).into())
    }

    /// Writes a byte, as `POKE` does.
    pub fn poke(&mut self, address: u16, byte: u8) {
        self.inner.machine.poke((address as i16).into(), byte);
    }
}
