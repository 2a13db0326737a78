//! `USR`. No instruction is implemented yet, so every call faults.

use super::{Address, Machine};

pub const CYCLES_A_SECOND: u32 = 48_000_000;

pub enum Progress {
    Running,
    Wait(u16),
    Returned(i16),
    Fault,
}

#[derive(Clone)]
pub struct Call;

impl Call {
    pub fn new(_: Address, _: i16) -> Self {
        Self
    }

    pub fn run(&mut self, _: &mut Machine, _: u64) -> (Progress, u64) {
        (Progress::Fault, 1)
    }
}
