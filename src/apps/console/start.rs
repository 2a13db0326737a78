//! Switching the computer on and off, and loading its file again when that changes.

use super::{Console, Source, SourceError};
use crate::apps::App;
use crate::basic::FileRequest;
use crate::commands::Notes;
use crate::host::Host;
use crate::i18n::{Localize, Message, msg, warning};
use crate::machine::{Capacity, FileId, Random};

/// How the computer is switched on.
#[derive(Clone, Copy, Default)]
pub struct Startup {
    /// Whether to run the program that was loaded.
    pub runs: bool,
    /// The number for `SRND`.
    pub seed: Option<i16>,
    /// Whether a person will be watching.
    pub is_watched: bool,
    /// Whether the user named the disk. A script that names none must not depend on what its user
    /// keeps in slot 0.
    pub has_named_disk: bool,
}

impl Console {
    /// A computer that has the `slots` of a whole game in place of a disk.
    pub fn with_game(slots: Vec<Vec<u8>>) -> Self {
        let mut console = Self::new(Capacity::STANDARD, None);
        console.drive.game = slots;
        console
    }

    /// Loads `source` and gives its warnings. If `reloads`, it is loaded again whenever it changes.
    pub fn open(&mut self, mut source: Source, reloads: bool) -> Result<Notes, SourceError> {
        if reloads && source.is_bundled() {
            return Err(SourceError::WatchesBundled);
        }
        let warnings = self.load_source(&mut source)?;
        self.watched = reloads.then_some(source);
        Ok(warnings)
    }

    /// Call it once, after any [`Self::open`].
    pub fn switch_on(&mut self, startup: Startup, host: Host) {
        let random = &mut self.computer.machine.random;
        match startup.seed {
            Some(seed) => *random = Random::srnd(seed),
            // The real machine draws a number in every idle frame, so no two games are alike.
            None if startup.is_watched => *random = Random::from_seed(host.entropy()),
            None => {}
        }
        self.startup = startup;
        self.start();
    }

    fn start(&mut self) {
        let Startup { runs, is_watched, has_named_disk, .. } = self.startup;
        if runs && self.has_program_file() {
            self.run_program();
        } else if !self.drive.game.is_empty()
            || (is_watched || has_named_disk) && self.should_autorun()
        {
            self.computer.enter(b"LRUN0").expect("the line is short");
        } else if is_watched {
            self.show_banner();
        }
    }

    fn has_program_file(&self) -> bool {
        !self.name.is_empty()
    }

    /// Slot 0 starts by itself if it begins with `@ARUN` and no file was loaded.
    fn should_autorun(&mut self) -> bool {
        let request = FileRequest::Describe(FileId::Slot(0));
        !self.has_program_file()
            && (self.drive.serve(&request, &self.computer.machine.program))
                .is_ok_and(|answer| answer.is_autorun())
    }

    /// Greets a person, unless a loaded file has put something on the screen.
    pub fn show_banner(&mut self) {
        let machine = &mut self.computer.machine;
        if machine.screen.visible().iter().all(|&cell| cell == 0) {
            machine
                .print(concat!("sanmoku BASIC ", env!("CARGO_PKG_VERSION"), "\nOK\n").as_bytes());
            self.explains_ok = true;
        }
    }

    /// As if `CLS:RUN` were typed.
    pub fn run_program(&mut self) {
        self.computer.enter(b"CLS:RUN").expect("the line is short");
    }

    /// Keeps a program that was never saved, and says so. If that fails, the listing is in the message.
    pub fn switch_off(&mut self) -> Option<Message> {
        match self.keep_unsaved() {
            Ok(path) => Some(msg!(
                "The program was not saved. LOAD \"unsaved\" brings it back from {path}",
                "プログラムは SAVE されていません。LOAD \"unsaved\" で、{path} から読みこめます。",
                path = path?.display().to_string()
            )),
            Err(error) => Some(Message::lines([
                warning(error),
                msg!("Here it is:", "プログラムは次のとおりです。"),
                Message::verbatim(self.text_to_copy()),
            ])),
        }
    }

    /// Keeps an unsaved program, and looks at the watched file.
    pub(super) fn housekeep(&mut self) {
        let has_changed = self.watched.as_mut().is_some_and(Source::has_changed);
        if has_changed || (self.computer.is_at_prompt() && self.typing.is_empty()) {
            let error = self.keep_unsaved().err();
            self.notices.extend(error);
        }
        let Some(mut source) = self.watched.take_if(|_| has_changed) else { return };
        let notice = match self.load_source(&mut source) {
            Ok(warnings) => {
                self.start();
                match warnings.is_empty() {
                    true => msg!("Reloaded", "ファイルを読みこみ直しました。"),
                    false => Message::lines(warnings),
                }
            }
            Err(error) => {
                msg!("Not reloaded: {why}", "読みこみ直せません: {why}", why = error.localize())
            }
        };
        self.notices.push_back(notice);
        self.watched = Some(source);
    }
}
