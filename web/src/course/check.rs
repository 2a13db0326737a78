//! A lesson's check, in a worker.

use sanmoku::internals::commands::learn::Course;
use sanmoku::internals::i18n::Message;
use sanmoku::internals::jobs::{Running, Single};
use sanmoku::internals::lessons::verdict::{FailingMove, NextStep, QuotedLine};
use sanmoku::internals::lessons::{Check, Lesson};
use sanmoku::internals::machine::charset;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::course;
use super::trial::LessonTrial;
use crate::host::context;
use crate::{Result, to_json};

/// Freeing it stops it.
#[wasm_bindgen]
pub struct LessonCheck {
    course: Course,
    running: Running<Single<Check>>,
    /// It stays on this side, since JavaScript's numbers cannot hold its seeds.
    failing_move: Option<FailingMove>,
}

#[derive(Serialize)]
struct Outcome {
    heading: Message,
    passed: bool,
    is_new_step: bool,
    next: Option<Lesson>,
    warnings: Vec<Message>,
    summary: Vec<Message>,
    /// Before and after a key was pressed, as rows of characters.
    screens: Option<[Vec<Vec<char>>; 2]>,
    line: Option<QuotedLine>,
    advice: Vec<Message>,
    next_step: Option<NextStep>,
}

#[wasm_bindgen]
impl LessonCheck {
    #[wasm_bindgen(constructor)]
    pub fn new(number: &str) -> Result<Self> {
        let course = course(number)?;
        let running = Running::start(course.check()?, &context());
        Ok(Self { course, running, failing_move: None })
    }

    /// Says whether it has ended.
    pub fn poll(&mut self) -> bool {
        self.running.poll()
    }

    /// Records the verdict and gives it, once. A check that was cut short has none.
    pub fn finish(&mut self) -> Result<Option<String>> {
        let Some(verdict) = self.running.with(|job| job.output.take()) else { return Ok(None) };
        let report = self.course.record(verdict)?;
        let (heading, verdict) = (report.heading(), report.verdict);
        self.failing_move = verdict.failing_move;
        let characters = |rows: Vec<Vec<u8>>| {
            rows.into_iter().map(|row| row.into_iter().map(charset::to_char).collect()).collect()
        };
        Ok(Some(to_json(&Outcome {
            heading,
            passed: verdict.passed,
            is_new_step: report.is_new_step,
            next: report.next,
            warnings: verdict.warnings,
            summary: verdict.summary,
            screens: verdict.screens.map(|it| [it.before, it.after].map(characters)),
            line: verdict.line,
            advice: verdict.advice,
            next_step: verdict.next_step,
        })))
    }

    /// The board on which the listing failed, if there is one, with the listing as it was then.
    pub fn take_failure(&mut self) -> Result<Option<LessonTrial>> {
        let text = self.running.with(|job| job.input().text.clone());
        let trial = |failing| LessonTrial::of_failure(&self.course, &text, failing);
        self.failing_move.take().map(trial).transpose()
    }
}
