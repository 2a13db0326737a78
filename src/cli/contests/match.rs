//! `sanmoku match`.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};

use super::options::{self, ContestOptions};
use super::outputs::OutputOptions;
use super::progress::Ran;
use crate::arena::report::{GamesCsv, MatchReport, describe_game};
use crate::arena::statistics::Sprt;
use crate::arena::{self, Conditions, Runner};
use crate::cli::Status;
use crate::cli::player_argument::{PlayerOptions, help_with_players};
use crate::players::PlayerName;

const USUAL_GAMES: u64 = 1000;
/// Where `--sprt` gives up, unless `--games` says otherwise.
const MOST_TESTED_GAMES: u64 = 1_000_000;

/// Play two players against each other: is one better, or was it luck?
#[derive(clap::Args)]
#[command(after_help = help_with_players(
    "  sanmoku match corner random --games 5000\n  sanmoku match mine.bas weighted:switch=40 --opening 4 --report match.html"
))]
pub struct Match {
    /// The player from whose side the result is told
    a: PlayerName,
    /// Its opponent
    b: PlayerName,

    /// How many games to play [default: 1000; with --sprt, at most 1000000]
    #[arg(long, value_name = "N", value_parser = options::games)]
    games: Option<u64>,

    #[command(flatten)]
    contest: ContestOptions,

    /// A is always black; otherwise colours alternate
    #[arg(long, alias = "fixed-colours")]
    fixed_colors: bool,

    /// Stop as soon as it is certain who is better, or that the gap is under ELO [default: 20]
    #[arg(long, value_name = "ELO", num_args = 0..=1, require_equals = true, default_missing_value = "20",
          value_parser = clap::value_parser!(u16).range(1..=400))]
    sprt: Option<u16>,

    /// Print only game N of the match with this --seed, and how to replay it
    #[arg(long, value_name = "N", value_parser = options::games, conflicts_with_all = ["report", "csv"])]
    show: Option<u64>,

    #[command(flatten)]
    output: OutputOptions,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Match {
    pub fn run(self) -> Result<Status> {
        let games =
            self.games.unwrap_or(if self.sprt.is_some() { MOST_TESTED_GAMES } else { USUAL_GAMES });
        let conditions = self.contest.conditions(&[self.a.clone(), self.b.clone()], games)?;
        let conditions = Conditions { fixed_colors: self.fixed_colors, ..conditions };
        let start = conditions.start.start();
        let (a, b) = (self.limits.load(&self.a, &start)?, self.limits.load(&self.b, &start)?);
        let sprt = self.sprt.map(|margin| Sprt { margin: margin.into() });
        let contest = arena::Match { entrants: [&a, &b], conditions: &conditions, sprt };
        if let Some(number) = self.show {
            return self.show(&contest, number);
        }

        let outputs = self.output.begin()?;
        let length = sprt.is_none().then_some(games);
        let Ran { result, seconds, interrupted } = self.contest.threads.run(length, |runner| {
            let Some((output, rows)) = &outputs.csv else { return Ok(contest.play(runner)) };
            let logged = GamesCsv::new(rows, [a.name(), b.name()]).and_then(|mut csv| {
                let played = contest.play_logged(runner, Some(&mut |log| csv.add(log)))?;
                csv.finish().map(|()| played)
            });
            logged.map_err(|it| output.failure(it))
        });
        outputs.deliver(&MatchReport { contest, played: &result?, seconds, interrupted })?;
        Ok(Status::Success)
    }

    fn show(&self, contest: &arena::Match, number: u64) -> Result<Status> {
        if let Some(games) = self.games {
            ensure!(number <= games, "there is no game {number} in a match of {games}");
        }
        let runner = Runner { stop: &crate::cli::interrupt::flag(), ..Runner::unattended() };
        let log = contest.replay(number, &runner).context("the game was interrupted")?;
        let (text, json) = describe_game(contest, &log);
        if !self.contest.has_seed() {
            let seed = contest.conditions.seed.0;
            crate::cli::note_english(format_args!(
                "note: this is from a new match, seed {seed}; give --seed to see an earlier one's game"
            ));
        }
        match self.output.json {
            true => writeln!(io::stdout(), "{json}")?,
            false => write!(io::stdout(), "{text}")?,
        }
        Ok(Status::Success)
    }
}
