//! `sanmoku pack`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Context;

use crate::cli::memory::MemoryOption;
use crate::cli::{Status, note_english as note};
use crate::listing::{self, Problem};
use crate::native::output::{Kind, Output};

#[derive(clap::Args)]
pub struct Pack {
    /// A listing or label source in any encoding, a bundled name, or `-` for standard input
    file: PathBuf,
    /// Make the program smaller wherever that provably changes nothing it does
    #[arg(long)]
    minify: bool,
    /// Write kana and graphics as UTF-8 text, as on a terminal, and not as the board's own bytes
    #[arg(long)]
    unicode: bool,
    /// Write to FILE instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryOption,
}

impl Pack {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let name = self.file.display().to_string();
        let warn = |problems: &[Problem]| {
            problems.iter().for_each(|it| note(format_args!("warning: {name}: {it}")))
        };
        let source = super::read_listing(&self.file)?;
        let path = self.output.unwrap_or_else(|| "-".into());
        let output = Output::claim("--output", &path, Kind::Packed)?;
        let mut listing = listing::parse(&source).context(name.clone())?;
        warn(listing.warnings());
        if let Some((trimmed, warning)) = listing.trimmed_to_fit(self.memory.capacity()) {
            listing = trimmed;
            warn(&[warning]);
        }
        let size_before = listing.size();
        if self.minify {
            let notes;
            (listing, notes) = listing.minified();
            warn(&notes);
        }

        // The board's bytes include control codes, which must not reach a terminal.
        let packed = if self.unicode || output.path().is_none() && io::stdout().is_terminal() {
            listing.to_unicode().into_bytes()
        } else {
            let (bytes, warnings) = listing.to_machine_bytes();
            warn(&warnings);
            bytes
        };
        output.write(&packed)?;

        let (size, room) = (listing.size(), self.memory.capacity().bytes());
        let saving = if self.minify { format!(", down from {size_before}") } else { String::new() };
        let (margin, status) = match room.checked_sub(size) {
            Some(free) => (format!("{free} of {room} are free"), Status::Success),
            None => {
                let advice = if self.minify { "--memory" } else { "--minify or --memory" };
                (
                    format!("{} more than the {room} there are; try {advice}", size - room),
                    Status::Failure,
                )
            }
        };
        note(format_args!("{name}: {size} bytes{saving}; {margin}"));
        Ok(status)
    }
}
