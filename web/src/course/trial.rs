//! The learner's listing on a board: playing a game, or going over the move that failed.

use sanmoku::internals::apps::table::Action;
use sanmoku::internals::apps::workbench::{Trial, TrialModel};
use sanmoku::internals::apps::{Activity, Event, Viewport};
use sanmoku::internals::commands::learn::Course;
use sanmoku::internals::games::Game;
use sanmoku::internals::jobs::Context;
use sanmoku::internals::lessons::verdict::FailingMove;
use sanmoku::internals::machine::code;
use sanmoku::internals::players::{Entrant, Limits, PlayerName, Seed};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{course, frame};
use crate::grid::PanelData;
use crate::host::{context, host};
use crate::{Result, from_json, language, to_json};

#[wasm_bindgen]
pub struct LessonTrial {
    trial: Trial,
    context: Context,
}

fn entrant(course: &Course, text: &[u8], game: Game) -> Result<Entrant> {
    Ok(Entrant::from_text(&PlayerName::file(&course.path()), text, game, &Limits::default())?)
}

impl LessonTrial {
    pub(super) fn of_failure(course: &Course, text: &[u8], failing: FailingMove) -> Result<Self> {
        let entrant = entrant(course, text, failing.situation.position().game())?;
        Ok(Self { trial: Trial::of_failure(entrant, failing), context: context() })
    }
}

#[wasm_bindgen]
impl LessonTrial {
    /// The lesson's file, as it is now, plays the random player.
    #[wasm_bindgen(constructor)]
    pub fn new(number: &str) -> Result<Self> {
        let course = course(number)?;
        let game = course.lesson.game().unwrap_or(Game::Reversi);
        let entrant = entrant(&course, &course.answer()?, game)?;
        let trial = Trial::play(entrant, game.start(), Seed(host().entropy()));
        Ok(Self { trial, context: context() })
    }

    pub fn perform(&mut self, action: &str) -> Result<()> {
        self.trial.perform(from_json::<Action>(action)?);
        Ok(())
    }

    /// Has a paused inspector go `back`, `step`, `run` on, or show its next `view`.
    pub fn inspect(&mut self, command: &str) {
        self.trial.offer_to_inspector(&match command {
            "back" => Event::Type(code::LEFT),
            "step" => Event::Type(code::RIGHT),
            "run" => Event::Type(code::ENTER),
            _ => Event::Control(b'A'),
        });
    }

    /// Lets a frame pass, and says whether it needs another.
    pub fn advance(&mut self) -> bool {
        self.trial.advance(frame(&self.context)) == Activity::Busy
    }

    pub fn model(&self, code: &str) -> String {
        #[derive(Serialize)]
        struct Shown {
            #[serde(flatten)]
            model: TrialModel,
            panel: Option<PanelData>,
        }
        let mut model = self.trial.model(Viewport::plain(language(code)));
        let panel = model.inspector.take().as_ref().map(PanelData::from);
        to_json(&Shown { model, panel })
    }
}
