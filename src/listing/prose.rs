//! Telling the BASIC in a file from the titles and notes around it.
//!
//! A mistyped line must stay, so that `check` and the machine can point at it. Only a line that
//! looks like writing is skipped, and never without a warning.

use std::ops::RangeInclusive;

use super::line::Line;
use super::outline::{self, Purpose};
use super::problem::{Problem, ProblemKind, excerpt};
use super::{image, notes};
use crate::basic::keywords::Command;
use crate::basic::lexer::{self, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Numbered,
    /// No line numbers: a label source.
    Unnumbered,
    /// No line numbers, but `POKE`s that write the lines.
    Poked,
}

/// The lines that are BASIC, and which kind of file they make.
pub(super) fn sift(
    lines: Vec<Line>,
    source: &[String],
    is_slot: bool,
    warnings: &mut Vec<Problem>,
) -> (Vec<Line>, Form) {
    let judged: Vec<_> = lines.into_iter().map(|line| Judged::new(line, source)).collect();
    let has_valid = judged.iter().any(Judged::is_sound);
    // Below a label source or `POKE`s, `1 RUNで開始` is an instruction to the reader.
    let is_busy = |j: &&Judged| j.is_sound() && outline::purpose(&j.line.text) == Purpose::Other;
    let has_program = judged.iter().filter(is_busy).nth(1).is_some();
    let is_text = |j: &Judged| has_valid && j.may_be_title() || has_program && notes::is_writing(j);
    let makes_it_numbered = |j: &Judged| j.line.number.is_some() && (j.is_sound() || !is_text(j));
    let commands = judged.iter().filter(|j| j.is_valid).map(|j| &j.line);
    let form = if is_slot || judged.iter().any(makes_it_numbered) {
        Form::Numbered
    } else if image::is_poked(commands) {
        Form::Poked
    } else {
        Form::Unnumbered
    };
    let has_numbers = form == Form::Numbered;
    let notes = if is_slot { Default::default() } else { notes::rows(&judged) };
    let body = Body::of(
        judged
            .iter()
            .filter(|j| !notes.contains(&j.line.row))
            .filter(|j| j.is_sound() && !j.is_caption() && j.line.number.is_some() == has_numbers),
    );

    let mut kept = Vec::new();
    for judged in judged {
        let is_prose = match judged.line.number {
            Some(_) if is_slot => false,
            Some(_) if !has_numbers || notes.contains(&judged.line.row) => true,
            Some(_) => body.as_ref().is_some_and(|body| judged.is_numbered_prose(body, source)),
            None if form != Form::Unnumbered => {
                !judged.is_valid || judged.line.definition.is_some()
            }
            None => judged.is_unnumbered_prose(body.as_ref()),
        };
        if is_prose {
            let text = excerpt(judged.source);
            let kind = if notes.contains(&judged.line.row) {
                ProblemKind::SkippedNote(text)
            } else {
                ProblemKind::SkippedProse(text)
            };
            warnings.push(Problem::at(judged.line.start(), kind));
        } else {
            kept.push(judged.line);
        }
    }
    (kept, form)
}

/// The stretch of the file from its first line of sound BASIC to its last.
struct Body {
    rows: RangeInclusive<usize>,
    first_number: Option<u32>,
    last_number: Option<u32>,
    /// Whether its author puts a space after each line number.
    has_gaps: bool,
}

impl Body {
    fn of<'a>(sound: impl Iterator<Item = &'a Judged<'a>>) -> Option<Self> {
        let lines: Vec<&Line> = sound.map(|judged| &judged.line).collect();
        let (first, last) = (lines.first()?, lines.last()?);
        Some(Self {
            rows: first.row..=last.row,
            first_number: first.number,
            last_number: last.number,
            has_gaps: lines.iter().all(|line| line.has_gap),
        })
    }
}

pub(super) struct Judged<'a> {
    pub line: Line,
    pub source: &'a str,
    pub is_valid: bool,
}

impl<'a> Judged<'a> {
    fn new(line: Line, source: &'a [String]) -> Self {
        // `Remember to...` is a comment to the machine, but not to its author.
        let is_sentence = line.number.is_none()
            && line.text.starts_with(b"Rem")
            && line.text.get(3).is_some_and(u8::is_ascii_lowercase);
        let is_valid = !line.is_note && !is_sentence && outline::is_valid(&line.text);
        Self { source: &source[line.row - 1], line, is_valid }
    }

