//! The BASIC computer, for page/pages/machine.

pub mod input;
pub mod picture;
mod program_file;
mod shelf;

use std::time::Duration;

use sanmoku::internals::apps::view::ScreenView;
use sanmoku::internals::apps::{Activity, App, Console, Event, Frame, Startup, Target, Viewport};
use sanmoku::internals::basic::Pace;
use sanmoku::internals::i18n::{Localize, Message};
use sanmoku::internals::machine::{Capacity, code};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::grid::PanelData;
use crate::host::{context, host};
use crate::{Result, from_json, language, to_json};
use input::Input;
use program_file::ProgramFile;

/// The longest that one call may keep the page from drawing and taking keys.
const TURN: Duration = Duration::from_millis(10);
/// `TICK` starts again from 0 after this many frames.
const TICK_PERIOD: u32 = 1 << 15;
const PANEL_ROWS: usize = 26;
/// The inspector's last rows name keys that the browser owns. The page has buttons for them.
const KEY_ROWS: usize = 2;

#[wasm_bindgen]
pub struct Machine {
    console: Console,
    file: ProgramFile,
    /// The slots of a whole game, if it plays that and has nothing to do with the learner's files.
    game: Option<Vec<Vec<u8>>>,
    activity: Activity,
    /// The screen as the page last drew it.
    drawn: Option<ScreenView>,
    notices: Vec<Message>,
}

/// `MachineState` in the page.
#[derive(Serialize)]
struct State<'a> {
    is_running: bool,
    is_paused: bool,
    led: bool,
    types_kana: bool,
    caption: Message,
    /// The line that the caption's error is in.
    faulty_line: Option<i16>,
    inspector: Option<PanelData>,
    file: &'a program_file::Status,
}

