//! Things that run, or may, and are still likely to be mistakes.

use std::collections::HashMap;

use super::{Finding, Severity};
use crate::basic::keywords::Command;
use crate::basic::syntax::{ExpressionKind, Statement, StatementKind};
use crate::listing::analysis::{Code, expressions, target};
use crate::listing::outline::{Purpose, command_of, is_sound, purpose};
use crate::listing::{Listing, Problem, load};
use crate::machine::{Cell, PROMPT_LINE_LENGTH, charset};

pub(super) fn warnings(listing: &Listing, code: &Code) -> Vec<Finding> {
    let mut found = repeated_numbers(listing);
    found.extend(forgotten_numbers(listing, code));
    found.extend(hidden_labels(code));
    found.extend(long_lines(code));
    // A statement that cannot be read may be the very one that these look for.
    if code.statements().all(|(_, statement)| is_sound(statement)) {
        found.extend(letter_o(code));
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
            Some(number) => found.extend(rows.insert(number, line.row).map(|earlier| {
                let verb = if line.is_blank() { "deletes" } else { "replaces" };
                let message =
                    format!("this {verb} the line {number} that is on row {earlier} of the file");
                Finding::of(&Problem::at(line.start(), message), Severity::Warning)
            })),
        }
    }
    found
}

/// Commands in the middle of a listing, other than those that prepare the machine or hold data.
fn forgotten_numbers(listing: &Listing, code: &Code) -> Vec<Finding> {
    let body = listing.body_rows();
    let is_poke = |statement: &Statement| matches!(statement.kind, StatementKind::Poke { .. });
    (code.commands.iter())
        .filter(|it| body.contains(&it.line.row) && purpose(&it.line.text) == Purpose::Other)
        .filter(|it| !it.statements.iter().any(is_poke))
        .map(|it| {
            Finding::warning(
                it.line,
                0..it.line.text.len(),
                "this line has no number, so it runs once while loading",
            )
            .help("give it a number to make it part of the program")
        })
        .collect()
}

/// The search for a label stops at the first one that is a prefix of it.
fn hidden_labels(code: &Code) -> Vec<Finding> {
    let labels: Vec<_> = code.labels().collect();
    let hidden = labels.iter().enumerate().filter_map(|(position, &(number, label))| {
        let (earlier, prefix) =
            labels[..position].iter().find(|(_, other)| label.starts_with(other))?;
        let message = match prefix.len() == label.len() {
            true => format!("the label {} is already on line {earlier}", charset::to_text(label)),
            false => format!(
                "{} can never be reached: {} on line {earlier} is a prefix of it",
                charset::to_text(label),
                charset::to_text(prefix)
            ),
        };
        let line = code.lines[code.index_of(number.0)?].line;
        // In a label source every use has become a number already.
        let is_numbered_by_hand = line.place(0).column > line.first_column;
        is_numbered_by_hand
            .then(|| Finding::warning(line, 0..label.len(), message).help("rename one of them"))
    });
    hidden.collect()
}

fn long_lines(code: &Code) -> Vec<Finding> {
    let too_long = code.lines.iter().filter_map(|parsed| {
        let (room, length) =
            (PROMPT_LINE_LENGTH - parsed.number().to_string().len() - 1, parsed.line.text.len());
        let message = format!("a real board takes lines of up to {PROMPT_LINE_LENGTH} characters");
        (length > room).then(|| {
            Finding::warning(parsed.line, room..length, message).help("split the line in two")
        })
    });
    too_long.collect()
}

/// `A=O` runs, and since `O` starts as 0 it even works.
fn letter_o(code: &Code) -> Option<Finding> {
    let letter = ExpressionKind::Variable(Cell::letter(b'O'));
    if code
        .statements()
        .any(|(_, statement)| target(statement).is_some_and(|target| target.kind == letter))
    {
        return None;
    }
    code.statements().find_map(|(line, statement)| {
        let used = expressions(statement).into_iter().find(|part| part.kind == letter)?;
        let finding = Finding::warning(
            line,
            used.span.clone(),
            "the letter O is a variable that nothing sets",
        );
        Some(finding.help("did you mean the digit zero, `0`?"))
    })
}

fn unmatched(code: &Code) -> Vec<Finding> {
    type Test = fn(&Statement) -> bool;
    let is_for: Test = |statement| matches!(statement.kind, StatementKind::For { .. });
    let is_next: Test = |statement| statement.kind == StatementKind::Next;
    let is_call: Test = |statement| command_of(statement) == Some(Command::Gosub);
    let is_return: Test = |statement| command_of(statement) == Some(Command::Return);
    let pairs = [
        (is_next, is_for, "there is no `FOR` for this `NEXT`"),
        (is_for, is_next, "there is no `NEXT` for this `FOR`"),
        (is_return, is_call, "there is no `GSB` for this to return to"),
    ];
    let first = |test: Test| code.statements().find(|(_, statement)| test(statement));
    let lonely = pairs.into_iter().filter(|&(_, partner, _)| first(partner).is_none());
    lonely
        .filter_map(|(test, _, message)| {
            first(test).map(|(line, it)| Finding::warning(line, it.span.clone(), message))
        })
        .collect()
}
