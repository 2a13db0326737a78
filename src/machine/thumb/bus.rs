//! The address space that machine code sees.

use super::cpu::{Bus, Fault, Width};
use super::rom;
use crate::machine::{Address, Machine};

const RAM_START: u32 = 0x1000_0000;
const RAM_LENGTH: u32 = 4096;

/// The stack is the start of RAM, and BASIC's memory from `#700` follows it.
const STACK_LENGTH: usize = 1152;
pub const STACK_TOP: u32 = RAM_START + STACK_LENGTH as u32;

/// This plus a BASIC address is that byte in RAM.
pub const BASE: u32 = STACK_TOP - Address::PATTERNS.0 as u32;

/// What is left of RAM behind the memory of a standard machine.
const SPARE_LENGTH: usize = (RAM_START + RAM_LENGTH - BASE) as usize - 0x1180;

/// The parts of RAM that BASIC cannot see. They last for one call.
#[derive(Clone)]
pub struct PrivateRam {
    stack: [u8; STACK_LENGTH],
    spare: [u8; SPARE_LENGTH],
}

impl Default for PrivateRam {
    fn default() -> Self {
        Self { stack: [0; _], spare: [0; _] }
    }
}

pub struct Memory<'a> {
    pub machine: &'a mut Machine,
    pub private: &'a mut PrivateRam,
}

impl Memory<'_> {
    /// The BASIC address of a byte of RAM, if it has one.
    fn shared(&self, address: u32) -> Option<Address> {
        let offset = u16::try_from(address.wrapping_sub(BASE)).ok().map(Address)?;
        (Address::PATTERNS..self.machine.memory_end()).contains(&offset).then_some(offset)
    }

    fn private(&mut self, address: u32) -> Result<&mut u8, Fault> {
        let spare_start = BASE + u32::from(self.machine.memory_end().0);
        let PrivateRam { stack, spare } = self.private;
        let in_stack = stack.get_mut(address.wrapping_sub(RAM_START) as usize);
        in_stack.or(spare.get_mut(address.wrapping_sub(spare_start) as usize)).ok_or(Fault)
    }

    pub fn read_byte(&mut self, address: u32) -> Result<u8, Fault> {
        match self.shared(address) {
            Some(address) => Ok(self.machine.peek(address)),
            None => rom::byte(address).map_or_else(|| self.private(address).copied(), Ok),
        }
    }

    pub fn write_byte(&mut self, address: u32, byte: u8) -> Result<(), Fault> {
        match self.shared(address) {
            Some(address) => self.machine.poke(address, byte),
            None => *self.private(address)? = byte,
        }
        Ok(())
    }
}

impl Bus for Memory<'_> {
    #[inline]
    fn read(&mut self, address: u32, width: Width) -> Result<u32, Fault> {
        let mut bytes = (0..width as u32).rev().map(|offset| self.read_byte(address + offset));
        bytes.try_fold(0, |value, byte| Ok(value << 8 | u32::from(byte?)))
    }

    #[inline]
    fn write(&mut self, address: u32, width: Width, value: u32) -> Result<(), Fault> {
        (0..width as u32)
            .try_for_each(|offset| self.write_byte(address + offset, (value >> (8 * offset)) as u8))
    }
}
