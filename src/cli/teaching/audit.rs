//! `sanmoku audit`.

use super::Subject;
use crate::cli::boards::NumberOption;
use crate::cli::execute::{context, execute};
use crate::cli::options::{JsonOption, PlayerOptions, examples_and_players, number};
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
#[command(mut_arg("game", |game| game.help(tr(
    "The game [default: the one that the board or the player calls for, else tictactoe]",
    "ゲーム [指定しないとき: ボードやプレイヤーに合うほう、なければ tictactoe]",
))))]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,

    #[command(flatten)]
    number: NumberOption,

    #[arg(long, help = tr("Show every lost game, however many", "負けた試合を、全部表示します"))]
    all: bool,

    #[arg(long, value_name = "N", default_value_t = USUAL_SAMPLES, value_parser = number(SAMPLES), help = tr(
        "How many seeds to try, for a player that draws random numbers",
        "ランダムな数を使うプレイヤーのときに、ためすシードの数",
    ))]
    samples: u64,

    #[arg(long, value_name = "N", default_value_t = USUAL_SEED, value_parser = number(0..=u64::MAX), help = tr(
        "Which seeds those are",
        "ためすシードのもとになる数",
    ))]
    seed: u64,

    #[command(flatten)]
    format: JsonOption,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let Subject { player, board, moves } = self.subject;
        let request = Request {
            player,
            setup: self.number.of(board.setup(moves)),
            all: self.all,
            samples: Some(self.samples),
            seed: Some(self.seed),
            limits: self.limits.limits(),
        };
        execute(request, &context(), self.format.json)
    }
}
