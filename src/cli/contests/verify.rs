//! `sanmoku verify`.

use std::io::{self, Write};

use anyhow::Result;

use super::options;
use crate::arena::report::{Report, VerifyReport};
use crate::arena::verify::{self, Coverage};
use crate::cli::Status;
use crate::cli::board_argument::BoardOptions;
use crate::cli::player_argument::PlayerOptions;
use crate::cli::threads::ThreadsOption;
use crate::games::Game;
use crate::players::{PlayerName, Seed, game_for};

const MOST_GAMES: u64 = 1_000_000;

fn games(text: &str) -> Result<u64, String> {
    options::games_up_to(MOST_GAMES, text)
}

/// Check that BASIC and Rust make the same moves
///
/// With no FILE: every bundled player against its native twin, and the bundled games against the
/// rules. Exits with 1 if a move differs.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sanmoku verify\n  sanmoku verify mine.bas --against corner")]
pub struct Verify {
    /// Your listing, or any other player
    #[arg(value_name = "FILE", requires = "against")]
    subject: Option<PlayerName>,

    /// The player whose moves it should make, random draws included
    #[arg(long, value_name = "PLAYER", requires = "subject")]
    against: Option<PlayerName>,

    /// How many games of reversi; tic-tac-toe is checked in every position
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = games)]
    games: u64,

    /// Which games to play
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    board: BoardOptions,

    #[command(flatten)]
    threads: ThreadsOption,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Verify {
    pub fn run(self) -> Result<Status> {
        let (seed, board) = (Seed(self.seed), self.board.position()?);
        let (checks, interrupted) = match self.subject.as_ref().zip(self.against.as_ref()) {
            None => {
                anyhow::ensure!(self.board.board.is_none(), "--board needs a FILE and --against");
                let ran = self.threads.run(None, |runner| {
                    verify::everything(self.board.game, self.games, seed, runner)
                });
                (ran.result?, ran.interrupted)
            }
            Some((subject, reference)) => {
                let start = board.unwrap_or_else(|| {
                    game_for([subject, reference], crate::host::Host::usual()).start()
                });
                let entrants =
                    [self.limits.load(subject, &start)?, self.limits.load(reference, &start)?];
                let is_fixed =
                    self.board.board.is_some() || subject.is_engine() || reference.is_engine();
                let coverage = match start.game() {
                    Game::TicTacToe => Coverage::EveryPosition(start),
                    Game::Reversi => Coverage::Games(self.games, is_fixed.then_some(start)),
                };
                let ran = self.threads.run(None, |runner| {
                    verify::compare(entrants.each_ref(), &coverage, seed, runner)
                });
                (vec![ran.result], ran.interrupted)
            }
        };
        let report = VerifyReport { checks: &checks, interrupted };
        let text =
            if self.json { format!("{}\n", report.json()) } else { report.document().text() };
        let printed = io::stdout().write_all(text.as_bytes());
        // A failed check stays failed even if nobody reads why.
        if !report.passed() {
            return Ok(Status::Failure);
        }
        printed?;
        Ok(Status::Success)
    }
}
