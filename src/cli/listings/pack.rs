//! `sanmoku pack`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::cli::memory::MemoryOption;
use crate::cli::{Status, note};
use crate::listing::{self, Problem};
use crate::storage;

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
    pub(super) fn run(mut self) -> anyhow::Result<Status> {
        self.output.take_if(|path| path == "-");
        let name = self.file.display().to_string();
        let warn = |problems: &[Problem]| {
            problems.iter().for_each(|it| note(format_args!("warning: {name}: {it}")))
        };
        if let (Some(output), Ok(source)) = (&self.output, self.file.canonicalize()) {
            let is_source = output.canonicalize().is_ok_and(|output| output == source);
            ensure!(
                !is_source,
                "{name} would lose its labels and notes; give --output another name"
            );
        }
        let mut listing =
            listing::parse(&super::read_listing(&self.file)?).context(name.clone())?;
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
        let packed = if self.unicode || self.output.is_none() && io::stdout().is_terminal() {
            listing.to_unicode().into_bytes()
        } else {
            let (bytes, warnings) = listing.to_machine_bytes();
            warn(&warnings);
            bytes
        };
        match &self.output {
            Some(path) => storage::write_atomically(path, &packed)
                .with_context(|| format!("cannot write {}", path.display()))?,
            None => io::stdout().write_all(&packed)?,
        }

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
