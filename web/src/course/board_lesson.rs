//! The lesson in which the learner paints a board and plays on it.

use sanmoku::internals::apps::table::{Mode, Model};
use sanmoku::internals::apps::{Activity, App};
use sanmoku::internals::commands::inputs::read_board;
use sanmoku::internals::commands::learn::BoardLesson;
use sanmoku::internals::games::{Game, Position};
use sanmoku::internals::i18n::Language;
use sanmoku::internals::jobs::Context;
use sanmoku::internals::lessons::{Lesson, OwnGame};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{course, frame};
use crate::host::{context, host};
use crate::{Result, from_json, language, to_json};

/// It has the methods of [`crate::table::Table`], so that the same view draws it.
#[wasm_bindgen]
pub struct LessonBoard {
    lesson: BoardLesson,
    first_board: Position,
    context: Context,
}

impl LessonBoard {
    fn board(&self) -> Position {
        self.lesson.table.edited_board().unwrap_or(self.first_board)
    }
}

#[wasm_bindgen]
impl LessonBoard {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self> {
        let course = course(&Lesson::BOARD.to_string())?;
        let first_board = read_board(&course.path(), None, host())?;
        let lesson = BoardLesson::open(&course, first_board)?;
        Ok(Self { lesson, first_board, context: context() })
    }

    /// What to do next.
    pub fn guide(&self) -> String {
        to_json(&self.lesson.guide())
    }

    /// Whether it shows a game that counts, and that the learner has won.
    pub fn is_won(&self) -> bool {
        let table = &self.lesson.table;
        let Model { mode, board, .. } = table.model(Language::English);
        let last = OwnGame::judge(&table.games(), self.board()).pop().and_then(|it| it.ok());
        mode == Mode::Play
            && last.is_some_and(|game| game.is_won() && game.record.position() == board.position)
    }

    pub fn notes(&self) -> String {
        "[]".into()
    }

    pub fn model(&self, code: &str) -> String {
        #[derive(Serialize)]
        struct Shown {
            #[serde(flatten)]
            model: Model,
            game: Game,
            start: Position,
        }
        let (model, start) = (self.lesson.table.model(language(code)), self.board());
        to_json(&Shown { model, game: start.game(), start })
    }

    pub fn perform(&mut self, action: &str) -> Result<()> {
        self.lesson.table.perform(from_json(action)?);
        // The board and the game are saved in a frame, and a check may come before the next one.
        self.lesson.advance(frame(&self.context))?;
        Ok(())
    }

    pub fn advance(&mut self) -> bool {
        matches!(self.lesson.advance(frame(&self.context)), Ok(Activity::Busy))
    }

    pub fn take_notice(&mut self) -> Option<String> {
        self.lesson.take_notice().as_ref().map(to_json)
    }
}
