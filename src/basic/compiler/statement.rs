//! Compiling statements.

use super::expression::calls_machine_code;
use super::{Compiler, Flow};
use crate::basic::Error;
use crate::basic::keywords::{Command, Format};
use crate::basic::op::{Arguments, Bounds, Exit, Op, Sum};
use crate::basic::syntax::{
    Expression, ExpressionKind, Parser, PrintItem, Range, Statement, StatementKind as Kind,
};
use crate::machine::{Address, Cell, LineNumber, code};

/// Where an assignment puts its value.
#[derive(Clone, Copy)]
enum Place {
    Cell(Cell),
    Element(Sum),
}

impl Compiler<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) -> Flow {
        self.site = self.origin + statement.span.start;
        let end = self.origin + statement.span.end;
        match &statement.kind {
            Kind::Comment | Kind::Label => return Flow::To(end),
            Kind::Else => return Flow::To(self.end_of_line()),
            _ => self.starts_statement = true,
        }
        let flow = self.action(statement, end);
        let Some(failure) = &statement.failure else { return flow };
        for value in &failure.evaluated {
            self.scoped(|this| this.value(value));
        }
        self.raise(failure.error());
        Flow::Leaves
    }

    fn action(&mut self, statement: &Statement, end: Address) -> Flow {
        let failed = statement.failure.is_some();
        match &statement.kind {
            Kind::Nothing | Kind::Comment | Kind::Label | Kind::Else => {}
            Kind::StoreLine { number, text_start } => {
                if *number > 0 && !self.machine.is_in_program(self.site) {
                    let text = self.origin + *text_start;
                    self.emit(Op::Exit(Exit::StoreLine(LineNumber(*number), text)));
                } else {
                    self.raise(Error::Syntax);
                }
                return Flow::Leaves;
            }
            Kind::Assign { target, values } => {
                self.assign(target, values);
                if values.iter().any(calls_machine_code) && !failed {
                    self.emit(Op::Exit(Exit::Refresh(end)));
                }
            }
            Kind::Print(items) => items.iter().for_each(|item| self.scoped(|it| it.print(item))),
            Kind::Input { prompt, target } => self.input(prompt.as_ref(), target.as_ref()),
            Kind::If { condition, otherwise } => return self.branch(condition, *otherwise, end),
            Kind::For { target, start, range } => self.open_loop(target, start, range.as_ref()),
            Kind::Next => self.emit(Op::Next),
            Kind::Poke { address, values } => self.poke(address, values, (!failed).then_some(end)),
            Kind::Command(Command::Goto | Command::Gosub, line) if failed => {
                let line = self.value(&line[0]);
                self.emit(Op::Exit(Exit::RequireLine(line)));
            }
            Kind::Command(command, arguments) => {
                return self.command(*command, arguments, end, failed);
            }
        }
        Flow::To(end)
    }

    fn command(
        &mut self,
        command: Command,
        arguments: &[Expression],
        end: Address,
        failed: bool,
    ) -> Flow {
        match command {
            Command::Goto => match self.fixed_line(&arguments[0]) {
                Some(target) => self.jump(Op::Jump, target),
                None => {
                    let line = self.value(&arguments[0]);
                    self.emit(Op::JumpToLine(line));
                }
            },
            Command::Gosub => match self.fixed_line(&arguments[0]) {
                Some(target) => self.jump(Op::Call(end), target),
                None => {
                    let line = self.value(&arguments[0]);
                    self.emit(Op::CallLine(line, end));
                }
            },
            Command::Return => self.emit(Op::Return),
            Command::Copy if !failed && !arguments.iter().any(calls_machine_code) => {
                let [to, from, count] = [0, 1, 2].map(|index| self.value(&arguments[index]));
                self.emit(Op::Copy(to, from, count, end));
                return Flow::To(end);
            }
            _ => {
                let arguments = self.arguments(arguments);
                self.emit(Op::Exit(Exit::Command(command, arguments)));
            }
        }
        match command {
            _ if failed => {}
            Command::Copy | Command::Renumber => self.emit(Op::Exit(Exit::Refresh(end))),
            // So that Enter on an `OK` on the screen does not make another.
            Command::Ok if !self.machine.is_in_program(self.site) => {
                self.emit(Op::Exit(Exit::FinishSilently));
            }
            _ => {}
        }
        match command {
            Command::Goto | Command::Return | Command::End => Flow::Leaves,
            _ => Flow::To(end),
        }
    }

    /// The text of the line that a jump names, if that is known before it runs.
    fn fixed_line(&self, number: &Expression) -> Option<Address> {
        Some(self.machine.program.line(LineNumber(self.folded(number)?))?.address)
    }

    fn branch(&mut self, condition: &Expression, otherwise: Option<usize>, end: Address) -> Flow {
        let otherwise = otherwise.map_or_else(|| self.past_line(), |offset| self.origin + offset);
        // `IF ... GOTO 30` is one instruction, and counts as one statement.
        let then = Parser::new(self.machine.text_at(self.origin), &self.machine.program)
            .starting_at(end.offset_from(self.origin))
            .statement();
        if let Some(Statement { kind: Kind::Command(Command::Goto, line), failure: None, .. }) =
            then
            && let Some(target) = self.fixed_line(&line[0])
        {
            self.branch_on(condition, true, target, otherwise);
            return Flow::To(otherwise);
        }
        self.branch_on(condition, false, otherwise, end);
        Flow::To(end)
    }

    fn place(&mut self, target: &Expression, may_move: bool) -> Place {
        match (self.fixed_cell(target), &target.kind) {
            (Some(cell), _) => Place::Cell(cell),
            (None, ExpressionKind::Element(index)) if may_move => {
                Place::Element(Sum { a: self.copy_of(index), b: self.constant(0), offset: 0 })
            }
            (None, ExpressionKind::Element(index)) => Place::Element(self.sum(index)),
            _ => unreachable!("a target is a variable or an element"),
        }
    }

    /// Fails now if `place` is outside the array.
    fn check(&mut self, place: Place) {
        if let Place::Element(index) = place {
            let unused = self.scoped(Self::temporary);
            self.emit(Op::GetElement(unused, index));
        }
    }

    fn assign(&mut self, target: &Expression, values: &[Expression]) {
        // The subscript is worked out once, though a list or machine code may change its parts.
        let mut place = self.place(target, values.len() > 1 || calls_machine_code(&values[0]));
        for value in values {
            match place {
                Place::Cell(cell) => self.evaluate_into(cell, value),
                Place::Element(index) => {
                    if !self.only_reads(value) {
                        self.check(place);
                    }
                    let value = self.scoped(|this| this.value(value));
                    self.emit(Op::SetElement(index, value));
                }
            }
            place = match place {
                Place::Element(index) => {
                    Place::Element(Sum { offset: index.offset.wrapping_add(1), ..index })
                }
                Place::Cell(Cell(index)) => {
                    let (next, zero) = (i16::from(index) + 1, self.constant(0));
                    let past_the_end = Place::Element(Sum { a: zero, b: zero, offset: next });
                    Cell::element(next).map_or(past_the_end, Place::Cell)
                }
            };
        }
    }

    fn print(&mut self, item: &PrintItem) {
        match item {
            PrintItem::Value(format, arguments) => {
                let arguments = self.arguments(arguments);
                self.emit(Op::Exit(Exit::Print(*format, arguments)));
            }
            PrintItem::Space => self.print_character(code::SPACE),
            PrintItem::NewLine => self.print_character(code::ENTER),
        }
    }

    fn print_character(&mut self, character: u8) {
        let first = self.scoped(|this| this.constant(character.into()));
        self.emit(Op::Exit(Exit::Print(Format::Character, Arguments { first, count: 1 })));
    }

    fn input(&mut self, prompt: Option<&Expression>, target: Option<&Expression>) {
        match prompt {
            Some(text) => {
                self.scoped(|it| it.print(&PrintItem::Value(Format::String, vec![text.clone()])))
            }
            None => self.print_character(b'?'),
        }
        let Some(target) = target else { return };
        let place = self.place(target, true);
        self.check(place);
        let answer = self.temporary();
        self.emit(Op::Exit(Exit::Input(answer)));
        self.emit(match place {
            Place::Cell(cell) => Op::Move(cell, answer),
            Place::Element(index) => Op::SetElement(index, answer),
        });
    }

    /// `end` is where the text goes on, unless the statement fails after its writes.
    fn poke(&mut self, address: &Expression, values: &[Expression], end: Option<Address>) {
        if let ([value], Some(end)) = (values, end)
            && !calls_machine_code(address)
            && !calls_machine_code(value)
        {
            let (address, value) = (self.sum(address), self.value(value));
            return self.emit(Op::Poke(address, value, Some(end)));
        }
        let (base, offset) = self.without_offset(address);
        // One write may change the variable that the address of the next is in.
        let (base, zero) = (self.copy_of(base), self.constant(0));
        for (written, value) in (0..).zip(values) {
            let value = self.scoped(|this| this.value(value));
            let address = Sum { a: base, b: zero, offset: offset.wrapping_add(written) };
            self.emit(Op::Poke(address, value, None));
        }
        if let Some(end) = end {
            self.emit(Op::Exit(Exit::Refresh(end)));
        }
    }

    fn open_loop(&mut self, target: &Expression, start: &Expression, range: Option<&Range>) {
        self.emit(Op::OpenLoop(self.site));
        let place = self.place(target, true);
        self.check(place);
        let start_value = self.folded(start);
        let start = match place {
            Place::Cell(cell) => {
                self.evaluate_into(cell, start);
                cell
            }
            Place::Element(index) => {
                let start = self.copy_of(start);
                self.emit(Op::SetElement(index, start));
                start
            }
        };
        let Some(range) = range else { return };
        let step = range.step.as_ref().map_or(Some(1), |step| self.folded(step));
        match (start_value, self.folded(&range.limit), step) {
            (Some(start), Some(limit), Some(step)) if !points_away(start, limit, step) => {}
            _ => {
                let bounds = self.bounds(start, range);
                self.emit(Op::CheckDirection(bounds));
            }
        }
    }

    fn bounds(&mut self, start: Cell, range: &Range) -> Bounds {
        let limit = self.value(&range.limit);
        let step = match &range.step {
            Some(step) => self.value(step),
            None => self.constant(1),
        };
        Bounds { start, limit, step }
    }

    /// What `NEXT` does with a header: work it out again, and go to `body` unless the loop is over.
    pub(super) fn repeat(
        &mut self,
        target: &Expression,
        start: &Expression,
        range: &Range,
        body: Address,
    ) {
        let place = self.place(target, true);
        self.check(place);
        let start = self.value(start);
        let bounds = self.bounds(start, range);
        let op = match place {
            Place::Cell(counter) => Op::Loop(counter, bounds),
            Place::Element(index) => Op::LoopElement(index.a, bounds),
        };
        self.jump(op, body);
    }
}

/// Whether a `FOR` with these values is an `Illegal argument`.
#[inline]
pub fn points_away(start: i16, limit: i16, step: i16) -> bool {
    (step > 0 && start > limit) || (step < 0 && start < limit)
}
