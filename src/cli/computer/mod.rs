//! Commands that switch the computer on.

use super::Status;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        match self {}
    }
}
