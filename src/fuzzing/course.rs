//! The progress file, which only sanmoku writes, though a curious learner may change it.

use super::accepted;
use super::files::host_with;
use crate::commands::learn::Request;
use crate::lessons::{Lesson, OwnGame};

/// Opens a course with any progress file. Going on with it forgets nothing that was passed.
pub fn progress(file: &[u8]) {
    let host = host_with([("sanmoku-progress.json", file)]);
    let Some(course) = accepted(Request::default().open(host)) else { return };
    let before = course.folder.progress().unwrap();
    before.game.as_ref().map(OwnGame::is_won);
    course.overview().unwrap();
    course.start().unwrap();
    course.hint().unwrap();
    let after = course.folder.progress().unwrap();
    assert!(after.passed == before.passed && after.game == before.game);
    assert!(Lesson::all().all(|it| after.steps_passed(it) == before.steps_passed(it)));
}
