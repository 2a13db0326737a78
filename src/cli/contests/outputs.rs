//! Where the report of a match, tournament or sweep goes.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::arena::report::{Report, Spreadsheet};
use crate::cli::note_english as note;
use crate::native::output::{self, Kind, Output};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,

    /// Also write a web page with plots
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    /// Also write a table: a row for each game of a match, player of a tournament or point of a sweep
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
}

/// The files of a report. They are claimed before the games, so that a bad path costs no waiting.
pub struct Outputs {
    json: bool,
    page: Option<Output>,
    /// With the file in which its rows gather.
    pub csv: Option<(Output, File)>,
}

impl OutputOptions {
    pub fn begin(&self) -> Result<Outputs> {
        let page = Output::claim_if("--report", self.report.as_deref(), Kind::Html)?;
        let csv = Output::claim_if("--csv", self.csv.as_deref(), Kind::Csv)?;
        if self.json && output::has_stdout() {
            output::claim_stdout("--json")?;
        }
        let csv = csv.map(|csv| csv.spool().map(|rows| (csv, rows))).transpose()?;
        Ok(Outputs { json: self.json, page, csv })
    }
}

impl Outputs {
    /// For a report whose table was written as the games were played.
    pub fn deliver(self, report: &impl Report) -> Result<()> {
        self.deliver_with(report, |_| Ok(()))
    }

    pub fn deliver_with_table(self, report: &(impl Report + Spreadsheet)) -> Result<()> {
        self.deliver_with(report, |file| report.write_csv(file))
    }

    /// Tries every output, so that one that fails does not lose the others.
    fn deliver_with(
        self,
        report: &impl Report,
        table: impl FnOnce(&File) -> io::Result<()>,
    ) -> Result<()> {
        let document = report.document();
        let text = if self.json { format!("{}\n", report.json()) } else { document.text() };
        let printed = output::text_stream().write_all(text.as_bytes());
        let page = self.page.map(|page| page.write(document.html().as_bytes()).map(|()| page));
        let csv = self.csv.map(|(csv, rows)| {
            table(&rows).map_err(|it| csv.failure(it))?;
            csv.write_spooled(&rows).map(|()| csv)
        });
        for written in [page, csv].into_iter().flatten() {
            if let Some(path) = written?.path() {
                note(format_args!("Wrote {}", path.display()));
            }
        }
        Ok(printed?)
    }
}
