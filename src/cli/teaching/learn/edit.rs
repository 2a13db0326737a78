//! `sanmoku learn edit`: the machine with a lesson's listing in it, or the editor with its board.

use std::path::Path;

use super::{Suggestions, show};
use crate::apps::{Console, Source};
use crate::cli::display::DisplayOptions;
use crate::cli::{Result, boards, note};
use crate::commands::inputs::read_board;
use crate::commands::learn::{Autosave, Course};
use crate::host::Host;
use crate::i18n::{Localize, Message};
use crate::lessons::Lesson;
use crate::lessons::editing::{BoardFile, SaveReport};
use crate::machine::Capacity;
use crate::storage::Disk;

pub fn run(course: &Course, display: DisplayOptions) -> Result<()> {
    let (host, path) = (course.folder.host, course.start()?.path);
    let saved = match course.lesson.is_listing() {
        true => edit_listing(host, &path, course.lesson, display)?,
        false => edit_board(host, &path, display)?,
    };
    Ok(show(Message::lines([saved.localize(), Suggestions(course).after_editing()]))?)
}

fn edit_listing(
    host: Host,
    path: &Path,
    lesson: Lesson,
    display: DisplayOptions,
) -> Result<SaveReport> {
    let mut console = Console::new(Capacity::STANDARD, Disk::in_data_folder(host));
    console.load_source(&mut Source::new(path, host)?)?.into_iter().for_each(note);
    let mut editor = Autosave::listing(console, host, path, Some(lesson))?;
    let shown = display.open()?.show(&mut editor);
    // If the program cannot be saved even now, it is at least left on the terminal.
    editor.file.flush().inspect_err(|_| note(Message::verbatim(editor.file.listing())))?;
    shown.map(|()| editor.file.report())
}

fn edit_board(host: Host, path: &Path, display: DisplayOptions) -> Result<SaveReport> {
    let board = read_board(path, None, host)?;
    let file = BoardFile::open(host, path, board)?;
    let mut editor = Autosave::board(boards::usual_table(board)?, file);
    let shown = display.open()?.show(&mut editor);
    let reported = boards::report(&editor.app);
    editor.file.flush()?;
    shown?;
    reported?;
    Ok(editor.file.report())
}
