//! `sanmoku check`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use crate::cli::Status;
use crate::cli::memory::MemoryOption;
use crate::listing;

#[derive(clap::Args)]
pub struct Check {
    /// A listing or label source in any encoding, a bundled name, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    memory: MemoryOption,
}

impl Check {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let name = self.file.display().to_string();
        let bytes = super::read_listing(&self.file)?;
        let report = listing::check(&bytes, self.memory.capacity()).context(name.clone())?;
        let mut stdout = io::stdout();
        write!(stdout, "{}", report.render(&name, crate::cli::wants_color()))?;
        Ok(if report.has_errors() { Status::Failure } else { Status::Success })
    }
}
