//! `sanmoku sweep`.

use super::options::ContestOptions;
use crate::cli::help::examples_and_players;
use crate::cli::language::text;
use crate::cli::options::{PlayerOptions, number};
use crate::cli::outputs::{Destinations, TableOptions};
use crate::cli::{Result, Status, tr};
use crate::commands::contest::{GAMES, SweepRequest};
use crate::i18n::Localize;
use crate::players::{NameError, PlayerName, Variation};

#[derive(clap::Args)]
#[command(
    about = tr("Try every value of a player's parameter, and test the best again", "パラメーターの値をいろいろためして、いちばんよい値をもう一度確かめます"),
    after_help = examples_and_players(
        "sanmoku sweep weighted --vary switch=0..60:10 --games 20000
         sanmoku sweep mine.bas --vary C=0,50,100 --vary X=-60..0:20 --against random corner"
    ),
)]
pub struct Sweep {
    #[arg(help = tr("The player to tune", "値をためすプレイヤー"))]
    player: PlayerName,

    #[arg(long, value_name = "NAME=VALUES", required = true, value_parser = variation, help = tr(
        "A parameter and its values: corner=0,50,100 is those three, depth=1..4 is 1 to 4, and switch=0..60:10 is 0 to 60 in steps of 10. Give it once or twice",
        "パラメーターとその値。corner=0,50,100 はこの 3 つ、depth=1..4 は 1 から 4 まで、switch=0..60:10 は 0 から 60 まで 10 ずつです。2 つまで付けられます",
    ))]
    vary: Vec<Variation>,

    #[arg(long, value_name = "PLAYER", num_args = 1.., default_value = "random", help = tr("The opponents", "相手のプレイヤー"))]
    against: Vec<PlayerName>,

    #[arg(long, value_name = "N", value_parser = number(GAMES), help = tr(
        "How many games each value plays against each opponent [default: 2000]",
        "1 つの値で、1 人の相手とする試合の数 [指定しないとき: 2000]",
    ))]
    games: Option<u64>,

    #[command(flatten)]
    contest: ContestOptions,

    #[command(flatten)]
    output: TableOptions,

    #[command(flatten)]
    limits: PlayerOptions,
}

fn variation(word: &str) -> Result<Variation, String> {
    word.parse().map_err(|error: NameError| text(error.localize()))
}

impl Sweep {
    pub fn run(self) -> Result<Status> {
        let Self { player, vary, against, games, contest, output, limits } = self;
        let ((contest, context), limits) = (contest.split(), limits.limits());
        output.execute(SweepRequest { player, vary, against, games, contest, limits }, &context)
    }
}
