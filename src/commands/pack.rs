//! `pack`: the numbered listing to send to a real board, and its size.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Notes;
use super::inputs::{InputError, read_listing};
use crate::host::Host;
use crate::i18n::{Localize, Message, msg, warning};
use crate::listing::{self, Problem};
use crate::machine::Capacity;
use crate::report::{Block, Document, Report};

#[derive(Deserialize)]
pub struct Pack {
    /// A file, the name of a bundled program, or `-`.
    pub file: PathBuf,
    #[serde(default)]
    pub minify: bool,
    /// Whether to give UTF-8 text, and not the board's own bytes.
    #[serde(default)]
    pub unicode: bool,
    #[serde(default)]
    pub memory: Capacity,
}

impl Pack {
    pub fn run(self, host: Host, notes: &mut Notes) -> Result<PackReport, InputError> {
        let name = self.file.display().to_string();
        let mut warn = |problems: &[Problem]| {
            notes.extend(problems.iter().map(|it| warning(it.localize().about(&name))));
        };
        let source = read_listing(&self.file, host).map_err(InputError::File)?;
        let mut listing =
            listing::parse(&source).map_err(|problem| InputError::Listing(self.file, problem))?;
        warn(listing.warnings());
        if let Some((trimmed, warning)) = listing.trimmed_to_fit(self.memory) {
            listing = trimmed;
            warn(&[warning]);
        }
        let size_before = self.minify.then(|| listing.size());
        if self.minify {
            let reasons;
            (listing, reasons) = listing.minified();
            warn(&reasons);
        }
        let (bytes, warnings) = match self.unicode {
            true => (listing.to_unicode().into_bytes(), Vec::new()),
            false => listing.to_machine_bytes(),
        };
        warn(&warnings);
        Ok(PackReport {
            name,
            bytes,
            size: listing.size(),
            size_before,
            capacity: self.memory.bytes(),
        })
    }
}

#[derive(Serialize)]
pub struct PackReport {
    pub name: String,
    /// The packed listing.
    pub bytes: Vec<u8>,
    /// The bytes of program area that it needs.
    pub size: usize,
    /// What it needed before, if it was minified.
    pub size_before: Option<usize>,
    pub capacity: usize,
}

impl PackReport {
    /// The size, and how it compares with the room that there is.
    pub fn summary(&self) -> Message {
        let Self { name, size, capacity, .. } = self;
        let sizes = match self.size_before {
            Some(before) => msg!(
                "{size} bytes, down from {before}",
                "大きさは {size} バイトです (もとは {before} バイト)。"
            ),
            None => msg!("{size} bytes", "大きさは {size} バイトです。"),
        };
        let gap = size.abs_diff(*capacity);
        let margin = match self.passed() {
            true => msg!(
                "{gap} of {capacity} are free",
                "{capacity} バイトのうち、{gap} バイトが空いています。"
            ),
            false => msg!(
                "{gap} more than the {capacity} there are",
                "マシンに入る {capacity} バイトより、{gap} バイト大きいです。"
            ),
        };
        msg!("{name}: {sizes}; {margin}", "{name}: {sizes}{margin}", sizes, margin)
    }
}

impl Report for PackReport {
    fn document(&self) -> Document {
        Document { blocks: vec![Block::Verdict(self.summary())], ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        self
    }

    fn passed(&self) -> bool {
        self.size <= self.capacity
    }
}
