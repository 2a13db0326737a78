//! Numbers that the machine reads without complaint, but not as they were meant.

use super::finding::{Finding, Mistake};
use crate::basic::keywords::{Command, Function, Operator};
use crate::basic::syntax::{Expression, ExpressionKind, Statement, StatementKind};
use crate::listing::analysis::{Code, expressions, literal};
use crate::listing::line::Line;
use crate::listing::outline::is_sound;
use crate::machine::{Address, charset};

pub(super) fn warnings(code: &Code) -> Vec<Finding> {
    let sound = code.statements().filter(|(_, statement)| is_sound(statement));
    let found = sound.filter_map(|(line, statement)| {
        too_large(statement, line).or_else(|| decimal_address(statement, line))
    });
    found.map(Finding::softened).collect()
}

/// The digits of a number that is written in decimal.
fn decimal(expression: &Expression, line: &Line) -> Option<String> {
    let ExpressionKind::Number(_) = expression.kind else { return None };
    let digits = charset::to_text(&line.text[expression.span.clone()]).replace(' ', "");
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(digits)
}

/// The first number of `statement` that wraps round.
pub(super) fn too_large(statement: &Statement, line: &Line) -> Option<Finding> {
    expressions(statement).into_iter().find_map(|part| {
        let (typed, read) = (decimal(part, line)?, literal(part)?);
        let is_negated = line.text[..part.span.start].trim_ascii_end().ends_with(b"-");
        let fits = typed.parse::<i16>().is_ok() || is_negated && typed == "32768";
        (!fits).then(|| Finding::error(line, part.span.clone(), Mistake::TooLarge { typed, read }))
    })
}

/// `PEEK(780+I)` reads the font, where `PEEK(#780+I)` reads what the program or the arena wrote.
fn decimal_address(statement: &Statement, line: &Line) -> Option<Finding> {
    let mut addresses: Vec<&Expression> = match &statement.kind {
        StatementKind::Poke { address, .. } => vec![address],
        StatementKind::Command(Command::Copy, arguments) => arguments.iter().take(2).collect(),
        _ => Vec::new(),
    };
    addresses.extend(expressions(statement).into_iter().filter_map(|part| match &part.kind {
        ExpressionKind::Call(Function::Peek | Function::MachineCode, arguments) => {
            arguments.first()
        }
        _ => None,
    }));
    let mut bases = addresses.into_iter().filter_map(|address| base_in_decimal(address, line));
    let (first, digits) = bases.next()?;
    let mistake = Mistake::DecimalAddress(digits.clone());
    let finding = Finding::error(line, first.span.clone(), mistake);
    Some([(first, digits)].into_iter().chain(bases).fold(finding, |finding, (base, digits)| {
        finding.mended(line, base.span.clone(), format!("#{digits}"))
    }))
}

/// The term of `address` that would be a place in the patterns, the array or the screen with a `#`.
fn base_in_decimal<'a>(address: &'a Expression, line: &Line) -> Option<(&'a Expression, String)> {
    let terms = added_terms(address);
    if terms.iter().any(|term| literal(term) >= Some(Address::PATTERNS.value())) {
        return None;
    }
    terms.into_iter().enumerate().find_map(|(position, term)| {
        let is_base = match literal(term)? {
            700 | 780 | 800 | 900 => true,
            // In `V+736` it is more likely to be a distance from the address in `V`.
            700..1000 => position == 0,
            _ => false,
        };
        Some((term, decimal(term, line).filter(|_| is_base)?))
    })
}

fn added_terms(sum: &Expression) -> Vec<&Expression> {
    match &sum.kind {
        ExpressionKind::Binary(Operator::Add, left, right) => {
            [added_terms(left), added_terms(right)].concat()
        }
        ExpressionKind::Binary(Operator::Subtract, left, _) => added_terms(left),
        _ => vec![sum],
    }
}
