//! The virtual machine: the two stacks and the inner loop.

use arrayvec::ArrayVec;

use super::Error;
use super::code::Code;
use super::compiler::{Compiler, points_away};
use super::keywords::Operator;
use super::op::{Bounds, Exit, Op, Pc, Sum};
use crate::machine::{Address, Cell, LineNumber, Machine, Variables};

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
    pub calls: ArrayVec<Frame, DEEPEST_CALL>,
    pub loops: ArrayVec<Frame, DEEPEST_LOOP>,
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
        let (calls, loops) = Default::default();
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
            self.calls.iter_mut().chain(&mut self.loops).for_each(|it| it.pc = Code::MISSING);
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
        if let Some(address) = back {
            self.calls
                .try_push(Frame { address, pc: self.pc })
                .map_err(|_| Error::StackOverflow)?;
        }
        self.go_to(address, machine);
        self.code.remember_line(number, self.pc);
        Ok(())
    }

    pub fn link(&mut self, target: Address, jump: Pc, machine: &mut Machine) {
        let jump_survives = !self.code.is_stale(&machine.program);
        self.go_to(target, machine);
        if jump_survives {
            self.code.aim(jump, self.pc);
        }
    }

    /// Compiles the innermost loop's header for the `NEXT` that wants it.
    pub fn link_loop(&mut self, machine: &mut Machine) {
        let Some(open) = self.loops.last_mut() else { return };
        open.pc = Compiler::new(&mut self.code, machine).loop_test(open.address);
        self.pc = open.pc;
        self.code.aim_loop(open.address, open.pc);
    }

    /// Runs until `fuel` statements have been started or something needs the computer.
    pub fn run(&mut self, machine: &mut Machine, fuel: &mut u64) -> Pause {
        let instructions = &self.code.instructions[..];
        let (mut pc, mut left) = (self.pc.index(), *fuel as i64);

        macro_rules! cell {
            ($cell:expr) => {
                machine.variables[$cell]
            };
        }
        macro_rules! or_fail {
            ($option:expr, $error:ident) => {
                match $option {
                    Some(value) => value,
                    None => {
                        std::hint::cold_path();
                        break Pause::Exit(Exit::Raise(Error::$error));
                    }
                }
            };
        }
        macro_rules! element {
            ($index:expr) => {
                or_fail!(Cell::element($index), IndexOutOfRange)
            };
        }
        macro_rules! binary {
            ($operator:ident, $to:expr, $a:expr, $b:expr) => {
                cell!($to) = or_fail!(Operator::$operator.apply(cell!($a), cell!($b)), DivideByZero)
            };
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    pc = $target.index();
                } else {
                    // Keeps this a branch. As a conditional move, the next fetch would wait for it.
                    std::hint::cold_path();
                }
            };
        }
        macro_rules! repeat {
            ($counter:expr, $bounds:expr, $body:expr, $otherwise:expr) => {
                pc = if step_loop(&mut machine.variables, $counter, $bounds) {
                    $body.index()
                } else {
                    self.loops.pop();
                    $otherwise
                }
            };
        }
        let here = |pc: usize| Pc(pc as u16);

        let pause = loop {
            let instruction = &instructions[pc];
            left -= i64::from(instruction.cost);
            if left < 0 {
                left = 0;
                break Pause::OutOfFuel;
            }
            pc += 1;
            match instruction.op {
                Op::Load(to, value) => cell!(to) = value,
                Op::Move(to, from) => cell!(to) = cell!(from),
                Op::Sum(to, ref sum) => cell!(to) = total(&machine.variables, sum),
                Op::Add(to, a, b) => binary!(Add, to, a, b),
                Op::Subtract(to, a, b) => binary!(Subtract, to, a, b),
                Op::Multiply(to, a, b) => binary!(Multiply, to, a, b),
                Op::Divide(to, a, b) => binary!(Divide, to, a, b),
                Op::Remainder(to, a, b) => binary!(Remainder, to, a, b),
                Op::BitAnd(to, a, b) => binary!(BitAnd, to, a, b),
                Op::BitOr(to, a, b) => binary!(BitOr, to, a, b),
                Op::BitXor(to, a, b) => binary!(BitXor, to, a, b),
                Op::ShiftLeft(to, a, b) => binary!(ShiftLeft, to, a, b),
                Op::ShiftRight(to, a, b) => binary!(ShiftRight, to, a, b),
                Op::Equal(to, a, b) => binary!(Equal, to, a, b),
                Op::NotEqual(to, a, b) => binary!(NotEqual, to, a, b),
                Op::Less(to, a, b) => binary!(Less, to, a, b),
                Op::LessOrEqual(to, a, b) => binary!(LessOrEqual, to, a, b),
                Op::And(to, a, b) => binary!(And, to, a, b),
                Op::Or(to, a, b) => binary!(Or, to, a, b),
                Op::Abs(to, from) => cell!(to) = cell!(from).wrapping_abs(),
                Op::Random(to, limit) => cell!(to) = machine.random.rnd(cell!(limit)),

                Op::GetElement(to, ref index) => {
                    cell!(to) = cell!(element!(total(&machine.variables, index)));
                }
                Op::SetElement(ref index, from) => {
                    let element = element!(total(&machine.variables, index));
                    cell!(element) = cell!(from);
                }
                Op::Peek(to, ref address) => {
                    cell!(to) = machine.peek(total(&machine.variables, address).into()).into();
                }
                Op::Poke(ref address, from) => {
                    machine.poke(total(&machine.variables, address).into(), cell!(from) as u8);
                }
                Op::PokeAndRefresh(base, from, offset, end) => {
                    let address = Address::from(cell!(base).wrapping_add(offset));
                    machine.poke(address, cell!(from) as u8);
                    if address >= Address::PROGRAM && self.code.is_stale(&machine.program) {
                        break Pause::Exit(Exit::Refresh(end));
                    }
                }

                Op::Jump(target) => pc = target.index(),
                Op::JumpIfEqual(a, b, target) => jump_if!(cell!(a) == cell!(b), target),
                Op::JumpIfNotEqual(a, b, target) => jump_if!(cell!(a) != cell!(b), target),
                Op::JumpIfLess(a, b, target) => jump_if!(cell!(a) < cell!(b), target),
                Op::JumpIfLessOrEqual(a, b, target) => jump_if!(cell!(a) <= cell!(b), target),
                Op::JumpIfElementEqual(index, b, target) => {
                    jump_if!(cell!(element!(cell!(index))) == cell!(b), target);
                }
                Op::JumpIfElementNotEqual(index, b, target) => {
                    jump_if!(cell!(element!(cell!(index))) != cell!(b), target);
                }
                Op::JumpToLine(line) => match self.code.line(LineNumber(cell!(line))) {
                    Some(target) => pc = target.index(),
                    None => break Pause::UnknownLine(LineNumber(cell!(line)), None),
                },
                Op::Call(target, address) => {
                    let frame = Frame { address, pc: here(pc) };
                    or_fail!(self.calls.try_push(frame).ok(), StackOverflow);
                    pc = target.index();
                }
                Op::CallLine(line, address) => {
                    let line = LineNumber(cell!(line));
                    let Some(target) = self.code.line(line) else {
                        break Pause::UnknownLine(line, Some(address));
                    };
                    let frame = Frame { address, pc: here(pc) };
                    or_fail!(self.calls.try_push(frame).ok(), StackOverflow);
                    pc = target.index();
                }
                Op::Return => {
                    let frame = or_fail!(self.calls.pop(), NotMatch);
                    if frame.pc == Code::MISSING {
                        break Pause::Exit(Exit::GoTo(frame.address));
                    }
                    pc = frame.pc.index();
                }

                Op::OpenLoop(test, address) => {
                    or_fail!(self.loops.try_push(Frame { address, pc: test }).ok(), StackOverflow);
                }
                Op::CheckDirection(Bounds { start, limit, step }) => {
                    if points_away(cell!(start), cell!(limit), cell!(step)) {
                        break Pause::Exit(Exit::Raise(Error::IllegalArgument));
                    }
                }
                Op::Next => {
                    let test = or_fail!(self.loops.last(), NotMatch).pc.index();
                    // A header of constants and variables is one instruction, done on the spot.
                    if let Op::Loop(counter, ref bounds, body) = instructions[test].op {
                        repeat!(counter, bounds, body, pc);
                    } else {
                        self.after_next = here(pc);
                        pc = test;
                    }
                }
                Op::Loop(counter, ref bounds, body) => {
                    repeat!(counter, bounds, body, self.after_next.index());
                }
                Op::LoopElement(index, ref bounds, body) => {
                    let counter = element!(cell!(index));
                    repeat!(counter, bounds, body, self.after_next.index());
                }

                Op::Exit(exit) => break Pause::Exit(exit),
            }
        };
        (self.pc, *fuel) = (here(pc), left as u64);
        pause
    }
}

// These two take references so that each field is one load, not bits picked out of a word.

#[inline(always)]
fn total(cells: &Variables, sum: &Sum) -> i16 {
    cells[sum.a].wrapping_add(cells[sum.b]).wrapping_add(sum.offset)
}

/// Steps the counter and gives true, or leaves it alone if the loop is over.
#[inline(always)]
fn step_loop(cells: &mut Variables, counter: Cell, bounds: &Bounds) -> bool {
    let (value, limit) = (cells[counter], cells[bounds.limit]);
    let next = value.wrapping_add(cells[bounds.step]);
    if value == limit {
        return false;
    }
    if cells[bounds.start] <= limit {
        if next > limit {
            return false;
        }
    } else {
        std::hint::cold_path();
        if next < limit {
            return false;
        }
    }
    cells[counter] = next;
    true
}
