//! Commands that work on a listing without running it.

use super::Status;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        match self {}
    }
}