#[wasm_bindgen]
impl Machine {
    /// Switches on with the learner's program, and runs it if it is a bundled one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Machine> {
        let mut console = Console::new(Capacity::STANDARD, Some(shelf::disk()));
        console.record_revisions();
        let file = ProgramFile::open(&mut console)?;
        let runs = file.status.runs_at_once;
        console.switch_on(Startup { runs, is_watched: true, ..Startup::default() }, host());
        Ok(Self::of(console, file, None))
    }

    /// Starts a whole game at top speed. `slots` is a list of lists of bytes.
    pub fn of_game(slots: &str) -> Result<Machine> {
        let slots: Vec<Vec<u8>> = from_json(slots)?;
        Ok(Self::of(playing(&slots, Some(Pace::MAX)), ProgramFile::default(), Some(slots)))
    }

    pub fn input(&mut self, input: &str) -> Result<()> {
        for event in from_json::<Input>(input)?.events() {
            if let Event::Click(Target::Screen { column, row }) = event {
                self.move_cursor(column, row);
            }
            self.console.handle(event);
        }
        Ok(())
    }

    /// Runs up to `frames` sixtieths of a second, and gives the pitch of each, or 0 for silence.
    pub fn advance(&mut self, frames: u32) -> Result<Vec<f32>> {
        let context = context();
        let frame = Frame::watched(&context, TURN);
        let mut pitches = Vec::new();
        while pitches.len() < frames as usize && !frame.is_over() {
            self.file.load_if_changed(&mut self.console);
            self.activity = self.console.advance(frame)?;
            pitches.push(self.console.tone().map_or(0.0, |tone| tone.0));
            let error = self.file.save_changes(&mut self.console).err();
            self.notices.extend(error.map(|error| error.localize()));
        }
        Ok(pitches)
    }

    /// Whether nothing more will happen without input.
    pub fn is_idle(&self) -> bool {
        let is_waiting = self.activity == Activity::Idle && !self.file.is_due(&self.console);
        is_waiting || self.console.inspector.is_paused()
    }

    /// Moves the clock on by the frames for which the page did not run an idle machine.
    pub fn slept(&mut self, frames: u32) {
        if self.activity == Activity::Idle && !self.console.inspector.is_paused() {
            (0..frames % TICK_PERIOD).for_each(|_| self.console.computer.end_frame());
        }
    }

    /// Call it when any file has changed.
    pub fn look_at_file(&mut self) {
        if self.game.is_none() {
            self.file.look();
        }
    }

    /// Starts the program afresh, unless it does not load.
    pub fn run(&mut self) {
        if let Some(slots) = &self.game {
            self.console = playing(slots, self.console.pace);
        } else if self.restart() {
            self.console.run_program();
        }
    }

    /// Takes the place of the program, which is kept if it is nowhere else.
    pub fn open_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.replace(&program_file::as_text(bytes)?)?;
        self.notices.extend(program_file::guesses_at_encoding(bytes));
        // A stranger's program could `SAVE` over the visitor's slots, so it waits to be run.
        match self.restart() {
            true if self.file.status.runs_at_once => self.console.run_program(),
            true => self.console.carry_out(b"LIST"),
            false => _ = self.console.with_fresh_screen(),
        }
        Ok(())
    }

    /// The same for a file, or a bundled program.
    pub fn open(&mut self, path: &str) -> Result<()> {
        self.open_bytes(&shelf::read(path.as_ref())?)
    }

    /// Saves the program in the slot with this number, or under this name.
    pub fn save_as(&mut self, name: &str) -> Result<()> {
        shelf::save(name, &program_file::read())
    }

    /// `speed` is `max`, a multiple of the real pace, or empty for the pace that the program names.
    pub fn set_speed(&mut self, speed: &str) {
        self.console.pace = speed.parse::<Pace>().ok();
    }

    pub fn state(&self, language_code: &str) -> String {
        let Console { computer, inspector, outcome, .. } = &self.console;
        let viewport = Viewport { language: language(language_code), panel_rows: PANEL_ROWS };
        let view = self.console.view(viewport);
        let fault = outcome.err().filter(|_| !view.caption.is_empty());
        to_json(&State {
            is_running: !computer.is_at_prompt(),
            is_paused: inspector.is_paused(),
            led: computer.machine.pins.led(),
            types_kana: computer.machine.keyboard.kana_is_on(),
            caption: view.caption,
            faulty_line: fault.and_then(|fault| fault.line).map(|line| line.0),
            inspector: view.panel.map(|mut panel| {
                panel.set_height(PANEL_ROWS - KEY_ROWS);
                PanelData::from(&panel)
            }),
            file: &self.file.status,
        })
    }

    /// The screen, if it has changed since the last call.
    pub fn take_picture(&mut self) -> Option<picture::Picture> {
        let computer = &self.console.computer;
        let screen = ScreenView::of(&computer.machine, computer.is_editing());
        (self.drawn.as_ref() != Some(&screen)).then(|| picture::of(self.drawn.insert(screen)))
    }

    pub fn take_notice(&mut self) -> Option<String> {
        self.notices.pop().or_else(|| self.console.take_notice()).as_ref().map(to_json)
    }
}

fn playing(slots: &[Vec<u8>], pace: Option<Pace>) -> Console {
    let mut console = Console::with_game(slots.to_vec());
    console.pace = pace;
    console.switch_on(Startup { is_watched: true, ..Startup::default() }, host());
    console
}

impl Machine {
    fn of(console: Console, file: ProgramFile, game: Option<Vec<Vec<u8>>>) -> Self {
        Self { console, file, game, activity: Activity::Busy, drawn: None, notices: Vec::new() }
    }

    fn move_cursor(&mut self, column: usize, row: usize) {
        let console = &mut self.console;
        let is_free = !console.is_typing() && !console.inspector.is_paused();
        if is_free && console.computer.is_at_prompt() {
            console.computer.machine.screen.locate(column as i16, row as i16);
        }
    }

    /// Stops everything, and says whether the file could be loaded again.
    fn restart(&mut self) -> bool {
        self.console.handle(Event::Type(code::ESCAPE));
        self.file.load(&mut self.console)
    }
}
