//! `--trace`: a row for each statement, with the variables that it changed.

use std::io::{self, Write};

use crate::basic::Computer;
use crate::machine::{Address, Cell, Variables, charset};

pub struct Trace {
    output: Box<dyn Write>,
    /// The row of the statement that is running, and the variables before it.
    running: Option<(String, Variables)>,
}

impl Trace {
    pub fn new(output: Box<dyn Write>) -> Self {
        Self { output, running: None }
    }

    pub fn start_statement(&mut self, computer: &Computer, statement: Address) -> io::Result<()> {
        self.end_statement(computer)?;
        if let Some(line) = computer.machine.program.line_at(statement) {
            let text = charset::to_text(computer.statement_text(statement));
            self.running =
                Some((format!("{:>5} {text}", line.number.0), computer.machine.variables.clone()));
        }
        Ok(())
    }

    fn end_statement(&mut self, computer: &Computer) -> io::Result<()> {
        let Some((row, before)) = self.running.take() else { return Ok(()) };
        let now = &computer.machine.variables;
        let changed = Cell::visible().filter(|&cell| now.get(cell) != before.get(cell));
        let changes: String = changed.map(|cell| format!(" {cell}={}", now.get(cell))).collect();
        match changes.is_empty() {
            true => writeln!(self.output, "{row}"),
            false => writeln!(self.output, "{row:<40} ->{changes}"),
        }
    }

    pub fn finish(&mut self, computer: &Computer) -> io::Result<()> {
        self.end_statement(computer)?;
        self.output.flush()
    }
}
