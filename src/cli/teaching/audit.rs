//! `sanmoku audit`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::Subject;
use crate::analysis::Oracle;
use crate::analysis::audit::Audit;
use crate::cli::player_argument::{PlayerOptions, help_with_players};
use crate::cli::{Status, interrupt, note_english as note};
use crate::games::{Game, Position, shapes};
use crate::players::{Seed, sole_game};

/// Where a reversi player is audited if no board is given.
const USUAL_SHAPE: &str = "4x4";

/// Find what beats a player, or prove that nothing does
///
/// In tic-tac-toe it plays every possible game, moving first and second. On a small reversi board
/// it plays every perfect opponent, and counts the discs given away.
#[derive(clap::Args)]
#[command(after_help = help_with_players(
    "  sanmoku audit basic:lines\n  sanmoku audit mine.bas --all\n  sanmoku audit weighted cross"
))]
#[command(mut_arg("game", |game| game.help(
    "The game [default: the one that the board or the player calls for, else tictactoe]"
)))]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,

    /// Show every lost game, however many
    #[arg(long)]
    all: bool,

    /// How many seeds to try, for a player that draws random numbers
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=200))]
    samples: u64,

    /// Which seeds those are
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let name = &self.subject.player;
        ensure!(
            !name.is_engine(),
            "an outside engine cannot be copied in the middle of a game, so it cannot be audited"
        );
        let record = self.subject.record_from(self.board()?)?;
        let empties = record.position().empty().len();
        ensure!(
            empties <= Oracle::MOST_EMPTIES,
            "that board has {empties} empty squares, and an audit can solve {} at most; try 4x4, \
             cross or windmill, or start later with --moves",
            Oracle::MOST_EMPTIES
        );
        let entrant = self.limits.load(name, &record.start())?;

        let spinner = ProgressBar::new_spinner().with_message("playing every game");
        spinner.enable_steady_tick(Duration::from_millis(200));
        let seeds = (self.samples, Seed(self.seed));
        let audit = Audit::run(&entrant, &record, seeds, &interrupt::flag());
        spinner.finish_and_clear();

        let audit = audit?;
        let report = if self.json { format!("{}\n", audit.json()) } else { audit.text(self.all) };
        io::stdout().write_all(report.as_bytes())?;
        Ok(if audit.has_forfeits() { Status::Failure } else { Status::Success })
    }

    fn board(&self) -> Result<Position> {
        if let Some(board) = self.subject.board()? {
            return Ok(board);
        }
        let game = self
            .subject
            .board
            .game()
            .or_else(|| sole_game(&self.subject.player, crate::host::Host::usual()));
        if let (None, Some(path)) = (game, self.subject.player.path()) {
            note(format_args!(
                "{} names no game, so this is tic-tac-toe. For reversi, add a BOARD such as {USUAL_SHAPE}.",
                path.display()
            ));
        }
        Ok(match game.unwrap_or(Game::TicTacToe) {
            Game::Reversi if !self.subject.moves.is_given() => {
                note(format_args!("No BOARD was given, so this is reversi on {USUAL_SHAPE}."));
                shapes::named(USUAL_SHAPE).expect("it is bundled")
            }
            game => game.start(),
        })
    }
}
