//! `sanmoku tournament`.

use super::options::ContestOptions;
use super::outputs::OutputOptions;
use crate::cli::options::{PlayerOptions, examples_and_players, number};
use crate::cli::{Result, Status, tr};
use crate::commands::contest::{GAMES, TournamentRequest};
use crate::players::PlayerName;

#[derive(clap::Args)]
#[command(
    about = tr("Play everyone against everyone, and rate them", "全員をほかの全員と対戦させて、レーティングを出します"),
    after_help = examples_and_players(
        "sanmoku tournament random greedy corner weighted alphabeta
         sanmoku tournament class/ --opening 4 --report class.html"
    ),
)]
pub struct Tournament {
    #[arg(required = true, help = tr(
        "The players; a folder stands for every .bas and .txt file in it",
        "プレイヤー。フォルダーを書くと、その中の .bas と .txt のファイルが全部出場します",
    ))]
    players: Vec<PlayerName>,

    #[arg(long, value_name = "N", value_parser = number(GAMES), help = tr(
        "How many games each pair plays [default: 100]",
        "1 組ごとの試合の数 [指定しないとき: 100]",
    ))]
    games: Option<u64>,

    #[command(flatten)]
    contest: ContestOptions,

    #[command(flatten)]
    output: OutputOptions,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Tournament {
    pub fn run(self) -> Result<Status> {
        let Self { players, games, contest, output, limits } = self;
        let ((contest, context), limits) = (contest.split(), limits.limits());
        output.execute(TournamentRequest { players, games, contest, limits }, &context)
    }
}
