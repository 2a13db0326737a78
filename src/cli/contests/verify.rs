//! `sanmoku verify`.

use std::path::PathBuf;

use crate::cli::execute::execute;
use crate::cli::help::examples;
use crate::cli::options::{
    BoardOptions, JsonOption, MovesOption, PlayerOptions, SeedOption, ThreadsOption, by_default,
    number,
};
use crate::cli::{Result, Status, tr};
use crate::commands::contest::VerifyRequest;
use crate::players::PlayerName;

#[derive(clap::Args)]
#[command(
    about = tr("Check that BASIC and Rust make the same moves", "BASIC と Rust のプレイヤーが、同じ手を打つか確かめます"),
    long_about = tr(
        "Check that BASIC and Rust make the same moves\n\n\
         With no FILE: every bundled player against its native twin, and the bundled games against \
         the rules. Exits with 1 if a move differs.",
        "BASIC と Rust のプレイヤーが、同じ手を打つか確かめます\n\n\
         FILE がないときは、はじめから入っているプレイヤーをそのふたごと比べ、ゲームをルールと比べます。\
         ちがう手があると、終了 (しゅうりょう) コードは 1 になります。",
    ),
    after_help = examples("sanmoku verify\nsanmoku verify mine.bas --against corner\nsanmoku verify mine.bas --as-game"),
)]
#[command(mut_arg("seed", by_default(VerifyRequest::USUAL_SEED)))]
pub struct Verify {
    #[arg(value_name = "FILE", requires = "reference", help = tr("Your listing, or any other player", "自分のプログラムや、ほかのプレイヤー"))]
    subject: Option<PlayerName>,

    #[arg(long, value_name = "PLAYER", group = "reference", requires = "subject", help = tr(
        "The player whose moves it should make, random draws included",
        "比べる相手。ランダムな手まで同じかどうかを調べます",
    ))]
    against: Option<PlayerName>,

    #[arg(long, group = "reference", requires = "subject", conflicts_with = "board", help = tr(
        "Play the whole game that `sanmoku game` makes of FILE, through its keys",
        "`sanmoku game` で FILE から作るゲームを、キーをおして遊び、同じ手を打つか調べます",
    ))]
    as_game: bool,

    #[arg(long, value_name = "DIR", requires = "as_game", conflicts_with = "against", help = tr(
        "With --as-game: play the slots that are in this folder",
        "--as-game で、このフォルダーにあるスロットのゲームを調べます",
    ))]
    disk: Option<PathBuf>,

    #[arg(long, value_name = "N", value_parser = number(VerifyRequest::GAMES), help = tr(
        "How many games of reversi; tic-tac-toe is checked in every position [default: 200]",
        "リバーシの試合の数。三目ならべは全部の局面を調べます [指定しないとき: 200]",
    ))]
    games: Option<u64>,

    #[command(flatten)]
    seed: SeedOption,

    #[command(flatten)]
    board: BoardOptions,

    #[command(flatten)]
    threads: ThreadsOption,

    #[command(flatten)]
    format: JsonOption,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Verify {
    pub fn run(self) -> Result<Status> {
        let Self {
            subject: player,
            against,
            as_game,
            disk,
            games,
            seed: SeedOption { seed },
            board,
            threads,
            format,
            limits,
        } = self;
        let (setup, limits) = (board.setup(MovesOption::default()), limits.limits());
        let request = VerifyRequest { player, against, as_game, disk, games, seed, setup, limits };
        execute(request, &threads.context(), format.json)
    }
}
