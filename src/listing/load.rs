//! Putting a listing into the machine, as typing it in would.

use std::collections::BTreeMap;

use super::Listing;
use super::analysis::{constant, jump_target};
use super::line::Line;
use super::outline::{self, command_of};
use super::problem::{self, Halt, Problem, ProblemKind, excerpt};
use crate::basic::keywords::Command;
use crate::basic::syntax::{Statement, StatementKind};
use crate::basic::{Computer, Fault, Pace, Stop};
use crate::machine::{Capacity, LineNumber, Program, charset};

/// The statements that one unnumbered line may run, and that all of them together may.
pub(super) const STATEMENTS_A_COMMAND: u64 = 40_000;
const STATEMENTS_A_FILE: u64 = 120_000;
/// What a command is charged at least, since each one has the lines before it stored.
const LEAST_CHARGE: u64 = 50;
/// The [work](crate::machine::Machine::work) that all of them together may do. Counting statements
/// is not enough, since one `RENUM` or `COPY` can take as long as thousands of sums.
const WORK_A_FILE: u64 = 200_000_000;
/// The statements between two looks at the work done.
const SLICE: u64 = 100;

/// Numbered lines as the machine would keep them. A blank one deletes its number.
pub(super) type Lines<'a> = BTreeMap<LineNumber, &'a Line>;

/// The lines up to an unnumbered command, and that command.
pub(super) struct Stage<'a> {
    pub lines: Lines<'a>,
    pub command: Option<&'a Line>,
}

impl Listing {
    /// Replaces the computer's program with this one and carries out the unnumbered commands, but
    /// no `SAVE` and no trailing `RUN`. Gives further warnings; on an error nothing has changed.
    pub fn load_into(&self, computer: &mut Computer) -> Result<Vec<Problem>, Problem> {
        let capacity = computer.machine.program.capacity();
        let (trimmed, warning) = self.trimmed_to_fit(capacity).unzip();
        let mut loader = Loader::new(trimmed.as_ref().unwrap_or(self), computer.clone());
        loader.warnings.extend(warning);
        if self.is_slot && self.commands().next().is_some() {
            // Its data may lie past this machine's program area, where other things are.
            let mut roomy = Loader::new(self, Computer::new(Capacity::LARGEST));
            roomy.load()?;
            let image = super::export::without_padding(roomy.computer.machine.program.bytes());
            loader
                .computer
                .machine
                .program
                .replace(image)
                .map_err(|_| too_big(image.len(), capacity))?;
            loader.warnings = roomy.warnings;
        } else {
            loader.load()?;
        }
        loader.computer.stop_running();
        *computer = loader.computer;
        problem::abridge(&mut loader.warnings);
        Ok(loader.warnings)
    }

    /// The program area of a fresh machine that has loaded this.
    pub fn program_bytes(&self, capacity: Capacity) -> Result<Vec<u8>, Problem> {
        let mut computer = Computer::new(capacity);
        self.load_into(&mut computer)?;
        Ok(computer.machine.program.bytes().to_vec())
    }

    /// The bytes of program area that the lines need.
    pub fn size(&self) -> usize {
        self.image_program().map_or_else(|| self.replay().1, |program| program.used())
    }

    pub(super) fn stages(&self) -> Vec<Stage<'_>> {
        let mut stages = Vec::new();
        let mut lines = Lines::new();
        for line in &self.lines {
            match line.number {
                Some(number) => _ = lines.insert(LineNumber(number as i16), line),
                None if line.is_idle() => {}
                None => {
                    stages.push(Stage { lines: std::mem::take(&mut lines), command: Some(line) })
                }
            }
        }
        stages.push(Stage { lines, command: None });
        stages
    }

    /// The lines that are left in the end.
    pub(super) fn final_lines(&self) -> Lines<'_> {
        self.replay().0
    }

    /// The lines left in the end, and the most room that was needed on the way.
    fn replay(&self) -> (Lines<'_>, usize) {
        let size = |line: &Line| Program::record_size(line.text.len());
        let (mut kept, mut used, mut most) = (Lines::new(), 0, 0);
        for Stage { lines, command } in self.stages() {
            for (number, line) in lines {
                used -= kept.remove(&number).map_or(0, size);
                if !line.is_blank() {
                    used += size(line);
                    kept.insert(number, line);
                }
            }
            most = most.max(used);
            if command.is_some_and(erases) {
                (kept, used) = (Lines::new(), 0);
            }
        }
        (kept, most)
    }
}

