//! The machine with BASIC on it, as one value that runs until it has something to say.

use super::files::{FileRequest, FileWork};
use super::listing::Listing;
use super::op::{Exit, Pc};
use super::vm::{Pause, Vm};
use super::{Error, Fault, Pace};
use crate::machine::{
    Address, Button, Capacity, Cell, Field, LineNumber, Machine, Time, code, thumb,
};

/// At [`Pace::MAX`], this many statements without a wait end a frame.
const STATEMENTS_A_FRAME_AT_MAX: u64 = 1_000_000;
/// Enough to make a look at the wall clock cheap, and to store a typed line without a break.
const TURNS_BETWEEN_ASKING: usize = 16;
const MACHINE_CYCLES_A_TURN: u64 = 40_000;

/// Why [`Computer::run`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The next statement would be one more than was allowed.
    OutOfStatements,
    FrameOver,
    /// The prompt or an `INPUT` waits for a key, or `SLEEP` for the button. No time passes
    /// until the host types one or calls [`Computer::end_frame`].
    WantsKey,
    /// Running on without [`Computer::answer_file`] is a `File error`.
    WantsFile(FileRequest),
    /// What was typed or started has ended, and the prompt is back.
    Ended(Result<(), Fault>),
}

/// What the computer is in the middle of.
#[derive(Clone)]
pub(super) enum Activity {
    Prompt,
    Running,
    Input { field: Field, answer: Cell },
    Listing(Listing),
    File(FileWork),
    MachineCode { call: Box<thumb::Call>, result: Cell },
    Sleeping,
}

/// How far one turn of an activity got: `None` means that there is more to do at once.
pub(super) type Turn = Result<Option<Stop>, Error>;

/// The statements that a host allows, of which `VER(100)` tells what is left.
#[derive(Clone, Copy)]
pub struct Budget {
    pub whole: u64,
    /// What [`Computer::statements`] is once they are spent.
    pub spent_at: u64,
}

#[derive(Clone)]
pub struct Computer {
    pub machine: Machine,
    pub pace: Pace,
    /// `OK 2`: print neither `OK` nor errors.
    pub quiet: bool,
    /// Only a player has one. The host keeps it to that; the computer only tells of it.
    pub budget: Option<Budget>,
    /// What `VER(101)` tells a player in training: the percent of its games that is left. Else 0.
    pub training_left: i16,
    pub(super) vm: Vm,
    pub(super) activity: Activity,
    /// The statement that last left the inner loop; `None` where an error has no line.
    pub(super) site: Option<Address>,
    /// While an `INPUT` entry is worked out: the cell for its value, and where to go on.
    pub(super) answering: Option<(Cell, Pc)>,
    /// The end of a `WAIT`, which Esc cuts short.
    pub(super) wake_at: Time,
    /// When the statements run so far are over. Nothing cuts that short, or a loop through `RUN`
    /// would never reach the end of its frame.
    busy_until: Time,
    pub(super) continue_at: Option<LineNumber>,
    pub(super) last_slot: u8,
    escape_pressed: bool,
    statements: u64,
    statements_since_time_passed: u64,
}

impl Computer {
    /// A computer at the prompt, with a blank screen, at [`Pace::MAX`].
    pub fn new(capacity: Capacity) -> Self {
        Self {
            machine: Machine::new(capacity),
            pace: Pace::MAX,
            quiet: false,
            budget: None,
            training_left: 0,
            vm: Vm::new(),
            activity: Activity::Prompt,
            site: None,
            answering: None,
            wake_at: Time(0),
            busy_until: Time(0),
            continue_at: None,
            last_slot: 0,
            escape_pressed: false,
            statements: 0,
            statements_since_time_passed: 0,
        }
    }

    /// As at power-on, but with the same program, whose compiled code is kept.
    pub fn restart(&mut self) {
        self.machine.restart();
        self.stop_running();
        self.vm.clear_stacks();
        self.quiet = false;
        self.budget = None;
        self.training_left = 0;
        self.continue_at = None;
        self.last_slot = 0;
        (self.busy_until, self.statements_since_time_passed) = (Time(0), 0);
    }

    /// Goes back to the prompt without a word.
    pub fn stop_running(&mut self) {
        self.activity = Activity::Prompt;
        self.answering = None;
        self.wake_at = Time(0);
        self.escape_pressed = false;
    }

    /// Starts the program, as `RUN` does.
    pub fn start(&mut self) {
        // An empty program is run as the empty text past the end of memory.
        let first = self.machine.program.first_text();
        self.start_at(first.unwrap_or_else(|| self.machine.memory_end()));
    }

    /// Starts the program from the line whose text is at `address`.
    pub fn start_at(&mut self, address: Address) {
        self.stop_running();
        self.vm.clear_stacks();
        self.machine.keyboard.clear();
        self.activity = Activity::Running;
        self.vm.go_to(address, &mut self.machine);
    }

