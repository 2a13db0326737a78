//! `sanmoku tournament`.

use super::options::ContestOptions;
use crate::cli::execute::execute;
use crate::cli::help::examples_and_players;
use crate::cli::options::{PlayerOptions, number};
use crate::cli::outputs::{Destinations, TableOptions};
use crate::cli::{Result, Status, tr};
use crate::commands::contest::{GAMES, TournamentGameRequest, TournamentRequest};
use crate::i18n::msg;
use crate::players::PlayerName;

#[derive(clap::Args)]
#[command(
    about = tr("Play everyone against everyone, and rate them", "全員をほかの全員と対戦させて、レーティングを出します"),
    after_help = examples_and_players(
        "sanmoku tournament random greedy corner weighted alphabeta
         sanmoku tournament class/ --opening 4 --report class.html
         sanmoku tournament class.zip --seed 7 --show 1st 2nd 1"
    ),
)]
pub struct Tournament {
    #[arg(required = true, help = tr(
        "The players; a folder or a zip stands for every listing in it, and for one from each learner's folder",
        "プレイヤー。フォルダーや zip を書くと、その中のプログラムが全部出場します。1 人ずつのフォルダーからは、1 つずつ出場します",
    ))]
    players: Vec<PlayerName>,

    #[arg(long, value_name = "N", value_parser = number(GAMES), help = tr(
        "How many games each pair plays [default: 100]",
        "1 組ごとの試合の数 [指定しないとき: 100]",
    ))]
    games: Option<u64>,

    #[command(flatten)]
    contest: ContestOptions,

    #[arg(long, num_args = 3, value_names = ["A", "B", "N"], allow_hyphen_values = true,
          action = clap::ArgAction::Set, conflicts_with_all = ["report", "csv"], help = tr(
        "Print only game N between A and B in the tournament with this --seed. Each is a name, or a place such as 1st",
        "この --seed の大会の、A と B の N 試合目だけを表示します。A と B には、名前か、1位 のような順位を書きます",
    ))]
    show: Vec<String>,

    #[command(flatten)]
    output: TableOptions,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Tournament {
    pub fn run(self) -> Result<Status> {
        let Self { players, games, contest, show, output, limits } = self;
        let ((contest, context), limits) = (contest.split(), limits.limits());
        let request = TournamentRequest { players, games, contest, limits };
        let Ok([a, b, game]) = <[String; 3]>::try_from(show) else {
            return output.execute(request, &context);
        };
        let number = number(GAMES)(&game).map_err(|_| {
            msg!(
                "--show takes two players and then the number of a game, not {game}",
                "--show には、プレイヤーを 2 人と、試合の番号を書きます。{game} は試合の番号ではありません。"
            )
        })?;
        execute(
            TournamentGameRequest { of: request, pair: [a, b], number },
            &context,
            output.is_json(),
        )
    }
}
