//! Commands that explain and teach.

mod audit;
mod explain;
mod learn;

use anyhow::{Result, ensure};

use super::Status;
use super::board_argument::{BoardOptions, read_board, read_record};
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

    /// The position: a shape such as 4x4, a string such as x---o---x, or a file
    #[arg(value_name = "BOARD", allow_hyphen_values = true, conflicts_with = "board")]
    position: Option<String>,

    #[command(flatten)]
    options: BoardOptions,

    /// Moves to play first, such as A1b2C3
    #[arg(long, value_name = "RECORD")]
    moves: Option<String>,
}

impl Subject {
    /// The board that was given, in either way.
    fn board(&self) -> Result<Option<Position>> {
        let given = self.position.as_ref().or(self.options.board.as_ref());
        given.map(|board| read_board(board, self.options.game)).transpose()
    }

    /// The game from `board` after `--moves`, which must leave a move to make.
    fn record_from(&self, board: Position) -> Result<Record> {
        let record = match &self.moves {
            Some(moves) => read_record(board, moves)?,
            None => Record::new(board),
        };
        ensure!(
            !record.position().is_over(),
            "the game is over there, so there is no move to make"
        );
        Ok(record)
    }
}
