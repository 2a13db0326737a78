//! `sanmoku match`.

use std::io::Write;

use super::options::{ColorsOption, ContestOptions};
use crate::cli::execute::{execute, finish, with_notes};
use crate::cli::help::examples_and_players;
use crate::cli::options::{PlayerOptions, number};
use crate::cli::outputs::{Destinations, TableOptions};
use crate::cli::{Result, Status, tr};
use crate::commands::Command;
use crate::commands::contest::{GAMES, GameRequest, GamesCsv, MatchRequest};
use crate::jobs::{Context, Running};
use crate::native::output::Output;
use crate::players::PlayerName;
use crate::report::Report;

#[derive(clap::Args)]
#[command(
    about = tr("Play two players against each other: is one better, or was it luck?", "2 人のプレイヤーを対戦させて、本当に強いのか、まぐれなのかを調べます"),
    after_help = examples_and_players(
        "sanmoku match corner random --games 5000
         sanmoku match mine.bas weighted:switch=40 --opening 4 --report match.html"
    ),
)]
pub struct Match {
    #[arg(help = tr("The player from whose side the result is told", "プレイヤー。結果は、このプレイヤーから見たものになります"))]
    a: PlayerName,

    #[arg(help = tr("Its opponent", "その相手"))]
    b: PlayerName,

    #[arg(long, value_name = "N", value_parser = number(GAMES), help = tr(
        "How many games to play [default: 1000; with --sprt, at most 1000000; with --openings, all of them]",
        "試合の数 [指定しないとき: 1000。--sprt があれば、多くて 1000000。--openings があれば、そのはじめ方の全部]",
    ))]
    games: Option<u64>,

    #[command(flatten)]
    contest: ContestOptions,

    #[command(flatten)]
    colors: ColorsOption,

    #[arg(long, value_name = "ELO", num_args = 0..=1, require_equals = true, default_missing_value = "20",
          value_parser = number(MatchRequest::MARGINS), help = tr(
        "Stop as soon as it is certain who is better, or that the gap is under ELO [default: 20]",
        "どちらが強いか、またはレーティングの差が ELO より小さいことがわかったら、すぐにやめます [指定しないとき: 20]",
    ))]
    sprt: Option<u16>,

    #[arg(long, value_name = "N", value_parser = number(GAMES), conflicts_with_all = ["report", "csv"], help = tr(
        "Print only game N of the match with this --seed, and how to replay it",
        "この --seed の対戦の N 試合目だけを、再生のしかたといっしょに表示します",
    ))]
    show: Option<u64>,

    #[command(flatten)]
    output: TableOptions,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Match {
    pub fn run(self) -> Result<Status> {
        let Self {
            a,
            b,
            games,
            contest,
            colors: ColorsOption { fixed_colors },
            sprt,
            show,
            output,
            limits,
        } = self;
        let ((contest, context), limits) = (contest.split(), limits.limits());
        let request = MatchRequest { players: [a, b], games, contest, fixed_colors, sprt, limits };
        match show {
            Some(number) => {
                execute(GameRequest { of: request, number }, &context, output.is_json())
            }
            None => play(request, &output, &context),
        }
    }
}

fn play(request: MatchRequest, output: &TableOptions, context: &Context) -> Result<Status> {
    let job = with_notes(|notes| request.prepare(context, notes))?;
    let outputs = output.claim()?;
    let Some(csv) = &outputs.csv else { return outputs.run::<MatchRequest>(job, context) };

    // A reader gets each row as it comes, but a file is replaced only once the table is whole.
    let spool = (!csv.is_stream()).then(|| csv.spool()).transpose()?;
    let rows: Box<dyn Write + Send> = match &spool {
        Some(spool) => Box::new(spool.try_clone().map_err(|it| csv.failure(it))?),
        None => csv.stream()?,
    };
    let job = GamesCsv::new(job, rows).map_err(|it| csv.failure(it))?;
    let running = finish(Running::start(job, context));
    running.with(|table| {
        table.finish().map_err(|it| csv.failure(it))?;
        let report = MatchRequest::report(&table.job, running.run())?;
        let write_csv = |csv: &Output| spool.as_ref().map_or(Ok(()), |it| csv.write_spooled(it));
        outputs.deliver_with(&report, &|| report.document(), &write_csv)
    })
}
