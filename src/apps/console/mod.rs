//! The BASIC computer as an app: its keys, its disk, its serial cable and its inspector.

mod buttons;
mod drive;
mod editing;
mod entries;
mod input;
mod keys;
mod source;
mod start;
mod typing;

use std::collections::VecDeque;
use std::io::Write;
use std::path::PathBuf;

use super::inspector::Inspector;
use super::{Activity, App, Event, Frame, KeyHelp, OutputError, View, Viewport};
use crate::basic::{Computer, Fault, FileAnswer, FileRequest, Pace, Stop};
use crate::commands::Notes;
use crate::i18n::{Localize, Message, msg};
use crate::listing;
use crate::machine::{Button, Capacity, Hertz, Machine, Program, Screen};
use crate::storage::Disk;
use buttons::Buttons;
use drive::Drive;
use entries::Entries;
pub use source::{Source, SourceError};
pub use start::Startup;
use typing::{Origin, Typing};

/// With a person watching, the wall clock is looked at at least this often.
const STATEMENTS_A_SLICE: u64 = 5000;
/// How often a watched file is looked at and an unsaved program is kept.
const HOUSEKEEPING_FRAMES: u64 = 15;

/// A change to the program in memory.
pub enum Revision {
    /// What was typed or run left it like this. After `NEW` it is empty.
    Edited(Program),
    /// `LOAD` or `LRUN` put this in its place.
    Loaded(Program),
}

pub struct Console {
    pub computer: Computer,
    pub inspector: Inspector,
    /// The pace that the user named, which outranks one that a program names.
    pub pace: Option<Pace>,
    /// How the last thing that ran ended.
    pub outcome: Result<(), Fault>,
    drive: Drive,
    typing: Typing,
    buttons: Buttons,
    /// Whether each of [`Button::ALL`] is down for the computer; `None` if that is not known.
    buttons_down: Option<[bool; Button::ALL.len()]>,
    serial: Option<Box<dyn Write>>,
    name: String,
    /// The file to load again when it changes.
    watched: Option<Source>,
    startup: Startup,
    /// Whether the banner is all that has happened yet.
    explains_ok: bool,
    program_pace: Pace,
    turbo: bool,
    notices: VecDeque<Message>,
    frames: u64,
    /// Those not yet taken, if they are wanted. One frame can hold both an edit and a `LOAD`.
    revisions: Option<Vec<Revision>>,
    /// Only the workbench wants these.
    entries: Option<Entries>,
}

impl Console {
    pub fn new(capacity: Capacity, disk: Option<Disk>) -> Self {
        Self {
            computer: Computer::new(capacity),
            inspector: Inspector::default(),
            pace: None,
            outcome: Ok(()),
            drive: Drive::new(disk),
            typing: Typing::default(),
            buttons: Buttons::default(),
            buttons_down: Some([false; _]),
            serial: None,
            name: String::new(),
            watched: None,
            startup: Startup::default(),
            explains_ok: false,
            program_pace: Pace::REAL,
            turbo: false,
            notices: VecDeque::new(),
            frames: 0,
            revisions: None,
            entries: None,
        }
    }

    /// Loads `source` and gives its warnings. An error leaves the old program in place.
    pub fn load_source(&mut self, source: &mut Source) -> Result<Notes, SourceError> {
        let mut computer = Computer::new(self.computer.machine.program.capacity());
        computer.machine.random = self.computer.machine.random.clone();
        let warnings = source.load_into(&mut computer)?;
        if self.serial.is_some() {
            computer.machine.serial.listen();
        }
        self.computer = computer;
        self.outcome = Ok(());
        self.buttons_down = None;
        self.name = source.name();
        self.drive.mark_replaced(&self.computer.machine.program);
        self.inspector.forget();
        self.program_pace = pace_of(&self.computer.machine.program);
        Ok(warnings)
    }

    /// `--type`.
    pub fn type_when_wanted(&mut self, keys: &[u8]) {
        self.typing.add(keys, Origin::Script);
    }

    pub fn attach_serial(&mut self, output: Box<dyn Write>) {
        self.computer.machine.serial.listen();
        self.serial = Some(output);
    }

    /// Keeps the program if it was never saved, and says where it is.
    fn keep_unsaved(&mut self) -> Result<Option<PathBuf>, Message> {
        let program = &self.computer.machine.program;
        self.drive.keep(program).map_err(|error| {
            msg!(
                "the unsaved program cannot be kept: {why}",
                "SAVE していないプログラムを残せません: {why}",
                why = error.localize()
            )
        })?;
        Ok(self.drive.kept_file(program).cloned())
    }

    fn choose_pace(&mut self, is_watched: bool) {
        let pace = match self.pace {
            _ if self.turbo => Pace::MAX,
            Some(pace) => pace,
            None if is_watched => self.program_pace,
            None => Pace::MAX,
        };
        // For a person, the wall clock ends a frame and not a count of statements.
        let pace = if is_watched && pace == Pace::MAX { Pace::FASTEST_TIMED } else { pace };
        if std::mem::replace(&mut self.computer.pace, pace) != pace {
            self.inspector.note_outside_change();
        }
    }

    /// What the machine's own words on the screen mean.
    fn caption(&self) -> Message {
        let screen = self.computer.machine.screen.visible();
        let shows = |words: &str| screen.windows(words.len()).any(|it| it == words.as_bytes());
        match self.outcome {
            _ if !self.computer.is_at_prompt() => Message::default(),
            Err(fault) if shows(&fault.error.to_string()) => fault.error.meaning().about(fault),
            _ if self.explains_ok && shows("OK") => msg!(
                "OK means that the machine is ready. Type PRINT 1+2 and press Enter.",
                "OK は「命令をどうぞ」という意味です。PRINT 1+2 と打って、Enter をおしてみましょう。"
            ),
            _ => Message::default(),
        }
    }

