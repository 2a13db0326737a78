//! The hardware: memory, screen, keyboard and devices.

mod address;
pub mod charset;
mod clock;
pub mod code;
mod dots;
mod editor;
mod file_id;
pub mod font;
mod kana;
mod keyboard;
mod memory;
mod mml;
mod pins;
mod program;
mod random;
mod screen;
mod serial;
mod sound;
pub mod thumb;
mod variables;
mod word;

pub use address::Address;
pub use clock::{Clock, Time};
pub use dots::Pen;
pub use editor::Field;
pub use file_id::FileId;
pub use keyboard::{Button, Keyboard};
pub use memory::PROMPT_LINE_LENGTH;
pub use pins::{Pin, Pins};
pub use program::{Capacity, Line, LineNumber, Program};
pub use random::{Random, split_mix};
pub use screen::Screen;
pub use serial::Serial;
pub use sound::{Hertz, Sound};
pub use variables::{Cell, Variables};
pub use word::{IfEqual, Word};

/// The board, without the BASIC that runs on it.
#[derive(Clone)]
pub struct Machine {
    pub variables: Variables,
    pub screen: Screen,
    pub program: Program,
    pub keyboard: Keyboard,
    pub clock: Clock,
    pub random: Random,
    pub sound: Sound,
    pub pins: Pins,
    pub serial: Serial,
    /// The bytes at [`Address::PATTERNS`].
    pub patterns: [u8; 256],
    /// Roughly how many bytes have been handled by the statements whose cost has no small bound,
    /// such as `COPY` and `RENUM`. It measures the host's effort without a clock, and never goes
    /// down. No program can see it.
    pub work: u64,
    prompt_line: [u8; PROMPT_LINE_LENGTH],
    i2c_scratch: [u8; memory::I2C_SCRATCH_LENGTH],
}

impl Machine {
    pub fn new(capacity: Capacity) -> Self {
        let mut machine = Self {
            variables: Variables::new(),
            screen: Screen::new(),
            program: Program::new(capacity),
            keyboard: Keyboard::new(),
            clock: Clock::default(),
            random: Random::default(),
            sound: Sound::default(),
            pins: Pins::default(),
            serial: Serial::new(),
            patterns: [0; _],
            work: 0,
            prompt_line: [0; _],
            i2c_scratch: [0; _],
        };
        machine.restore_patterns();
        machine
    }

    /// Puts all as it is at power-on, except the program and the passing of time.
    pub fn restart(&mut self) {
        self.variables.clear();
        self.screen = Screen::new();
        self.keyboard = Keyboard::new();
        self.clock.clear();
        self.random = Random::default();
        self.sound.stop();
        self.pins = Pins::default();
        self.serial.restart();
        self.restore_patterns();
        self.prompt_line.fill(0);
        self.i2c_scratch.fill(0);
    }

    /// Moves time on to `moment`, but not past the end of the frame. Says if the frame ended.
    pub fn pass_time_until(&mut self, moment: Time) -> bool {
        let frame_end = self.clock.after_frames(1);
        self.clock.now = moment.clamp(self.clock.now, frame_end);
        let ended = self.clock.now == frame_end;
        if ended {
            self.sound.end_frame();
        }
        ended
    }

    /// Adds to [`Self::work`].
    pub fn count_work(&mut self, bytes: usize) {
        self.work += bytes as u64;
    }

    /// Prints to the screen and the serial port.
    pub fn print(&mut self, bytes: &[u8]) {
        // Any byte may move much of the screen.
        self.count_work(16 * bytes.len());
        for &byte in bytes {
            self.serial.send(byte);
            if self.serial.keeps_output_off_screen() {
                continue;
            }
            if self.screen.print(byte) == editor::Effect::TogglesKana {
                self.keyboard.toggle_kana();
            }
        }
    }

    /// `CLS`.
    pub fn clear_screen(&mut self) {
        self.serial.send_screen_codes(&[code::PAGE_UP, code::CLEAR_BELOW]);
        self.screen.clear();
    }

    /// `LC`.
    pub fn locate(&mut self, x: i16, y: i16) {
        self.screen.locate(x, y);
        let (x, y) = self.screen.cursor();
        self.serial.send_screen_codes(&[code::LOCATE, (x + 32) as u8, (y + 32) as u8]);
    }

    /// `SCROLL`.
    pub fn scroll(&mut self, direction: i16) {
        self.screen.scroll(direction);
        if let 0..=3 | 28..=31 = direction {
            self.serial.send_screen_codes(&[code::LOCATE, direction as u8]);
        }
    }

    /// `INKEY()`.
    pub fn inkey(&mut self) -> i16 {
        match self.keyboard.take() {
            None => 0,
            Some(0) => 0x100,
            Some(key) => key.into(),
        }
    }

    /// `IN(pin)`, or all inputs as bits for pin 0. Only the board's button is wired.
    pub fn input(&self, pin: i16) -> i16 {
        const BUTTON_PIN: i16 = 9;
        match pin {
            0 => self.input(BUTTON_PIN) << (BUTTON_PIN - 1),
            BUTTON_PIN => self.keyboard.is_held(Button::Board).into(),
            _ => 0,
        }
    }

    /// When a `WAIT` that starts now ends: after frames, or scan lines if negative.
    pub fn end_of_wait(&self, length: i16) -> Time {
        match length {
            1.. => self.clock.after_frames(length as u64),
            _ => self.clock.now() + Time::SCAN_LINE.times(length.unsigned_abs().into()),
        }
    }
}

/// `SIN`: 256 times the sine, rounded.
pub fn sine(degrees: i16) -> i16 {
    (f64::from(degrees).to_radians().sin() * 256.0).round() as i16
}

fn up_to_zero(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len())]
}
