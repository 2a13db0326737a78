//! Where the report of a match, tournament or sweep goes.

use std::path::PathBuf;

use crate::cli::execute::{finish, print, with_notes};
use crate::cli::options::JsonOption;
use crate::cli::{Result, Status, language, note, tr};
use crate::commands::Command;
use crate::commands::contest::ContestError;
use crate::i18n::msg;
use crate::jobs::{Context, Running};
use crate::native::output::{self, Kind, Output};
use crate::report::Report;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = tr("Output", "結果の出し方"))]
pub struct OutputOptions {
    #[command(flatten)]
    pub format: JsonOption,

    #[arg(long, value_name = "FILE.html", help = tr("Also write a web page with plots", "グラフの入ったウェブページも作ります"))]
    report: Option<PathBuf>,

    #[arg(long, value_name = "FILE.csv", help = tr(
        "Also write a table: a row for each game of a match, player of a tournament or point of a sweep",
        "表のファイルも作ります。対戦では試合ごと、大会ではプレイヤーごと、値ためしでは値ごとにならびます",
    ))]
    csv: Option<PathBuf>,
}

/// The files of a report. They are claimed before the games, so that a bad path costs no waiting.
pub struct Outputs {
    json: bool,
    page: Option<Output>,
    pub csv: Option<Output>,
}

impl OutputOptions {
    /// Comes after the players are loaded, so that no output can replace one.
    pub fn claim(&self) -> Result<Outputs> {
        let page = Output::claim_if("--report", self.report.as_deref(), Kind::Html)?;
        let csv = Output::claim_if("--csv", self.csv.as_deref(), Kind::Csv)?;
        if self.format.json && output::has_stdout() {
            output::claim_stdout("--json")?;
        }
        Ok(Outputs { json: self.format.json, page, csv })
    }

    pub fn execute<C: Command<Error = ContestError>>(
        &self,
        request: C,
        context: &Context,
    ) -> Result<Status> {
        let job = with_notes(|notes| request.prepare(context, notes))?;
        self.claim()?.run::<C>(job, context)
    }
}

impl Outputs {
    /// Does `job`, and delivers its report with that report's own table.
    pub fn run<C: Command<Error = ContestError>>(
        &self,
        job: C::Job,
        context: &Context,
    ) -> Result<Status> {
        let running = finish(Running::start(job, context));
        running.with(|job| {
            let report = C::report(job, running.run())?;
            self.deliver(&report, |csv| {
                let mut bytes = Vec::new();
                report.table().map_or(Ok(()), |table| table.write_csv(&mut bytes))?;
                csv.write(&bytes)
            })
        })
    }

    /// Tries every output, so that one that fails does not lose the others.
    pub fn deliver(
        &self,
        report: &impl Report,
        write_csv: impl FnOnce(&Output) -> Result<()>,
    ) -> Result<Status> {
        let printed = print(report, self.json);
        let html = || report.document().html(language());
        let page = self.page.as_ref().map(|page| page.write(html().as_bytes()).map(|()| page));
        let csv = self.csv.as_ref().map(|csv| write_csv(csv).map(|()| csv));
        for written in [page, csv].into_iter().flatten() {
            if let Some(path) = written?.path() {
                note(msg!("Wrote {path}", "{path} に書きこみました。", path = path.display()));
            }
        }
        printed
    }
}
