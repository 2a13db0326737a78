//! Commands that explain and teach.

mod audit;
mod explain;
mod learn;

use anyhow::{Result, ensure};

use super::Status;
use super::board_argument::{BoardArgument, MovesOption, read_board};
use crate::games::{Position, Record};
use crate::players::PlayerName;

#[derive(clap::Subcommand)]
pub enum Command {
    Learn(learn::Arguments),
    Explain(explain::Arguments),
    Audit(audit::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Self::Learn(arguments) => arguments.run(),
            Self::Explain(arguments) => arguments.run(),
            Self::Audit(arguments) => arguments.run(),
        }
    }
}

/// Who is to be looked into, and where.
#[derive(clap::Args)]
struct Subject {
    /// A player's name, or your own listing
    player: PlayerName,

    #[command(flatten)]
    board: BoardArgument,

    #[command(flatten)]
    moves: MovesOption,
}

impl Subject {
    fn board(&self) -> Result<Option<Position>> {
        self.board.given().map(|board| read_board(board, self.board.game())).transpose()
    }

    /// The game from `board` after `--moves`, which must leave a move to make.
    fn record_from(&self, board: Position) -> Result<Record> {
        let record = self.moves.record_from(board)?;
        ensure!(
            !record.position().is_over(),
            "the game is over there, so there is no move to make"
        );
        Ok(record)
    }
}
