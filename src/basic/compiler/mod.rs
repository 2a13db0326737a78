//! From text to instructions, a stretch at a time, when running first reaches it.

mod condition;
mod expression;
mod statement;

pub use statement::points_away;

use super::Error;
use super::code::{Code, FIRST_CONSTANT};
use super::op::{Exit, Op, Pc};
use super::syntax::{Expression, Parser, Statement, StatementKind};
use crate::machine::{Address, Cell, Machine};

/// Compiling pauses after this much, so that a program which keeps rewriting itself pays for
/// little more than what it runs.
const INSTRUCTIONS_A_STRETCH: usize = 256;

pub struct Compiler<'a> {
    code: &'a mut Code,
    machine: &'a mut Machine,
    /// The address of offset 0 in the statement's spans.
    origin: Address,
    /// Where the statement starts.
    site: Address,
    /// Whether the next instruction is the first of a statement.
    starts_statement: bool,
    first_free: Cell,
    /// Jumps still to be aimed, with the text that each goes to.
    jumps: Vec<(Pc, Address)>,
}

/// Where running goes after a statement.
enum Flow {
    To(Address),
    Leaves,
}

impl<'a> Compiler<'a> {
    pub fn new(code: &'a mut Code, machine: &'a mut Machine) -> Self {
        let (origin, site) = (Address::PROGRAM, Address::PROGRAM);
        Self {
            code,
            machine,
            origin,
            site,
            starts_statement: false,
            first_free: Cell::FIRST_HIDDEN,
            jumps: Vec::new(),
        }
    }

    /// The code for the text at `address`.
    pub fn entry(mut self, mut address: Address) -> Pc {
        if let Some(known) = self.code.entry(address) {
            return known;
        }
        let start = self.code.next_pc();
        loop {
            let length = self.code.next_pc().index() - start.index();
            if self.code.entry(address).is_some() || length > INSTRUCTIONS_A_STRETCH {
                self.jump(Op::Jump, address);
                break;
            }
            self.code.mark_entry(address);
            let flow = match self.read_statement(address) {
                Some(statement) => self.statement(&statement),
                None => self.next_line(address),
            };
            match flow {
                Flow::To(next) => address = next,
                Flow::Leaves => break,
            }
        }
        self.aim_jumps();
        start
    }

    /// The code that `NEXT` runs for the `FOR` at `header`.
    pub fn loop_test(mut self, header: Address) -> Pc {
        let start = self.code.next_pc();
        let statement = self.read_statement(header);
        self.site = header;
        match &statement {
            Some(Statement {
                kind: StatementKind::For { target, start, range: Some(range) },
                span,
                ..
            }) => {
                self.repeat(target, start, range, header + span.end);
            }
            // The header has been poked since the loop began.
            _ => self.raise(Error::Syntax),
        }
        self.aim_jumps();
        start
    }

    /// The code that works out the `INPUT` entry at `address`. A slip such as `12+` gives the
    /// value read before it.
    pub fn answer(mut self, address: Address) -> Pc {
        let start = self.code.next_pc();
        self.origin = address;
        self.site = self.machine.prompt_line_address();
        let entry = Parser::new(self.machine.text_at(address), &self.machine.program).expression();
        let entry: Option<Expression> =
            entry.map_or_else(|failure| failure.evaluated.into_iter().next(), Some);
        // The first hidden cells may hold the target's subscript and the answer.
        self.first_free.0 += 2;
        let value = match &entry {
            Some(entry) => self.value(entry),
            None => self.constant(0),
        };
        self.emit(Op::Exit(Exit::Answer(value)));
        start
    }

    fn read_statement(&mut self, address: Address) -> Option<Statement> {
        self.origin = address;
        self.first_free = Cell::FIRST_HIDDEN;
        if self.machine.is_in_program(address) {
            self.code.depend_on(self.end_of_line());
        }
        let text = self.machine.text_at(address);
        let statement = Parser::new(text, &self.machine.program).statement();
        // Each label is a search through the lines, and so is a jump.
        let read = statement.as_ref().and_then(|it| text.get(..it.span.end)).unwrap_or(text);
        let searches = 1 + read.iter().filter(|&&byte| byte == b'@').count();
        self.machine.count_work(super::PARSING_WORK * read.len() + searches * self.code.extent());
        statement
    }

    fn end_of_line(&self) -> Address {
        self.origin + self.machine.text_at(self.origin).len()
    }

    fn next_line(&mut self, address: Address) -> Flow {
        self.site = address;
        match self.machine.program.text_after(self.end_of_line()) {
            Some(next) => Flow::To(next),
            None => {
                self.emit(Op::Exit(Exit::Finish));
                Flow::Leaves
            }
        }
    }

    /// Where to go to leave out the rest of the line.
    fn past_line(&self) -> Address {
        let end = self.end_of_line();
        self.machine.program.text_after(end).unwrap_or(end)
    }

    fn emit(&mut self, op: Op) {
        self.code.push(op, std::mem::take(&mut self.starts_statement), self.site);
    }

    fn raise(&mut self, error: Error) {
        self.emit(Op::Exit(Exit::Raise(error)));
    }

    fn jump(&mut self, op: Op, target: Address) {
        self.jumps.push((self.code.next_pc(), target));
        self.emit(op);
    }

    fn aim_jumps(&mut self) {
        for (jump, target) in std::mem::take(&mut self.jumps) {
            let pc = self.code.entry(target).unwrap_or_else(|| {
                let link = self.code.next_pc();
                self.site = target;
                self.emit(Op::Exit(Exit::Link { target, jump }));
                link
            });
            self.code.instructions.aim(jump, pc);
        }
    }

    /// A cell for a partial result, free again when the statement or [`Self::scoped`] ends.
    fn temporary(&mut self) -> Cell {
        if self.first_free == FIRST_CONSTANT {
            // What follows is never reached, so the cell that it uses does not matter.
            self.raise(Error::ComplexExpression);
            return Cell::FIRST_HIDDEN;
        }
        self.first_free.0 += 1;
        Cell(self.first_free.0 - 1)
    }

    /// Runs `compile` and frees the temporaries that it took.
    fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let first_free = self.first_free;
        let result = compile(self);
        self.first_free = first_free;
        result
    }

    fn constant(&mut self, value: i16) -> Cell {
        self.code.constant(value, &mut self.machine.variables).unwrap_or_else(|| {
            let cell = self.temporary();
            self.emit(Op::Load(cell, value));
            cell
        })
    }
}
