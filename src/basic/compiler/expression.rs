//! Compiling expressions. Whatever can fail or has an effect happens in reading order.

use super::Compiler;
use crate::basic::keywords::{Function, Operator, Prefix};
use crate::basic::op::{Arguments, Exit, Op, Sum};
use crate::basic::syntax::{Expression, ExpressionKind as Kind};
use crate::machine::Cell;

/// Machine code is the only thing in an expression that can change a variable.
pub fn calls_machine_code(expression: &Expression) -> bool {
    expression.any(&mut |part| matches!(part.kind, Kind::Call(Function::MachineCode, _)))
}

/// Each prefix operator is a binary one with a constant on its left.
fn as_binary(prefix: Prefix) -> (i16, Operator) {
    match prefix {
        Prefix::Negate => (0, Operator::Subtract),
        Prefix::Complement => (-1, Operator::BitXor),
        Prefix::Not => (0, Operator::Equal),
    }
}

impl Compiler<'_> {
    /// The expression's value, if that is known before it runs.
    pub(super) fn folded(&self, expression: &Expression) -> Option<i16> {
        match &expression.kind {
            Kind::Number(value) => Some(*value),
            Kind::String { start } => Some((self.origin + *start).value()),
            Kind::Label(line) => Some(line.0),
            Kind::Prefix(prefix, inner) => {
                let (constant, operator) = as_binary(*prefix);
                operator.apply(constant, self.folded(inner)?)
            }
            Kind::Binary(operator, left, right) => {
                let right = self.folded(right)?;
                operator.apply(self.folded(left)?, right)
            }
            Kind::Call(Function::Line, _) => {
                Some(self.machine.program.line_at(self.site)?.number.0)
            }
            Kind::Variable(_) | Kind::Element(_) | Kind::Call(..) => None,
        }
    }

    /// The cell that a variable, or an element with a constant subscript, is.
    pub(super) fn fixed_cell(&self, expression: &Expression) -> Option<Cell> {
        match &expression.kind {
            Kind::Variable(cell) => Some(*cell),
            Kind::Element(index) => Cell::element(self.folded(index)?),
            _ => None,
        }
    }

    /// Whether the worst that working it out can do is `Index out of range`.
    pub(super) fn only_reads(&self, expression: &Expression) -> bool {
        !expression.any(&mut |part| match &part.kind {
            Kind::Binary(Operator::Divide | Operator::Remainder, _, divisor) => {
                self.folded(divisor).is_none_or(|divisor| divisor == 0)
            }
            Kind::Call(function, _) => !matches!(function, Function::Abs | Function::Peek),
            _ => false,
        })
    }

    /// A cell that holds the value: its own if it has one, else a temporary.
    pub(super) fn value(&mut self, expression: &Expression) -> Cell {
        if let Some(constant) = self.folded(expression) {
            return self.constant(constant);
        }
        self.fixed_cell(expression).unwrap_or_else(|| self.copy_of(expression))
    }

    /// A temporary that holds the value, whatever happens to the variables next.
    pub(super) fn copy_of(&mut self, expression: &Expression) -> Cell {
        // The result may share a cell with its first partial result, as it is written last.
        let cell = self.scoped(Self::temporary);
        self.evaluate_into(cell, expression);
        self.temporary()
    }

    pub(super) fn values(&mut self, left: &Expression, right: &Expression) -> (Cell, Cell) {
        let left = if calls_machine_code(right) { self.copy_of(left) } else { self.value(left) };
        (left, self.value(right))
    }

    /// `to` is written only by the last instruction, so an error leaves it as it was.
    pub(super) fn evaluate_into(&mut self, to: Cell, expression: &Expression) {
        self.scoped(|this| {
            if let Some(op) = this.last_op(to, expression) {
                this.emit(op);
            }
        });
    }

    fn last_op(&mut self, to: Cell, expression: &Expression) -> Option<Op> {
        if let Some(constant) = self.folded(expression) {
            return Some(Op::Load(to, constant));
        }
        if let Some(cell) = self.fixed_cell(expression) {
            return Some(Op::Move(to, cell));
        }
        Some(match &expression.kind {
            Kind::Element(index) => Op::GetElement(to, self.sum(index)),
            Kind::Prefix(prefix, inner) => {
                let (constant, operator) = as_binary(*prefix);
                let inner = self.value(inner);
                Op::Binary(to, operator, self.constant(constant), inner)
            }
            Kind::Binary(Operator::Add, ..) => Op::Sum(to, self.sum(expression)),
            Kind::Binary(Operator::Subtract, _, right) if self.folded(right).is_some() => {
                Op::Sum(to, self.sum(expression))
            }
            Kind::Binary(operator, left, right) => {
                let (a, b) = self.values(left, right);
                Op::Binary(to, *operator, a, b)
            }
            Kind::Call(Function::Abs, arguments) => Op::Abs(to, self.value(&arguments[0])),
            Kind::Call(Function::Random, arguments) => Op::Random(to, self.value(&arguments[0])),
            Kind::Call(Function::Peek, arguments) => Op::Peek(to, self.sum(&arguments[0])),
            Kind::Call(function, arguments) => {
                let result = self.scoped(Self::temporary);
                let arguments = self.arguments(arguments);
                self.emit(Op::Exit(Exit::Function(*function, arguments)));
                return (result != to).then_some(Op::Move(to, result));
            }
            _ => unreachable!("every other kind is a constant or a cell"),
        })
    }

    pub(super) fn arguments(&mut self, arguments: &[Expression]) -> Arguments {
        let first = self.scoped(Self::temporary);
        for argument in arguments {
            self.copy_of(argument);
        }
        Arguments { first, count: arguments.len() as u8 }
    }

    /// Peels added constants off the outside of an expression.
    pub(super) fn without_offset<'e>(&self, expression: &'e Expression) -> (&'e Expression, i16) {
        let Kind::Binary(operator, left, right) = &expression.kind else { return (expression, 0) };
        let (rest, constant) = match (operator, self.folded(left), self.folded(right)) {
            (Operator::Add, _, Some(constant)) => (left, constant),
            (Operator::Add, Some(constant), _) => (right, constant),
            (Operator::Subtract, _, Some(constant)) => (left, constant.wrapping_neg()),
            _ => return (expression, 0),
        };
        let (rest, offset) = self.without_offset(rest);
        (rest, offset.wrapping_add(constant))
    }

    /// The value as a sum, leaving the last additions to the instruction that uses it.
    pub(super) fn sum(&mut self, expression: &Expression) -> Sum {
        let (expression, offset) = self.without_offset(expression);
        let Kind::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) =
            &expression.kind
        else {
            return Sum { a: self.value(expression), b: self.constant(0), offset };
        };
        let (left, left_offset) = self.without_offset(left);
        let offset = offset.wrapping_add(left_offset);
        if *operator == Operator::Add {
            let (a, b) = self.values(left, right);
            return Sum { a, b, offset };
        }
        let (a, b) = self.scoped(|this| this.values(left, right));
        let difference = self.temporary();
        self.emit(Op::Binary(difference, Operator::Subtract, a, b));
        Sum { a: difference, b: self.constant(0), offset }
    }
}
