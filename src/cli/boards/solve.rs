//! `sanmoku solve`.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use indicatif::ProgressBar;

use super::solution_report::{Ending, Report};
use super::timed;
use crate::cli::board_argument::{BoardArgument, MovesOption, read_boards};
use crate::cli::threads::ThreadsOption;
use crate::cli::time_limit::seconds;
use crate::cli::{Status, interrupt, note_english as note};
use crate::games::{Record, Scoring};
use crate::solver::{Options, Solve};

/// Find a board's exact value and a perfect game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sanmoku solve windmill\n  \
    sanmoku solve 4x6 --moves F5f6 --all\n  sanmoku solve 6x6 --time-limit 10 --json")]
#[command(mut_arg("position", |board| board.required_unless_present_any(["game", "board"])))]
pub struct Arguments {
    #[command(flatten)]
    board: BoardArgument,

    #[command(flatten)]
    moves: MovesOption,

    /// Count only discs: squares left empty do not go to the winner
    #[arg(long)]
    plain: bool,

    /// Give the value of every move
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    threads: ThreadsOption,

    /// The most memory for tables: megabytes, or a size such as 2G
    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = megabytes)]
    hash: usize,

    /// Stop after this long on a board, and say what is proven
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Print one line of JSON for each board
    #[arg(long)]
    json: bool,
}

fn megabytes(text: &str) -> Result<usize, String> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit {
        "K" | "KB" | "KIB" => 1 << 10,
        "" | "M" | "MB" | "MIB" => 1 << 20,
        "G" | "GB" | "GIB" => 1 << 30,
        _ => 0,
    };
    let bytes = number.trim().parse().map_or(0.0, |number: f64| number * f64::from(unit));
    if (2f64.powi(20)..=2f64.powi(40)).contains(&bytes) {
        Ok(bytes as usize)
    } else {
        Err("give a size from 1M to 1024G, such as 512M".into())
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let board = self.board.given().unwrap_or("standard".as_ref());
        let boards = read_boards(board, self.board.game())?;
        if boards.len() > 1 && self.moves.is_given() {
            bail!("--moves needs one board, but the file holds {}", boards.len());
        }
        let options = Options {
            scoring: if self.plain { Scoring::Plain } else { Scoring::Tournament },
            threads: self.threads.count(),
            memory: self.hash,
            every_move: self.all,
            portable: std::env::var_os("SANMOKU_PORTABLE").is_some(),
        };

        let mut stdout = io::stdout();
        for (index, &start) in boards.iter().enumerate() {
            let report = self.solve(self.moves.record_from(start)?, options);
            if self.json {
                writeln!(stdout, "{}", report.json())?;
            } else {
                write!(stdout, "{}{report}", if index > 0 { "\n" } else { "" })?;
            }
            if report.ending == Ending::Interrupted {
                break;
            }
        }
        Ok(Status::Success)
    }

    fn solve(&self, opening: Record, options: Options) -> Report {
        let position =
            if opening.plies().is_empty() { opening.start() } else { opening.position() };
        let solve = Solve::new(position, options);
        let (interrupted, began) = (interrupt::flag(), Instant::now());
        let report = |ending| Report {
            opening: opening.clone(),
            solution: solve.solution(),
            scoring: options.scoring,
            every_move: options.every_move,
            nodes: solve.nodes(),
            time: began.elapsed(),
            ending,
        };

        let mut progress = Progress::default();
        let show_progress = || progress.show(&report(Ending::Complete));
        let complete = timed::run(
            self.time_limit,
            |stop| solve.run(&crate::jobs::Context::stopped_by(crate::host::Host::usual(), stop)),
            show_progress,
        );
        report(match (complete, interrupted.load(Relaxed)) {
            (_, true) => Ending::Interrupted,
            (true, false) => Ending::Complete,
            (false, false) => Ending::OutOfTime,
        })
    }
}

/// A line that keeps changing on a terminal, or elsewhere a new line ever more rarely.
#[derive(Default)]
struct Progress {
    spinner: Option<ProgressBar>,
    last_noted: Duration,
    last_proven: String,
}

impl Progress {
    fn show(&mut self, report: &Report) {
        if report.time < Duration::from_secs(1) {
            return;
        }
        let proven = report.progress();
        let line = format!("{}: {proven}", report.effort());
        if io::stderr().is_terminal() {
            self.spinner.get_or_insert_with(ProgressBar::new_spinner).set_message(line);
        } else if proven != self.last_proven || report.time > 2 * self.last_noted {
            note(line);
            (self.last_noted, self.last_proven) = (report.time, proven);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.spinner.iter().for_each(ProgressBar::finish_and_clear);
    }
}
