//! Keeping the program in memory and the file that the editor shows the same.

use std::path::Path;

use sanmoku::internals::apps::{App, Console, Revision, Source};
use sanmoku::internals::basic::Computer;
use sanmoku::internals::host::{FileError, Link};
use sanmoku::internals::i18n::{Localize, Message, msg};
use sanmoku::internals::lessons::editing::{program_in, rewrite};
use sanmoku::internals::listing::{self, Problem, ProblemKind};
use sanmoku::internals::machine::{Capacity, Program};
use serde::Serialize;

use super::shelf;
use crate::host::host;

/// `PROGRAM` in the page.
const PATH: &str = "machine.bas";
const FIRST_PROGRAM: &str = "3moku";

#[derive(Default, Serialize)]
pub struct Status {
    /// Whether the file has changed since the machine last tried to load it.
    is_changed: bool,
    /// Why it did not load, or that it needed more memory than the real machine has.
    problem: Option<Message>,
    /// What it is, while it is an unchanged bundled program.
    about: Option<Message>,
    /// Whether that is a program of its own, and not a player.
    pub runs_at_once: bool,
    /// Where the last program that was replaced is kept.
    kept: Option<String>,
}

#[derive(Default)]
pub struct ProgramFile {
    /// The text that the program in memory came from or went to.
    in_memory: Vec<u8>,
    /// The file as it was last read, whether or not it loaded.
    seen: Vec<u8>,
    pub status: Status,
}

pub fn read() -> Vec<u8> {
    host().read_file(Path::new(PATH)).unwrap_or_default()
}

fn write(text: &[u8]) -> Result<(), FileError> {
    host().write_file(Path::new(PATH), text, Link::Replace)
}

impl ProgramFile {
    pub fn open(console: &mut Console) -> crate::Result<Self> {
        if !host().exists(Path::new(PATH)) {
            write(&shelf::read(Path::new(FIRST_PROGRAM))?)?;
        }
        let mut file = Self::default();
        file.load(console);
        Ok(file)
    }

    pub fn look(&mut self) {
        self.status.is_changed = read() != self.seen;
    }

    /// Whether an edit is waiting, and can be loaded without cutting a run short.
    pub fn is_due(&self, console: &Console) -> bool {
        self.status.is_changed && console.computer.is_at_prompt() && !console.inspector.is_paused()
    }

    /// Loads an edit that is due, and leaves the screen as it is.
    pub fn load_if_changed(&mut self, console: &mut Console) {
        if self.is_due(console) {
            let screen = console.computer.machine.screen.clone();
            self.load(console);
            console.computer.machine.screen = screen;
            console.computer.machine.sound.stop();
        }
    }

    /// Loads the file into a fresh machine or, if it cannot, changes nothing and gives false.
    pub fn load(&mut self, console: &mut Console) -> bool {
        self.note(read());
        let loaded = load(&self.seen, console);
        self.status.problem = loaded.clone().unwrap_or_else(Some);
        if loaded.is_ok() {
            self.in_memory = self.seen.clone();
        }
        loaded.is_ok()
    }

    fn note(&mut self, text: Vec<u8>) {
        let bundled = shelf::bundled_as(&text);
        self.status = Status {
            runs_at_once: bundled.as_ref().is_some_and(|it| !it.is_player),
            about: bundled.map(|it| it.about),
            kept: self.status.kept.take(),
            ..Status::default()
        };
        self.seen = text;
    }

    /// Writes `text` in place of the program, which is kept first.
    pub fn replace(&mut self, text: &[u8]) -> Result<(), FileError> {
        let old = read();
        if old != text
            && let Some(path) = shelf::keep(&old)?
        {
            self.status.kept = Some(path);
        }
        write(text)
    }

    /// Brings what was done on the machine into the file.
    pub fn save_changes(&mut self, console: &mut Console) -> Result<(), FileError> {
        let is_edit = |it: &Revision| matches!(it, Revision::Edited(it) if it.used() > 0);
        let mut revisions = console.take_revisions().into_iter().peekable();
        while let Some(revision) = revisions.next() {
            // Of the many lines of a paste, only the last need be saved.
            if !(is_edit(&revision) && revisions.peek().is_some_and(is_edit)) {
                self.save(revision, console.title().english())?;
                console.mark_saved();
            }
        }
        Ok(())
    }

