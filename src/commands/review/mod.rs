//! `replay --review`: which moves of a game threw discs away, and which decided it.

mod data;
mod document;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::inputs::{ChosenGame, InputError, Setup};
use super::{Command, Notes};
use crate::analysis::review::{Finding, Review, ReviewJob, ReviewWork, Slice};
use crate::games::Scoring;
use crate::games::archive::Details;
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{Context, Job, Run};
use crate::report::{Document, Report};
use crate::solver::master::Master;

/// The game is the moves of `setup`. The host gives the job its time limit.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    #[serde(flatten)]
    pub setup: Setup,
    pub scoring: Scoring,
}

#[derive(Debug)]
pub enum Error {
    Input(InputError),
    NoMoves,
}

impl Localize for Error {
    fn localize(&self) -> Message {
        match self {
            Self::Input(error) => error.localize(),
            Self::NoMoves => msg!(
                "the record has no moves; write them like F5f6E6",
                "手の記録が空です。F5f6E6 のように書いてください。"
            ),
        }
    }
}

impl Request {
    /// The game, which has at least one move.
    pub fn game(&self, host: Host) -> Result<ChosenGame, Error> {
        let game = self.setup.chosen_game(host).map_err(Error::Input)?;
        game.filter(|it| !it.record.plies().is_empty()).ok_or(Error::NoMoves)
    }
}

impl Command for Request {
    type Job = GameReview;
    type Error = Error;

    fn prepare(self, context: &Context, _notes: &mut Notes) -> Result<GameReview, Error> {
        let ChosenGame { record, details } = self.game(context.host)?;
        Ok(GameReview { job: ReviewJob::new(record, self.scoring), details })
    }

    fn report(job: &GameReview, run: Run) -> Result<impl Report, Error> {
        Ok(job.reviewed(run))
    }
}

/// A review, with what its file says about the game.
pub struct GameReview {
    job: ReviewJob,
    details: Details,
}

impl GameReview {
    /// Has the proofs go on after the first answer if that is wanted, and gives the time limit.
    /// A person is not kept waiting where the master's estimates are good. A script gets proofs.
    pub fn plan(&mut self, time_limit: Option<Duration>, is_for_script: bool) -> Option<Duration> {
        let goes_on = is_for_script || !Master::applies_to(&self.job.record().start());
        let time_limit = time_limit.or(goes_on.then_some(ReviewJob::USUAL_TIME_LIMIT))?;
        self.job.keep_proving(time_limit);
        Some(time_limit)
    }

    /// The report as a web page has it: the graph first, and a board for each key move.
    pub fn page(&self, run: Run) -> Document {
        self.reviewed(run).page()
    }

    fn reviewed(&self, run: Run) -> Reviewed<'_> {
        Reviewed { review: self.job.review(), details: &self.details, run }
    }
}

impl Job for GameReview {
    type Work = ReviewWork;

    fn work(&self) -> ReviewWork {
        self.job.work()
    }

    fn next_slice(&mut self) -> Option<Slice> {
        self.job.next_slice()
    }

    fn merge(&mut self, finding: Finding) {
        self.job.merge(finding);
    }
}

struct Reviewed<'a> {
    review: Review,
    details: &'a Details,
    run: Run,
}

impl Report for Reviewed<'_> {
    fn document(&self) -> Document {
        self.text()
    }

    fn data(&self) -> impl Serialize {
        data::Data::of(&self.review, self.details)
    }
}
