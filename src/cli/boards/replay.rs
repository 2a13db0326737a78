//! `sanmoku replay`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use super::play::show;
use crate::cli::display::DisplayOptions;
use crate::cli::execute::{context, finish, print, with_notes};
use crate::cli::help::{Heading, examples};
use crate::cli::options::{BoardOptions, MovesOption, ScoringOption, any_text, seconds};
use crate::cli::outputs::{Destinations, ReportOptions};
use crate::cli::{Result, Status, tr};
use crate::commands::Command;
use crate::commands::inputs::InputError;
use crate::commands::play::ReplayRequest;
use crate::commands::review::{Error, Request};
use crate::host::Host;
use crate::jobs::Running;

/// A terminal is shown this many games of a list. A pipe or a file gets them all.
const GAMES_ON_A_TERMINAL: usize = 40;

#[derive(clap::Args)]
#[command(about = tr(
    "Step through a game, see which moves decided it, and try them again",
    "試合を 1 手ずつふり返って、勝負の分かれ目を見つけ、打ち直します",
))]
#[command(after_help = examples(
    "sanmoku replay C4c3D3c5F6f5C6e3F4d6E6F3 --board 4x4
     sanmoku replay game.txt --review
     sanmoku replay WTH_2024.wtb --number 12
     sanmoku replay B2b1A1c3 --game tictactoe --json"
))]
#[command(mut_arg("moves", |it| it.conflicts_with("record").hide(true)))]
pub struct Arguments {
    #[arg(required_unless_present = "moves", value_parser = any_text(), help = tr(
        "The moves, such as F5f6E6, or a file: a transcript, GGF, SGF, WTHOR, JSON or what `play` printed. A file of many games is listed",
        "F5f6E6 のような手の記録。それを書いたファイル、GGF、SGF、WTHOR、JSON、`play` の表示を保存したファイルも使えます。試合がいくつもあれば、リストを表示します",
    ))]
    record: Option<PathBuf>,

    // This is RECORD, spelt as the other commands take it.
    #[command(flatten)]
    moves: MovesOption,

    #[command(flatten)]
    board: BoardOptions,

    #[arg(long, help_heading = Heading::Output, help = tr(
        "Print the review instead of showing the game",
        "対戦画面を開かずに、ふり返りを文字で表示します",
    ))]
    review: bool,

    #[command(flatten)]
    reports: ReportOptions,

    #[command(flatten)]
    scoring: ScoringOption,

    #[arg(long, value_name = "SECONDS", value_parser = seconds, help = tr(
        "How long to go on proving moves, from the last one back [default: 13; --review of a standard game stops at its first answer]",
        "最後の手から前に向かって、読み切りを続ける秒数 [指定しないとき: 13。ふつうのボードの --review は、はじめの答えが出たら終わります]",
    ))]
    time_limit: Option<Duration>,

    #[command(flatten)]
    display: DisplayOptions,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let setup = self.board.setup(MovesOption { moves: self.record.or(self.moves.moves) });
        let request = Request { setup, scoring: self.scoring.scoring() };

        let json = self.reports.format.json;
        if self.review || json || self.reports.report.is_some() {
            // One thread proves while the other estimates.
            let context = context().with_threads(2);
            let mut job = match with_notes(|notes| request.prepare(&context, notes)) {
                Ok(job) => job,
                Err(error) => return list_games(error, json),
            };
            let outputs = self.reports.claim()?;
            let time_limit = job.plan(self.time_limit, json);
            let running = finish(Running::start(job, &context).with_time_limit(time_limit));
            return running.with(|job| {
                let (report, run) = (Request::report(job, running.run())?, running.run());
                outputs.deliver_with(&report, &|| job.page(run), &|_| Ok(()))
            });
        }

        let request = ReplayRequest { review: request, time_limit: self.time_limit };
        match request.open(Host::usual()) {
            Ok(table) => show(table, self.display),
            Err(error) => list_games(error, false),
        }
    }
}

/// Lists a file's games, if all that is wrong is that none of them was picked.
fn list_games(error: Error, json: bool) -> Result<Status> {
    let Error::Input(InputError::SeveralGames(mut list)) = error else { return Err(error.into()) };
    if io::stdout().is_terminal() {
        list.most_rows = GAMES_ON_A_TERMINAL;
    }
    print(&*list, json)
}
