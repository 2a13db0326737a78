//! The instruction set of the virtual machine.
//!
//! Operands are cells: variables, array elements, and the hidden cells that hold constants and
//! partial results. So `A=B+[3]` is one instruction.

use arrayvec::ArrayVec;

use super::Error;
use super::keywords::{Command, Format, Function};
use crate::machine::{Address, Cell, LineNumber, Variables};

/// The place of an instruction in the compiled code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pc(pub u16);

impl Pc {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    /// 1 if it is the first of a statement, else 0. This is how time is counted.
    pub cost: u8,
}

/// `a + b + offset`, the shape of most subscripts and addresses.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    pub a: Cell,
    pub b: Cell,
    pub offset: i16,
}

/// The three values of a `FOR` header.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub start: Cell,
    pub limit: Cell,
    pub step: Cell,
}

/// Consecutive cells.
#[derive(Clone, Copy, Debug)]
pub struct Arguments {
    pub first: Cell,
    pub count: u8,
}

impl Arguments {
    pub fn values(self, cells: &Variables) -> ArrayVec<i16, 5> {
        (0..self.count).map(|index| cells[Cell(self.first.0 + index)]).collect()
    }
}

/// The first cell of an instruction is where its result goes, if it has one.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Load(Cell, i16),
    Move(Cell, Cell),
    Sum(Cell, Sum),
    Add(Cell, Cell, Cell),
    Subtract(Cell, Cell, Cell),
    Multiply(Cell, Cell, Cell),
    Divide(Cell, Cell, Cell),
    Remainder(Cell, Cell, Cell),
    BitAnd(Cell, Cell, Cell),
    BitOr(Cell, Cell, Cell),
    BitXor(Cell, Cell, Cell),
    ShiftLeft(Cell, Cell, Cell),
    ShiftRight(Cell, Cell, Cell),
    Equal(Cell, Cell, Cell),
    NotEqual(Cell, Cell, Cell),
    Less(Cell, Cell, Cell),
    LessOrEqual(Cell, Cell, Cell),
    And(Cell, Cell, Cell),
    Or(Cell, Cell, Cell),
    Abs(Cell, Cell),
    Random(Cell, Cell),

    GetElement(Cell, Sum),
    SetElement(Sum, Cell),
    Peek(Cell, Sum),
    Poke(Sum, Cell),
    /// Writes the second cell at the first plus the offset, then acts as [`Exit::Refresh`].
    PokeAndRefresh(Cell, Cell, i16, Address),

    Jump(Pc),
    JumpIfEqual(Cell, Cell, Pc),
    JumpIfNotEqual(Cell, Cell, Pc),
    JumpIfLess(Cell, Cell, Pc),
    JumpIfLessOrEqual(Cell, Cell, Pc),
    /// Compares the element whose index is in the first cell.
    JumpIfElementEqual(Cell, Cell, Pc),
    JumpIfElementNotEqual(Cell, Cell, Pc),
    JumpToLine(Cell),
    /// The address is where the text goes on after the call.
    Call(Pc, Address),
    CallLine(Cell, Address),
    Return,

    /// Pushes a loop: the code that reads its header again, and the header's text.
    OpenLoop(Pc, Address),
    CheckDirection(Bounds),
    Next,
    /// Ends the code that `Next` runs: steps the counter and goes to the body, or pops the loop.
    Loop(Cell, Bounds, Pc),
    /// The same, for the element whose index is in the cell.
    LoopElement(Cell, Bounds, Pc),

    /// Leaves the inner loop for the computer to act.
    Exit(Exit),
}

/// What the inner loop leaves to the computer, since it is rare or needs a device.
#[derive(Clone, Copy, Debug)]
pub enum Exit {
    /// Stands for code not yet compiled. The jump that led here is pointed at the real code.
    Link {
        target: Address,
        jump: Pc,
    },
    /// A loop's header is yet to be compiled for `NEXT`.
    LinkLoop,
    /// Goes on at the address, for a return to code that has been dropped.
    GoTo(Address),
    /// Goes on at the address, from fresh code if the program's text has changed.
    Refresh(Address),
    Raise(Error),
    /// Fails if the program has no such line.
    RequireLine(Cell),
    /// Past the last statement.
    Finish,
    /// Ends the prompt's line without an `OK`.
    FinishSilently,
    StoreLine(LineNumber, Address),
    Print(Format, Arguments),
    Command(Command, Arguments),
    /// The result goes to the first argument's cell.
    Function(Function, Arguments),
    /// Waits for an entry and puts its value in the cell.
    Input(Cell),
    /// Ends the code compiled from an `INPUT` entry.
    Answer(Cell),
}

impl Op {
    /// Where it jumps, if that is fixed.
    pub fn target_mut(&mut self) -> Option<&mut Pc> {
        match self {
            Self::Jump(target)
            | Self::JumpIfEqual(_, _, target)
            | Self::JumpIfNotEqual(_, _, target)
            | Self::JumpIfLess(_, _, target)
            | Self::JumpIfLessOrEqual(_, _, target)
            | Self::JumpIfElementEqual(_, _, target)
            | Self::JumpIfElementNotEqual(_, _, target)
            | Self::Call(target, _)
            | Self::Loop(_, _, target)
            | Self::LoopElement(_, _, target) => Some(target),
            _ => None,
        }
    }
}
