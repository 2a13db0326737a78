//! The course, for page/pages/course. The learner's folder is the top of the page's files.

mod board_lesson;
mod check;
mod machine;
mod trial;

use std::time::Duration;

use sanmoku::internals::apps::Frame;
use sanmoku::internals::apps::view::Board;
use sanmoku::internals::commands::learn::{Course, Request, Started};
use sanmoku::internals::games::{Game, parse_boards};
use sanmoku::internals::jobs::Context;
use sanmoku::internals::lessons::{LADDER, Lesson, Prose};
use sanmoku::internals::players::Variation;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::host::host;
use crate::{Result, to_json};

/// The part of a sixtieth of a second that a game may take, so that the page stays lively.
const FRAME_TIME: Duration = Duration::from_millis(10);

/// `number` is as the address spells it.
fn course(number: &str) -> Result<Course> {
    Ok(Request { lesson: Some(number.parse()?), ..Request::default() }.open(host())?)
}

fn frame(context: &Context) -> Frame<'_> {
    Frame::watched(context, FRAME_TIME)
}

#[wasm_bindgen]
pub fn course_overview() -> Result<String> {
    Ok(to_json(&Request::default().open(host())?.overview()?))
}

/// How far the learner is in a lesson. Unlike [`open_lesson`], it is quick and writes nothing.
#[wasm_bindgen]
pub fn lesson_progress(number: &str) -> Result<String> {
    #[derive(Serialize)]
    struct Standing {
        passed: bool,
        steps: usize,
        steps_passed: usize,
        hints_shown: usize,
        has_file: bool,
    }
    let course = course(number)?;
    let (lesson, progress) = (course.lesson.whole(), course.folder.progress()?);
    Ok(to_json(&Standing {
        passed: progress.passed.contains(&lesson),
        steps: lesson.steps().len(),
        steps_passed: progress.steps_passed(lesson),
        hints_shown: progress.hints.get(&lesson).copied().unwrap_or(0),
        has_file: host().exists(&course.path()),
    }))
}

/// The page of the lesson's present step. The starter is written if the lesson has no file yet.
#[wasm_bindgen]
pub fn open_lesson(number: &str) -> Result<String> {
    #[derive(Serialize)]
    struct Opened {
        #[serde(flatten)]
        started: Started,
        hints: Vec<Prose>,
        focus_lines: Vec<i16>,
        game: Option<Game>,
        /// The game's first board.
        board: Option<Board>,
        is_listing: bool,
        /// The opponents, if this is the lesson that has them.
        ladder: &'static [&'static str],
        solution: &'static str,
        /// The solution, if it is a board.
        solution_board: Option<Board>,
    }
    let started = course(number)?.start()?;
    let lesson = started.lesson;
    let boards = (!lesson.is_listing()).then(|| parse_boards(lesson.solution()).ok()).flatten();
    Ok(to_json(&Opened {
        started,
        hints: lesson.page().hints.iter().map(Prose::parse).collect(),
        focus_lines: lesson.focus_lines().iter().map(|line| line.0).collect(),
        game: lesson.game(),
        board: lesson.game().map(|game| Board::new(game.start())),
        is_listing: lesson.is_listing(),
        ladder: if lesson.whole() == Lesson::LADDER { &LADDER } else { &[] },
        solution: lesson.solution(),
        solution_board: boards.and_then(|mut boards| boards.pop()).map(Board::new),
    }))
}

#[wasm_bindgen]
pub fn take_hint(number: &str) -> Result<()> {
    course(number)?.hint()?;
    Ok(())
}

/// Puts the starter back. Any work is kept beside it, as `lesson3.bas.old1` and so on.
#[wasm_bindgen]
pub fn reset_lesson(number: &str) -> Result<()> {
    course(number)?.reset()?;
    Ok(())
}

/// Such as `C=0..50:10`, in the form that a sweep's request takes.
#[wasm_bindgen]
pub fn lesson_variation(text: &str) -> Result<String> {
    Ok(to_json(&text.parse::<Variation>()?))
}
