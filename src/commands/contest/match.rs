//! `match`: is one player better than another, or was it luck?

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::match_report::MatchReport;
use super::{ContestError, ContestSetup};
use crate::arena::statistics::Sprt;
use crate::arena::{Conditions, MatchJob};
use crate::commands::inputs::load_player;
use crate::commands::{Command, Notes};
use crate::jobs::{Context, Run};
use crate::players::{Entrant, Limits, PlayerName};
use crate::report::Report;

const USUAL_GAMES: u64 = 1000;
/// Where the sequential test gives up, unless a number of games is given.
const MOST_TESTED_GAMES: u64 = 1_000_000;

#[derive(Deserialize)]
pub struct MatchRequest {
    /// The result is told from the first one's side.
    pub players: [PlayerName; 2],
    pub games: Option<u64>,
    #[serde(flatten)]
    pub contest: ContestSetup,
    #[serde(default)]
    pub fixed_colors: bool,
    /// Stop once it is certain who is better, or that the gap is under this many Elo.
    pub sprt: Option<u16>,
    #[serde(default)]
    pub limits: Limits,
}

impl MatchRequest {
    pub const MARGINS: RangeInclusive<u16> = 1..=400;

    pub(super) fn load(
        &self,
        context: &Context,
        notes: &mut Notes,
    ) -> Result<([Entrant; 2], Conditions), ContestError> {
        let usual = if self.sprt.is_some() { MOST_TESTED_GAMES } else { USUAL_GAMES };
        let games = self.games.unwrap_or(usual);
        let conditions = self.contest.conditions(&self.players, games, context.host, notes)?;
        let start = conditions.start.start();
        let mut load = |name| load_player(name, &start, &self.limits, context, notes);
        let entrants = [load(&self.players[0])?, load(&self.players[1])?];
        let conditions = Conditions { fixed_colors: self.fixed_colors, ..conditions };
        let games = self.games.or(conditions.round()).unwrap_or(games);
        Ok((entrants, Conditions { games, ..conditions }))
    }
}

impl Command for MatchRequest {
    type Job = MatchJob;
    type Error = ContestError;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<MatchJob, ContestError> {
        if self.sprt.is_some_and(|margin| !Self::MARGINS.contains(&margin)) {
            return Err(ContestError::Margin);
        }
        let (entrants, conditions) = self.load(context, notes)?;
        Ok(MatchJob::new(entrants, conditions, self.sprt.map(|it| Sprt { margin: it.into() })))
    }

    fn report(job: &MatchJob, run: Run) -> Result<impl Report, ContestError> {
        Ok(MatchReport { job, run })
    }
}
