//! What a text editor needs to know about a listing, and the changes that it offers.

mod renumber;
mod words;

pub use renumber::{next_line_number, renumbered};
use unicode_normalization::UnicodeNormalization;
pub use words::{Role, Word, words};

use super::{LARGEST_FILE, Problem, ProblemKind, encoding, image, to_text};

/// A file's text, whatever its encoding, with the rows and columns that `check` counts in.
pub fn text_of(bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() > LARGEST_FILE {
        return Err(Problem::with_file(ProblemKind::FileTooLarge));
    }
    let warnings = &mut Vec::new();
    Ok(match image::from_dump(bytes, warnings) {
        Some(image) => to_text(&image),
        None => encoding::decode_listing(bytes, warnings)?.nfc().collect(),
    })
}

#[cfg(test)]
mod tests;
