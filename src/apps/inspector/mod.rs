//! The inspector: watching a computer run, a statement at a time, forward and back.
//!
//! While nothing is watching, the computer runs in long stretches as it would without it.

mod changes;
mod history;
mod memory;
mod panel;
mod printed;
mod profile;
mod tabs;
#[cfg(test)]
mod tests;
mod trace;

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, Write};

use super::Event;
use super::view::{Grid, Target, Viewport};
use crate::basic::{Computer, Stop};
use crate::i18n::{Message, msg};
use crate::machine::{Address, Cell, LineNumber, Machine, code};
use changes::Changes;
use history::History;
use printed::Printed;
use profile::Profile;
use tabs::{Tab, Tabs};
use trace::Trace;

/// The frames between statements at each setting of slow motion.
const SLOW_MOTIONS: [u32; 3] = [0, 6, 30];
const MOST_WAITING_KEYS: usize = 64;

#[derive(Clone, Copy, Default, PartialEq)]
enum Motion {
    #[default]
    Running,
    /// Runs one statement, and then pauses.
    Stepping,
    /// Will pause before the next statement.
    Pausing,
    Paused,
}

#[derive(Default)]
pub struct Inspector {
    is_open: bool,
    motion: Motion,
    /// An index into [`SLOW_MOTIONS`].
    slowness: usize,
    frames_to_next_statement: u32,
    breakpoints: BTreeSet<LineNumber>,
    /// The count of statements at the last pause, whose breakpoint must let it go on.
    paused_at: Option<u64>,
    /// The line picked with the arrows while paused.
    selected: Option<LineNumber>,
    tabs: Tabs,
    printed: Printed,
    /// Why the last key did nothing.
    remark: Option<Message>,
    /// Keys that came while a step was under way.
    waiting_keys: VecDeque<u8>,
    history: History,
    profile: Profile,
    is_profiling: bool,
    trace: Option<Trace>,
    changed_cells: Changes<i16>,
    changed_bytes: Changes<u8>,
}

impl Inspector {
    pub fn trace_to(&mut self, output: Box<dyn Write>) {
        self.trace = Some(Trace::new(output));
    }

    pub fn start_profile(&mut self) {
        self.is_profiling = true;
    }

    /// Ends the trace, and gives the profile if one was asked for.
    pub fn finish(&mut self, computer: &Computer) -> io::Result<Option<Message>> {
        self.trace.as_mut().map_or(Ok(()), |trace| trace.finish(computer))?;
        Ok(self.is_profiling.then(|| self.profile.report(&computer.machine.program)))
    }

    /// Must be told of whatever is done to the computer other than by [`Self::run`].
    pub fn note_outside_change(&mut self) {
        self.history.note_outside_change();
    }

    /// Must be called when the computer is replaced by another.
    pub fn forget(&mut self) {
        (self.history, self.profile, self.printed) = Default::default();
        (self.motion, self.paused_at) = (Motion::Running, None);
    }

