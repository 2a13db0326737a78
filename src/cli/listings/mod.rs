//! Commands that work on a listing without running it.

mod check;
mod pack;

use std::path::Path;

use super::{Status, read_small_file};
use crate::bundled;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find the mistakes in a listing without running it
    #[command(after_help = "Example:\n  sanmoku check game.bas")]
    Check(check::Check),
    /// Write the numbered listing for a real board, and its size
    #[command(after_help = "Example:\n  sanmoku pack game.txt --minify -o game.bas")]
    Pack(pack::Pack),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Check(check) => check.run(),
            Self::Pack(pack) => pack.run(),
        }
    }
}

/// The file at `path`, or else the bundled program of that name.
fn read_listing(path: &Path) -> anyhow::Result<Vec<u8>> {
    match path.to_str().and_then(bundled::program) {
        Some(text) if !path.is_file() => Ok(text.into()),
        _ => read_small_file(path),
    }
}
