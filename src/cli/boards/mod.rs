//! Commands about one board.

mod play;
mod replay;
mod solve;

use super::options::number;
use super::{Result, Status, tr};
use crate::commands::inputs::Setup;
use crate::games::archive::MOST_GAMES;
pub(super) use play::report;

// This is `--number`.
#[derive(clap::Args)]
#[group(skip)]
pub struct NumberOption {
    #[arg(long, value_name = "N", value_parser = number(1..=MOST_GAMES), help = tr(
        "Which game or board to take from a file that holds several, counting from 1",
        "ファイルに試合やボードがいくつもあるとき、何番目を使うか。1 から数えます",
    ))]
    number: Option<usize>,
}

impl NumberOption {
    pub fn of(self, setup: Setup) -> Setup {
        Setup { number: self.number, ..setup }
    }
}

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