    /// Makes this moment the earliest that can be stepped back to, and clears the printed text.
    pub fn forget_history(&mut self) {
        (self.history, self.paused_at, self.printed) = Default::default();
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn is_paused(&self) -> bool {
        self.motion == Motion::Paused
    }

    /// Whether it keeps the computer from running in this frame.
    pub fn is_holding(&self) -> bool {
        self.motion == Motion::Paused || self.frames_to_next_statement > 0
    }

    /// Call it once a frame.
    pub fn next_frame(&mut self) {
        self.frames_to_next_statement = self.frames_to_next_statement.saturating_sub(1);
        if self.motion != Motion::Paused {
            self.changed_cells.fade();
            self.changed_bytes.fade();
        }
    }

    pub fn panel(&self, computer: &Computer, viewport: Viewport) -> Option<Grid> {
        self.tabs.panel_rows.set(Some(viewport.panel_rows));
        self.is_open.then(|| panel::draw(self, computer, viewport))
    }

    /// Like [`Computer::run`], but it gives `OutOfStatements` early if it [holds](Self::is_holding).
    /// Only writing a trace can fail.
    pub fn run(&mut self, computer: &mut Computer, statements: u64) -> io::Result<Stop> {
        self.run_while(computer, statements, |_| true)
    }

    /// The same for [`Computer::run_while`].
    pub fn run_while(
        &mut self,
        computer: &mut Computer,
        statements: u64,
        may_go_on: impl FnMut(&Machine) -> bool,
    ) -> io::Result<Stop> {
        self.history.record(computer);
        if !(self.is_open || self.is_profiling || self.trace.is_some()) {
            return Ok(computer.run_while(statements, may_go_on));
        }
        let stop = self.run_watched(computer, statements, may_go_on);
        if self.motion == Motion::Pausing && matches!(stop, Ok(Stop::Ended(_))) {
            self.pause(computer);
        }
        self.profile.follow_edits(&computer.machine.program);
        self.mark_changes(computer);
        stop
    }

    fn run_watched(
        &mut self,
        computer: &mut Computer,
        statements: u64,
        mut may_go_on: impl FnMut(&Machine) -> bool,
    ) -> io::Result<Stop> {
        for _ in 0..statements {
            while let Some(key) = self.waiting_keys.pop_front_if(|_| self.motion == Motion::Paused)
            {
                self.command(key, computer);
            }
            if self.is_holding() {
                break;
            }
            match computer.run(0) {
                Stop::OutOfStatements => {}
                stop => return Ok(stop),
            }
            if let Some(statement) = computer.next_statement() {
                if self.motion == Motion::Pausing || self.is_at_breakpoint(computer, statement) {
                    self.pause(computer);
                    self.mark_changes(computer);
                    continue;
                }
                self.before(computer, statement)?;
            }
            match computer.run(1) {
                Stop::OutOfStatements if may_go_on(&computer.machine) => {}
                stop => return Ok(stop),
            }
        }
        Ok(Stop::OutOfStatements)
    }

    fn is_at_breakpoint(&self, computer: &Computer, statement: Address) -> bool {
        !self.breakpoints.is_empty()
            && self.paused_at != Some(computer.statements())
            && computer
                .line_starting_at(statement)
                .is_some_and(|line| self.breakpoints.contains(&line))
    }

    fn before(&mut self, computer: &Computer, statement: Address) -> io::Result<()> {
        self.profile.count(statement, 1, &computer.machine.program);
        if self.is_open {
            self.printed.listen_to(computer, statement);
        }
        if self.motion == Motion::Stepping {
            self.motion = Motion::Pausing;
        } else if computer.machine.is_in_program(statement) {
            self.frames_to_next_statement = SLOW_MOTIONS[self.slowness];
        }
        self.trace.as_mut().map_or(Ok(()), |trace| trace.start_statement(computer, statement))
    }

    fn pause(&mut self, computer: &Computer) {
        (self.is_open, self.motion, self.selected) = (true, Motion::Paused, None);
        self.paused_at = Some(computer.statements());
    }

    fn mark_changes(&mut self, computer: &Computer) {
        if self.is_open {
            let machine = &computer.machine;
            self.changed_cells.look_at(Cell::visible().map(|cell| machine.variables.get(cell)));
            self.changed_bytes.look_at(memory::writable(machine));
        }
    }

    fn unmark_changes(&mut self) {
        self.changed_cells.unmark();
        self.changed_bytes.unmark();
    }

    /// Acts on the event and gives true, unless it is meant for the computer.
    pub fn handle(&mut self, event: &Event, computer: &mut Computer) -> bool {
        if let Event::Type(_) | Event::Control(_) | Event::Function(_) = event {
            self.remark = None;
        }
        if self.motion == Motion::Running {
            self.waiting_keys.clear();
        }
        match *event {
            Event::Control(b'E') | Event::Function(12) if self.is_open => {
                (self.is_open, self.motion) = (false, Motion::Running);
                (self.slowness, self.frames_to_next_statement) = (0, 0);
                (self.changed_cells, self.changed_bytes) = Default::default();
            }
            Event::Control(b'E') | Event::Function(12) => self.is_open = true,
            Event::Control(b'A') if self.is_open => self.tabs.show_next(),
            Event::Click(Target::Panel { column, row }) if self.is_open => {
                self.tabs.click(column, row, &computer.machine)
            }
            Event::Type(key @ (code::PAGE_UP | code::PAGE_DOWN)) if self.takes_page_keys() => {
                self.tabs.scroll(if key == code::PAGE_UP { -1 } else { 1 }, &computer.machine)
            }
            Event::Control(b'O') => {
                self.is_open = true;
                self.slowness = (self.slowness + 1) % SLOW_MOTIONS.len();
            }
            Event::Control(b'W') if self.motion == Motion::Paused => self.motion = Motion::Running,
            // With no statement to wait for, it pauses at once: that is the way back from an error.
            Event::Control(b'W') if computer.is_editing() || self.motion == Motion::Pausing => {
                self.pause(computer)
            }
            Event::Control(b'W') => (self.is_open, self.motion) = (true, Motion::Pausing),
            Event::Type(code::ESCAPE) => {
                (self.motion, self.frames_to_next_statement) = (Motion::Running, 0);
                return false;
            }
            Event::Type(key) if self.motion == Motion::Paused => self.command(key, computer),
            // A step into `INPUT` needs the keys itself.
            Event::Type(key) if self.motion != Motion::Running && !computer.is_editing() => {
                if self.waiting_keys.len() < MOST_WAITING_KEYS {
                    self.waiting_keys.push_back(key);
                }
            }
            Event::Function(5) if self.motion == Motion::Paused && computer.is_at_prompt() => {
                self.motion = Motion::Running;
                return false;
            }
            Event::Tap(_) | Event::Hold(_, true) if self.motion != Motion::Running => {}
            _ => return false,
        }
        true
    }

    /// While the machine runs it keeps them, unless a view that needs them has been asked for.
    fn takes_page_keys(&self) -> bool {
        self.is_paused() || self.is_open && matches!(self.tabs.shown, Tab::Memory | Tab::Printed)
    }

    fn command(&mut self, key: u8, computer: &mut Computer) {
        match key.to_ascii_uppercase() {
            code::ENTER => self.motion = Motion::Running,
            code::RIGHT | code::SPACE if computer.is_at_prompt() => {
                self.remark = Some(msg!("nothing is running", "何も動いていません"))
            }
            code::RIGHT | code::SPACE => {
                self.unmark_changes();
                self.motion = Motion::Stepping;
            }
            code::LEFT | code::BACKSPACE => {
                self.unmark_changes();
                self.step_back(computer);
            }
            code::UP => self.select(computer, -1),
            code::DOWN => self.select(computer, 1),
            b'B' => {
                if let Some(line) =
                    self.focus(computer).filter(|line| !self.breakpoints.remove(line))
                {
                    self.breakpoints.insert(line);
                }
            }
            code::TAB => self.tabs.show_more(&computer.machine),
            _ => {}
        }
    }

    fn step_back(&mut self, computer: &mut Computer) {
        if !self.history.step_back(computer) {
            self.remark = Some(msg!("that is all it remembers", "これより前にはもどれません"));
            return;
        }
        self.printed.go_back_to(computer.statements());
        if let Some(statement) = computer.next_statement() {
            self.profile.count(statement, -1, &computer.machine.program);
        }
        self.pause(computer);
        self.mark_changes(computer);
    }

    /// The line that is selected, or else running, or else first.
    fn focus(&self, computer: &Computer) -> Option<LineNumber> {
        let program = &computer.machine.program;
        let running = || program.line_at(computer.current_statement()?);
        self.selected.or_else(|| Some(running().or_else(|| program.lines().next())?.number))
    }

    fn select(&mut self, computer: &Computer, step: isize) {
        let lines: Vec<_> = computer.machine.program.lines().map(|line| line.number).collect();
        let focus = self.focus(computer);
        let index = lines.iter().position(|&line| Some(line) == focus).unwrap_or(0);
        self.selected = lines.get(index.saturating_add_signed(step)).copied().or(focus);
    }
}