    /// A key as a person types it. Esc breaks whatever is running.
    pub fn type_key(&mut self, key: u8) {
        match key {
            // A program can keep starting itself by poking `RUN` into the key buffer.
            code::ESCAPE if self.is_at_prompt() => self.machine.keyboard.clear(),
            code::ESCAPE => self.escape_pressed = true,
            _ => self.machine.keyboard.type_key(key),
        }
    }

    pub fn is_at_prompt(&self) -> bool {
        matches!(self.activity, Activity::Prompt)
    }

    /// Whether the keys go to the screen editor.
    pub fn is_editing(&self) -> bool {
        matches!(self.activity, Activity::Prompt | Activity::Input { .. })
    }

    /// How many statements have been started since power-on. Comments, labels and `ELSE` are not
    /// counted, and `IF ... GOTO` with a fixed line is one.
    pub fn statements(&self) -> u64 {
        self.statements
    }

    /// Rounded up, so that it is 0 only where there is no budget.
    pub(super) fn percent_of_budget_left(&self) -> i16 {
        self.budget.map_or(0, |Budget { whole, spent_at }| {
            let left = u128::from(spent_at.saturating_sub(self.statements));
            (left * 100).div_ceil(whole.max(1).into()).clamp(1, 100) as i16
        })
    }

    /// Runs at most `statements` more statements, and less if there is something to report.
    pub fn run(&mut self, statements: u64) -> Stop {
        self.run_while(statements, |_| true)
    }

    /// Like [`Self::run`], but gives `OutOfStatements` early, even inside a statement, once
    /// `may_go_on` says no. A count cannot bound the host's time: one `COPY` can take as long as
    /// 50,000 sums. All such work is done outside the inner loop, so it is asked only there.
    pub fn run_while(
        &mut self,
        statements: u64,
        mut may_go_on: impl FnMut(&Machine) -> bool,
    ) -> Stop {
        let last_statement = self.statements.saturating_add(statements);
        loop {
            for _ in 0..TURNS_BETWEEN_ASKING {
                match self.turn(last_statement - self.statements) {
                    Ok(None) => {}
                    Ok(Some(stop)) => return stop,
                    Err(error) => return self.fail(error),
                }
            }
            if !may_go_on(&self.machine) {
                return Stop::OutOfStatements;
            }
        }
    }

    /// Runs with no host until the prompt is back, a key is wanted or the budget is spent. A frame
    /// costs as much as a statement, so that no waiting is endless, and files cannot be had.
    pub fn run_alone(&mut self, budget: u64) -> Stop {
        self.run_alone_while(budget, || true)
    }

    /// The same, cut short as [`Self::run_while`] is.
    pub fn run_alone_while(
        &mut self,
        mut budget: u64,
        mut may_go_on: impl FnMut() -> bool,
    ) -> Stop {
        loop {
            let before = self.statements;
            match self.run_while(budget, |_| may_go_on()) {
                Stop::FrameOver | Stop::WantsFile(_) if may_go_on() => {}
                Stop::FrameOver | Stop::WantsFile(_) => return Stop::OutOfStatements,
                stop => return stop,
            }
            let Some(left) = budget.checked_sub(self.statements - before + 1) else {
                return Stop::OutOfStatements;
            };
            budget = left;
        }
    }

    /// Lets the rest of the frame pass with nothing run.
    pub fn end_frame(&mut self) {
        if self.is_at_prompt() {
            self.machine.random.draw();
        }
        self.pass_time_until(Time(u64::MAX));
    }

    fn turn(&mut self, allowed: u64) -> Turn {
        let is_waiting = self.machine.clock.now() < self.wake_at;
        if std::mem::take(&mut self.escape_pressed) {
            if matches!(self.activity, Activity::Running) && !is_waiting {
                self.site = Some(self.vm.code.site(self.vm.pc));
            }
            return Err(Error::Break);
        }
        let ready_at = self.wake_at.max(self.busy_until);
        if self.machine.clock.now() < ready_at {
            return Ok(self.pass_time_until(ready_at).then_some(Stop::FrameOver));
        }
        match self.activity {
            Activity::Running => self.run_statements(allowed),
            Activity::Prompt => self.edit_at_prompt(),
            Activity::Input { field, answer } => self.edit_input(field, answer),
            Activity::Listing(listing) => self.list_next_line(listing),
            Activity::File(_) => self.work_on_file(),
            Activity::MachineCode { .. } => self.run_machine_code(allowed),
            Activity::Sleeping if self.machine.keyboard.is_held(Button::Board) => self.wake(),
            Activity::Sleeping => Ok(Some(Stop::WantsKey)),
        }
    }

    /// Says whether the frame ended.
    fn pass_time_until(&mut self, moment: Time) -> bool {
        self.statements_since_time_passed = 0;
        self.machine.pass_time_until(moment)
    }

    /// How many statements can start before the frame is over. Never none.
    fn statements_left_in_frame(&self) -> u64 {
        let clock = &self.machine.clock;
        match self.pace.statement_time() {
            Some(time) => (clock.after_frames(1).0 - clock.now().0).div_ceil(time.0),
            None => STATEMENTS_A_FRAME_AT_MAX - self.statements_since_time_passed,
        }
    }

