//! `sanmoku sweep`.

use anyhow::{Context, Result, ensure};

use super::options::{self, ContestOptions};
use super::outputs::OutputOptions;
use super::progress::Ran;
use crate::arena::{self, report::SweepReport};
use crate::cli::Status;
use crate::cli::player_argument::{PlayerOptions, help_with_players};
use crate::players::{Entrant, PlayerName, Variation};

const MOST_POINTS: usize = 10_000;

/// Try every value of a player's parameter, and test the best again
#[derive(clap::Args)]
#[command(after_help = help_with_players(
    "  sanmoku sweep weighted --vary switch=0..60:10 --games 20000\n  sanmoku sweep mine.bas --vary C=0,50,100 --vary X=-60..0:20 --against random corner"
))]
pub struct Sweep {
    /// The player to tune
    player: PlayerName,

    /// A parameter and its values: depth=1..4, switch=0..60:10 or corner=0,50,100. Give it once or
    /// twice
    #[arg(long, value_name = "NAME=VALUES", required = true)]
    vary: Vec<Variation>,

    /// The opponents
    #[arg(long, value_name = "PLAYER", num_args = 1.., default_value = "random")]
    against: Vec<PlayerName>,

    /// How many games each value plays against each opponent
    #[arg(long, value_name = "N", default_value = "2000", value_parser = options::games)]
    games: u64,

    #[command(flatten)]
    contest: ContestOptions,

    #[command(flatten)]
    output: OutputOptions,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Sweep {
    pub fn run(self) -> Result<Status> {
        ensure!(
            self.vary.len() <= 2,
            "a sweep varies one or two parameters, not {}",
            self.vary.len()
        );
        if let [first, second] = &self.vary[..] {
            ensure!(
                !first.name.eq_ignore_ascii_case(&second.name),
                "{} is varied twice",
                first.name
            );
        }
        let points: usize = self.vary.iter().map(|variation| variation.values.len()).product();
        ensure!(
            points <= MOST_POINTS,
            "that is {points} combinations, and the most is {MOST_POINTS}; take bigger steps"
        );

        let names = [&self.against[..], std::slice::from_ref(&self.player)].concat();
        let conditions = self.contest.conditions(&names, self.games)?;
        let start = conditions.start.start();
        let baseline = self.limits.load(&self.player, &start)?;
        let opponents = self
            .against
            .iter()
            .map(|name| self.limits.load(name, &start))
            .collect::<Result<_>>()?;
        let candidate = |values: Vec<i16>| {
            let settings = self.vary.iter().zip(&values);
            let name = settings.fold(self.player.clone(), |name, (variation, &value)| {
                name.with(&variation.name, value)
            });
            let entrant = Entrant::load(
                &name,
                &start,
                &self.limits.limits(),
                &crate::jobs::Context::transitional(),
            )
            .with_context(|| name.to_string())?;
            Ok((values, entrant))
        };
        let candidates = arena::Sweep::combinations(&self.vary)
            .into_iter()
            .map(candidate)
            .collect::<Result<_>>()?;

        let outputs = self.output.begin()?;
        let sweep =
            arena::Sweep { baseline, variations: self.vary, candidates, opponents, conditions };
        let Ran { result, seconds, interrupted } =
            self.contest.threads.run(Some(sweep.games()), |runner| sweep.play(runner));
        outputs.deliver_with_table(&SweepReport {
            sweep: &sweep,
            result: &result,
            seconds,
            interrupted,
        })?;
        Ok(Status::Success)
    }
}
