//! `sanmoku replay`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::play::{report, usual_table};
use super::review_report::Report;
use super::timed;
use crate::apps::table::Replay;
use crate::cli::Status;
use crate::cli::board_argument::{BoardOptions, read_record};
use crate::cli::display::DisplayOptions;
use crate::cli::time_limit::seconds;
use crate::games::Scoring;
use crate::solver::Review;

/// Step through a game, and see which moves threw discs away
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sanmoku replay C4c3D3c5F6f5C6e3F4d6E6F3 --board 4x4\n  \
    sanmoku replay game.txt --review\n  sanmoku replay B2b1A1c3 --game tictactoe --json")]
pub struct Arguments {
    /// The moves, such as F5f6E6, or a file that holds them or what `play` printed
    #[arg(required_unless_present = "moves")]
    record: Option<OsString>,

    /// RECORD, spelt as the other commands take it
    #[arg(long, conflicts_with = "record", hide = true)]
    moves: Option<OsString>,

    #[command(flatten)]
    board: BoardOptions,

    /// Print the review instead of showing the game
    #[arg(long)]
    review: bool,

    /// Print the review as JSON
    #[arg(long)]
    json: bool,

    /// Count only discs: squares left empty do not go to the winner
    #[arg(long)]
    plain: bool,

    /// How long the review may take. It starts at the last move and works back [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    display: DisplayOptions,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let moves = self.record.or(self.moves).unwrap_or_default();
        let record = read_record(self.board.position()?, &moves)?;
        ensure!(!record.plies().is_empty(), "the record has no moves; write them like F5f6E6");
        let scoring = if self.plain { Scoring::Plain } else { Scoring::Tournament };
        let time_limit = self.time_limit.unwrap_or(Duration::from_secs(Replay::USUAL_SECONDS));

        if self.review || self.json {
            let review = Review::new(record.clone(), scoring);
            timed::run(
                Some(time_limit),
                |stop| {
                    review.run(&crate::jobs::Context::stopped_by(crate::host::Host::usual(), stop))
                },
                || {},
            );
            let report = Report { record, judgements: review.judgements() };
            match self.json {
                true => writeln!(io::stdout(), "{}", report.json())?,
                false => write!(io::stdout(), "{report}")?,
            }
            return Ok(Status::Success);
        }

        let stage = self.display.open()?;
        let mut table = usual_table(record.start())?;
        table.open_replay(Replay::new(record, scoring, time_limit, false));
        let shown = stage.run(&mut table, true);
        let status = report(&table)?;
        shown.map(|()| status)
    }
}