/// Whether it has a `NEW` that no condition guards.
pub(super) fn erases(command: &Line) -> bool {
    let statements = outline::statements(&command.text);
    let is_branch =
        |it: &&Statement| matches!(it.kind, StatementKind::If { .. } | StatementKind::Else);
    statements.iter().take_while(|it| !is_branch(it)).any(|it| command_of(it) == Some(Command::New))
}

fn too_big(size: usize, capacity: Capacity) -> Problem {
    Problem::with_file(ProblemKind::TooBig { size, capacity })
}

struct Loader<'a> {
    listing: &'a Listing,
    computer: Computer,
    statements_left: u64,
    work_left: u64,
    warnings: Vec<Problem>,
}

impl<'a> Loader<'a> {
    fn new(listing: &'a Listing, computer: Computer) -> Self {
        Self {
            listing,
            computer,
            statements_left: STATEMENTS_A_FILE,
            work_left: WORK_A_FILE,
            warnings: Vec::new(),
        }
    }

    fn load(&mut self) -> Result<(), Problem> {
        let (size, capacity) = (self.listing.size(), self.computer.machine.program.capacity());
        if size > capacity.bytes() {
            return Err(too_big(size, capacity));
        }
        // Loading takes no machine time, whatever the commands wait for.
        let clock = self.computer.machine.clock.clone();
        let pace = std::mem::replace(&mut self.computer.pace, Pace::MAX);
        self.computer.machine.program.clear();
        let stages = self.listing.stages();
        let last_with_lines = stages.iter().rposition(|stage| !stage.lines.is_empty());
        for (index, stage) in stages.iter().enumerate() {
            self.store(&stage.lines)?;
            if let Some(command) = stage.command {
                self.carry_out(command, Some(index) >= last_with_lines)?;
            }
        }
        self.computer.pace = pace;
        self.computer.machine.clock = clock;
        Ok(())
    }

    fn store(&mut self, lines: &Lines) -> Result<(), Problem> {
        let program = &mut self.computer.machine.program;
        // Old lines go first, so that their room is there for all the new ones.
        let replaced: Vec<_> =
            program.lines().map(|old| old.number).filter(|it| lines.contains_key(it)).collect();
        for number in replaced {
            _ = program.store(number, b"");
        }
        for (&number, line) in lines.iter().filter(|(_, line)| !line.is_blank()) {
            program
                .store(number, &line.text)
                .map_err(|_| Problem::at(line.start(), ProblemKind::NoRoomAfterCommands))?;
        }
        Ok(())
    }

