//! The options that matches, tournaments and sweeps share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::arena::{Conditions, Runner};
use crate::cli::board_argument::{BoardOptions, read_record};
use crate::cli::player_argument::seed_or_fresh;
use crate::cli::{interrupt, note};
use crate::games::{Game, Record};
use crate::players::{PlayerName, game_for};

/// Far more than anyone can wait for, and few enough that no count overflows.
const MOST_GAMES: u64 = 1_000_000_000_000;
/// A run shorter than this shows no progress bar.
const QUIET_START: Duration = Duration::from_millis(300);

/// A number of games, which may be written `5000`, `5,000` or `5_000`.
pub fn games(text: &str) -> Result<u64, String> {
    let games =
        text.replace([',', '_'], "").parse().ok().filter(|games| (1..=MOST_GAMES).contains(games));
    games.ok_or(format!("give a whole number from 1 to {MOST_GAMES}"))
}

#[derive(clap::Args)]
pub struct ContestOptions {
    #[command(flatten)]
    board: BoardOptions,

    /// Moves to make before every game, such as F5d6
    #[arg(long, value_name = "RECORD")]
    moves: Option<String>,

    /// Start with N random moves; each opening is played twice, with colours swapped
    #[arg(long, value_name = "N", default_value_t = 0)]
    opening: u32,

    /// Repeat an earlier run exactly [default: a new seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    pub threads: Threads,
}

impl ContestOptions {
    pub fn conditions(&self, players: &[PlayerName], games: u64) -> Result<Conditions> {
        let chosen = self.board.position()?;
        let board = chosen.unwrap_or_else(|| game_for(players).start());
        let is_perfect = |name: &PlayerName| name.to_string().eq_ignore_ascii_case("perfect");
        if chosen.is_none() && board.game() == Game::Reversi && players.iter().any(is_perfect) {
            note(
                "note: this is reversi on the full board, where perfect takes seconds a game and is \
perfect only near the end. Try --game tictactoe, or --board 4x4.",
            );
        }
        let start = match &self.moves {
            Some(moves) => read_record(board, moves)?,
            None => Record::new(board),
        };
        ensure!(
            !start.position().is_over(),
            "neither side has a move, so there is no game to play"
        );
        let (opening, empties) = (self.opening, start.position().empty().len());
        ensure!(
            opening < empties,
            "--opening {opening} leaves the players no move: there are only {empties} empty squares"
        );
        Ok(Conditions {
            start,
            games,
            seed: seed_or_fresh(self.seed),
            opening,
            fixed_colors: false,
        })
    }

    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
    }
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to play on; the result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// What came of some work, and how it went.
pub struct Ran<T> {
    pub result: T,
    pub seconds: f64,
    pub interrupted: bool,
}

impl Threads {
    /// Does `work` under a progress bar, until it ends or Ctrl-C stops it.
    pub fn run<T>(&self, games: Option<u64>, work: impl FnOnce(&Runner) -> T) -> Ran<T> {
        let (bar, template) = match games {
            Some(games) => {
                (ProgressBar::new(games), "{wide_bar} {human_pos}/{human_len} games, {eta} left")
            }
            None => (ProgressBar::no_length(), "{spinner} {human_pos} games"),
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are fixed"));
        let (stop, started) = (interrupt::flag(), Instant::now());
        let unshown = AtomicU64::new(0);
        let progress = |games| {
            unshown.fetch_add(games, Relaxed);
            if started.elapsed() > QUIET_START {
                bar.inc(unshown.swap(0, Relaxed));
            }
        };
        let threads = self.threads.map_or(Runner::unattended().threads, usize::from);
        let runner = Runner {
            threads,
            stop: &stop,
            progress: if bar.is_hidden() { &|_| {} } else { &progress },
        };
        let result = work(&runner);
        bar.finish_and_clear();
        Ran { result, seconds: started.elapsed().as_secs_f64(), interrupted: runner.is_stopped() }
    }
}
