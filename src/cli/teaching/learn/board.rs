//! `sanmoku learn edit 10`: painting a board, and playing on it.

use super::{Suggestions, check, show};
use crate::cli::display::DisplayOptions;
use crate::cli::{Result, boards};
use crate::commands::inputs::read_board;
use crate::commands::learn::{BoardLesson, Course};
use crate::i18n::{Localize, Message};

pub fn run(course: &Course, display: DisplayOptions) -> Result<()> {
    let suggest = Suggestions(course);
    let board = read_board(&course.start()?.path, None, course.folder.host)
        .map_err(|error| Message::lines([error.localize(), suggest.reset()]))?;
    let mut lesson = BoardLesson::open(course, board)?;
    let shown = display.open()?.show(&mut lesson);
    let reported = boards::report(&lesson.table);
    let saved = lesson.close()?;
    shown?;
    reported?;
    match lesson.has_game() {
        true => {
            show(Message::lines([saved.localize(), Message::verbatim('\n')]))?;
            check::run(course, false).map(drop)
        }
        false => Ok(show(Message::lines([saved.localize(), suggest.after_editing()]))?),
    }
}
