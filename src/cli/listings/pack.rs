//! `sanmoku pack`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use crate::cli::execute::with_notes;
use crate::cli::options::MemoryOption;
use crate::cli::{Result, Status, note, tr};
use crate::commands::pack::Pack;
use crate::host::Host;
use crate::i18n::msg;
use crate::native::output::{self, Kind, Output};
use crate::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = super::file_help())]
    file: PathBuf,

    #[arg(long, help = tr(
        "Make the program smaller wherever that provably changes nothing it does",
        "動きが変わらないと確かめられるところだけ、プログラムを短くします",
    ))]
    minify: bool,

    #[arg(long, help = tr(
        "Write kana and graphics as UTF-8 text, as on a terminal, and not as the board's own bytes",
        "カナや絵文字を、マシンの文字コードではなく、エディターで読める UTF-8 で書き出します",
    ))]
    unicode: bool,

    #[arg(long, short, value_name = "FILE", help = tr(
        "Write to FILE instead of standard output",
        "画面 (標準出力) ではなく、FILE に書き出します",
    ))]
    output: Option<PathBuf>,

    #[command(flatten)]
    memory: MemoryOption,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        output::protect(&self.file);
        let path = self.output.unwrap_or_else(|| "-".into());
        let output = Output::claim("--output", &path, Kind::Packed)?;
        // The board's bytes include control codes, which must not reach a terminal.
        let unicode = self.unicode || output.path().is_none() && io::stdout().is_terminal();
        let request =
            Pack { file: self.file, minify: self.minify, unicode, memory: self.memory.capacity() };
        let report = with_notes(|notes| request.run(Host::usual(), notes))?;
        output.write(&report.bytes)?;
        note(report.summary());
        if report.passed() {
            return Ok(Status::Success);
        }
        note(match self.minify {
            true => msg!("Try --memory.", "--memory でメモリーを増やしてみてください。"),
            false => msg!(
                "Try --minify or --memory.",
                "--minify で短くするか、--memory でメモリーを増やしてみてください。"
            ),
        });
        Ok(Status::Failure)
    }
}
