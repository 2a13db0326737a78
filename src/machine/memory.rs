//! The memory map: which device answers at each address.

use super::keyboard::Keyboard;
use super::{Address, Machine, font, up_to_zero};

pub const PROMPT_LINE_LENGTH: usize = 200;
/// The most bytes that a quick `COPY` moves, which takes no longer than a few statements.
const LONGEST_BLOCK: usize = 256;
pub(super) const I2C_SCRATCH_LENGTH: usize = 54;

/// An address, as a device and an offset into it.
enum Place {
    Font(usize),
    Patterns(usize),
    Variables(usize),
    Screen(usize),
    Program(usize),
    Keyboard(usize),
    PromptLine(usize),
    I2cScratch(usize),
    Nowhere,
}

impl Machine {
    /// Whatever lies behind the program moves up when the program area is larger than standard.
    #[inline]
    fn place(&self, address: Address) -> Place {
        if address < Address::PROGRAM {
            return if address >= Address::SCREEN {
                Place::Screen(address.offset_from(Address::SCREEN))
            } else if address >= Address::VARIABLES {
                Place::Variables(address.offset_from(Address::VARIABLES))
            } else if address >= Address::PATTERNS {
                Place::Patterns(address.offset_from(Address::PATTERNS))
            } else {
                Place::Font(address.0.into())
            };
        }
        let keyboard = self.keyboard_address();
        let prompt_line = self.prompt_line_address();
        let scratch = prompt_line + PROMPT_LINE_LENGTH;
        if address < keyboard {
            Place::Program(address.offset_from(Address::PROGRAM))
        } else if address < prompt_line {
            Place::Keyboard(address.offset_from(keyboard))
        } else if address < scratch {
            Place::PromptLine(address.offset_from(prompt_line))
        } else if address < self.memory_end() {
            Place::I2cScratch(address.offset_from(scratch))
        } else {
            Place::Nowhere
        }
    }

    fn keyboard_address(&self) -> Address {
        Address::PROGRAM + self.program.memory().len()
    }

    pub fn prompt_line_address(&self) -> Address {
        self.keyboard_address() + Keyboard::MEMORY_LENGTH
    }

    /// The first address past all memory: `#1180` on a standard machine.
    pub fn memory_end(&self) -> Address {
        self.prompt_line_address() + PROMPT_LINE_LENGTH + I2C_SCRATCH_LENGTH
    }

    #[inline(always)]
    pub fn peek(&self, address: Address) -> u8 {
        // The screen is most of the memory that programs work in, so it is tried first and inline.
        match self.screen.cells.get(address.offset_from(Address::SCREEN)) {
            Some(&cell) => cell,
            None => {
                std::hint::cold_path();
                self.read(address)
            }
        }
    }

    #[inline]
    pub fn poke(&mut self, address: Address, byte: u8) {
        if !self.poke_screen(address, byte) {
            self.write(address, byte);
        }
    }

    /// Pokes only if the address is on the screen, and says whether it is.
    #[inline(always)]
    pub fn poke_screen(&mut self, address: Address, byte: u8) -> bool {
        let Some(cell) = self.screen.cells.get_mut(address.offset_from(Address::SCREEN)) else {
            return false;
        };
        *cell = byte;
        true
    }

    #[inline(never)]
    fn read(&self, address: Address) -> u8 {
        match self.place(address) {
            Place::Font(offset) => font::glyphs()[offset],
            Place::Patterns(offset) => self.patterns[offset],
            Place::Variables(offset) => self.variables.byte(offset),
            Place::Screen(offset) => self.screen.cells[offset],
            Place::Program(offset) => self.program.memory()[offset],
            Place::Keyboard(offset) => self.keyboard.byte(offset),
            Place::PromptLine(offset) => self.prompt_line[offset],
            Place::I2cScratch(offset) => self.i2c_scratch[offset],
            Place::Nowhere => 0,
        }
    }

