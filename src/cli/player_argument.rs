//! What every command that takes a player makes of it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::memory::MemoryOption;
use super::time_limit::seconds;
use super::{interrupt, note_english as note};
use crate::games::{Game, Position};
use crate::players::{Entrant, Limits, PlayerName, Seed, ladder};

pub use super::options::player_named;

/// `--budget`, `--time-limit` and `--memory`.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits on players")]
pub struct PlayerOptions {
    /// Statements that a listing may run for one move [default: 10000000 in reversi, 100000000 in
    /// tic-tac-toe]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    budget: Option<u64>,

    /// How long a listing or an outside engine may take over one move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,

    #[command(flatten)]
    memory: MemoryOption,
}

impl PlayerOptions {
    pub fn limits(&self) -> Limits {
        Limits { budget: self.budget, time_limit: self.time_limit, memory: self.memory.capacity() }
    }

    /// `name` loaded for games from `start`, with any warnings about its listing noted.
    pub fn load(&self, name: &PlayerName, start: &Position) -> Result<Entrant> {
        // If a signal ended this process outright, an engine would be left thinking.
        let stop = if name.is_engine() { interrupt::flag() } else { Arc::default() };
        let entrant = Entrant::load(
            name,
            start,
            &self.limits(),
            &crate::jobs::Context::stopped_by(crate::host::Host::usual(), stop.clone()),
        )
        .with_context(|| name.to_string())?;
        ensure!(!stop.load(Relaxed), "{name} was interrupted while it was starting");
        entrant
            .warnings()
            .iter()
            .for_each(|warning| note(format_args!("warning: {name}: {}", warning.english())));
        Ok(entrant)
    }
}

/// The seed that was given, or a new one that is short enough to type in again.
pub fn seed_or_fresh(given: Option<u64>) -> Seed {
    use std::hash::{BuildHasher, RandomState};
    Seed(given.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000))
}

/// `examples`, then the list of players, for the end of a command's help.
pub fn help_with_players(examples: &str) -> String {
    let mut help = format!("Example:\n{examples}\n");
    for game in [Game::Reversi, Game::TicTacToe] {
        help += &format!("\nPlayers of {game}:\n");
        for rung in ladder::players(game) {
            let defaults = rung
                .parameters
                .iter()
                .map(|parameter| format!("{}={}", parameter.name, parameter.default));
            let defaults = defaults.collect::<Vec<_>>().join(",");
            let name = if defaults.is_empty() {
                rung.name.into()
            } else {
                format!("{}:{defaults}", rung.name)
            };
            help += &format!("  {name:40}{}\n", (rung.about)().english());
        }
    }
    help + "\nAlso basic:NAME (the same player in BASIC), FILE.bas (your own) and gtp:COMMAND."
}