    /// `name` is what `LOAD` was last given.
    fn save(&mut self, revision: Revision, name: &str) -> Result<(), FileError> {
        let (Revision::Edited(program) | Revision::Loaded(program)) = &revision;
        let holds = |text: &[u8]| is_listing_of(text, program);
        let (text, is_another) = match revision {
            // A run that has ended must not undo what was typed in the editor meanwhile.
            Revision::Edited(_) if self.status.is_changed || holds(&self.in_memory) => {
                return Ok(());
            }
            Revision::Edited(_) if program.used() == 0 => (Vec::new(), true),
            Revision::Edited(_) => (rewrite(&self.in_memory, program), false),
            Revision::Loaded(_) => {
                let text = shelf::named(name).filter(|text| holds(text));
                (text.unwrap_or_else(|| listing::to_text(program.bytes()).into_bytes()), true)
            }
        };
        // The file may hold an edit that never loaded.
        if is_another || read() != self.in_memory { self.replace(&text) } else { write(&text) }?;
        self.in_memory = text.clone();
        self.note(text);
        Ok(())
    }
}

fn is_listing_of(text: &[u8], program: &Program) -> bool {
    program_in(text, program.capacity()).is_some_and(|it| it.bytes() == program.bytes())
}

/// Gives the machine as much memory as `text` needs, and says so if the real one has less.
fn load(text: &[u8], console: &mut Console) -> Result<Option<Message>, Message> {
    let listing = listing::parse(text).map_err(|error| error.localize())?;
    let (size, kilobyte) = (listing.size(), Capacity::STANDARD.bytes());
    let mut capacity = Capacity::STANDARD;
    if let Err(problem) = listing.program_bytes(capacity) {
        let bytes = listing.program_bytes(Capacity::LARGEST).map_err(|error| error.localize())?;
        let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1).max(size);
        capacity = Capacity::new(used.next_multiple_of(kilobyte)).unwrap_or(Capacity::LARGEST);
        listing.program_bytes(capacity).map_err(|_| problem.localize())?;
    }
    let mut source = Source::new(Path::new(PATH), host()).map_err(|error| error.localize())?;
    let random = console.computer.machine.random.clone();
    console.computer = Computer::new(capacity);
    console.computer.machine.random = random;
    console.load_source(&mut source).map_err(|error| error.localize())?;
    Ok((capacity != Capacity::STANDARD).then(|| {
        msg!(
            "This program is too big for the real machine's 1 KB. Here it runs with {kilobytes} KB.",
            "このプログラムは、本物のマシンの 1 KB には入りません。ここでは {kilobytes} KB のメモリーで動かします。",
            kilobytes = capacity.bytes() / kilobyte
        )
    }))
}

/// A file in any encoding as the UTF-8 that the editor shows. One with a fault in a line is let
/// through, since it can be mended there.
pub fn as_text(bytes: &[u8]) -> Result<Vec<u8>, Message> {
    if let Err(problem @ Problem { place: None, .. }) = listing::parse(bytes) {
        return Err(problem.localize());
    }
    let text = listing::decode_text(bytes).into_bytes();
    Ok(match program_in(bytes, Capacity::LARGEST) {
        // A slot's header is no part of the program, and a dump is not text at all.
        Some(program)
            if bytes == listing::to_slot_text(program.bytes()).as_bytes()
                || !is_listing_of(&text, &program) =>
        {
            listing::to_text(program.bytes()).into_bytes()
        }
        _ => text,
    })
}

/// What the editor cannot point out once the file is UTF-8.
pub fn guesses_at_encoding(bytes: &[u8]) -> Option<Message> {
    let is_guess =
        |it: &&Problem| matches!(it.kind, ProblemKind::ReadAsKana | ProblemKind::MayBeShiftJis(_));
    listing::parse(bytes).ok()?.warnings().iter().find(is_guess).map(Problem::localize)
}
