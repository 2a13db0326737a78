//! `sanmoku explain`.

use std::path::{Path, PathBuf};

use super::Subject;
use crate::cli::execute::{context, finish, print, with_notes};
use crate::cli::help::{Heading, examples_and_players};
use crate::cli::options::{JsonOption, PlayerOptions, SeedOption, number};
use crate::cli::{Result, Status, language, note, tr};
use crate::commands::Command;
use crate::commands::explain::{Error, LEVELS, Request, USUAL_LEVELS};
use crate::i18n::msg;
use crate::jobs::Running;
use crate::native::output::{self, Kind, Output};
use crate::report::Report;

#[derive(clap::Args)]
#[command(about = tr(
    "Show why a player makes its move: each square's score, and the search tree",
    "プレイヤーがその手を選んだ理由を、マスの点数と先読みの木で見せます",
))]
#[command(after_help = examples_and_players(
    "sanmoku explain lines x---o---x
     sanmoku explain alphabeta:depth=4 --moves F5d6C3 -o why.svg"
))]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,

    #[arg(long, value_name = "N", default_value_t = USUAL_LEVELS, value_parser = number(LEVELS), help = tr(
        "How many levels of the tree to show",
        "先読みの木を、何手先まで表示するか",
    ))]
    levels: usize,

    #[command(flatten)]
    seed: SeedOption,

    #[arg(long, short, value_name = "FILE.svg", alias = "svg", help_heading = Heading::Output, help = tr(
        "Also draw it all as an SVG picture; with `-`, print that instead",
        "SVG の絵にして保存します。`-` にすると、文字の代わりに SVG を出力します",
    ))]
    output: Option<PathBuf>,

    #[command(flatten)]
    format: JsonOption,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        self.output.as_deref().map(check_picture_name).transpose()?;
        let Subject { player, board, moves } = self.subject;
        let request = Request {
            player,
            setup: board.setup(moves),
            levels: Some(self.levels),
            seed: self.seed.seed,
            limits: self.limits.limits(),
        };
        let context = context().with_threads(1);
        let job = with_notes(|notes| request.prepare(&context, notes))?;
        let picture = Output::claim_if("--output", self.output.as_deref(), Kind::Svg)?;
        let running = finish(Running::start(job, &context));
        running.with(|job| match Request::report(job, running.run()) {
            Err(forfeit @ Error::Forfeit(..)) => {
                note(forfeit);
                Ok(Status::Failure)
            }
            report => show(&report?, picture, self.format.json),
        })
    }
}

/// This also keeps a slip such as `-o mine.bas` from costing a listing.
fn check_picture_name(path: &Path) -> Result<()> {
    if path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("svg")) {
        return Ok(());
    }
    let name = path.with_extension("svg").display().to_string();
    Err(msg!(
        "the picture is SVG, so name it {name}",
        "絵は SVG なので、名前を {name} にしてください。"
    )
    .into())
}

fn show(report: &impl Report, picture: Option<Output>, json: bool) -> Result<Status> {
    if let Some(picture) = picture {
        picture.write(report.document().svg(language()).as_bytes())?;
    }
    if output::has_stdout() { Ok(Status::Success) } else { print(report, json) }
}
