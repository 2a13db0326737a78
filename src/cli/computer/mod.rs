//! Commands that switch the computer on.

mod programs;
mod run;

use std::path::PathBuf;

use super::Status;
use run::Options;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Load a listing and run it; with no FILE, just give the prompt
    #[command(
        after_help = "Examples:\n  sanmoku run 3moku\n  sanmoku run game.bas --headless --keys keys.txt"
    )]
    Run {
        /// A listing in any encoding, or a name from `sanmoku programs`
        file: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Load a listing and stay at the prompt
    #[command(after_help = "Example:\n  sanmoku load game.bas --watch")]
    Load {
        /// A listing in any encoding, or a name from `sanmoku programs`
        file: PathBuf,
        #[command(flatten)]
        options: Options,
    },
    /// List the bundled programs, or print one
    #[command(after_help = "Examples:\n  sanmoku programs\n  sanmoku programs reversi > mine.bas")]
    Programs {
        /// The program to print
        name: Option<String>,
    },
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Run { file, options } => options.switch_on(file.as_deref(), true),
            Self::Load { file, options } => options.switch_on(Some(&file), false),
            Self::Programs { name } => programs::show(name.as_deref()),
        }
    }
}
