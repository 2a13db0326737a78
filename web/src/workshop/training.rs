//! For page/pages/workshop/training.

use std::path::Path;
use std::time::Duration;

use sanmoku::internals::apps::table::Model;
use sanmoku::internals::apps::{Activity, App, Frame, teaching};
use sanmoku::internals::commands::train::{self, LookRequest, Request};
use sanmoku::internals::commands::{Command, Notes};
use sanmoku::internals::i18n::Message;
use sanmoku::internals::jobs::{Context, Running, Single};
use sanmoku::internals::players::learning::{self, Pupil};
use sanmoku::internals::players::{Limits, PlayerName};
use sanmoku::internals::report::Report;
use sanmoku::internals::training::{self, Answer, Judgement, Keeper, Question, Tray};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::game_named;
use crate::host::{context, host};
use crate::{Result, from_json, language, to_json};

/// Whether `player` can be trained in `game`.
#[wasm_bindgen]
pub fn can_learn(player: &str, game: &str) -> bool {
    let start = game_named(game).start();
    let load =
        |name: PlayerName| Pupil::load(&name, &start, &Limits::default(), &context()).is_ok();
    player.parse().is_ok_and(load)
}

/// Whether a training wrote `file`, so that another may go on into it.
#[wasm_bindgen]
pub fn is_trained(file: &[u8]) -> bool {
    learning::is_trained(file)
}

/// `message` with `pupil` called as the page calls it, without its folder and ending.
fn familiar(message: &Message, pupil: &Pupil) -> Message {
    let name = Path::new(pupil.name()).file_stem().unwrap_or_default().to_string_lossy();
    message.map(|text| text.replace(pupil.name(), &name))
}

#[wasm_bindgen]
pub struct Training {
    running: Running<training::Training>,
    context: Context,
    keeper: Keeper,
    notes: Notes,
}

/// A training as it was at one moment.
#[derive(Serialize)]
struct Moment {
    games: u64,
    /// How many earlier moments there are to go back to.
    stages: usize,
    /// A figure in HTML.
    curve: String,
    tray: Option<Tray>,
}

#[derive(Serialize)]
struct Outcome {
    findings: Vec<Message>,
    /// Whether they are good news, and whether a forfeit ended it.
    is_better: bool,
    has_failed: bool,
}

#[wasm_bindgen]
impl Training {
    /// Starts on `request`. What it learns is to be kept at `path`.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str, path: &str) -> Result<Self> {
        let (context, mut notes) = (context(), Notes::new());
        let job = from_json::<Request>(request)?.prepare(&context, &mut notes)?;
        let keeper = Keeper::new(path.into(), host());
        Ok(Self { running: Running::start(job, &context), context, keeper, notes })
    }

    pub fn notes(&self) -> String {
        to_json(&self.notes)
    }

    /// Says whether it has ended.
    pub fn poll(&mut self) -> bool {
        self.running.poll()
    }

    pub fn stop(&mut self) {
        self.context.stop();
        self.poll();
    }

    /// Writes what has been learnt, if anything has, and says where.
    pub fn keep(&mut self) -> Result<Option<String>> {
        let Self { running, keeper, notes, .. } = self;
        running.with(|job| {
            if job.games() == 0 {
                return Ok(None);
            }
            notes.extend(keeper.save(job.pupil(), host())?);
            Ok(Some(keeper.path().display().to_string()))
        })
    }

    /// How it stood at `stage`, or stands now if it has not come so far.
    pub fn moment(&self, stage: usize, code: &str) -> String {
        let is_stopped = self.running.run().is_interrupted();
        self.running.with(|job| {
            let past = Vec::from_iter(job.history().filter(|&(games, _)| games < job.games()));
            let (games, sight) = match past.get(stage) {
                Some(&(games, sight)) => (games, Some(sight)),
                None => (job.games(), job.sights().first()),
            };
            let axis = if is_stopped { job.games() } else { job.course().conditions.games };
            to_json(&Moment {
                games,
                stages: past.len(),
                curve: train::curve(job, games, axis).html(language(code)),
                tray: sight.map(|it| Tray::new(it, None, None)),
            })
        })
    }

    pub fn outcome(&self) -> String {
        self.running.with(|job| {
            let findings = train::findings(job).into_iter().chain(train::doubts(job));
            to_json(&Outcome {
                findings: findings.map(|it| familiar(&it, job.pupil())).collect(),
                is_better: job.judgement() == Some(Judgement::Better),
                has_failed: job.failure().is_some(),
            })
        })
    }

    /// A whole web page, or else CSV or JSON.
    pub fn report(&self, format: &str, code: &str) -> Result<String> {
        self.running.with(|job| {
            let (report, mut csv) = (Request::report(job, self.running.run())?, Vec::new());
            report.table().map(|table| table.write_csv(&mut csv)).transpose()?;
            Ok(match format {
                "page" => report.document().html(language(code)),
                "csv" => String::from_utf8_lossy(&csv).into(),
                _ => report.json(),
            })
        })
    }
}

/// A look at what a learner knows of one position.
#[wasm_bindgen]
pub struct Look(Running<Single<Question>>);

#[wasm_bindgen]
impl Look {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str) -> Result<Self> {
        let job = from_json::<LookRequest>(request)?.prepare(&context(), &mut Notes::new())?;
        Ok(Self(Running::start(job, &context())))
    }

    /// `None` until it has come.
    pub fn tray(&self) -> Option<String> {
        self.0.with(|job| match &job.output {
            Some(Answer::Sights(sights)) => Some(to_json(&Tray::new(sights.first()?, None, None))),
            _ => None,
        })
    }
}

/// A person's games with a learner. The page drives it just as it does a table.
#[wasm_bindgen]
pub struct Teaching {
    app: teaching::Teaching,
    context: Context,
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    model: Model,
    tray: Option<(Tray, Message)>,
    summary: Message,
    failure: Option<Message>,
    /// Where it is kept, once it has learnt anything.
    path: Option<String>,
}

#[wasm_bindgen]
impl Teaching {
    /// What it learns is kept at `path` after each game.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str, path: &str) -> Result<Self> {
        let mut app = from_json::<Request>(request)?.open(&context(), &mut Notes::new())?;
        app.keep_with(Keeper::new(path.into(), host()));
        Ok(Self { app, context: context() })
    }

    pub fn model(&mut self, code: &str) -> String {
        let (app, mut model) = (&self.app, self.app.model(language(code)));
        model.sides.iter_mut().for_each(|side| side.name = familiar(&side.name, app.pupil()));
        let keeper = app.keeper().filter(|_| app.games() > 0);
        to_json(&Shown {
            model,
            tray: app.tray(),
            summary: app.summary(),
            failure: app.failure().map(|it| familiar(&it, app.pupil())),
            path: keeper.map(|it| it.path().display().to_string()),
        })
    }

    pub fn perform(&mut self, action: &str) -> Result<()> {
        self.app.perform(from_json(action)?);
        Ok(())
    }

    /// Lets a frame pass, and says whether it wants another.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        let frame = Frame::watched(&self.context, Duration::from_secs_f64(milliseconds / 1000.0));
        matches!(self.app.advance(frame), Ok(Activity::Busy))
    }

    pub fn take_notice(&mut self) -> Option<String> {
        self.app.take_notice().as_ref().map(to_json)
    }
}
