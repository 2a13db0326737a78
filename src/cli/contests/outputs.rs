//! Where the report of a match, tournament or sweep goes.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::arena::report::{Report, Spreadsheet};
use crate::cli::note;
use crate::storage::Draft;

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

/// The files of a report. They are begun before the games, so that a bad path costs no waiting.
pub struct Outputs {
    json: bool,
    page: Option<Draft>,
    pub csv: Option<Draft>,
}

fn finish(draft: Draft, write: impl FnOnce(&File) -> io::Result<()>) -> Result<()> {
    let path = draft.path.clone();
    write(&draft.file).and_then(|()| draft.finish(&[])).with_context(|| cannot_write(&path))?;
    note(format_args!("Wrote {}", path.display()));
    Ok(())
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

impl OutputOptions {
    pub fn begin(&self) -> Result<Outputs> {
        ensure!(
            self.csv.is_none() || self.csv != self.report,
            "--report and --csv name the same file"
        );
        let begin = |path: &PathBuf| {
            ensure!(path != "-", "--report and --csv each need the name of a file");
            let is_listing =
                path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("bas"));
            ensure!(
                !is_listing,
                "{} looks like a listing, not a name for a report",
                path.display()
            );
            Draft::begin(path).with_context(|| cannot_write(path))
        };
        let (page, csv) = (self.report.as_ref().map(begin), self.csv.as_ref().map(begin));
        Ok(Outputs { json: self.json, page: page.transpose()?, csv: csv.transpose()? })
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
        let printed = io::stdout().write_all(text.as_bytes());
        let page = self
            .page
            .map(|page| finish(page, |mut file| file.write_all(document.html().as_bytes())));
        let csv = self.csv.map(|csv| finish(csv, table));
        page.transpose()?;
        csv.transpose()?;
        Ok(printed?)
    }
}
