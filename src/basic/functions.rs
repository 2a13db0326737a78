//! The functions that need a device. `ABS`, `RND` and `PEEK` have instructions of their own.

use super::computer::Activity;
use super::keywords::Function;
use super::{Computer, Error};
use crate::machine::{Address, Button, Cell, Time, sine, thumb};

/// The language is that of firmware 1.4.3.
const VERSION: i16 = 14300;
/// The argument of `VER` by which a player asks about its budget. A real board answers 0.
const BUDGET_LEFT: i16 = 100;
/// The argument by which it asks whether it is being trained, and for how much longer.
const TRAINING_LEFT: i16 = 101;
/// What `I2CR` and `I2CW` give when no device answers.
const NO_ANSWER: i16 = 1;

impl Computer {
    /// `USR` gives its value later, in `result`.
    pub(super) fn function(
        &mut self,
        function: Function,
        arguments: &[i16],
        result: Cell,
    ) -> Result<i16, Error> {
        let machine = &mut self.machine;
        let [first, second] = [0, 1].map(|index| arguments.get(index).copied().unwrap_or(0));
        let (column, row) = machine.screen.cursor();
        Ok(match function {
            Function::Abs | Function::Random | Function::Peek => unreachable!("an instruction"),
            Function::Sin => sine(first),
            Function::Cos => sine(first.wrapping_add(90)),
            Function::Length => machine.string_at(first.into()).len() as i16,
            Function::ScreenCell if arguments.is_empty() => machine.screen.cell(column, row).into(),
            Function::ScreenCell => machine.screen.cell(first, second).into(),
            Function::Point => machine.screen.point(first, second).into(),
            Function::Position => match first {
                1 => column,
                2 => row,
                3 => machine.screen.width() as i16,
                4 => machine.screen.height() as i16,
                _ => column + row * machine.screen.width() as i16,
            },
            Function::Button => match first {
                ..0 => machine.keyboard.held_keys().into(),
                0 => machine.keyboard.is_held(Button::Board).into(),
                28..=32 | 88 => Button::typing(first as u8)
                    .is_some_and(|button| machine.keyboard.is_held(button))
                    .into(),
                _ => 0,
            },
            Function::Inkey => machine.inkey(),
            Function::Tick => {
                machine.clock.ticks(if first == 0 { Time::FRAME } else { Time::SCAN_LINE })
            }
            // In a program it is a constant, and never comes here.
            Function::Line => self.continue_at.map_or(0, |line| line.0),
            Function::Free => {
                let free = machine.program.free();
                machine.count_work(machine.program.capacity().bytes() - free);
                free as i16
            }
            Function::File => self.last_slot.into(),
            Function::Sound => machine.sound.is_playing().into(),
            Function::Version => match first {
                0 => VERSION,
                1 | 3 => 1,
                2 => machine.keyboard.layout,
                BUDGET_LEFT => self.percent_of_budget_left(),
                TRAINING_LEFT => self.training_left,
                4 => Time::FRAMES_A_SECOND as i16,
                _ => 0,
            },
            Function::In => machine.input(first),
            Function::Analog | Function::RadioIn => 0,
            Function::I2cRead | Function::I2cWrite => NO_ANSWER,
            Function::MachineCode => {
                let address = Address::from(first);
                if !(Address::PATTERNS..machine.memory_end()).contains(&address) {
                    return Err(Error::IllegalArgument);
                }
                let call = Box::new(thumb::Call::new(address, second));
                self.activity = Activity::MachineCode { call, result };
                0
            }
        })
    }
}
