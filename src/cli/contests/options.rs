//! The options that matches, tournaments, sweeps and trainings share.

use std::path::PathBuf;

use crate::arena::Noise;
use crate::cli::help::Heading;
use crate::cli::options::{
    BoardOptions, MovesOption, OpeningOption, SeedOption, ThreadsOption, noise,
};
use crate::cli::tr;
use crate::commands::contest::ContestSetup;
use crate::jobs::Context;

#[derive(clap::Args)]
#[group(skip)]
pub struct ContestOptions {
    #[command(flatten)]
    board: BoardOptions,

    #[command(flatten)]
    moves: MovesOption,

    #[command(flatten)]
    opening: OpeningOption,

    #[arg(long, value_name = "FILE", help_heading = Heading::Games, help = tr(
        "Start from the records in FILE, in an order that the seed shuffles; each is played with both colours",
        "FILE にある手の記録のあとから試合をはじめます。順番はシードで決まり、どれも先手と後手を入れかえて 2 試合します",
    ))]
    openings: Option<PathBuf>,

    #[arg(long, value_name = "P", default_value = "0", help_heading = Heading::Games, value_parser = noise, allow_negative_numbers = true, help = tr(
        "Make each side's move a random one with probability P, from 0 to 1; researchers use 0.1",
        "どちらの手も、P (0 から 1) の割合でランダムな手にします。研究では 0.1 がよく使われます",
    ))]
    noise: Noise,

    #[command(flatten)]
    seed: SeedOption,

    #[command(flatten)]
    threads: ThreadsOption,
}

impl ContestOptions {
    pub fn split(self) -> (ContestSetup, Context) {
        let Self { board, moves, opening, openings, noise, seed, threads } = self;
        let (opening, seed) = (opening.opening.unwrap_or(0), seed.seed);
        (
            ContestSetup { setup: board.setup(moves), opening, openings, noise, seed },
            threads.context(),
        )
    }
}

/// `--fixed-colors`.
#[derive(clap::Args)]
#[group(skip)]
pub struct ColorsOption {
    #[arg(long, alias = "fixed-colours", help_heading = Heading::Games, help = tr(
        "The player named first is always black; otherwise colours alternate",
        "はじめに書いたプレイヤーが、いつも先手になります。付けないときは、先手と後手を交代します",
    ))]
    pub fixed_colors: bool,
}
