//! `train --look`: what a learner knows, with no training.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::data::KnowledgeData;
use super::{Error, load_pupil, pictures, position_after};
use crate::commands::inputs::Setup;
use crate::commands::{Command, Notes};
use crate::games::Game;
use crate::i18n::{Noun, count, msg};
use crate::jobs::{Context, Run, Single};
use crate::players::learning::Pupil;
use crate::players::{Limits, PlayerName, game_for};
use crate::report::{Block, Document, Report};
use crate::training::{Answer, Question, Sight, Topic};

#[derive(Deserialize)]
pub struct LookRequest {
    pub player: PlayerName,
    /// The moves to the position, after any that the setup has.
    pub look: Option<PathBuf>,
    #[serde(flatten)]
    pub setup: Setup,
    #[serde(default)]
    pub limits: Limits,
}

impl Command for LookRequest {
    type Job = Single<Question>;
    type Error = Error;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<Self::Job, Error> {
        let host = context.host;
        let start = self.setup.position(host)?;
        let start = start.unwrap_or_else(|| game_for([&self.player], host).start());
        let first = self.setup.record_from(start, host)?.position();
        let topic = Topic::Position(position_after(first, self.look.as_ref(), host)?);
        let pupil = load_pupil(&self.player, &start, &self.limits, context, notes)?;
        Ok(Single::new(Question::new(pupil, topic)))
    }

    fn report(job: &Self::Job, _run: Run) -> Result<impl Report, Error> {
        match &job.output {
            Some(Answer::Sights(sights)) => Ok(LookReport { pupil: job.input().pupil(), sights }),
            _ => Err(Error::Interrupted),
        }
    }
}

struct LookReport<'a> {
    pupil: Pupil,
    sights: &'a [Sight],
}

#[derive(Serialize)]
struct LookData<'a> {
    game: Game,
    player: &'a str,
    total_games: u64,
    knowledge: KnowledgeData<'a>,
}

impl Report for LookReport<'_> {
    fn document(&self) -> Document {
        let verdict = msg!(
            "{name} has learnt from {games}.",
            "{name} は、これまでに {games}で学習しました。",
            name = self.pupil.name(),
            games = count(self.pupil.games(), Noun::Game)
        );
        let mut blocks = vec![Block::Verdict(verdict)];
        blocks.extend(pictures::knowledge(self.sights, Vec::new()));
        Document { blocks, ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        LookData {
            game: self.sights[0].position.game(),
            player: self.pupil.name(),
            total_games: self.pupil.games(),
            knowledge: (&self.sights[0]).into(),
        }
    }
}