    fn serve(&mut self, request: &FileRequest, is_watched: bool) {
        let answer = self.drive.serve(request, &self.computer.machine.program);
        let answer = answer.unwrap_or_else(|error| {
            // `FILES` in a loop would give the same reasons faster than they are shown.
            let reason = error.localize();
            if !self.notices.contains(&reason) {
                self.notices.push_back(reason);
            }
            FileAnswer::Failed
        });
        if let (FileRequest::Load(file), FileAnswer::Found(image)) = (request, &answer) {
            self.name = file.to_string();
            let mut loaded = self.computer.machine.program.clone();
            self.program_pace = loaded.replace(image).map_or(Pace::REAL, |()| pace_of(&loaded));
            self.choose_pace(is_watched);
            self.note_revision(|_| Revision::Loaded(loaded));
        }
        self.computer.answer_file(answer);
    }

    /// Runs to the end of the frame, and says whether the computer is left waiting for a key.
    fn run_frame(&mut self, frame: Frame) -> Result<bool, OutputError> {
        let mut wanted_key = false;
        loop {
            let may_go_on = |machine: &Machine| !machine.serial.is_backed_up() && !frame.is_over();
            let stop = self
                .inspector
                .run_while(&mut self.computer, STATEMENTS_A_SLICE, may_go_on)
                .map_err(OutputError::Trace)?;
            self.send_serial()?;
            match stop {
                Stop::FrameOver => break,
                Stop::OutOfStatements if self.inspector.is_holding() => break,
                Stop::OutOfStatements => {}
                Stop::Ended(outcome) => {
                    (self.outcome, self.explains_ok) = (outcome, false);
                    self.note_revision(|program| Revision::Edited(program.clone()));
                }
                Stop::WantsFile(request) => {
                    self.serve(&request, frame.is_watched);
                    self.inspector.note_outside_change();
                }
                Stop::WantsKey => {
                    wanted_key = true;
                    self.inspector.note_outside_change();
                    if !self.computer.is_editing() || !self.feed_key() {
                        self.computer.end_frame();
                        return Ok(true);
                    }
                }
            }
            if frame.is_over() {
                self.computer.end_frame();
                self.inspector.note_outside_change();
                break;
            }
        }
        if !wanted_key && !self.computer.is_editing() && self.typing.has_backlog() {
            self.typing.flush_backlog(&mut self.computer);
            self.inspector.note_outside_change();
        }
        Ok(false)
    }

    fn send_serial(&mut self) -> Result<(), OutputError> {
        let Some(output) = &mut self.serial else { return Ok(()) };
        output.write_all(&self.computer.machine.serial.collect()).map_err(OutputError::Serial)
    }
}

fn pace_of(program: &Program) -> Pace {
    crate::listing::pace_named_in(program).unwrap_or(Pace::REAL)
}

impl App for Console {
    fn title(&self) -> Message {
        Message::verbatim(&self.name)
    }

    fn handle(&mut self, event: Event) {
        self.take_input(event);
    }

    fn advance(&mut self, frame: Frame) -> Result<Activity, OutputError> {
        self.frames += 1;
        if frame.is_watched && self.frames.is_multiple_of(HOUSEKEEPING_FRAMES) {
            self.housekeep();
        }
        self.choose_pace(frame.is_watched);
        self.press_buttons();
        self.inspector.next_frame();
        let waits = self.run_frame(frame)?;
        self.buttons.end_frame(&self.computer.machine.keyboard.take_polled().collect::<Vec<_>>());
        if self.computer.is_editing() {
            self.buttons.forget_taps();
        }
        if let Some(output) = &mut self.serial {
            output.flush().map_err(OutputError::Serial)?;
        }
        Ok(match waits {
            true if self.tone().is_some() || self.computer.machine.sound.is_playing() => {
                Activity::Sounding
            }
            true => Activity::Idle,
            false => Activity::Busy,
        })
    }

    fn view(&self, viewport: Viewport) -> View {
        let machine = &self.computer.machine;
        let pace = match self.pace.unwrap_or(self.program_pace) {
            _ if self.turbo => Some(msg!("TURBO", "全速力")),
            Pace::REAL => None,
            pace => Some(Message::verbatim(pace)),
        };
        let is_unreadable = machine.screen.width() < Screen::COLUMNS || !machine.screen.lit;
        let way_out = (is_unreadable && self.computer.is_at_prompt())
            .then(|| msg!("F8 or VIDEO1: normal screen", "F8 か VIDEO1: ふつうの画面"));
        let kana = machine.keyboard.kana_is_on().then(|| Message::verbatim("ｶﾅ"));

        View {
            status: Message::list([way_out, pace, kana].into_iter().flatten()),
            caption: self.caption(),
            panel: self.inspector.panel(&self.computer, viewport),
            ..View::of_machine(machine, self.computer.is_editing())
        }
    }

    fn keys(&self) -> Vec<KeyHelp> {
        keys::help()
    }

    fn text_to_copy(&self) -> String {
        listing::to_text(self.computer.machine.program.bytes())
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.notices.pop_front()
    }

    fn tone(&self) -> Option<Hertz> {
        self.computer.machine.sound.heard().filter(|_| !self.inspector.is_holding())
    }
}
