//! Errors and warnings about a listing, with their place in its file.

use std::fmt;

pub(super) const MOST_REPORTED: usize = 50;

/// A place in a file, counted from 1 and in characters, as an editor shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub row: usize,
    pub column: usize,
}

/// Something wrong with a listing. It does not name the file, which the caller knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// `None` when it concerns the whole file.
    pub place: Option<Place>,
    pub message: String,
}

impl Problem {
    pub(super) fn at(place: Place, message: impl Into<String>) -> Self {
        Self { place: Some(place), message: message.into() }
    }

    pub(super) fn with_file(message: impl Into<String>) -> Self {
        Self { place: None, message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Place { row, column }) = self.place {
            write!(f, "line {row}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// The start of `text`, short and harmless enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut characters = text.trim().chars();
    let start: String = characters.by_ref().take(LONGEST).collect();
    crate::text::printable(&start) + if characters.next().is_some() { "..." } else { "" }
}

/// Puts warnings in file order, and sums up all but the first few.
pub(super) fn abridge(warnings: &mut Vec<Problem>) {
    warnings.sort_by_key(|warning| warning.place);
    if warnings.len() > MOST_REPORTED {
        let more = warnings.split_off(MOST_REPORTED).len();
        warnings.push(Problem::with_file(format!("and {more} more warnings")));
    }
}

// TRANSITIONAL: English only.
impl crate::i18n::Localize for Problem {
    fn localize(&self) -> crate::i18n::Message {
        crate::i18n::Message::verbatim(self)
    }
}
