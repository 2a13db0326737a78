//! The kinds of file that commands write, and telling them from a listing.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::basic::syntax::Parser;
use crate::listing;
use crate::machine::{Capacity, Machine, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Png,
    Wav,
    MemoryDump,
    /// Whatever a program printed.
    Serial,
    Html,
    Csv,
    Svg,
    /// A listing as `pack` writes it.
    Packed,
    /// A listing as `train` writes it.
    Trained,
    /// A listing from elsewhere, which is never written over another.
    Listing,
}

impl Kind {
    /// Whether it would be noise on a terminal.
    pub(super) fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Wav | Self::MemoryDump)
    }

    /// Whether writing this kind of file over `old`, which is at `path`, would lose a listing.
    pub(super) fn would_lose_listing(self, path: &Path, old: &[u8]) -> bool {
        if old.trim_ascii().is_empty() {
            return false;
        }
        match self {
            // A program may print anything at all, so only what is mostly BASIC counts here.
            Self::Serial => is_named_as_listing(path) || !self.wrote(old) && is_mostly_basic(old),
            _ => !self.wrote(old) && (is_named_as_listing(path) || has_program_lines(old)),
        }
    }

    /// Whether `file` is an earlier output of this kind.
    fn wrote(self, file: &[u8]) -> bool {
        match self {
            Self::Png => file.starts_with(b"\x89PNG"),
            Self::Wav => file.starts_with(b"RIFF"),
            Self::MemoryDump => {
                // Memory starts with the font, which no program can change.
                file.starts_with(&Machine::new(Capacity::STANDARD).dump()[..0x700])
            }
            Self::Serial => ends_at_the_prompt(&String::from_utf8_lossy(file)),
            Self::Html => file.starts_with(b"<!DOCTYPE html>"),
            Self::Svg => file.starts_with(b"<svg"),
            Self::Csv => {
                let header = file.split(|&byte| byte == b'\n').next().unwrap_or_default();
                let header = String::from_utf8_lossy(header);
                header.contains("games,wins,draws") || header.contains("game,black,white")
            }
            Self::Listing => false,
            Self::Trained => crate::players::learning::is_trained(file),
            // Packing drops labels and notes, so a file that it would change is somebody's source.
            Self::Packed => listing::parse(file).is_ok_and(|listing| {
                listing.to_machine_bytes().0 == file || listing.to_unicode().as_bytes() == file
            }),
        }
    }
}

pub(super) fn is_named_as_listing(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("bas"))
}

/// Whether `text` ends as a run does: with `OK`, or with an error and the line that it was in.
fn ends_at_the_prompt(text: &str) -> bool {
    let mut rows = text.split_terminator('\n').rev();
    let (last, before) = (rows.next().unwrap_or_default(), rows.next().unwrap_or_default());
    let is_blamed = |(number, _)| before.ends_with(&format!(" in {number}"));
    last == "OK" || last.split_once(' ').is_some_and(is_blamed)
}

fn program_in(file: &[u8]) -> Option<Program> {
    let image = listing::parse(file).ok()?.program_bytes(Capacity::LARGEST).ok()?;
    let mut program = Program::new(Capacity::LARGEST);
    program.replace(&image).ok()?;
    Some(program).filter(|program| program.used() > 0)
}

/// Whether any of `file` is a program. A listing with mistakes in it, which may not even load, is
/// still somebody's work.
fn has_program_lines(file: &[u8]) -> bool {
    let is_numbered = |row: &str| {
        let row = row.trim_start();
        let text = row.trim_start_matches(|c: char| c.is_ascii_digit());
        let starts_a_statement = |c: char| c.is_ascii_alphabetic() || "?'@[".contains(c);
        text.len() < row.len() && text.trim_start().starts_with(starts_a_statement)
    };
    let text: String = listing::decode_text(file).nfkc().collect();
    program_in(file).is_some() || !text.contains('\0') && text.lines().any(is_numbered)
}

fn is_mostly_basic(file: &[u8]) -> bool {
    let Some(program) = program_in(file) else {
        return listing::parse(file).is_err() && has_program_lines(file);
    };
    let (sound, broken): (Vec<_>, Vec<_>) = (program.lines())
        .partition(|line| Parser::new(line.text, &program).all(|it| it.failure.is_none()));
    sound.len() >= broken.len()
}
