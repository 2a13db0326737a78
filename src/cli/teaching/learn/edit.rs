//! `sanmoku learn edit`: the workbench with a lesson's listing in it.

use super::{Suggestions, show};
use crate::apps::workbench::Workbench;
use crate::cli::display::DisplayOptions;
use crate::cli::{Result, note};
use crate::commands::learn::Course;
use crate::i18n::Message;

pub fn run(course: &Course, display: DisplayOptions) -> Result<()> {
    let (suggest, mut notes) = (Suggestions(course), Vec::new());
    let mut workbench = Workbench::open_lesson(&course.folder, course.lesson, &mut notes)?;
    notes.into_iter().for_each(note);
    let shown = display.open()?.show(&mut workbench);
    let saved = workbench.close()?;
    shown?;
    let next = workbench.next_lesson().map(|next| suggest.go_on_to(Some(next)));
    Ok(show(Message::lines([saved, next.unwrap_or_else(|| suggest.after_editing())]))?)
}
