//! Telling the BASIC in a file from the titles and notes around it.
//!
//! A mistyped line must stay, so that `check` and the machine can point at it. Only a line that is
//! not valid BASIC and also looks like writing is skipped, and never without a warning.

use std::ops::RangeInclusive;

use super::line::Line;
use super::outline;
use super::problem::{Problem, excerpt};

pub(super) enum Form {
    Numbered,
    /// No line numbers: a label source.
    Unnumbered,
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
    let first_number = judged.iter().filter(|j| j.is_sound()).find_map(|j| j.line.number);
    let last_number = judged.iter().rev().filter(|j| j.is_sound()).find_map(|j| j.line.number);
    let has_numbers = is_slot
        || first_number.is_some()
        || judged.iter().any(|j| j.line.number.is_some() && !(has_valid && j.may_be_title()));
    let mut sound_rows = judged
        .iter()
        .filter(|j| j.is_sound() && j.line.number.is_some() == has_numbers)
        .map(|j| j.line.row);
    let body = sound_rows.next().map(|first| first..=sound_rows.next_back().unwrap_or(first));

    let mut kept = Vec::new();
    for judged in judged {
        let is_prose = match judged.line.number {
            Some(_) if is_slot => false,
            Some(_) if !has_numbers => true,
            Some(number) => {
                let is_in_order =
                    |body: &RangeInclusive<usize>| match judged.line.row < *body.start() {
                        true => Some(number) < first_number,
                        false => Some(number) > last_number,
                    };
                body.as_ref()
                    .is_some_and(|body| judged.is_numbered_prose(body, is_in_order(body), source))
            }
            None if has_numbers => !judged.is_valid || judged.line.definition.is_some(),
            None => judged.is_unnumbered_prose(body.as_ref()),
        };
        if is_prose {
            let message = format!("skipped `{}`, which is not BASIC", excerpt(judged.source));
            warnings.push(Problem::at(judged.line.start(), message));
        } else {
            kept.push(judged.line);
        }
    }
    (kept, if has_numbers { Form::Numbered } else { Form::Unnumbered })
}

struct Judged<'a> {
    line: Line,
    source: &'a str,
    is_valid: bool,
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
    fn is_sound(&self) -> bool {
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
    fn is_numbered_prose(
        &self,
        body: &RangeInclusive<usize>,
        is_in_order: bool,
        source: &[String],
    ) -> bool {
        let Line { row, has_gap, .. } = self.line;
        if self.is_valid {
            return false;
        }
        let is_list_item =
            !has_gap && (self.line.text.starts_with(b". ") || self.line.text.starts_with(b") "));
        if is_list_item || !has_gap && self.starts_in_japanese() {
            return true;
        }
        if body.contains(&row) || self.has_code_marks() {
            return false;
        }
        let toward_body = if row < *body.start() { row } else { row - 2 };
        let stands_apart = source[toward_body].trim().is_empty();
        if outline::starts_with_command(&self.line.text) {
            return self.words() > 2 && !is_in_order;
        }
        let has_letters = self.line.text.iter().any(u8::is_ascii_alphabetic);
        // Data lines go at the end, so there the evidence must be stronger.
        let is_above = row < *body.start();
        let is_capitalised =
            self.line.text.first().is_some_and(u8::is_ascii_uppercase) && self.words() > 0;
        !is_in_order
            || !has_gap
            || self.starts_in_japanese()
            || has_letters && (self.words() > 1 || is_capitalised || is_above && stands_apart)
    }

    fn is_unnumbered_prose(&self, body: Option<&RangeInclusive<usize>>) -> bool {
        if self.is_valid {
            return false;
        }
        if self.line.is_note || self.starts_in_japanese() {
            return true;
        }
        if self.has_code_marks() {
            return false;
        }
        let is_inside = body.is_some_and(|body| body.contains(&self.line.row));
        let is_rule = !self.line.text.iter().any(u8::is_ascii_alphanumeric);
        is_rule || self.words() > 2 || !is_inside && !outline::starts_with_command(&self.line.text)
    }
}
