//! `explain`: why a player makes its move.

mod report;
mod tree;
mod worth;

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::inputs::{InputError, Setup, load_player};
use super::{Command, Notes};
use crate::analysis::explain::Question;
use crate::analysis::{GameOver, marked_board};
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{Context, Run, Single};
use crate::players::{Forfeit, Limits, PlayerName, Seed, game_for};
use crate::report::Report;
use crate::text::indented;

/// How many levels of the tree may be shown, and how many usually are.
pub const LEVELS: RangeInclusive<usize> = 1..=4;
pub const USUAL_LEVELS: usize = 2;

#[derive(Deserialize)]
pub struct Request {
    pub player: PlayerName,
    #[serde(flatten)]
    pub setup: Setup,
    pub levels: Option<usize>,
    pub seed: Option<u64>,
    #[serde(default)]
    pub limits: Limits,
}

#[derive(Debug)]
pub enum Error {
    Input(InputError),
    GameOver,
    Levels,
    /// The player of this name made no move. That is its failure, not a fault in the request.
    Forfeit(String, Box<Forfeit>),
    Interrupted,
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl Localize for Error {
    fn localize(&self) -> Message {
        match self {
            Self::Input(error) => error.localize(),
            Self::GameOver => GameOver.localize(),
            Self::Levels => msg!(
                "the tree can be shown 1 to {most} levels deep",
                "先読みの木を表示できる深さは、1 から {most} までです。",
                most = LEVELS.end()
            ),
            Self::Forfeit(name, forfeit) => Message::lines([
                msg!(
                    "{name} makes no move: {why}",
                    "{name} は手を打てませんでした。{why}",
                    why = forfeit.localize()
                ),
                Message::verbatim(indented(&marked_board(&forfeit.position, None), 2)),
            ]),
            Self::Interrupted => msg!(
                "interrupted before the player had moved",
                "プレイヤーが手を決める前に止めました。"
            ),
        }
    }
}

impl Command for Request {
    type Job = Single<Question>;
    type Error = Error;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<Self::Job, Error> {
        let Self { player, setup, levels, seed, limits } = self;
        let (host, levels) = (context.host, levels.unwrap_or(USUAL_LEVELS));
        if !LEVELS.contains(&levels) {
            return Err(Error::Levels);
        }
        let start = setup.position(host)?.unwrap_or_else(|| game_for([&player], host).start());
        let record = setup.record_from(start, host)?;
        if record.position().is_over() {
            return Err(Error::GameOver);
        }
        if record.just_passed() {
            notes.push(msg!(
                "{side} has no move, and passes.",
                "{side}は打てるマスがないので、パスします。",
                side = start.game().side(!record.position().to_move())
            ));
        }
        let mut load = |name| load_player(&name, &start, &limits, context, notes);
        let twin = player.native_twin();
        let (entrant, twin) = (load(player)?, twin.map(load).transpose()?);
        let seed = Seed::given_or_fresh(seed, host);
        Ok(Single::new(Question { entrant, twin, record, seed, levels }))
    }

    fn report(job: &Self::Job, _run: Run) -> Result<impl Report, Error> {
        let question = job.input();
        match job.output.as_ref().ok_or(Error::Interrupted)? {
            Ok(answer) => Ok(report::Explained::new(question, answer)),
            Err(forfeit) => {
                Err(Error::Forfeit(question.entrant.name().into(), forfeit.clone().into()))
            }
        }
    }
}
