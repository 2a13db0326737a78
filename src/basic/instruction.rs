//! An [`Op`] as the inner loop runs it.
//!
//! All have the same fields, so none needs its kind checked twice. Ops that differ only a little
//! share a routine, so that a short table of fused routines fits most programs.

use super::code::ZERO;
use super::keywords::Operator;
use super::op::{Bounds, Op, Pc, Sum};
use super::routine::{Fed, Routine};
use crate::machine::{Address, Cell, IfEqual, Word};

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    /// What runs this instruction and no other.
    pub alone: Routine,
    /// What runs it and as many of the next as can be.
    pub fused: Routine,
    /// The cell that is written or stored, or a loop's counter.
    pub subject: Cell,
    pub a: Cell,
    pub b: Cell,
    /// A loop's step.
    pub step: Cell,
    /// An offset, or an [address](Self::address).
    pub number: Word,
    pub if_equal: IfEqual,
    pub fed: Fed,
    pub pc: Pc,
    pub jump: Jump,
    /// How many statements start earlier in the code. Time is counted by differences of these.
    pub statements_before: u16,
    /// The same, but one more if a statement starts here.
    pub statements: i32,
}

/// How far an instruction's target is from it.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub bytes: i32,
    /// The statements that it passes over, or minus those that it goes back over.
    pub statements: i32,
}

impl Instruction {
    /// A place for the next instruction.
    pub fn blank(pc: Pc, statements_before: u16) -> Self {
        Self {
            alone: Routine::Exit,
            fused: Routine::Exit,
            subject: ZERO,
            a: ZERO,
            b: ZERO,
            step: ZERO,
            number: Word::ZERO,
            if_equal: IfEqual::Fails,
            fed: Fed::None,
            pc,
            jump: Jump { bytes: 0, statements: 0 },
            statements_before,
            statements: statements_before.into(),
        }
    }

    /// This blank, made to do `op`.
    pub fn filled(self, op: Op, starts_statement: bool) -> Self {
        let statements = self.statements + i32::from(starts_statement);
        let bare = |alone| Self { alone, fused: alone, statements, ..self };
        let sum = |routine, subject, Sum { a, b, offset }| Self {
            subject,
            a,
            b,
            number: Word::new(offset),
            ..bare(routine)
        };
        let binary = |routine, subject, a, b| sum(routine, subject, Sum { a, b, offset: 0 });
        let placed = |routine, a, address: Address| {
            sum(routine, ZERO, Sum { a, b: ZERO, offset: address.value() })
        };
        let bounded = |routine, counter, Bounds { start, limit, step }| Self {
            step,
            ..binary(routine, counter, start, limit)
        };
        let comparison = |[equal, less]: [Routine; 2], to, operator, a, b| {
            let (routine, a, b, if_equal) = match operator {
                Operator::Less => (less, a, b, IfEqual::Fails),
                Operator::LessOrEqual => (less, a, b, IfEqual::Holds),
                Operator::Greater => (less, b, a, IfEqual::Fails),
                Operator::GreaterOrEqual => (less, b, a, IfEqual::Holds),
                Operator::Equal => (equal, a, b, IfEqual::Holds),
                _ => (equal, a, b, IfEqual::Fails),
            };
            Self { if_equal, ..binary(routine, to, a, b) }
        };
        match op {
            Op::Load(to, offset) => sum(Routine::Move, to, Sum { a: ZERO, b: ZERO, offset }),
            Op::Move(to, from) => binary(Routine::Move, to, from, ZERO),
            Op::Sum(to, parts @ Sum { b: ZERO, .. }) => sum(Routine::Move, to, parts),
            Op::Sum(to, parts) => sum(Routine::Add, to, parts),
            Op::Binary(to, operator, a, b) => match Routine::of_arithmetic(operator) {
                Some(routine) => binary(routine, to, a, b),
                None => comparison([Routine::Equal, Routine::Less], to, operator, a, b),
            },
            Op::Abs(to, from) => binary(Routine::Abs, to, from, ZERO),
            Op::Random(to, limit) => binary(Routine::Random, to, limit, ZERO),
            Op::GetElement(to, index) => sum(Routine::Get, to, index),
            Op::SetElement(index, from) => sum(Routine::Set, from, index),
            Op::Peek(to, address) => sum(Routine::Peek, to, address),
            Op::Poke(address, from, _) => sum(Routine::Poke, from, address),
            Op::Copy(to, from, count, _) => binary(Routine::Copy, to, from, count),
            Op::Jump => bare(Routine::Jump),
            Op::JumpIf(operator, a, b) => {
                comparison([Routine::IfEqual, Routine::IfLess], ZERO, operator, a, b)
            }
            Op::JumpToLine(line) => binary(Routine::JumpToLine, ZERO, line, ZERO),
            Op::Call(back) => placed(Routine::Call, ZERO, back),
            Op::CallLine(line, back) => placed(Routine::CallLine, line, back),
            Op::Return => bare(Routine::Return),
            Op::OpenLoop(header) => placed(Routine::For, ZERO, header),
            Op::CheckDirection(bounds) => bounded(Routine::Check, ZERO, bounds),
            Op::Next => bare(Routine::Next),
            Op::Loop(counter, bounds) => bounded(Routine::Loop, counter, bounds),
            Op::LoopElement(index, bounds) => bounded(Routine::LoopElement, index, bounds),
            Op::Exit(_) => bare(Routine::Exit),
        }
    }

    /// The cell in which it leaves what it works out.
    pub fn result(&self) -> Option<Cell> {
        use Routine::*;
        let has_one = matches!(self.alone, Move | Add | Subtract | Multiply | Divide | Remainder)
            || matches!(self.alone, BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight | And | Or)
            || matches!(self.alone, Equal | Less | Abs | Random | Get | Peek);
        has_one.then_some(self.subject)
    }

    /// Notes which operand is `cell`. It is made `a` if the order does not matter.
    pub fn feed(&mut self, cell: Cell) {
        use Routine::*;
        let commutes = matches!(self.alone, Add | Multiply | BitAnd | BitOr | BitXor | And | Or)
            || matches!(self.alone, Equal | IfEqual | Get | Set | Peek | Poke);
        if commutes && self.b == cell {
            std::mem::swap(&mut self.a, &mut self.b);
        }
        self.fed = match self.alone {
            Set | Poke if self.subject == cell => Fed::Subject,
            _ if self.a == cell => Fed::A,
            _ if self.b == cell => Fed::B,
            _ => Fed::None,
        };
    }

    /// Where a call returns to, or where a loop's header is.
    #[inline(always)]
    pub fn address(&self) -> Address {
        Address(self.number.get() as u16)
    }
}
