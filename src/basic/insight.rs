//! What a debugger can ask of a computer.

use super::Computer;
use super::computer::Activity;
use super::syntax::{Parser, StatementKind};
use crate::machine::{Address, LineNumber};

impl Computer {
    /// After `Stop::OutOfStatements`, the statement that is about to start. Machine code has none.
    pub fn next_statement(&self) -> Option<Address> {
        matches!(self.activity, Activity::Running).then(|| self.vm.code.site(self.vm.pc))
    }

    /// The statement that is running or about to, or the one that failed.
    pub fn current_statement(&self) -> Option<Address> {
        self.site
    }

    pub fn statement_text(&self, statement: Address) -> &[u8] {
        let text = self.machine.text_at(statement);
        match Parser::new(text, &self.machine.program).statement() {
            Some(read) if read.failure.is_none() => &text[read.span],
            _ => text,
        }
    }

    /// The line whose first statement to do anything is the one at `statement`.
    pub fn line_starting_at(&self, statement: Address) -> Option<LineNumber> {
        let line = self.machine.program.line_at(statement)?;
        let first = Parser::new(line.text, &self.machine.program)
            .find(|it| it.kind != StatementKind::Label)?;
        (line.address + first.span.start == statement).then_some(line.number)
    }

    /// Where each open `GSB` returns to, outermost first.
    pub fn open_calls(&self) -> impl Iterator<Item = Address> {
        self.vm.calls.iter().map(|frame| frame.address)
    }

    /// The `FOR` of each open loop, outermost first.
    pub fn open_loops(&self) -> impl Iterator<Item = Address> {
        self.vm.loops.iter().map(|frame| frame.address)
    }

    /// About how many bytes a copy takes.
    pub fn footprint(&self) -> usize {
        size_of::<Self>() + self.machine.program.capacity().bytes() + self.vm.code.footprint()
    }
}
