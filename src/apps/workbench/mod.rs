//! The workbench: write a player, press one key, and watch it play.
//!
//! A [`Trial`] has no layout in it, and serves any host. A [`Workbench`] puts it together with the
//! machine as an editor, for the window and the terminal.

mod app;
mod commands;
mod comparison;
mod editor;
mod judging;
mod layout;
mod panel;
mod remark;
mod slips;
mod trial;

use std::cell::Cell;
use std::collections::VecDeque;
use std::path::Path;

use commands::Command;
pub use comparison::Comparison;
use editor::Editor;
use judging::Judging;
use remark::{Remark, Spot};
pub use trial::{Trial, TrialModel};

use super::view::PANEL_COLUMNS;
use super::{Console, Event, Source, Viewport};
use crate::commands::Notes;
use crate::commands::learn::{Course, Request};
use crate::games::Game;
use crate::host::Host;
use crate::i18n::{Language, Localize, Message, msg};
use crate::lessons::{Folder, FolderError, Lesson, Page, Prose};
use crate::machine::{Capacity, charset};
use crate::storage::Disk;

pub struct Workbench {
    editor: Editor,
    /// The file's.
    name: String,
    lesson: Option<OpenLesson>,
    /// The game that the program in memory plays, if it is a player.
    game: Option<Game>,
    /// It covers the machine's screen.
    trial: Option<Trial>,
    /// Whether the trial is the failing board of the last check.
    shows_failure: bool,
    /// Whether the panel shows the lesson's whole page.
    shows_page: bool,
    judging: Option<Judging>,
    /// What the last try, check or match came to.
    results: Vec<Remark>,
    /// The lesson that is on offer, since this one has been passed.
    next: Option<Lesson>,
    /// The line with no Enter after it that has already held a command up.
    warned_of: Option<Spot>,
    /// The rows of the panel's text that are out of sight above.
    scroll: usize,
    events: VecDeque<Event>,
    notices: VecDeque<Message>,
    /// What became of the files of the lessons that were open before this one.
    earlier_saves: Vec<Message>,
    has_quit: bool,
    /// That of the last view, which decides where its buttons are.
    viewport: Cell<Viewport>,
}

struct OpenLesson {
    course: Course,
    title: Message,
    task: Message,
    /// These two are laid out for the panel.
    page: Message,
    hints: Vec<Message>,
    hints_shown: usize,
}

impl OpenLesson {
    /// At the step that the learner has come to.
    fn new(folder: &Folder, lesson: Lesson) -> Result<Self, FolderError> {
        let request = Request { folder: folder.path.clone(), lesson: Some(lesson), language: None };
        let course = request.open(folder.host)?;
        course.start()?;
        let hints_shown = folder.progress()?.hints.get(&lesson.whole()).copied().unwrap_or(0);
        let Page { title, task, body, hints } = course.lesson.page();
        let fitted = |markdown: &Message| Prose::parse(markdown).text(PANEL_COLUMNS);
        let (page, hints) = (fitted(&body), hints.iter().map(fitted).collect());
        Ok(Self { course, title, task, page, hints, hints_shown })
    }
}

impl Workbench {
    /// For any listing. If there is no such file, the first change makes it.
    pub fn open(
        path: &Path,
        capacity: Capacity,
        host: Host,
        notes: &mut Notes,
    ) -> Result<Self, Message> {
        Self::new(path, capacity, None, host, notes)
    }

    /// For a lesson whose file is a listing.
    pub fn open_lesson(
        folder: &Folder,
        lesson: Lesson,
        notes: &mut Notes,
    ) -> Result<Self, Message> {
        let lesson = OpenLesson::new(folder, lesson).map_err(|error| error.localize())?;
        Self::new(&lesson.course.path(), Capacity::STANDARD, Some(lesson), folder.host, notes)
    }

    fn new(
        path: &Path,
        capacity: Capacity,
        lesson: Option<OpenLesson>,
        host: Host,
        notes: &mut Notes,
    ) -> Result<Self, Message> {
        let mut console = Console::new(capacity, Disk::in_data_folder(host));
        if host.exists(path) {
            let loaded = Source::new(path, host).and_then(|mut it| console.load_source(&mut it));
            notes.extend(loaded.map_err(|error| error.localize())?);
        }
        let editor = Editor::open(console, host, path, lesson.as_ref().map(|it| it.course.lesson));
        let mut workbench = Self {
            game: None,
            editor: editor.map_err(|error| error.localize())?,
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            lesson,
            trial: None,
            shows_failure: false,
            shows_page: false,
            judging: None,
            results: Vec::new(),
            next: None,
            warned_of: None,
            scroll: 0,
            events: VecDeque::new(),
            notices: VecDeque::new(),
            earlier_saves: Vec::new(),
            has_quit: false,
            viewport: Cell::new(Viewport::plain(Language::English)),
        };
        workbench.game = workbench.find_game();
        Ok(workbench)
    }

    /// The lesson to go on to, if the open one has just been passed.
    pub fn next_lesson(&self) -> Option<Lesson> {
        self.next
    }

    /// Saves once more, and says what became of the work. If the program cannot be saved even now,
    /// it is in the error.
    pub fn close(&mut self) -> Result<Message, Message> {
        let file = &mut self.editor.file;
        file.flush().map_err(|error| {
            Message::lines([error.localize(), Message::verbatim(file.listing())])
        })?;
        let saves = self.earlier_saves.iter().cloned().chain([file.report().localize()]);
        let forgotten = self.editor.not_entered().map(|line| {
            let (number, text) = (line.number, charset::to_text(line.text));
            msg!(
                "You did not press Enter on line {number}, so this change is not saved:\n    {number} {text}",
                "{number} 行で Enter をおしていないので、この書きかえは保存されていません。\n    {number} {text}"
            )
        });
        Ok(Message::lines(saves.chain(forgotten)))
    }
}
