//! `solve`: a board's exact value and a perfect game.

mod report;

use serde::Deserialize;

use super::inputs::{InputError, Setup};
use super::{Command, Notes};
use crate::games::Game;
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{Context, Run};
use crate::report::Report;
use crate::solver::{Settings, SolveJob};
pub use report::Solved;

/// The host gives each job its time limit.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    #[serde(flatten)]
    pub setup: Setup,
    #[serde(flatten)]
    pub settings: Settings,
}

#[derive(Debug)]
pub enum Error {
    Input(InputError),
    /// There are moves to play first, and this many boards.
    MovesOnSeveralBoards(usize),
}

impl Localize for Error {
    fn localize(&self) -> Message {
        match self {
            Self::Input(error) => error.localize(),
            Self::MovesOnSeveralBoards(boards) => msg!(
                "--moves needs one board, but the file holds {boards}",
                "ファイルにボードが {boards} 個ありますが、--moves を使えるのは 1 個のときだけです。"
            ),
        }
    }
}

impl Request {
    /// A job for each board, since a file may hold many.
    pub fn prepare_each(self, host: Host) -> Result<Vec<SolveJob>, Error> {
        let Self { setup, settings } = self;
        let boards = setup.positions(host).map_err(Error::Input)?;
        let boards = boards.unwrap_or_else(|| vec![Game::Reversi.start()]);
        if boards.len() > 1 && setup.moves.is_some() {
            return Err(Error::MovesOnSeveralBoards(boards.len()));
        }
        let job = |start| Ok(SolveJob::after(setup.record_from(start, host)?, settings));
        boards.into_iter().map(job).collect::<Result<_, _>>().map_err(Error::Input)
    }
}

impl Command for Request {
    type Job = SolveJob;
    type Error = InputError;

    fn prepare(self, context: &Context, _notes: &mut Notes) -> Result<SolveJob, InputError> {
        let start = self.setup.position(context.host)?.unwrap_or(Game::Reversi.start());
        Ok(SolveJob::after(self.setup.record_from(start, context.host)?, self.settings))
    }

    fn report(job: &SolveJob, run: Run) -> Result<impl Report, InputError> {
        Ok(Solved { job, run })
    }
}
