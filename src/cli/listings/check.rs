//! `sanmoku check`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::cli::options::MemoryOption;
use crate::cli::{Result, Status, language, wants_color};
use crate::commands::check::Check;
use crate::host::Host;
use crate::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = super::file_help())]
    file: PathBuf,

    #[command(flatten)]
    memory: MemoryOption,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let report = Check { file: self.file, memory: self.memory.capacity() }.run(Host::usual())?;
        let printed = io::stdout().write_all(report.render(language(), wants_color()).as_bytes());
        // A failed check stays failed even if nobody reads why.
        if !report.passed() {
            return Ok(Status::Failure);
        }
        printed?;
        Ok(Status::Success)
    }
}
