//! Things that run, or may, and are still likely to be mistakes.

use std::collections::HashMap;

use super::{Finding, Mistake, Severity, line_numbers};
use crate::basic::keywords::Command;
use crate::basic::syntax::{ExpressionKind, Statement, StatementKind};
use crate::listing::analysis::{Code, expressions, target};
use crate::listing::outline::{command_of, is_sound};
use crate::listing::{Listing, ProblemKind, load};
use crate::machine::{Cell, PROMPT_LINE_LENGTH, charset};

pub(super) fn warnings(listing: &Listing, code: &Code) -> Vec<Finding> {
    let mut found = repeated_numbers(listing);
    found.extend(line_numbers::forgotten(listing, code));
    found.extend(line_numbers::in_comments(code));
    found.extend(hidden_labels(code));
    found.extend(long_lines(code));
    // A statement that cannot be read may be the very one that these look for.
    if code.statements().all(|(_, statement)| is_sound(statement)) {
        found.extend(b"OIl".iter().filter_map(|&letter| unset_letter(letter, code)));
        found.extend(unmatched(code));
    }
    found
}

fn repeated_numbers(listing: &Listing) -> Vec<Finding> {
    let mut rows = HashMap::new();
    let mut found = Vec::new();
    for line in &listing.lines {
        match line.number {
            None if load::erases(line) => rows = HashMap::new(),
            None => {}
            Some(number) => found.extend(rows.insert(number, line).map(|earlier| {
                // `1O0` and `1l0` are both line 1, and that is not the mistake.
                if let Some(finding) = line_numbers::mistyped(earlier) {
                    return finding.softened();
                }
                let earlier_row = earlier.row;
                let mistake = match line.is_blank() {
                    true => Mistake::LineDeleted { number, earlier_row },
                    false => Mistake::LineReplaced { number, earlier_row },
                };
                Finding::at(Some(line.start()), Severity::Warning, mistake)
            })),
        }
    }
    found
}

/// The search for a label stops at the first one that is a prefix of it.
fn hidden_labels(code: &Code) -> Vec<Finding> {
    let labels: Vec<_> = code.labels().collect();
    let hidden = labels.iter().enumerate().filter_map(|(position, &(number, label))| {
        let (earlier, prefix) =
            labels[..position].iter().find(|(_, other)| label.starts_with(other))?;
        let (name, prefix) = (charset::to_text(label), charset::to_text(prefix));
        let mistake = match name == prefix {
            true => Mistake::RepeatedLabel { label: name, line: *earlier },
            false => Mistake::HiddenLabel { label: name, prefix, line: *earlier },
        };
        let line = code.lines[code.index_of(number.0)?].line;
        // In a label source every use has become a number already.
        let is_numbered_by_hand = line.place(0).column > line.first_column;
        is_numbered_by_hand.then(|| Finding::warning(line, 0..label.len(), mistake))
    });
    hidden.collect()
}

fn long_lines(code: &Code) -> Vec<Finding> {
    let too_long = code.lines.iter().filter_map(|parsed| {
        let (room, length) =
            (PROMPT_LINE_LENGTH - parsed.number().to_string().len() - 1, parsed.line.text.len());
        let mistake = Mistake::Loading(ProblemKind::TooLongForRealBoard);
        (length > room).then(|| Finding::warning(parsed.line, room..length, mistake))
    });
    too_long.collect()
}

/// `A=O` runs, and since `O` starts as 0 it even works. `A=I` and `A=l` run too.
fn unset_letter(letter: u8, code: &Code) -> Option<Finding> {
    let variable = ExpressionKind::Variable(Cell::letter(letter));
    let sets_it = |statement| target(statement).is_some_and(|target| target.kind == variable);
    if code.statements().any(|(_, statement)| sets_it(statement)) {
        return None;
    }
    let (mistake, digit) = match letter {
        b'O' => (Mistake::UnsetLetterO, "0"),
        _ => (Mistake::UnsetLetterForOne(char::from(letter)), "1"),
    };
    code.statements().find_map(|(line, statement)| {
        let looks_like_digit = |at: usize| letter == b'O' || line.text[at] == letter;
        let mut parts = expressions(statement).into_iter();
        let used = parts.find(|part| part.kind == variable && looks_like_digit(part.span.start))?;
        let finding = Finding::warning(line, used.span.clone(), mistake.clone());
        Some(finding.mended(line, used.span.clone(), digit.into()))
    })
}

fn unmatched(code: &Code) -> Vec<Finding> {
    type Test = fn(&Statement) -> bool;
    let is_for: Test = |statement| matches!(statement.kind, StatementKind::For { .. });
    let is_next: Test = |statement| statement.kind == StatementKind::Next;
    let is_call: Test = |statement| command_of(statement) == Some(Command::Gosub);
    let is_return: Test = |statement| command_of(statement) == Some(Command::Return);
    let pairs = [
        (is_next, is_for, Mistake::NextWithoutFor),
        (is_for, is_next, Mistake::ForWithoutNext),
        (is_return, is_call, Mistake::ReturnWithoutCall),
    ];
    let first = |test: Test| code.statements().find(|(_, statement)| test(statement));
    let lonely = pairs.into_iter().filter(|&(_, partner, _)| first(partner).is_none());
    lonely
        .filter_map(|(test, _, mistake)| {
            first(test).map(|(line, it)| Finding::warning(line, it.span.clone(), mistake))
        })
        .collect()
}