    /// Valid BASIC with something in it.
    pub fn is_sound(&self) -> bool {
        self.is_valid && !self.line.is_blank()
    }

    /// Whether it has punctuation that code has and sentences lack.
    fn has_code_marks(&self) -> bool {
        let text = &self.line.text;
        let is_address = text.windows(3).any(|three| three == b"://");
        let is_rule = !text.iter().any(u8::is_ascii_alphanumeric) || text.starts_with(b"==");
        let starts_as_code = text.starts_with(b"?") || text.starts_with(b"@");
        !is_address
            && !is_rule
            && (starts_as_code || text.iter().any(|byte| b"=\"$".contains(byte)))
    }

    fn starts_in_japanese(&self) -> bool {
        let after_number = self.source.chars().nth(self.line.place(0).column - 1);
        after_number.is_some_and(|c| matches!(c, '\u{3001}'..='\u{9FFF}'))
    }

    /// Words with small letters in them, or with letters that code never has.
    fn words(&self) -> usize {
        let is_word =
            |word: &&[u8]| word.iter().any(|byte| byte.is_ascii_lowercase() || !byte.is_ascii());
        self.line.text.split(|&byte| byte == b' ').filter(is_word).count()
    }

    fn may_be_title(&self) -> bool {
        !self.has_code_marks() && !outline::starts_with_command(&self.line.text)
    }

    /// `3目並べ`, `3 in a row`, `2024/5/1` and `1. Type this in` all start with a number.
    fn is_numbered_prose(&self, body: &Body, source: &[String]) -> bool {
        let Line { row, has_gap, number, ref text, .. } = self.line;
        if self.is_valid {
            return false;
        }
        let is_list_item = text.starts_with(b". ") || text.starts_with(b") ");
        if !has_gap && (is_list_item || self.starts_in_japanese()) {
            return true;
        }
        if body.rows.contains(&row) || self.has_code_marks() || self.has_letter_for_digit() {
            return false;
        }
        let is_above = row < *body.rows.start();
        let is_in_order =
            if is_above { number < body.first_number } else { number > body.last_number };
        if outline::starts_with_command(text) {
            return self.words() > 2 && !is_in_order;
        }
        let starts_with_letter = text.first().is_some_and(u8::is_ascii_alphabetic);
        if self.starts_in_japanese() || !has_gap && (body.has_gaps || !starts_with_letter) {
            return true;
        }
        let stands_apart = source[if is_above { row } else { row - 2 }].trim().is_empty();
        let is_wordy =
            text.iter().any(u8::is_ascii_alphabetic) && (self.words() > 1 || self.is_capitalised());
        if is_above {
            return !is_in_order || is_wordy || stands_apart && starts_with_letter;
        }
        // Data lines go at the end, so there the evidence must be stronger.
        let is_year = matches!(number, Some(1970..2100));
        is_wordy && (!is_in_order || is_year || stands_apart)
    }

    /// As in `2O PRINT`.
    pub fn has_letter_for_digit(&self) -> bool {
        let letters =
            self.line.text.iter().take_while(|byte| b"OoIl0123456789".contains(byte)).count();
        letters > 0 && !self.line.has_gap && outline::is_valid(&self.line.text[letters..])
    }

    fn is_capitalised(&self) -> bool {
        matches!(self.line.text[..], [b'A'..=b'Z', b'a'..=b'z', ..])
    }

    /// As in `List 1`, or the command that printed the listing.
    fn is_caption(&self) -> bool {
        self.line.number.is_none()
            && lexer::token_at(&self.line.text, 0).0 == Token::Command(Command::List)
    }

    fn is_unnumbered_prose(&self, body: Option<&Body>) -> bool {
        if self.is_caption() && body.is_some_and(|body| self.line.row < *body.rows.start()) {
            return true;
        }
        if self.is_valid {
            return false;
        }
        let is_inside = body.is_some_and(|body| body.rows.contains(&self.line.row));
        let starts_as_title = self.line.text.starts_with(b"\"")
            || self.is_capitalised() && self.words() > 1 && !self.has_code_marks();
        if !is_inside && starts_as_title {
            return true;
        }
        if self.line.is_note || self.starts_in_japanese() {
            return true;
        }
        if self.has_code_marks() {
            return self.is_capitalised()
                && self.words() > 2
                && !outline::starts_with_command(&self.line.text);
        }
        let is_rule = !self.line.text.iter().any(u8::is_ascii_alphanumeric);
        is_rule || self.words() > 2 || !is_inside && !outline::starts_with_command(&self.line.text)
    }
}
