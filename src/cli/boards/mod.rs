//! Commands about one board.

mod play;
mod replay;
mod solve;

use super::{Result, Status};
pub(super) use play::report;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Arguments),
    Replay(replay::Arguments),
    Solve(solve::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Self::Play(arguments) => arguments.run(),
            Self::Replay(arguments) => arguments.run(),
            Self::Solve(arguments) => arguments.run(),
        }
    }
}
