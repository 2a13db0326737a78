//! `sanmoku learn progress`.

use std::path::PathBuf;

use crate::cli::help::examples;
use crate::cli::outputs::{Destinations, TableOptions};
use crate::cli::{Result, Status, tr};
use crate::commands::learn::progress::Request;
use crate::host::Host;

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
    output: TableOptions,
}

impl Arguments {
    pub fn run(self, folder: Option<PathBuf>) -> Result<Status> {
        let request = Request { folder: self.class.or(folder).unwrap_or_default() };
        let report = request.run(Host::usual())?;
        self.output.claim()?.deliver(&report)
    }
}
