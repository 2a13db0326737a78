//! The prompt and `INPUT`: taking a line from the screen, and reporting how a run ended.

use super::compiler::Compiler;
use super::computer::{Activity, Turn};
use super::{Computer, Error, Fault, Stop};
use crate::machine::{Address, Cell, Field, LineNumber, code};

impl Computer {
    /// Starts `line` as if it had been entered at the prompt, without showing it.
    pub fn enter(&mut self, line: &[u8]) -> Result<(), Error> {
        if !self.machine.set_prompt_line(line) {
            return Err(Error::TooLong);
        }
        self.stop_running();
        self.vm.clear_stacks();
        self.activity = Activity::Running;
        self.vm.go_to(self.machine.prompt_line_address(), &mut self.machine);
        Ok(())
    }

    fn next_key(&mut self) -> Option<u8> {
        self.machine.keyboard.take().inspect(|&key| self.machine.serial.echo(key))
    }

    pub(super) fn edit_at_prompt(&mut self) -> Turn {
        self.site = None;
        let Some(key) = self.next_key() else { return Ok(Some(Stop::WantsKey)) };
        self.machine.screen.reveal_cursor();
        if key != code::ESCAPE {
            self.machine.screen.type_key(key);
        }
        if key == code::ENTER {
            let line = self.machine.screen.entered_line().to_vec();
            if line.first().is_some_and(|&first| first != b'\'') {
                self.enter(&line)?;
            }
        }
        Ok(None)
    }

    pub(super) fn edit_input(&mut self, field: Field, answer: Cell) -> Turn {
        match self.next_key() {
            None => return Ok(Some(Stop::WantsKey)),
            Some(code::ESCAPE) => return Err(Error::Break),
            Some(code::ENTER) => {
                let entry = self.machine.screen.field_address(field);
                self.answering = Some((answer, self.vm.pc));
                self.vm.pc = Compiler::new(&mut self.vm.code, &mut self.machine).answer(entry);
                self.activity = Activity::Running;
            }
            Some(key) => self.machine.screen.type_in_field(field, key),
        }
        Ok(None)
    }

    /// Hands the value of an entry to the `INPUT` that waits for it.
    pub(super) fn answer(&mut self, value: i16) {
        if let Some((cell, pc)) = self.answering.take() {
            self.machine.variables.set(cell, value);
            self.machine.print(&[code::ENTER]);
            self.vm.pc = pc;
            self.activity = Activity::Running;
        }
    }

    /// An error in an `INPUT` entry only makes it 0.
    pub(super) fn forgive_entry(&mut self, error: Error) -> Turn {
        self.answering.ok_or(error)?;
        self.answer(0);
        Ok(None)
    }

    pub(super) fn store_line(&mut self, number: LineNumber, text: Address) -> Turn {
        let text = self.machine.text_at(text).to_vec();
        self.machine.program.store(number, &text).map_err(|_| Error::OutOfMemory)?;
        self.finish_silently()
    }

    pub(super) fn finish(&mut self) -> Turn {
        if !self.quiet {
            self.machine.screen.reveal_cursor();
            self.machine.print(b"OK\n");
        }
        self.finish_silently()
    }

    pub(super) fn finish_silently(&mut self) -> Turn {
        self.stop_running();
        Ok(Some(Stop::Ended(Ok(()))))
    }

    pub(super) fn fail(&mut self, error: Error) -> Stop {
        let line = self.site.and_then(|site| self.machine.program.line_at(site));
        let fault = Fault { error, line: line.map(|line| line.number) };
        let mut message = format!("{fault}\n").into_bytes();
        if let Some(line) = line {
            message.extend(super::listing::listed(&line));
            self.continue_at = fault.line;
        }
        if !self.quiet {
            self.machine.screen.reveal_cursor();
            self.machine.print(&message);
            self.machine.sound.beep(10, 3);
        }
        self.machine.keyboard.clear();
        self.stop_running();
        Stop::Ended(Err(fault))
    }
}