    #[inline(never)]
    fn write(&mut self, address: Address, byte: u8) {
        match self.place(address) {
            Place::Patterns(offset) => self.patterns[offset] = byte,
            Place::Variables(offset) => self.variables.set_byte(offset, byte),
            Place::Screen(offset) => self.screen.cells[offset] = byte,
            Place::Program(offset) => self.program.set_byte(offset, byte),
            Place::Keyboard(offset) => self.keyboard.set_byte(offset, byte),
            Place::PromptLine(offset) => {
                self.prompt_line[offset] = byte;
                self.program.mark_changed();
            }
            Place::I2cScratch(offset) => self.i2c_scratch[offset] = byte,
            Place::Font(_) | Place::Nowhere => {}
        }
    }

    /// `COPY`: byte by byte, so that an overlap repeats. A negative count walks downward.
    /// Says whether it was quick: a short block, moved at once, that left the program alone.
    pub fn copy(&mut self, to: i16, from: i16, count: i16) -> bool {
        self.count_work(2 * usize::from(count.unsigned_abs()));
        if self.copy_block(to.into(), from.into(), usize::from(count as u16)).is_some() {
            return true;
        }
        for done in 0..count.unsigned_abs() {
            let step = (done as i16).wrapping_mul(count.signum());
            let byte = self.peek(from.wrapping_add(step).into());
            self.poke(to.wrapping_add(step).into(), byte);
        }
        false
    }

    /// Copies a short block that does not run into itself, if each end lies within one device.
    fn copy_block(&mut self, to: Address, from: Address, length: usize) -> Option<()> {
        if (1..length).contains(&to.offset_from(from)) {
            return None;
        }
        let mut block = [0; LONGEST_BLOCK];
        let block = block.get_mut(..length)?;
        match self.place(from) {
            Place::Patterns(offset) => {
                block.copy_from_slice(self.patterns[offset..].get(..length)?)
            }
            Place::Variables(offset) => self.variables.read(offset, block)?,
            Place::Screen(offset) => {
                block.copy_from_slice(self.screen.cells[offset..].get(..length)?)
            }
            Place::Program(offset) => {
                block.copy_from_slice(self.program.memory()[offset..].get(..length)?)
            }
            _ => return None,
        }
        match self.place(to) {
            Place::Patterns(offset) => {
                self.patterns[offset..].get_mut(..length)?.copy_from_slice(block)
            }
            Place::Variables(offset) => self.variables.write(offset, block)?,
            Place::Screen(offset) => {
                self.screen.cells[offset..].get_mut(..length)?.copy_from_slice(block)
            }
            _ => return None,
        }
        Some(())
    }

    /// The string at `address`: up to a quote or a zero. ROM holds none.
    pub fn string_at(&mut self, address: Address) -> Vec<u8> {
        if address < Address::PATTERNS {
            return Vec::new();
        }
        let bytes = (0..).map(|offset| self.peek(address + offset));
        let string: Vec<u8> = bytes.take_while(|&byte| byte != 0 && byte != b'"').collect();
        self.count_work(2 * string.len());
        string
    }

    /// BASIC text from `address` to the end of its line, in the program, at the prompt or on the
    /// screen.
    pub fn text_at(&self, address: Address) -> &[u8] {
        up_to_zero(match self.place(address) {
            Place::Screen(offset) => &self.screen.cells[offset..],
            Place::Program(offset) => &self.program.memory()[offset..],
            Place::PromptLine(offset) => &self.prompt_line[offset..],
            _ => &[],
        })
    }

    /// Whether `address` is in the program area.
    pub fn is_in_program(&self, address: Address) -> bool {
        matches!(self.place(address), Place::Program(_))
    }

    /// Stores the line typed at the prompt, or gives false if it is too long.
    pub fn set_prompt_line(&mut self, text: &[u8]) -> bool {
        let Some(start) = self.prompt_line.get_mut(..text.len()) else { return false };
        start.copy_from_slice(text);
        if let Some(end) = self.prompt_line.get_mut(text.len()) {
            *end = 0;
        }
        self.program.mark_changed();
        true
    }

    /// All memory, from address 0.
    pub fn dump(&self) -> Vec<u8> {
        (0..self.memory_end().0).map(|address| self.peek(Address(address))).collect()
    }

    /// `CLP`.
    pub fn restore_patterns(&mut self) {
        self.patterns.copy_from_slice(&font::glyphs()[usize::from(Address::PATTERNS.0)..]);
    }
}
