//! `sanmoku learn progress`.

use std::path::PathBuf;

use crate::cli::execute::print;
use crate::cli::options::{JsonOption, examples};
use crate::cli::{Result, Status, note, tr};
use crate::commands::learn::progress::Request;
use crate::host::Host;
use crate::i18n::msg;
use crate::native::output::{self, Kind, Output};
use crate::report::Report;

#[derive(clap::Args)]
#[command(
    about = tr("Show how far every learner in a class has got", "クラス全員の進みぐあいを、表にします"),
    after_help = examples("sanmoku learn progress class\nsanmoku learn progress class --csv class.csv")
)]
pub struct Arguments {
    #[arg(value_name = "CLASS", help = tr(
        "The folder that holds a folder for each learner [default: the folder that you are in]",
        "ひとりひとりのフォルダーが入っているフォルダー [指定しないとき: いまいるフォルダー]",
    ))]
    class: Option<PathBuf>,

    #[command(flatten)]
    format: JsonOption,

    #[arg(long, value_name = "FILE.csv", help = tr(
        "Also write a table with a row for each learner",
        "ひとりずつならべた表のファイルも作ります",
    ))]
    csv: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, folder: Option<PathBuf>) -> Result<Status> {
        let request = Request { folder: self.class.or(folder).unwrap_or_default() };
        let report = request.run(Host::usual())?;
        let csv = Output::claim_if("--csv", self.csv.as_deref(), Kind::Csv)?;
        if self.format.json && output::has_stdout() {
            output::claim_stdout("--json")?;
        }
        let printed = print(&report, self.format.json);
        if let Some((csv, table)) = csv.zip(report.table()) {
            let mut bytes = Vec::new();
            table.write_csv(&mut bytes)?;
            csv.write(&bytes)?;
            if let Some(path) = csv.path() {
                note(msg!("Wrote {path}", "{path} に書きこみました。", path = path.display()));
            }
        }
        printed
    }
}
