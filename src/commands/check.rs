//! `check`: the mistakes in a listing, found without running it.

mod class;
mod snippets;

use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::inputs::{InputError, read_listing};
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::listing::{self, Finding, MOST_REPORTED, Problem, Severity};
use crate::machine::Capacity;
use crate::report::{Block, Document, Report};
pub use class::CheckClass;

#[derive(Deserialize)]
pub struct Check {
    /// A file, the name of a bundled program, or `-`.
    pub file: PathBuf,
    #[serde(default)]
    pub memory: Capacity,
}

impl Check {
    pub fn run(self, host: Host) -> Result<CheckReport, InputError> {
        let bytes = read_listing(&self.file, host).map_err(InputError::File)?;
        CheckReport::of(&self.file.to_string_lossy(), &bytes, self.memory)
            .map_err(|problem| InputError::Listing(self.file, problem))
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct CheckReport {
    pub name: String,
    /// In file order, with those that are on no row last.
    pub diagnostics: Vec<Diagnostic>,
    pub bytes_used: usize,
    pub capacity: usize,
    /// The rows of the file, decoded and in Unicode's composed form (NFC).
    #[serde(skip)]
    pub source: Vec<String>,
}

/// One finding, as an editor shows it.
#[derive(Clone, Debug, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    /// `None` when it concerns the whole file, or a line that the file pokes.
    pub location: Option<Location>,
    /// The number of the BASIC line. In a label source it is the number that `pack` gives.
    pub line: Option<u32>,
    pub message: Message,
    pub advice: Option<Message>,
    /// Why what would be an error is only a warning.
    pub note: Option<Message>,
}

/// What to underline. Both count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    pub row: usize,
    /// In characters, and never empty. Something missing at the end is one past the row's last.
    pub columns: Range<usize>,
}

impl From<&Finding> for Diagnostic {
    fn from(finding: &Finding) -> Self {
        let (message, advice) = finding.wording();
        let location = finding.place.map(|place| Location {
            row: place.row,
            columns: place.column..place.column + finding.width,
        });
        let note = finding.excuse.map(|excuse| excuse.localize());
        Self { severity: finding.severity, location, line: finding.line, message, advice, note }
    }
}

impl CheckReport {
    /// Checks text that is in no file, such as an editor's. `Err` is text that is no listing at all.
    pub fn of(name: &str, bytes: &[u8], capacity: Capacity) -> Result<Self, Problem> {
        let checked = listing::check(bytes, capacity)?;
        Ok(Self {
            name: name.into(),
            diagnostics: checked.findings.iter().map(Diagnostic::from).collect(),
            bytes_used: checked.size,
            capacity: capacity.bytes(),
            source: checked.source,
        })
    }

    fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|it| it.severity == severity).count()
    }

    /// As many as anybody would read. Errors have first claim on the room.
    fn shown(&self) -> impl Iterator<Item = &Diagnostic> {
        let mut room = [MOST_REPORTED, MOST_REPORTED.saturating_sub(self.count(Severity::Error))];
        self.diagnostics.iter().filter(move |diagnostic| {
            let left = &mut room[diagnostic.severity as usize];
            std::mem::replace(left, left.saturating_sub(1)) > 0
        })
    }

    /// Such as `1 error, no warnings`.
    fn counts(&self) -> Message {
        let errors = match self.count(Severity::Error) {
            0 => msg!("no errors", "エラーなし"),
            1 => msg!("1 error", "エラー 1 個"),
            count => msg!("{count} errors", "エラー {count} 個"),
        };
        let warnings = match self.count(Severity::Warning) {
            0 => msg!("no warnings", "注意なし"),
            1 => msg!("1 warning", "注意 1 個"),
            count => msg!("{count} warnings", "注意 {count} 個"),
        };
        Message::list([errors, warnings])
    }

    /// The line that sums up.
    pub fn summary(&self) -> Message {
        let mut counts = self.counts();
        if self.diagnostics.len() > MOST_REPORTED {
            counts = msg!(
                "{counts} ({MOST_REPORTED} shown)",
                "{counts} (表示は {MOST_REPORTED} 個まで)",
                counts
            );
        }
        let Self { name, bytes_used, capacity, .. } = self;
        msg!(
            "{name}: {counts}; {bytes_used} of {capacity} bytes",
            "{name}: {counts}。大きさは {bytes_used} バイトです (メモリーは {capacity} バイト)。",
            counts
        )
    }
}

impl Report for CheckReport {
    /// The findings as prose. [`CheckReport::render`] also quotes each row, with carets under it.
    fn document(&self) -> Document {
        let mut blocks = vec![Block::Verdict(self.summary())];
        for diagnostic in self.shown() {
            let mut heading = severity_name(diagnostic.severity);
            if let Some(Location { row, columns }) = &diagnostic.location {
                heading = msg!(
                    "{heading} at line {row}, column {column}",
                    "{heading} (上から {row} 行目の {column} 文字目)",
                    heading,
                    column = columns.start
                );
            }
            blocks.push(Block::Heading(heading));
            let texts =
                [&diagnostic.message].into_iter().chain(&diagnostic.advice).chain(&diagnostic.note);
            blocks.extend(texts.cloned().map(Block::Text));
        }
        Document { blocks, ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        self
    }

    fn passed(&self) -> bool {
        self.count(Severity::Error) == 0
    }
}

fn severity_name(severity: Severity) -> Message {
    match severity {
        Severity::Error => msg!("error", "エラー"),
        Severity::Warning => msg!("warning", "注意"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::i18n::Language;

    #[test]
    fn an_editor_gets_the_spot_in_characters_and_the_words_in_both_languages() {
        let text = "10 CLS\n\n20 ?\"がんばれ\":PRNT 1\n";
        let report = CheckReport::of("game", text.as_bytes(), Capacity::STANDARD).unwrap();
        let [only] = &report.diagnostics[..] else { panic!("{report:?}") };
        assert_eq!((only.severity, only.line), (Severity::Error, Some(20)));
        assert_eq!(only.location, Some(Location { row: 3, columns: 12..16 }));
        assert_eq!(only.advice.as_ref().unwrap().english(), "did you mean `PRINT`?");
        assert_eq!((report.bytes_used, report.passed()), (28, false));
        assert!(report.json().contains(r#""location":{"columns":{"end":16,"start":12},"row":3}"#));
        let prose = report.document().text(Language::Japanese);
        assert!(
            prose.contains("エラー (上から 3 行目の 12 文字目)\n`PRNT` ということば"),
            "{prose}"
        );
    }
}