    fn carry_out(&mut self, line: &Line, is_trailing: bool) -> Result<(), Problem> {
        let mut text = line.text.clone();
        let (mut runs_program, mut sets_quiet) = (false, false);
        for statement in outline::statements(&line.text) {
            use Command::*;
            let skipped = excerpt(&charset::to_text(&line.text[statement.span.clone()]));
            let command = command_of(&statement);
            let starts_program = matches!(command, Some(Run | Goto | Gosub | Continue));
            let reason = match command {
                Some(Save) => Some(ProblemKind::SkippedSave(skipped)),
                Some(Load | LoadAndRun | Reset | Sleep) => Some(ProblemKind::SkippedLoad(skipped)),
                _ if starts_program && is_trailing => Some(ProblemKind::SkippedJump(skipped)),
                _ => None,
            };
            match reason {
                Some(_) if command == Some(Run) || self.is_run_in_effect(&statement) => {
                    text[statement.span.start..].fill(b':')
                }
                Some(reason) => {
                    self.warn(line, reason);
                    text[statement.span].fill(b':');
                }
                None => runs_program |= starts_program,
            }
            sets_quiet |= command == Some(Ok);
            if command == Some(New) && self.computer.machine.program.used() > 0 {
                self.warn(line, ProblemKind::NewErasesLines);
            }
        }

        let before = runs_program.then(|| self.computer.clone());
        let was_quiet = std::mem::replace(&mut self.computer.quiet, true);
        let ended =
            self.run(&text).ok_or_else(|| Problem::at(line.start(), ProblemKind::TooMuchWork))?;
        if !sets_quiet {
            self.computer.quiet = was_quiet;
        }
        if let Err(cause) = ended {
            let command = excerpt(&charset::to_text(&line.text));
            self.warn(
                line,
                ProblemKind::Unfinished { command, cause, is_undone: before.is_some() },
            );
            // Half a run would leave variables that the real one must not see.
            if let Some(before) = before {
                self.computer = before;
            }
        }
        Ok(())
    }

    /// Whether it is a `GOTO` to the first line.
    fn is_run_in_effect(&self, statement: &Statement) -> bool {
        let first = self.computer.machine.program.lines().next().map(|line| line.number.0);
        command_of(statement) == Some(Command::Goto)
            && jump_target(statement).and_then(constant).is_some_and(|it| Some(it) == first)
    }

    /// How the command ended, or `None` if the file has used up its statements or its work.
    fn run(&mut self, text: &[u8]) -> Option<Result<(), Halt>> {
        let computer = &mut self.computer;
        let (start, frames) = (computer.statements(), computer.machine.clock.frames());
        let work_before = computer.machine.work;
        let stop = computer.enter(text).map(|()| {
            for _ in 0..STATEMENTS_A_COMMAND / SLICE {
                match computer.run_alone(SLICE) {
                    Stop::OutOfStatements
                        if computer.machine.work - work_before <= self.work_left => {}
                    stop => return stop,
                }
            }
            Stop::OutOfStatements
        });
        self.work_left = self.work_left.checked_sub(computer.machine.work - work_before)?;
        computer.stop_running();
        let spent =
            computer.statements() - start + computer.machine.clock.frames().saturating_sub(frames);
        self.statements_left = self.statements_left.checked_sub(spent.max(LEAST_CHARGE))?;
        Some(match stop {
            Ok(Stop::Ended(ended)) => ended.map_err(Halt::Fault),
            Ok(Stop::WantsKey) => Err(Halt::WantsKey),
            Ok(_) => Err(Halt::OutOfStatements),
            Err(error) => Err(Halt::Fault(Fault { error, line: None })),
        })
    }

    fn warn(&mut self, line: &Line, kind: ProblemKind) {
        self.warnings.push(Problem::at(line.start(), kind));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_statements_are_charged_for_their_work() {
        let load = |statement: &str| {
            let file = format!("10 '{}\n20 RTN\nFOR I=0 TO 99:{statement}:NEXT", "A".repeat(200));
            let listing = crate::listing::parse(file.as_bytes()).unwrap();
            let mut loader = Loader::new(&listing, Computer::new(Capacity::STANDARD));
            loader.work_left = 15_000;
            loader.load().map_err(|problem| problem.kind)
        };
        assert_eq!(load("A=A+1"), Ok(()));
        let slow = [
            "RENUM",
            "COPY 0,0,999",
            "?DEC$(1,999)",
            "A=LEN(#C03)",
            "A=FREE()",
            "PLAY #C03",
            "POKE #C09,I|128:GSB 20",
        ];
        for statement in slow {
            assert_eq!(load(statement), Err(ProblemKind::TooMuchWork), "{statement}");
        }
    }
}
