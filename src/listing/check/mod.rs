//! Finding, without running it, what a listing would trip over.
//!
//! An error is something that stops the program if a run comes to it. Where no run can, or where
//! the program rewrites itself, the same thing is only a warning.

mod accidents;
mod finding;
mod habits;
mod line_numbers;
mod numbers;
mod repair;
mod slips;
mod syntax;
mod wording;

use std::collections::{BTreeMap, BTreeSet};

use finding::{Excuse, Mistake};
pub use finding::{Finding, Severity};
pub use slips::digit_like;

use super::analysis::flow::{Flow, Point};
use super::analysis::{Code, constant, expressions, jump_target, self_reference};
use super::line::Line;
use super::outline::is_sound;
use super::problem::MOST_REPORTED;
use super::{Listing, Problem, parse_leniently};
use crate::basic::keywords::Operator;
use crate::basic::syntax::{ExpressionKind, Statement, StatementKind};
use crate::machine::{Capacity, Cell};
use crate::sorting::Arrange;

/// A listing that has been checked.
#[derive(Clone, Debug)]
pub struct Checked {
    /// In file order.
    pub findings: Vec<Finding>,
    /// The bytes of program area that it needs.
    pub size: usize,
    /// The rows of the file that the findings' places are in.
    pub source: Vec<String>,
}

/// Checks a listing file for a machine with `capacity`. `Err` is a file that is no listing at all.
pub fn check(bytes: &[u8], capacity: Capacity) -> Result<Checked, Problem> {
    let (listing, errors) = parse_leniently(bytes)?;
    let warning = |problem| {
        line_numbers::skipped(problem, &listing)
            .unwrap_or_else(|| Finding::of(problem, Severity::Warning))
    };
    let mut findings: Vec<_> = listing.warnings.iter().map(warning).collect();
    findings.extend(errors.iter().map(|error| Finding::of(error, Severity::Error)));
    let mut computer = crate::basic::Computer::new(capacity);
    match listing.load_into(&mut computer) {
        Ok(warnings) => {
            findings.extend(warnings.iter().map(|it| Finding::of(it, Severity::Warning)))
        }
        // A line that is too long has been reported, and cannot be stored either.
        Err(error) if error.place.is_some() && !errors.is_empty() => {}
        Err(error) => findings.push(Finding::of(&error, Severity::Error)),
    }
    if let Some(code) = Code::of(&listing) {
        // One error a line: the rest of it is likely to follow from the first.
        let is_new = |finding: &Finding| {
            let row = finding.place.map(|place| place.row);
            errors.binary_search_by_key(&row, |error| error.place.map(|place| place.row)).is_err()
        };
        findings.extend(stoppers(&code).into_iter().filter(is_new));
        let places: BTreeSet<_> = findings.iter().map(|finding| finding.place).collect();
        findings
            .extend(numbers::warnings(&code).into_iter().filter(|it| !places.contains(&it.place)));
        findings.extend(habits::warnings(&listing, &code));
        findings.extend(accidents::warnings(&code));
    }
    let numbers: BTreeMap<_, _> =
        listing.lines.iter().rev().map(|line| (line.row, line.number)).collect();
    for finding in &mut findings {
        finding.line = finding.place.and_then(|place| *numbers.get(&place.row)?);
        finding.quote_repair(&listing.source);
    }
    findings.extend(in_poked_program(&listing).unwrap_or_default());
    let size = listing.trimmed_to_fit(capacity).map_or(listing.size(), |(it, _)| it.size());
    findings.arrange_by_key(|finding| (finding.place.is_none(), finding.place));
    // Lines that have run together can break several statements in one way.
    findings.dedup_by(|a, b| a.place.is_some() && (a.place, &a.mistake) == (b.place, &b.mistake));
    Ok(Checked { findings, size, source: listing.source })
}

/// What would stop a program that the file pokes into place. Its lines are on no row of the file.
fn in_poked_program(listing: &Listing) -> Option<Vec<Finding>> {
    let image = listing.image.as_ref().filter(|_| !listing.is_slot)?;
    let (poked, _) = parse_leniently(super::to_slot_text(image).as_bytes()).ok()?;
    // Lines that could not be typed are missing here, and a jump may go to one of them.
    let code = Code::of(&poked).filter(|code| code.program.used() == listing.size())?;
    let unplaced = |mut finding: Finding| {
        let row = finding.place.take()?.row;
        let number = poked.lines.iter().find(|line| line.row == row)?.number?;
        finding.line = Some(number);
        Some(finding)
    };
    Some(stoppers(&code).into_iter().filter_map(unplaced).collect())
}

