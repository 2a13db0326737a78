//! Whether a program can see or change its own text.

use std::ops::Range;

use super::bounds::{Bounds, Interval};
use super::{Code, expressions, literal};
use crate::basic::keywords::{Command, Format, Function};
use crate::basic::syntax::{
    Expression, ExpressionKind as Kind, PrintItem, Statement, StatementKind,
};
use crate::listing::line::Line;
use crate::listing::problem::Obstacle;
use crate::machine::Address;

/// A place where the program may depend on how its text is spelt or laid out.
pub struct Contact<'a> {
    pub line: &'a Line,
    pub kind: Obstacle,
    pub may_write: bool,
}

/// The addresses that a statement reads or writes.
struct Access<'a> {
    address: &'a Expression,
    /// What is added to the address.
    offsets: Interval,
    writes: bool,
}

/// The text, and the zeros that end it.
fn text_range(code: &Code) -> Range<i32> {
    let start = i32::from(Address::PROGRAM.0);
    start..start + code.program.used() as i32 + 2
}

/// Every contact that cannot be ruled out. The one most to blame comes first.
pub fn contacts<'a>(code: &Code<'a>) -> Vec<Contact<'a>> {
    let variables = i32::from(Address::VARIABLES.0)..i32::from(Address::SCREEN.0);
    let bounds = Bounds::of(code);
    let mut found = contacts_within(code, &bounds);
    let sets_variables = code.statements().find(|(_, statement)| {
        let mut all = accesses(statement, &bounds).into_iter();
        all.any(|access| access.writes && reach(&access, &bounds).overlaps(&variables))
    });
    if let Some((line, _)) = sets_variables {
        // These lines would be harmless but for that one.
        let suspects = contacts_within(code, &Bounds::UNKNOWN);
        let kind = Obstacle::WritesVariables;
        found.extend((!suspects.is_empty()).then_some(Contact { line, kind, may_write: false }));
        found.extend(suspects);
    }
    found
}

fn reach(access: &Access, bounds: &Bounds) -> Interval {
    bounds.value(access.address).combine(access.offsets, |a, b| a + b)
}

fn contacts_within<'a>(code: &Code<'a>, bounds: &Bounds) -> Vec<Contact<'a>> {
    let text = text_range(code);
    let mut found = Vec::new();
    for (line, statement) in code.statements() {
        let mut add = |kind, may_write| found.push(Contact { line, kind, may_write });
        for access in accesses(statement, bounds) {
            if reach(&access, bounds).overlaps(&text) {
                add(
                    if access.writes { Obstacle::WritesText } else { Obstacle::ReadsText },
                    access.writes,
                );
            }
        }
        if uses_string_as_number(statement) {
            add(Obstacle::StringAddress, false);
        }
        for part in expressions(statement) {
            match part.kind {
                Kind::Call(Function::MachineCode, _) => add(Obstacle::MachineCode, true),
                Kind::Call(Function::I2cRead | Function::I2cWrite, _) => {
                    add(Obstacle::Device, false)
                }
                Kind::Call(Function::Free, _) => add(Obstacle::Free, false),
                _ => {}
            }
        }
        match statement.kind {
            StatementKind::Command(Command::List | Command::Save | Command::Renumber, _)
                if line.number.is_some() =>
            {
                add(Obstacle::ListsItself, false);
            }
            StatementKind::Command(Command::RadioOut, ref arguments) if arguments.len() > 1 => {
                add(Obstacle::Device, false);
            }
            _ => {}
        }
    }
    found
}

/// Whether some number in the program is an address in its text, which is seldom by chance.
pub fn names_own_text(code: &Code) -> bool {
    let text = text_range(code);
    let mut parts = code.statements().flat_map(|(_, statement)| expressions(statement));
    parts.any(|part| literal(part).is_some_and(|value| text.contains(&value.into())))
}

fn is_string(expression: &Expression) -> bool {
    matches!(expression.kind, Kind::String { .. })
}

/// What a statement reads as a string, up to a quote or a zero.
fn string_arguments(statement: &Statement) -> Vec<&Expression> {
    let mut found: Vec<&Expression> = match &statement.kind {
        StatementKind::Print(items) => (items.iter())
            .filter_map(|item| match item {
                PrintItem::Value(Format::String, arguments) => arguments.first(),
                _ => None,
            })
            .collect(),
        StatementKind::Input { prompt, .. } => prompt.iter().collect(),
        StatementKind::Command(Command::Play, arguments) => arguments.iter().collect(),
        StatementKind::Command(Command::Save | Command::Load | Command::LoadAndRun, arguments) => {
            arguments.first().into_iter().filter(|name| is_string(name)).collect()
        }
        _ => Vec::new(),
    };
    for part in expressions(statement) {
        match &part.kind {
            Kind::Call(Function::Length, address) => found.extend(address),
            Kind::Call(Function::Peek, address) => {
                found.extend(address.iter().filter(|it| is_string(it)))
            }
            _ => {}
        }
    }
    found
}

fn uses_string_as_number(statement: &Statement) -> bool {
    let count = |parts: Vec<&Expression>| parts.into_iter().filter(|part| is_string(part)).count();
    count(expressions(statement)) > count(string_arguments(statement))
}

/// Reading a string where it stands is left out, since that finds the same bytes wherever it is.
fn accesses<'a>(statement: &'a Statement, bounds: &Bounds) -> Vec<Access<'a>> {
    let access = |address, offsets, writes| Access { address, offsets, writes };
    let up_to = |last| Interval::around([0, last]);
    let mut found = match &statement.kind {
        StatementKind::Poke { address, values } => {
            vec![access(address, up_to(values.len() as i32 - 1), true)]
        }
        StatementKind::Command(Command::Copy, arguments) => {
            let count = bounds.value(&arguments[2]);
            let offsets = Interval::around([(count.least + 1).min(0), (count.most - 1).max(0)]);
            vec![access(&arguments[0], offsets, true), access(&arguments[1], offsets, false)]
        }
        _ => Vec::new(),
    };
    // A string in the patterns or on the screen may run on into the program.
    let onward = up_to((Address::PROGRAM.0 - Address::PATTERNS.0).into());
    let strings = string_arguments(statement).into_iter().filter(|address| !is_string(address));
    found.extend(strings.map(|address| access(address, onward, false)));
    for part in expressions(statement) {
        if let Kind::Call(Function::Peek, address) = &part.kind
            && !is_string(&address[0])
        {
            found.push(access(&address[0], up_to(0), false));
        }
    }
    found
}
