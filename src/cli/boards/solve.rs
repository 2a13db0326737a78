//! `sanmoku solve`.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crate::cli::execute::print;
use crate::cli::help::examples;
use crate::cli::language::{text, tr};
use crate::cli::options::{
    BoardArgument, JsonOption, MovesOption, ScoringOption, ThreadsOption, seconds,
};
use crate::cli::progress::Bar;
use crate::cli::{Result, Status, note};
use crate::commands::solve::{Request, Solved};
use crate::i18n::{Message, msg};
use crate::jobs::Running;
use crate::solver::{Settings, SolveJob};

#[derive(clap::Args)]
#[command(about = tr(
    "Find a board's exact value and a perfect game",
    "ボードを読み切って、値 (あたい) と最善の手順を調べます",
))]
#[command(after_help = examples(
    "sanmoku solve windmill
     sanmoku solve 4x6 --moves F5f6 --all
     sanmoku solve 6x6 --time-limit 10 --json"
))]
#[command(mut_arg("position", |board| board.required_unless_present_any(["game", "board"])))]
pub struct Arguments {
    #[command(flatten)]
    board: BoardArgument,

    #[command(flatten)]
    moves: MovesOption,

    #[command(flatten)]
    scoring: ScoringOption,

    #[arg(long, help = tr("Give the value of every move", "打てる手の値を全部調べます"))]
    all: bool,

    #[command(flatten)]
    threads: ThreadsOption,

    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = megabytes, help = tr(
        "The most memory for tables: megabytes, or a size such as 2G",
        "調べた局面を覚えておくメモリーの上限。メガバイトの数か、2G のような大きさ",
    ))]
    hash: usize,

    #[arg(long, value_name = "SECONDS", value_parser = seconds, help = tr(
        "Stop after this long on a board, and say what is proven",
        "1 つのボードに使える秒数。時間が来たら、わかったことだけを表示します",
    ))]
    time_limit: Option<Duration>,

    #[command(flatten)]
    format: JsonOption,
}

fn megabytes(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit {
        "K" | "KB" | "KIB" => 1 << 10,
        "" | "M" | "MB" | "MIB" => 1 << 20,
        "G" | "GB" | "GIB" => 1 << 30,
        _ => 0,
    };
    let bytes = number.trim().parse().map_or(0.0, |number: f64| number * f64::from(unit));
    (2f64.powi(20)..=2f64.powi(40)).contains(&bytes).then_some(bytes as usize).ok_or(tr(
        "give a size from 1M to 1024G, such as 512M",
        "512M のように、1M から 1024G までの大きさにしてください。",
    ))
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let settings = Settings {
            scoring: self.scoring.scoring(),
            memory: self.hash,
            every_move: self.all,
            portable: std::env::var_os("SANMOKU_PORTABLE").is_some(),
        };
        let request = Request { setup: self.board.setup(self.moves), settings };
        let context = self.threads.context();
        for (index, job) in request.prepare_each(context.host)?.into_iter().enumerate() {
            let mut running = Running::start(job, &context).with_time_limit(self.time_limit);
            let mut progress = ProgressLine::default();
            running.wait(|running| progress.show(running));
            drop(progress);
            if index > 0 && !self.format.json {
                writeln!(io::stdout())?;
            }
            running.with(|job| print(&Solved { job, run: running.run() }, self.format.json))?;
            if running.run().is_interrupted() {
                break;
            }
        }
        Ok(Status::Success)
    }
}

/// A line that keeps changing on a terminal, or elsewhere a new line ever more rarely.
#[derive(Default)]
struct ProgressLine {
    spinner: Option<Bar>,
    last_noted: Duration,
    last_proven: Message,
}

impl ProgressLine {
    fn show(&mut self, running: &Running<SolveJob>) {
        let run = running.run();
        if run.time < Duration::from_secs(1) {
            return;
        }
        let (effort, proven) = running.with(|job| {
            let solved = Solved { job, run };
            (solved.effort(), solved.progress())
        });
        let line = msg!("{effort}: {proven}", "{effort}: {proven}", effort, proven);
        if io::stderr().is_terminal() {
            self.spinner
                .get_or_insert_with(|| Bar::new("{spinner} {msg}", None))
                .show(0, text(line));
        } else if proven != self.last_proven || run.time > 2 * self.last_noted {
            note(line);
            (self.last_noted, self.last_proven) = (run.time, proven);
        }
    }
}
