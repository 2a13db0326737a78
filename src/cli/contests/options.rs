//! The options that matches, tournaments and sweeps share.

use std::path::PathBuf;

use crate::cli::options::{BoardOptions, MovesOption, NoiseOption, ThreadsOption, number};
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

    #[arg(long, value_name = "N", default_value_t = 0, value_parser = number(0..=u32::MAX), help = tr(
        "Start with N random moves; each opening is played twice, with colours swapped",
        "はじめに N 手をランダムに打ちます。同じはじめ方で、先手と後手を入れかえて 2 試合します",
    ))]
    opening: u32,

    #[arg(long, value_name = "FILE", help = tr(
        "Start from the records in FILE, in an order that the seed shuffles; each is played with both colours",
        "FILE にある手の記録のあとから試合をはじめます。順番はシードで決まり、どれも先手と後手を入れかえて 2 試合します",
    ))]
    openings: Option<PathBuf>,

    #[command(flatten)]
    noise: NoiseOption,

    #[arg(long, value_name = "N", value_parser = number(0..=u64::MAX), help = tr(
        "Repeat an earlier run exactly [default: a new seed, which is printed]",
        "前とまったく同じ試合をするためのシード [指定しないとき: 新しいシードを選んで表示します]",
    ))]
    seed: Option<u64>,

    #[command(flatten)]
    threads: ThreadsOption,
}

impl ContestOptions {
    pub fn split(self) -> (ContestSetup, Context) {
        let Self { board, moves, opening, openings, noise, seed, threads } = self;
        (
            ContestSetup { setup: board.setup(moves), opening, openings, noise: noise.noise, seed },
            threads.context(),
        )
    }
}
