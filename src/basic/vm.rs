//! The virtual machine: its two stacks, and its way from text to code.

mod interpret;
mod stack;

use stack::Stack;

use super::Error;
use super::code::Code;
use super::compiler::Compiler;
use super::op::{Exit, Pc};
use crate::machine::{Address, LineNumber, Machine};

const DEEPEST_CALL: usize = 30;
const DEEPEST_LOOP: usize = 6;

/// An entry of either stack. The address is the truth, and outlives the code.
#[derive(Clone, Copy)]
pub struct Frame {
    /// Where a call returns to, or where a loop's `FOR` starts.
    pub address: Address,
    pc: Pc,
}

#[derive(Clone)]
pub struct Vm {
    pub code: Code,
    pub pc: Pc,
    pub calls: Stack<DEEPEST_CALL>,
    pub loops: Stack<DEEPEST_LOOP>,
    /// Where to go on if the loop whose header is being worked out turns out to be over.
    after_next: Pc,
}

/// Why the inner loop stopped. Unless the fuel ran out, `pc` is just past the cause.
pub enum Pause {
    OutOfFuel,
    /// A computed jump or call goes to a line whose code is not at hand.
    UnknownLine(LineNumber, Option<Address>),
    Exit(Exit),
}

impl Vm {
    pub fn new() -> Self {
        let (calls, loops) = (Stack::new(), Stack::new());
        Self { code: Code::new(), pc: Pc(0), calls, loops, after_next: Pc(0) }
    }

    pub fn clear_stacks(&mut self) {
        self.calls.clear();
        self.loops.clear();
    }

    /// Goes on at a place in the text, first dropping the code if the text has changed.
    pub fn go_to(&mut self, address: Address, machine: &mut Machine) {
        if self.code.is_stale(&machine.program) {
            self.code.clear(&mut machine.program);
            self.calls.iter_mut().chain(&mut *self.loops).for_each(|it| it.pc = Code::MISSING);
        }
        self.pc = Compiler::new(&mut self.code, machine).entry(address);
    }

    /// Takes a computed jump, or a call if it has a place to return to.
    pub fn go_to_line(
        &mut self,
        number: LineNumber,
        back: Option<Address>,
        machine: &mut Machine,
    ) -> Result<(), Error> {
        machine.count_work(self.code.extent());
        let address = machine.program.line(number).ok_or(Error::MissingLine)?.address;
        if back.is_some_and(|address| !self.calls.push(Frame { address, pc: self.pc })) {
            return Err(Error::StackOverflow);
        }
        self.go_to(address, machine);
        self.code.remember_line(number, self.pc);
        Ok(())
    }

    pub fn link(&mut self, target: Address, jump: Pc, machine: &mut Machine) {
        let jump_survives = !self.code.is_stale(&machine.program);
        self.go_to(target, machine);
        if jump_survives {
            self.code.instructions.aim(jump, self.pc);
        }
    }

    /// Compiles the innermost loop's header for the `NEXT` that wants it.
    pub fn link_loop(&mut self, machine: &mut Machine) {
        let Some(open) = self.loops.last_mut() else { return };
        open.pc = Compiler::new(&mut self.code, machine).loop_test(open.address);
        self.pc = open.pc;
        self.code.instructions.aim_loop(open.address, open.pc);
    }

    /// Runs until `fuel` statements have been started or something needs the computer. The fuel is
    /// at most a frame's worth, which fits 31 bits.
    pub fn run(&mut self, machine: &mut Machine, fuel: &mut u64) -> Pause {
        // Fused code notices only after a jump that its fuel is overdrawn, so enough is kept in
        // hand to run through all the code. That is then spent exactly.
        let reserve = self.code.instructions.end().statements_before.into();
        if *fuel > reserve {
            let mut spare = (*fuel - reserve) as i32;
            let pause = self.interpret::<true>(machine, &mut spare);
            *fuel = reserve.wrapping_add_signed(spare.into());
            if !matches!(pause, Pause::OutOfFuel) {
                return pause;
            }
        }
        let mut left = *fuel as i32;
        let pause = self.interpret::<false>(machine, &mut left);
        *fuel = left as u64;
        pause
    }
}
