//! `sanmoku learn edit`: the workbench with a lesson's listing in it, or the editor with its board.

use std::path::Path;

use super::{Suggestions, show};
use crate::apps::workbench::Workbench;
use crate::cli::display::DisplayOptions;
use crate::cli::{Result, boards, note};
use crate::commands::inputs::read_board;
use crate::commands::learn::{Autosave, Course};
use crate::host::Host;
use crate::i18n::{Localize, Message};
use crate::lessons::editing::{BoardFile, SaveReport};

pub fn run(course: &Course, display: DisplayOptions) -> Result<()> {
    let suggest = Suggestions(course);
    if !course.lesson.is_listing() {
        let saved = edit_board(course.folder.host, &course.start()?.path, display)?;
        return Ok(show(Message::lines([saved.localize(), suggest.after_editing()]))?);
    }
    let mut notes = Vec::new();
    let mut workbench = Workbench::open_lesson(&course.folder, course.lesson, &mut notes)?;
    notes.into_iter().for_each(note);
    let shown = display.open()?.show(&mut workbench);
    let saved = workbench.close()?;
    shown?;
    let next = workbench.next_lesson().map(|next| suggest.go_on_to(Some(next)));
    Ok(show(Message::lines([saved, next.unwrap_or_else(|| suggest.after_editing())]))?)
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
