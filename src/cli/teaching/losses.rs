//! `sanmoku losses`.

use crate::cli::help::examples_and_players;
use crate::cli::options::{
    BoardOptions, MovesOption, OpeningOption, PlayerOptions, SeedOption, ThreadsOption, by_default,
    number,
};
use crate::cli::outputs::{Destinations, ReportOptions};
use crate::cli::{Result, Status, tr};
use crate::commands::losses::{GAMES, Request, USUAL_GAMES, USUAL_OPENING};
use crate::players::PlayerName;

#[derive(clap::Args)]
#[command(about = tr(
    "Find where in its games a reversi player throws discs away",
    "リバーシのプレイヤーが、試合のどこで損をしているかを調べます",
))]
#[command(after_help = examples_and_players(
    "sanmoku losses mine.bas
     sanmoku losses weighted --against corner --games 500 --seed 1"
))]
#[command(mut_arg("opening", by_default(USUAL_OPENING)))]
pub struct Arguments {
    #[arg(help = tr("A player's name, or your own listing", "プレイヤーの名前か、自分のプログラムのファイル"))]
    player: PlayerName,

    #[arg(long, value_name = "PLAYER", help = tr(
        "Its opponent [default: itself]",
        "その相手 [指定しないとき: 自分自身]",
    ))]
    against: Option<PlayerName>,

    #[arg(long, value_name = "N", default_value_t = USUAL_GAMES, value_parser = number(GAMES), help = tr(
        "How many games to play",
        "試合の数",
    ))]
    games: u64,

    #[command(flatten)]
    board: BoardOptions,

    #[command(flatten)]
    moves: MovesOption,

    #[command(flatten)]
    opening: OpeningOption,

    #[command(flatten)]
    seed: SeedOption,

    #[command(flatten)]
    threads: ThreadsOption,

    #[command(flatten)]
    reports: ReportOptions,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let request = Request {
            player: self.player,
            against: self.against,
            setup: self.board.setup(self.moves),
            games: Some(self.games),
            opening: self.opening.opening,
            seed: self.seed.seed,
            limits: self.limits.limits(),
        };
        self.reports.execute(request, &self.threads.context())
    }
}
