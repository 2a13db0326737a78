//! Putting a listing into the machine, as typing it in would.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::Listing;
use super::analysis::{constant, jump_target};
use super::line::Line;
use super::outline::{self, command_of};
use super::problem::{self, Problem, excerpt};
use crate::basic::keywords::Command;
use crate::basic::syntax::{Statement, StatementKind};
use crate::basic::{Computer, Pace, Stop};
use crate::machine::{Capacity, LineNumber, Program, charset};

/// The statements that one unnumbered line may run, and that all of them together may.
const STATEMENTS_A_COMMAND: u64 = 40_000;
const STATEMENTS_A_FILE: u64 = 120_000;
/// What a command is charged at least, since each one has the lines before it stored.
const LEAST_CHARGE: u64 = 50;
/// Those statements take a few milliseconds, unless they are such as `RENUM` in a loop.
const LONGEST_WORK: Duration = Duration::from_secs(3);
/// The statements between two looks at the clock.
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
    let (room, largest) = (capacity.bytes(), Capacity::LARGEST.bytes());
    let advice = match size.div_ceil(1024) {
        _ if size > largest => {
            format!("even --memory 16K, the most there is, holds only {largest}")
        }
        kilobytes => format!("--memory {kilobytes}K makes room"),
    };
    Problem::with_file(format!(
        "the program needs {size} bytes, {} more than the machine's {room}; {advice}",
        size - room
    ))
}

struct Loader<'a> {
    listing: &'a Listing,
    computer: Computer,
    statements_left: u64,
    time_left: Duration,
    warnings: Vec<Problem>,
}

impl<'a> Loader<'a> {
    fn new(listing: &'a Listing, computer: Computer) -> Self {
        Self {
            listing,
            computer,
            statements_left: STATEMENTS_A_FILE,
            time_left: LONGEST_WORK,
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
            program.store(number, &line.text).map_err(|_| {
                Problem::at(
                    line.start(),
                    "the commands above left no room for this line; --memory gives more",
                )
            })?;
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
                Some(Save) => Some("opening a file never overwrites a slot"),
                Some(Load | LoadAndRun | Reset | Sleep) => Some("it would replace the listing"),
                _ if starts_program && is_trailing => Some("`run` starts at the first line"),
                _ => None,
            };
            match reason {
                Some(_) if command == Some(Run) || self.is_run_in_effect(&statement) => {
                    text[statement.span.start..].fill(b':')
                }
                Some(reason) => {
                    self.warn(line, format!("skipped `{skipped}`: {reason}"));
                    text[statement.span].fill(b':');
                }
                None => runs_program |= starts_program,
            }
            sets_quiet |= command == Some(Ok);
            if command == Some(New) && self.computer.machine.program.used() > 0 {
                self.warn(line, "this `NEW` erases the lines above it");
            }
        }

        let before = runs_program.then(|| self.computer.clone());
        let was_quiet = std::mem::replace(&mut self.computer.quiet, true);
        let trouble = self.run(&text).ok_or_else(|| {
            Problem::at(line.start(), "the unnumbered commands up to here are too much work for loading; give them line numbers")
        })?;
        if !sets_quiet {
            self.computer.quiet = was_quiet;
        }
        if let Err(trouble) = trouble {
            let verdict = if before.is_some() { "skipped" } else { "stopped" };
            self.warn(
                line,
                format!("{verdict} `{}`: {trouble}", excerpt(&charset::to_text(&line.text))),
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

    /// How the command ended, or `None` if the file has used up its statements or its time.
    fn run(&mut self, text: &[u8]) -> Option<Result<(), String>> {
        let computer = &mut self.computer;
        let (start, frames) = (computer.statements(), computer.machine.clock.frames());
        let started = Instant::now();
        let stop = computer.enter(text).map(|()| {
            (0..STATEMENTS_A_COMMAND / SLICE)
                .take_while(|_| started.elapsed() <= self.time_left)
                .map(|_| computer.run_alone(SLICE))
                .find(|stop| *stop != Stop::OutOfStatements)
                .unwrap_or(Stop::OutOfStatements)
        });
        self.time_left = self.time_left.checked_sub(started.elapsed())?;
        computer.stop_running();
        let spent =
            computer.statements() - start + computer.machine.clock.frames().saturating_sub(frames);
        self.statements_left = self.statements_left.checked_sub(spent.max(LEAST_CHARGE))?;
        Some(match stop {
            Ok(Stop::Ended(ended)) => ended.map_err(|fault| fault.to_string()),
            Ok(Stop::WantsKey) => Err("it waits for a key".into()),
            Ok(_) => Err(format!("it had not ended after {STATEMENTS_A_COMMAND} statements")),
            Err(error) => Err(error.to_string()),
        })
    }

    fn warn(&mut self, line: &Line, message: impl Into<String>) {
        self.warnings.push(Problem::at(line.start(), message));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_that_outlast_their_time_are_refused() {
        let listing = crate::listing::parse(b"10 END\nFOR I=0 TO 999:RENUM:NEXT").unwrap();
        let mut loader = Loader::new(&listing, Computer::new(Capacity::STANDARD));
        loader.time_left = Duration::ZERO;
        assert!(loader.load().unwrap_err().message.contains("too much work"));
    }
}
