//! `sanmoku gtp`.

use std::io;

use anyhow::Result;

use crate::arena::GtpServer;
use crate::cli::Status;
use crate::cli::board_argument::BoardOptions;
use crate::cli::player_argument::{PlayerOptions, help_with_players, seed_or_fresh};
use crate::players::{PlayerName, game_for};

/// Serve a player to other programs, over the Go Text Protocol on standard input and output
#[derive(clap::Args)]
#[command(after_help = help_with_players("  sanmoku gtp mine.bas\n  sanmoku match \"gtp:sanmoku gtp mine.bas\" corner"))]
pub struct Gtp {
    /// The player that answers `genmove`
    player: PlayerName,

    #[command(flatten)]
    board: BoardOptions,

    /// Make its random draws the same on every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Gtp {
    pub fn run(self) -> Result<Status> {
        let start = self.board.position()?.unwrap_or_else(|| game_for([&self.player]).start());
        let entrant = self.limits.load(&self.player, &start)?;
        let mut server = GtpServer::new(&entrant, start, seed_or_fresh(self.seed));
        server.serve(io::stdin().lock(), io::stdout().lock(), |forfeit| {
            crate::cli::note(format_args!(
                "{} resigns; {forfeit}\n{}",
                self.player,
                forfeit.position.diagram()
            ));
        })?;
        Ok(Status::Success)
    }
}
