//! Where a report goes: `--json`, `--report` and `--csv`.

use std::path::{Path, PathBuf};

use super::execute::{finish, print, with_notes};
use super::help::Heading;
use super::options::JsonOption;
use super::{Result, Status, language, note, tr};
use crate::commands::Command;
use crate::i18n::{Message, msg};
use crate::jobs::{Context, Running};
use crate::native::output::{self, Kind, Output};
use crate::report::{Document, Report, Table};

/// `--json` and `--report`.
#[derive(clap::Args)]
#[group(skip)]
pub struct ReportOptions {
    #[command(flatten)]
    pub format: JsonOption,

    #[arg(long, value_name = "FILE.html", help_heading = Heading::Output, help = tr(
        "Also write the result as a web page, with its pictures",
        "結果を、グラフや絵の入ったウェブページにも書き出します",
    ))]
    pub report: Option<PathBuf>,
}

/// Those and `--csv`, for a report that is also a table.
#[derive(clap::Args)]
#[group(skip)]
pub struct TableOptions {
    #[command(flatten)]
    pub reports: ReportOptions,

    #[arg(long, value_name = "FILE.csv", help_heading = Heading::Output, help = tr(
        "Also write the result as a table for a spreadsheet",
        "結果を、表計算ソフトで開ける表のファイルにも書き出します",
    ))]
    pub csv: Option<PathBuf>,
}

/// The options that say where a report goes.
pub trait Destinations {
    fn claim(&self) -> Result<Outputs>;

    /// All the steps of a command.
    fn execute<C: Command<Error: 'static>>(&self, request: C, context: &Context) -> Result<Status> {
        let job = with_notes(|notes| request.prepare(context, notes))?;
        self.claim()?.run::<C>(job, context)
    }
}

impl Destinations for ReportOptions {
    fn claim(&self) -> Result<Outputs> {
        Outputs::claim(self, None)
    }
}

impl TableOptions {
    pub fn is_json(&self) -> bool {
        self.reports.format.json
    }
}

impl Destinations for TableOptions {
    fn claim(&self) -> Result<Outputs> {
        Outputs::claim(&self.reports, self.csv.as_deref())
    }
}

/// The files of a report. They are claimed after the inputs are read, so that none can replace
/// one, and before the work, so that a bad path costs no waiting.
pub struct Outputs {
    json: bool,
    page: Option<Output>,
    pub csv: Option<Output>,
}

impl Outputs {
    fn claim(options: &ReportOptions, csv: Option<&Path>) -> Result<Self> {
        let page = Output::claim_if("--report", options.report.as_deref(), Kind::Html)?;
        let csv = Output::claim_if("--csv", csv, Kind::Csv)?;
        if options.format.json && output::has_stdout() {
            output::claim_stdout("--json")?;
        }
        Ok(Self { json: options.format.json, page, csv })
    }

    /// Does `job`, and delivers its report.
    pub fn run<C: Command<Error: 'static>>(
        &self,
        job: C::Job,
        context: &Context,
    ) -> Result<Status> {
        let running = finish(Running::start(job, context));
        running.with(|job| self.deliver(&C::report(job, running.run())?))
    }

    /// Prints `report`, and writes its own page and table.
    pub fn deliver(&self, report: &impl Report) -> Result<Status> {
        self.deliver_with(report, &|| report.document(), &|csv| write_table(csv, report.table()))
    }

    /// The files come first, so that a reader who is slow or goes away does not lose them. Every
    /// output is tried, so that one that fails does not lose the others.
    pub fn deliver_with(
        &self,
        report: &impl Report,
        page: &dyn Fn() -> Document,
        write_csv: &dyn Fn(&Output) -> Result<()>,
    ) -> Result<Status> {
        let html = || page().html(language());
        let page = self.page.as_ref().map(|page| page.write(html().as_bytes()).map(|()| page));
        let csv = self.csv.as_ref().map(|csv| write_csv(csv).map(|()| csv));
        let printed = print(report, self.json);
        for written in [page, csv].into_iter().flatten() {
            written?.path().map(wrote).into_iter().for_each(note);
        }
        printed
    }
}

fn write_table(csv: &Output, table: Option<Table>) -> Result<()> {
    let mut bytes = Vec::new();
    table.map_or(Ok(()), |table| table.write_csv(&mut bytes))?;
    csv.write(&bytes)
}

pub fn wrote(path: &Path) -> Message {
    msg!("Wrote {path}", "{path} に書きこみました。", path = path.display())
}