    /// Counts statements. The frame's end, if they reach it, is left for the next turn to report.
    fn charge(&mut self, statements: u64) {
        self.statements += statements;
        self.statements_since_time_passed += statements;
        let clock = &self.machine.clock;
        let frame_end = clock.after_frames(1);
        self.busy_until = match self.pace.statement_time() {
            Some(time) => clock.now() + time.times(statements),
            None if self.statements_since_time_passed >= STATEMENTS_A_FRAME_AT_MAX => frame_end,
            None => return,
        };
        self.pass_time_until(self.busy_until.min(Time(frame_end.0 - 1)));
    }

    fn run_statements(&mut self, allowed: u64) -> Turn {
        let mut fuel = allowed.min(self.statements_left_in_frame());
        if self.vm.code.is_stale(&self.machine.program) {
            if self.vm.code.starts_statement(self.vm.pc) {
                self.vm.go_to(self.vm.code.site(self.vm.pc), &mut self.machine);
            } else {
                // Old code may finish its statement, but start no other.
                fuel = 0;
            }
        }
        let given = fuel;
        let pause = self.vm.run(&mut self.machine, &mut fuel);
        self.charge(given - fuel);
        if !matches!(pause, Pause::OutOfFuel) {
            self.site = Some(self.vm.code.site(Pc(self.vm.pc.0 - 1)));
        }
        match pause {
            Pause::OutOfFuel => {
                self.site = Some(self.vm.code.site(self.vm.pc));
                Ok((given == allowed).then_some(Stop::OutOfStatements))
            }
            Pause::UnknownLine(line, back) => {
                self.vm.go_to_line(line, back, &mut self.machine).map(|()| None)
            }
            Pause::Exit(exit) => self.carry_out(exit).or_else(|error| self.forgive_entry(error)),
        }
    }

    fn carry_out(&mut self, exit: Exit) -> Turn {
        let machine = &mut self.machine;
        match exit {
            Exit::Link { target, jump } => self.vm.link(target, jump, machine),
            Exit::LinkLoop => self.vm.link_loop(machine),
            Exit::Refresh(_) if !self.vm.code.is_stale(&machine.program) => {}
            Exit::Refresh(address) | Exit::GoTo(address) => self.vm.go_to(address, machine),
            Exit::Raise(error) => return Err(error),
            Exit::RequireLine(line) => {
                let line = LineNumber(machine.variables.get(line));
                machine.count_work(self.vm.code.extent());
                machine.program.line(line).ok_or(Error::MissingLine)?;
            }
            Exit::Finish => return self.finish(),
            Exit::FinishSilently => return self.finish_silently(),
            Exit::StoreLine(number, text) => return self.store_line(number, text),
            Exit::Print(format, arguments) => {
                let values = arguments.values(&machine.variables);
                super::print::print(machine, format, &values);
            }
            Exit::Command(command, arguments) => {
                let values = arguments.values(&machine.variables);
                return self.command(command, &values);
            }
            Exit::Function(function, arguments) => {
                let values = arguments.values(&machine.variables);
                let result = self.function(function, &values, arguments.first)?;
                self.machine.variables.set(arguments.first, result);
            }
            Exit::Input(answer) => {
                let field = machine.screen.open_field().ok_or(Error::NotMatch)?;
                self.activity = Activity::Input { field, answer };
            }
            Exit::Answer(value) => self.answer(self.machine.variables.get(value)),
        }
        Ok(None)
    }

    fn run_machine_code(&mut self, allowed: u64) -> Turn {
        let cycles_each = self.pace.cycles_a_statement();
        let most = MACHINE_CYCLES_A_TURN.div_ceil(cycles_each);
        let statements = allowed.min(self.statements_left_in_frame()).min(most);
        let Activity::MachineCode { call, result } = &mut self.activity else { return Ok(None) };
        if statements == 0 {
            return Ok(Some(Stop::OutOfStatements));
        }
        let result = *result;
        let (progress, cycles) = call.run(&mut self.machine, statements * cycles_each);
        let wants_flash = call.wants_flash();
        // A routine shorter than a statement is covered by the statement that called it.
        self.charge((cycles / cycles_each).min(statements));
        match progress {
            thumb::Progress::Running => {}
            thumb::Progress::Wait(frames) => self.wait(frames.min(i16::MAX as u16) as i16),
            thumb::Progress::Returned(value) => {
                self.machine.variables.set(result, value);
                self.activity = Activity::Running;
            }
            thumb::Progress::Fault if wants_flash => return self.forgive_entry(Error::NoFlash),
            thumb::Progress::Fault => return self.forgive_entry(Error::SegmentationFault),
        }
        Ok(None)
    }

    /// `WAIT`.
    pub(super) fn wait(&mut self, length: i16) {
        self.wake_at = self.wake_at.max(self.machine.end_of_wait(length));
    }
}