/// What would stop the program with an error message.
fn stoppers(code: &Code) -> Vec<Finding> {
    let flow = Flow::of(code);
    let contacts = self_reference::contacts(code);
    let names_own_text = self_reference::names_own_text(code);
    let rewrites_itself = names_own_text && contacts.iter().any(|contact| contact.may_write);
    let holds_data = names_own_text && !contacts.is_empty();

    let mut all: BTreeMap<Point, &Statement> =
        flow.reached.iter().map(|(&point, it)| (point, it)).collect();
    for (index, parsed) in code.lines.iter().enumerate() {
        all.extend(
            parsed.statements.iter().map(|statement| ((index, statement.span.start), statement)),
        );
    }
    let mut findings = Vec::new();
    for (point, statement) in all {
        let is_reached = flow.reached.contains_key(&point);
        if !is_reached && holds_data {
            continue;
        }
        let line = code.lines[point.0].line;
        // Looking for a repair takes time, and nobody reads past the first few.
        let is_thorough = findings.len() < MOST_REPORTED;
        let Some(finding) = fault_in(statement, line, code, is_thorough) else { continue };
        let may_be_reached = is_reached || flow.has_computed_jump && !is_dead_in_line(point, code);
        findings.push(match (may_be_reached, rewrites_itself) {
            (true, false) => finding,
            (true, true) => finding.excused(Excuse::MayBeRewritten),
            (false, _) => finding.excused(Excuse::Unreachable),
        });
    }
    findings
}

/// Whether even a jump to its line would not come to `point`.
fn is_dead_in_line((index, offset): Point, code: &Code) -> bool {
    super::outline::never_falls_through(&code.lines[index].line.text[..offset])
}

fn fault_in(statement: &Statement, line: &Line, code: &Code, is_thorough: bool) -> Option<Finding> {
    if !is_sound(statement) {
        let joined = is_thorough.then(|| line_numbers::run_together(line, code)).flatten();
        return Some(joined.unwrap_or_else(|| syntax::explain(statement, line, code, is_thorough)));
    }
    let fault = missing_line(statement, line, code)
        .or_else(|| backward_loop(statement, line))
        .or_else(|| impossible_value(statement, line))?;
    // What is wrong with `FOR I=1 TO 50000` is not that it counts down.
    Some(numbers::too_large(statement, line).unwrap_or(fault))
}

fn missing_line(statement: &Statement, line: &Line, code: &Code) -> Option<Finding> {
    let target = jump_target(statement)?;
    let number = constant(target).filter(|&number| code.index_of(number).is_none())?;
    let after = code.lines.partition_point(|parsed| parsed.number().0 < number);
    let neighbours = &code.lines[after.saturating_sub(1)..code.lines.len().min(after + 1)];
    let (nearest, also_near) =
        (neighbours.first()?.number(), neighbours.get(1).map(|it| it.number()));
    Some(Finding::error(
        line,
        target.span.clone(),
        Mistake::MissingLine { number, nearest, also_near },
    ))
}

fn backward_loop(statement: &Statement, line: &Line) -> Option<Finding> {
    let StatementKind::For { start, range: Some(range), .. } = &statement.kind else { return None };
    let (start, limit) = (constant(start)?, constant(&range.limit)?);
    let step = range.step.as_ref().map_or(Some(1), constant)?;
    let is_backward = step > 0 && start > limit || step < 0 && start < limit;
    is_backward.then(|| {
        Finding::error(line, statement.span.clone(), Mistake::BackwardLoop { start, limit, step })
    })
}

fn impossible_value(statement: &Statement, line: &Line) -> Option<Finding> {
    let outside_array = |index: i32, span| {
        let is_outside = !(0..Cell::ARRAY_LENGTH as i32).contains(&index);
        is_outside.then(|| Finding::error(line, span, Mistake::OutsideArray(index)))
    };
    let in_expression = expressions(statement).into_iter().find_map(|part| match &part.kind {
        ExpressionKind::Element(index) => outside_array(constant(index)?.into(), part.span.clone()),
        ExpressionKind::Binary(Operator::Divide | Operator::Remainder, _, divisor)
            if constant(divisor) == Some(0) =>
        {
            Some(Finding::error(line, divisor.span.clone(), Mistake::DivisionByZero))
        }
        _ => None,
    });
    in_expression.or_else(|| {
        let StatementKind::Assign { target, values } = &statement.kind else { return None };
        let ExpressionKind::Element(first) = &target.kind else { return None };
        let first = i32::from(constant(first)?);
        (first..).zip(values).find_map(|(index, value)| outside_array(index, value.span.clone()))
    })
}

#[cfg(test)]
mod tests;
