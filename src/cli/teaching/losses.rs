//! `sanmoku losses`.

use crate::cli::execute::execute;
use crate::cli::options::{
    BoardOptions, JsonOption, MovesOption, PlayerOptions, ThreadsOption, examples_and_players,
    number,
};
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

    #[arg(long, value_name = "N", default_value_t = USUAL_OPENING, value_parser = number(0..=u32::MAX), help = tr(
        "Start each game with N random moves, which are not judged",
        "はじめに N 手をランダムに打ちます。その手は調べません",
    ))]
    opening: u32,

    #[arg(long, value_name = "N", value_parser = number(0..=u64::MAX), help = tr(
        "Repeat an earlier run exactly [default: a new seed, which is printed]",
        "前とまったく同じ試合をするためのシード [指定しないとき: 新しいシードを選んで表示します]",
    ))]
    seed: Option<u64>,

    #[command(flatten)]
    threads: ThreadsOption,

    #[command(flatten)]
    format: JsonOption,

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
            opening: Some(self.opening),
            seed: self.seed,
            limits: self.limits.limits(),
        };
        execute(request, &self.threads.context(), self.format.json)
    }
}
