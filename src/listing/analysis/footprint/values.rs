//! What an expression can be worth, and what a condition tells of the variables in it.

use super::graph::{LETTERS, letter};
use super::memory::Memory;
use crate::basic::keywords::{Function, Operator, Prefix};
use crate::basic::syntax::{Expression, ExpressionKind as Kind};
use crate::listing::analysis::bounds::{self, Interval};
use crate::machine::Address;

pub type Variables = [Interval; LETTERS];

const ZERO: Interval = Interval { least: 0, most: 0 };

/// Works out the expressions of one line.
pub struct Evaluator<'a> {
    pub memory: &'a mut Memory,
    /// Where the line's text is.
    pub text: Address,
    /// Set by a function that can reach any memory.
    pub is_unbounded: &'a mut bool,
}

impl Evaluator<'_> {
    /// Also notes the memory that it reads.
    pub fn value(&mut self, expression: &Expression, variables: &Variables) -> Interval {
        match &expression.kind {
            &Kind::Number(value) => Interval::exactly(value.into()),
            Kind::Label(line) => Interval::exactly(line.0.into()),
            &Kind::String { start } => Interval::exactly((self.text + start).value().into()),
            Kind::Variable(_) => letter(expression).map_or(Interval::ANY, |it| variables[it]),
            Kind::Element(index) => {
                let indices = self.value(index, variables);
                self.memory.elements(indices)
            }
            Kind::Prefix(prefix, inner) => bounds::prefixed(*prefix, self.value(inner, variables)),
            Kind::Binary(operator, left, right) => {
                bounds::binary(*operator, self.value(left, variables), self.value(right, variables))
            }
            Kind::Call(function, arguments) => {
                let mut first = ZERO;
                for argument in arguments.iter().rev() {
                    first = self.value(argument, variables);
                }
                let is_in_place = || matches!(arguments[0].kind, Kind::String { .. });
                match function {
                    Function::Peek if !is_in_place() => return self.memory.peek(first),
                    Function::Length if !is_in_place() => self.memory.read_string(first),
                    Function::MachineCode | Function::I2cRead | Function::I2cWrite => {
                        *self.is_unbounded = true;
                    }
                    _ => {}
                }
                bounds::called(*function, first)
            }
        }
    }

    /// The variables when `condition` is `truth`, or `None` if it never is.
    pub fn assuming(
        &mut self,
        condition: &Expression,
        truth: bool,
        mut variables: Variables,
    ) -> Option<Variables> {
        use Operator::*;
        match &condition.kind {
            Kind::Prefix(Prefix::Not, inner) => self.assuming(inner, !truth, variables),
            Kind::Binary(operator @ (And | Or), left, right) if (*operator == And) == truth => {
                let variables = self.assuming(left, truth, variables)?;
                self.assuming(right, truth, variables)
            }
            Kind::Binary(And | Or, left, right) => {
                let either = [left, right].map(|it| self.assuming(it, truth, variables));
                either
                    .into_iter()
                    .flatten()
                    .reduce(|a, b| std::array::from_fn(|it| a[it].with(b[it])))
            }
            Kind::Binary(operator, left, right) if bounds::opposite(*operator).is_some() => {
                let operator = if truth { *operator } else { bounds::opposite(*operator)? };
                let (a, b) = (self.value(left, &variables), self.value(right, &variables));
                let narrowed = bounds::compared(operator, a, b)?;
                for (side, values) in [left, right].into_iter().zip(narrowed) {
                    if let Some(it) = letter(side) {
                        variables[it] = variables[it].within(values)?;
                    }
                }
                Some(variables)
            }
            _ => {
                let operator = if truth { NotEqual } else { Equal };
                let [values, _] =
                    bounds::compared(operator, self.value(condition, &variables), ZERO)?;
                letter(condition).into_iter().for_each(|it| variables[it] = values);
                Some(variables)
            }
        }
    }
}
