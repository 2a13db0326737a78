//! `sweep`: every value of a parameter is tried, and the best is tested again.

use serde::Deserialize;

use super::sweep_report::SweepReport;
use super::{ContestError, ContestSetup, within_one_round};
use crate::arena::{Sweep, SweepPlan};
use crate::commands::inputs::load_player;
use crate::commands::{Command, Notes};
use crate::jobs::{Context, Run};
use crate::players::{Limits, PlayerName, Variation};
use crate::report::Report;

pub const MOST_POINTS: usize = 10_000;
const USUAL_GAMES: u64 = 2000;

#[derive(Deserialize)]
pub struct SweepRequest {
    pub player: PlayerName,
    pub vary: Vec<Variation>,
    pub against: Vec<PlayerName>,
    /// For each value against each opponent.
    pub games: Option<u64>,
    #[serde(flatten)]
    pub contest: ContestSetup,
    #[serde(default)]
    pub limits: Limits,
}

impl SweepRequest {
    fn check(&self) -> Result<(), ContestError> {
        match &self.vary[..] {
            [first, second] if first.name.eq_ignore_ascii_case(&second.name) => {
                return Err(ContestError::VariedTwice(first.name.clone()));
            }
            [_] | [_, _] => {}
            other => return Err(ContestError::Variations(other.len())),
        }
        if let Some(empty) = self.vary.iter().find(|it| it.values.is_empty()) {
            return Err(ContestError::NoValues(empty.name.clone()));
        }
        match self.vary.iter().map(|it| it.values.len()).fold(1, usize::saturating_mul) {
            points if points > MOST_POINTS => Err(ContestError::TooManyPoints(points)),
            _ if self.against.is_empty() => Err(ContestError::NoOpponent),
            _ => Ok(()),
        }
    }
}

impl Command for SweepRequest {
    type Job = Sweep;
    type Error = ContestError;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<Sweep, ContestError> {
        self.check()?;
        let names = [&self.against[..], std::slice::from_ref(&self.player)].concat();
        let games = self.games.unwrap_or(USUAL_GAMES);
        let conditions = self.contest.conditions(&names, games, context.host, notes)?;
        let conditions = within_one_round(conditions, self.games);
        let start = conditions.start.start();
        let load = |name: &PlayerName, notes: &mut Notes| {
            load_player(name, &start, &self.limits, context, notes)
        };
        let baseline = load(&self.player, notes)?;
        let opponents = self.against.iter().map(|it| load(it, notes)).collect::<Result<_, _>>()?;
        let mut candidates = Vec::new();
        for values in SweepPlan::combinations(&self.vary) {
            let settings = self.vary.iter().zip(&values);
            let name = settings.fold(self.player.clone(), |name, (variation, &value)| {
                name.with(&variation.name, value)
            });
            // Any warnings about the listing came with the baseline.
            candidates.push((values, load(&name, &mut Notes::new())?));
        }
        Ok(Sweep::new(SweepPlan {
            baseline,
            variations: self.vary,
            candidates,
            opponents,
            conditions,
        }))
    }

    fn report(job: &Sweep, run: Run) -> Result<impl Report, ContestError> {
        Ok(SweepReport { plan: &job.plan, result: job.result(), run })
    }
}
