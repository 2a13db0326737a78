//! Commands that set players against each other.

mod gtp;
mod r#match;
pub(super) mod options;
mod sweep;
mod tournament;
mod verify;

use super::{Result, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    Match(r#match::Match),
    Tournament(tournament::Tournament),
    Sweep(sweep::Sweep),
    Verify(verify::Verify),
    Gtp(gtp::Gtp),
}

impl Command {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Self::Match(command) => command.run(),
            Self::Tournament(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Gtp(command) => command.run(),
        }
    }
}
