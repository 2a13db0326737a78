//! Commands about one board.

mod solution_report;
mod solve;

use super::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Arguments),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Solve(arguments) => arguments.run(),
        }
    }
}
