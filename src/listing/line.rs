//! One line of a file, turned into the machine's bytes.

use std::ops::Range;

use super::characters::{self, Style};
use super::outline::{self, Purpose};
use super::pieces::{Kind, Piece, pieces};
use super::problem::{Place, Problem, ProblemKind};

/// Stands in code for a character that the machine lacks; no statement can hold it.
const UNREADABLE: u8 = 0xFF;

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// The line of the file, from 1.
    pub row: usize,
    /// The BASIC line number, which may be out of range.
    pub number: Option<u32>,
    /// Whether a space follows the number.
    pub has_gap: bool,
    /// Everything after the number and its space.
    pub text: Vec<u8>,
    /// The column of the file that each byte of `text` came from.
    pub columns: Vec<usize>,
    pub first_column: usize,
    pub is_note: bool,
    /// Whether the end of the line is inside a string or comment, where spaces may matter.
    pub ends_quoted: bool,
    /// The `@NAME` that starts the line.
    pub definition: Option<Range<usize>>,
    /// Each `@NAME` in an expression, with whatever follows it up to a space or colon.
    pub operands: Vec<Range<usize>>,
    /// The first character of code or a string that the machine lacks.
    pub error: Option<Problem>,
    pub warnings: Vec<Problem>,
}

impl Line {
    pub fn read(row: usize, source: &str, style: Style) -> Self {
        let mut line = Self { row, ..Self::default() };
        let mut column = 1;
        for piece in pieces(source) {
            let start = line.text.len();
            let width = piece.text.chars().count();
            match piece.kind {
                Kind::Indent => line.first_column = column + width,
                Kind::Note => line.is_note = true,
                Kind::Number => line.number = Some(number(piece.text)),
                Kind::Gap => line.has_gap = true,
                Kind::Aside => line.warn(column, ProblemKind::SkippedAside),
                _ => line.append(&piece, column, style),
            }
            match piece.kind {
                Kind::Definition => line.definition = Some(start..line.text.len()),
                Kind::Operand => line.operands.push(start..line.text.len()),
                _ => {}
            }
            line.ends_quoted = piece.kind.is_quoted();
            column += width;
        }
        line
    }

    fn append(&mut self, piece: &Piece, first_column: usize, style: Style) {
        let context = piece.kind.context();
        let mut previous = ' ';
        let mut has_warned = false;
        for (c, column) in piece.text.chars().zip(first_column..) {
            let would_end_string = piece.kind == Kind::Quoted && "“”".contains(c);
            match characters::codes(c, context, style).filter(|_| !would_end_string) {
                Some(codes) => self.text.extend(codes),
                // The second half of an emoji such as the running woman.
                None if previous == '\u{200D}' => {}
                None if piece.kind == Kind::Comment => {
                    self.text.push(b'?');
                    if !std::mem::replace(&mut has_warned, true) {
                        self.warn(column, ProblemKind::MissingCharacterInComment(c));
                    }
                }
                None => {
                    self.text.push(if piece.kind.is_quoted() { b'?' } else { UNREADABLE });
                    let place = Place { row: self.row, column };
                    self.error.get_or_insert_with(|| {
                        Problem::at(place, ProblemKind::MissingCharacter(c))
                    });
                }
            }
            let is_accent = matches!(c, 'À'..='ÿ') && previous.is_ascii_lowercase();
            if is_accent && piece.kind == Kind::Quoted && !std::mem::replace(&mut has_warned, true)
            {
                self.warn(column, ProblemKind::Accent(c));
            }
            self.columns.resize(self.text.len(), column);
            previous = c;
        }
    }

    fn warn(&mut self, column: usize, kind: ProblemKind) {
        self.warnings.push(Problem::at(Place { row: self.row, column }, kind));
    }

    pub fn start(&self) -> Place {
        Place { row: self.row, column: self.first_column }
    }

    /// Where byte `offset` of the text, or its end, is in the file.
    pub fn place(&self, offset: usize) -> Place {
        let end = self.columns.last().map_or(self.first_column, |last| last + 1);
        Place { row: self.row, column: self.columns.get(offset).copied().unwrap_or(end) }
    }

    pub fn trailing_spaces(&self) -> usize {
        self.text.iter().rev().take_while(|&&byte| byte == b' ').count()
    }

    pub fn drop_trailing_spaces(&mut self, most: usize) {
        self.truncate(self.text.len() - self.trailing_spaces().min(most));
    }

    pub fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.columns.truncate(length);
    }

    /// Whether it is an unnumbered comment, which is neither stored nor run.
    pub fn is_idle(&self) -> bool {
        self.number.is_none() && outline::purpose(&self.text) == Purpose::Nothing
    }

    /// Whether the text is nothing but spaces.
    pub fn is_blank(&self) -> bool {
        self.trailing_spaces() == self.text.len()
    }
}

/// The keys that type one row. Nothing is left out but the indentation of a numbered line, since
/// the row may be an answer to `INPUT`.
pub(super) fn keystrokes(row: &str, style: Style) -> Vec<u8> {
    let is_numbered = pieces(row).any(|piece| piece.kind == Kind::Number);
    let mut keys = Vec::new();
    for piece in pieces(row) {
        match piece.kind {
            Kind::Indent | Kind::Aside if is_numbered => {}
            Kind::Gap => keys.push(b' '),
            kind => {
                let codes = |c| {
                    characters::codes(c, kind.context(), style)
                        .unwrap_or_else(|| [b'?'].into_iter().collect())
                };
                keys.extend(piece.text.chars().flat_map(codes));
            }
        }
    }
    keys
}

fn number(digits: &str) -> u32 {
    // Both the ASCII and the full-width digits start at a multiple of 16.
    digits
        .chars()
        .fold(0, |sum: u32, digit| sum.saturating_mul(10).saturating_add(u32::from(digit) % 16))
}
