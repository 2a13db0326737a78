//! `USR`: a Cortex-M0 that runs ARMv6-M (Thumb) code from the machine's memory.

mod bus;
mod cpu;
mod instructions;
mod rom;

use bus::{Memory, PrivateRam};
use cpu::{Cpu, LR, PC, SP};

use super::{Address, Machine};

pub const CYCLES_A_SECOND: u32 = 48_000_000;

/// Why [`Call::run`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The cycles are used up.
    Running,
    /// The code called the ROM's `wait`, and goes on after this many frames.
    Wait(u16),
    Returned(i16),
    /// A bad instruction or address: `Segmentation Fault`.
    Fault,
}

/// One call of `USR`, from its start until it returns.
#[derive(Clone)]
pub struct Call {
    cpu: Cpu,
    private: Box<PrivateRam>,
}

impl Call {
    /// The lowest bit of `address`, which marks Thumb code, is ignored.
    pub fn new(address: Address, argument: i16) -> Self {
        let mut cpu = Cpu::default();
        let arguments = [i32::from(argument).cast_unsigned(), bus::BASE, rom::FONT, rom::DIVIDE];
        cpu.registers[..4].copy_from_slice(&arguments);
        cpu.registers[SP] = bus::STACK_TOP;
        cpu.registers[LR] = rom::BACK_TO_BASIC;
        cpu.registers[PC] = bus::BASE + u32::from(address.0 & !1);
        Self { cpu, private: Box::default() }
    }

    /// Whether a fault came from calling a ROM routine that rewrites the flash, of which we have none.
    pub fn wants_flash(&self) -> bool {
        rom::rewrites_flash(self.cpu.registers[PC])
    }

    /// Runs until `cycle_budget` is reached, and gives the cycles used. The last instruction or ROM
    /// routine may take them past the budget.
    pub fn run(&mut self, machine: &mut Machine, cycle_budget: u64) -> (Progress, u64) {
        let mut memory = Memory { machine, private: &mut self.private };
        let mut used = 0;
        while used < cycle_budget {
            let step = if self.cpu.registers[PC] < rom::LENGTH {
                rom::enter(&mut self.cpu, &mut memory)
            } else {
                self.cpu.step(&mut memory).map(|cycles| (Progress::Running, cycles))
            };
            let (progress, cycles) = step.unwrap_or((Progress::Fault, 1));
            used += u64::from(cycles);
            if progress != Progress::Running {
                return (progress, used);
            }
        }
        (Progress::Running, used)
    }
}

#[cfg(test)]
mod tests;
