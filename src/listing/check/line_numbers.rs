//! Line numbers that are mistyped, left out, or stranded in the line before.

use super::finding::{Finding, Mistake};
use super::slips::digit_like;
use crate::basic::lexer::{self, Span, Token};
use crate::basic::syntax::{Statement, StatementKind};
use crate::listing::analysis::Code;
use crate::listing::characters::Style;
use crate::listing::line::Line;
use crate::listing::outline::{self, Purpose, is_valid, purpose};
use crate::listing::{LAST_LINE_NUMBER, Listing, Problem, ProblemKind};
use crate::machine::charset;

/// How far apart people number their lines.
const STEP: u32 = 10;
const MOST_DIGITS: usize = 5;

/// `1O PRINT` is stored as line 1, with the text `O PRINT`, and `l0 PRINT` has no number at all.
pub(super) fn mistyped(line: &Line) -> Option<Finding> {
    let text = &line.text;
    let digits: Vec<u8> = text.iter().take(MOST_DIGITS).map_while(|&it| digit_like(it)).collect();
    if line.has_gap || digits.is_empty() || is_valid(text) {
        return None;
    }
    let length = (1..=digits.len()).rev().find(|&length| {
        line.number.is_some() && text.get(length) == Some(&b' ') || is_valid(&text[length..])
    })?;
    let digits = charset::to_text(&digits[..length]);
    let meant = line.number.map_or(String::new(), |it| it.to_string()) + &digits;
    let is_letter_o = matches!(text[0], b'O' | b'o');
    (!meant.starts_with('0')).then(|| {
        let mistake = Mistake::LetterInLineNumber { is_letter_o, meant };
        Finding::error(line, 0..length, mistake).mended(line, 0..length, digits)
    })
}

/// A row that loading skipped only because its number starts with a letter.
pub(super) fn skipped(problem: &Problem, listing: &Listing) -> Option<Finding> {
    let ProblemKind::SkippedProse(_) = problem.kind else { return None };
    let row = problem.place?.row;
    let line = Line::read(row, &listing.source[row - 1], Style::default());
    mistyped(&line).filter(|it| line.number.is_none() && it.width > 1).map(Finding::softened)
}

/// Commands in the middle of a listing, other than those that prepare the machine or hold data.
pub(super) fn forgotten(listing: &Listing, code: &Code) -> Vec<Finding> {
    let body = listing.body_rows();
    let is_poke = |statement: &Statement| matches!(statement.kind, StatementKind::Poke { .. });
    let lines: Vec<&Line> = (code.commands.iter())
        .filter(|it| body.contains(&it.line.row) && purpose(&it.line.text) == Purpose::Other)
        .filter(|it| !it.statements.iter().any(is_poke))
        .map(|it| it.line)
        .collect();
    let numbered: Vec<(usize, u32)> =
        listing.lines.iter().filter_map(|line| Some((line.row, line.number?))).collect();
    let next_after = |line: &Line| numbered.partition_point(|&(row, _)| row < line.row);
    let mut found = Vec::new();
    // Those between the same two numbered lines share the gap evenly.
    for group in lines.chunk_by(|a, b| next_after(a) == next_after(b)) {
        let next = next_after(group[0]);
        let (before, after) = (numbered[next - 1].1, numbered[next].1);
        let step = after.saturating_sub(before) / (group.len() as u32 + 1);
        for (count, line) in (1..).zip(group) {
            let finding = Finding::warning(line, 0..line.text.len(), Mistake::NoLineNumber);
            let number = before + count * step.min(STEP);
            let is_free = code.index_of(number as i16).is_none();
            found.push(match is_free {
                true => finding.mended(line, 0..0, format!("{number} ")),
                false => finding,
            });
        }
    }
    found
}

/// A broken line that is two or more sound ones, with no Enter between them.
pub(super) fn run_together(line: &Line, code: &Code) -> Option<Finding> {
    let text = &line.text;
    let (mut from, mut number) = (0, line.number?);
    let mut found: Option<Finding> = None;
    for (_, token) in lexer::tokens(text, 0).filter(|it| matches!(it.0, Token::Number(_))) {
        let mut splits = token.clone().filter_map(|at| number_at(line, at..token.end, code));
        let split = splits.rfind(|(span, next)| {
            let before = &text[from..span.start];
            *next > number
                && !before.trim_ascii().is_empty()
                && is_valid(before)
                && starts_as_statement(&text[span.end..])
        });
        if let Some((span, next)) = split {
            let mistake = Mistake::RunTogether(next);
            let finding = found.unwrap_or_else(|| Finding::error(line, span.clone(), mistake));
            found = Some(finding.mended(line, span.start..span.start, "\n".into()));
            (from, number) = (span.end, next);
        }
    }
    found.filter(|_| is_valid(&text[from..]))
}

/// Comments that have swallowed the line after them.
pub(super) fn in_comments(code: &Code) -> Vec<Finding> {
    let swallowed = code.lines.iter().filter_map(|parsed| {
        let (line, text) = (parsed.line, &parsed.line.text);
        let comment = parsed.statements.last().filter(|it| it.kind == StatementKind::Comment)?;
        (comment.span.start + 2..text.len()).find_map(|at| {
            let length = text[at..].iter().take_while(|it| it.is_ascii_digit()).count();
            let (span, next) = number_at(line, at..at + length, code)?;
            let rest = text[span.end..].strip_prefix(b" ")?;
            let is_code = starts_as_statement(rest)
                && is_valid(rest)
                && !rest.iter().take(3).any(u8::is_ascii_lowercase);
            // A comment may well quote a line, so only the very next number counts.
            let is_next = next == line.number? + STEP && !text[at - 1].is_ascii_digit();
            (is_code && is_next).then(|| {
                let finding = Finding::warning(line, span, Mistake::RunTogether(next));
                finding.mended(line, at..at, "\n".into())
            })
        })
    });
    swallowed.collect()
}

/// `line.text[span]` as the number of a line that could come between `line` and the next.
fn number_at(line: &Line, span: Span, code: &Code) -> Option<(Span, u32)> {
    let digits = &line.text[span.clone()];
    if !matches!(digits.first()?, b'1'..=b'9') || line.place(0).column == line.first_column {
        return None;
    }
    let (own, number) = (line.number?, str::from_utf8(digits).ok()?.parse::<u32>().ok()?);
    let next = code.lines.get(code.index_of(own as i16)? + 1).and_then(|it| it.line.number);
    let is_between = own < number && number < next.unwrap_or(LAST_LINE_NUMBER + 1);
    // In `A=125 B=2` a colon is more likely to be missing than an Enter before 25.
    let is_joined = span.start > 0 && line.text[span.start - 1].is_ascii_digit();
    let is_usual = number % STEP == 0 && (next.is_some() || number == own + STEP);
    (is_between && (is_usual || !is_joined)).then_some((span, number))
}

fn starts_as_statement(text: &[u8]) -> bool {
    use StatementKind::{Else, Nothing, StoreLine};
    let first = outline::statements(text).into_iter().next();
    first.is_some_and(|it| !matches!(it.kind, Nothing | Else | StoreLine { .. }))
        && !text.trim_ascii_start().starts_with(b":")
}
