//! Commands that explain and teach.

mod audit;
mod explain;
mod learn;
mod losses;
mod train;

use super::options::{BoardArgument, MovesOption};
use super::{Result, Status, tr};
use crate::players::PlayerName;

#[derive(clap::Subcommand)]
pub enum Command {
    Learn(learn::Arguments),
    Explain(explain::Arguments),
    Audit(audit::Arguments),
    Train(Box<train::Arguments>),
    Losses(losses::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Self::Learn(arguments) => arguments.run(),
            Self::Explain(arguments) => arguments.run(),
            Self::Audit(arguments) => arguments.run(),
            Self::Train(arguments) => arguments.run(),
            Self::Losses(arguments) => arguments.run(),
        }
    }
}

// Who is to be looked into, and where.
#[derive(clap::Args)]
struct Subject {
    #[arg(help = tr("A player's name, or your own listing", "プレイヤーの名前か、自分のプログラムのファイル"))]
    player: PlayerName,

    #[command(flatten)]
    board: BoardArgument,

    #[command(flatten)]
    moves: MovesOption,
}
