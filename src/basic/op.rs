//! The instruction set of the virtual machine.
//!
//! Operands are cells: variables, array elements, and the hidden cells that hold constants and
//! partial results. So `A=B+[3]` is one instruction.

use arrayvec::ArrayVec;

use super::Error;
use super::keywords::{Command, Format, Function, Operator};
use crate::machine::{Address, Cell, LineNumber, Variables};

/// The place of an instruction in the compiled code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pc(pub u16);

impl Pc {
    pub fn index(self) -> usize {
        self.0.into()
    }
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
    #[inline]
    pub fn values(self, cells: &Variables) -> ArrayVec<i16, 5> {
        let mut values = ArrayVec::new();
        for index in 0..self.count {
            values.push(cells.get(Cell(self.first.0 + index)));
        }
        values
    }
}

/// The first cell of an instruction is where its result goes, if it has one.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Load(Cell, i16),
    Move(Cell, Cell),
    Sum(Cell, Sum),
    Binary(Cell, Operator, Cell, Cell),
    Abs(Cell, Cell),
    Random(Cell, Cell),

    GetElement(Cell, Sum),
    SetElement(Sum, Cell),
    Peek(Cell, Sum),
    /// Given an address, it then acts as [`Exit::Refresh`].
    Poke(Sum, Cell, Option<Address>),
    /// Does a `COPY`. One that is not quick then acts as [`Exit::Refresh`].
    Copy(Cell, Cell, Cell, Address),

    // Those that go to a fixed place are told it afterwards, by `Instructions::aim`.
    Jump,
    /// The operator is a comparison.
    JumpIf(Operator, Cell, Cell),
    JumpToLine(Cell),
    /// The address is where the text goes on after the call.
    Call(Address),
    CallLine(Cell, Address),
    Return,

    /// Pushes the loop whose header is at the address. It is aimed at code that reads that again.
    OpenLoop(Address),
    CheckDirection(Bounds),
    Next,
    /// Ends the code that `Next` runs: steps the counter and goes to the body, or pops the loop.
    Loop(Cell, Bounds),
    /// The same, for the element whose index is in the cell.
    LoopElement(Cell, Bounds),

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
    /// What it may leave to the computer, errors aside.
    pub fn exit(self) -> Option<Exit> {
        match self {
            Self::Exit(exit) => Some(exit),
            Self::Poke(.., Some(end)) | Self::Copy(.., end) => Some(Exit::Refresh(end)),
            _ => None,
        }
    }
}
