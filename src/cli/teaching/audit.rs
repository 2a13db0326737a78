//! `sanmoku audit`.

use super::Subject;
use crate::cli::help::examples_and_players;
use crate::cli::options::{PlayerOptions, SeedOption, ThreadsOption, by_default, number};
use crate::cli::outputs::{Destinations, ReportOptions};
use crate::cli::{Result, Status, tr};
use crate::commands::audit::{Request, SAMPLES, USUAL_SAMPLES, USUAL_SEED};

#[derive(clap::Args)]
#[command(about = tr(
    "Find what beats a player, or prove that nothing does",
    "プレイヤーの弱点をさがします。なければ、負けないことを証明します",
))]
#[command(long_about = tr(
    "Find what beats a player, or prove that nothing does\n\n\
     In tic-tac-toe it plays every possible game, moving first and second. On a small reversi board \
     it plays every perfect opponent, and counts the discs given away.",
    "プレイヤーの弱点をさがします。なければ、負けないことを証明します\n\n\
     三目ならべでは、先手と後手で、ありうる試合を全部ためします。\
     小さなボードのリバーシでは、最善の手を打つ相手と戦って、損をした石を数えます。",
))]
#[command(after_help = examples_and_players(
    "sanmoku audit basic:lines
     sanmoku audit mine.bas --all
     sanmoku audit weighted cross"
))]
#[command(mut_arg(
    "game",
    by_default(tr(
        "the one that the board or the player calls for, else tictactoe",
        "ボードやプレイヤーに合うほう、なければ tictactoe",
    ))
))]
#[command(mut_arg("seed", by_default(USUAL_SEED)))]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,

    #[arg(long, help = tr("Show every lost game, however many", "負けた試合を、全部表示します"))]
    all: bool,

    #[arg(long, value_name = "N", default_value_t = USUAL_SAMPLES, value_parser = number(SAMPLES), help = tr(
        "How many seeds to try, for a player that draws random numbers",
        "ランダムな数を使うプレイヤーのときに、ためすシードの数",
    ))]
    samples: u64,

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
        let Subject { player, board, moves } = self.subject;
        let request = Request {
            player,
            setup: board.setup(moves),
            all: self.all,
            samples: Some(self.samples),
            seed: self.seed.seed,
            limits: self.limits.limits(),
        };
        self.reports.execute(request, &self.threads.context())
    }
}
