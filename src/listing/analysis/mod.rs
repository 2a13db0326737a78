//! What can be known of a program without running it. `check` and `pack` both rest on this.

pub(super) mod bounds;
pub(super) mod flow;
pub mod footprint;
pub(super) mod self_reference;
pub mod usage;

use super::Listing;
use super::line::Line;
use crate::basic::keywords::{Command, Prefix};
use crate::basic::syntax::{
    self, Expression, ExpressionKind, Parser, PrintItem, Statement, StatementKind,
};
use crate::machine::{Capacity, Cell, LineNumber, Program};

/// A listing's finished program and its unnumbered commands, parsed.
pub(super) struct Code<'a> {
    /// In order of their numbers.
    pub lines: Vec<Parsed<'a>>,
    pub commands: Vec<Parsed<'a>>,
    /// The lines, where the parser looks labels up.
    pub program: Program,
}

pub(super) struct Parsed<'a> {
    pub line: &'a Line,
    /// From left to right, up to the first syntax error.
    pub statements: Vec<Statement>,
}

impl<'a> Code<'a> {
    /// `None` if the program fits no machine.
    pub fn of(listing: &'a Listing) -> Option<Self> {
        let lines = listing.final_lines();
        let mut program = Program::new(Capacity::LARGEST);
        for (&number, line) in &lines {
            program.store(number, &line.text).ok()?;
        }
        let parse = |line: &'a Line| Parsed {
            line,
            statements: Parser::new(&line.text, &program).collect(),
        };

        Some(Self {
            lines: lines.into_values().map(parse).collect(),
            commands: listing.commands().map(parse).collect(),
            program,
        })
    }

    /// The place of line `number` in [`Self::lines`].
    pub fn index_of(&self, number: i16) -> Option<usize> {
        self.lines.binary_search_by_key(&LineNumber(number), Parsed::number).ok()
    }

    /// Every statement with its line, the unnumbered ones first.
    pub fn statements(&self) -> impl Iterator<Item = (&'a Line, &Statement)> + Clone {
        let all = self.commands.iter().chain(&self.lines);
        all.flat_map(|parsed| parsed.statements.iter().map(|statement| (parsed.line, statement)))
    }

    /// Only a program that sets `M` can be a player.
    pub fn may_be_player(&self) -> bool {
        let answer = ExpressionKind::Variable(Cell::letter(b'M'));
        self.statements().any(|(_, it)| target(it).is_some_and(|set| set.kind == answer))
    }

    /// Each line's label, from the top.
    pub fn labels(&self) -> impl Iterator<Item = (LineNumber, &[u8])> {
        self.program.lines().filter_map(|line| Some((line.number, syntax::label_of(&line)?)))
    }
}

impl Parsed<'_> {
    /// 0 for an unnumbered command.
    pub fn number(&self) -> LineNumber {
        LineNumber(self.line.number.unwrap_or(0) as i16)
    }
}

/// Where a `GOTO` or `GSB` goes.
pub(super) fn jump_target(statement: &Statement) -> Option<&Expression> {
    match &statement.kind {
        StatementKind::Command(Command::Goto | Command::Gosub, arguments) => arguments.first(),
        _ => None,
    }
}

/// The value of a number or a label.
pub(super) fn literal(expression: &Expression) -> Option<i16> {
    match expression.kind {
        ExpressionKind::Number(value) | ExpressionKind::Label(LineNumber(value)) => Some(value),
        _ => None,
    }
}

/// The value of an expression made of nothing but literals.
pub(super) fn constant(expression: &Expression) -> Option<i16> {
    match &expression.kind {
        ExpressionKind::Prefix(Prefix::Negate, inner) => Some(constant(inner)?.wrapping_neg()),
        ExpressionKind::Prefix(Prefix::Complement, inner) => Some(!constant(inner)?),
        ExpressionKind::Prefix(Prefix::Not, inner) => Some((constant(inner)? == 0).into()),
        ExpressionKind::Binary(operator, left, right) => {
            operator.apply(constant(left)?, constant(right)?)
        }
        _ => literal(expression),
    }
}

/// The variable or array element that a statement sets.
pub(super) fn target(statement: &Statement) -> Option<&Expression> {
    match &statement.kind {
        StatementKind::Assign { target, .. } | StatementKind::For { target, .. } => Some(target),
        StatementKind::Input { target, .. } => target.as_ref(),
        _ => None,
    }
}

/// Every expression in a statement and every part of one, each before its own parts.
pub(super) fn expressions(statement: &Statement) -> Vec<&Expression> {
    use StatementKind::*;
    let whole: Vec<&Expression> = match &statement.kind {
        Nothing | Comment | Label | Else | Next | StoreLine { .. } => Vec::new(),
        Assign { target: first, values } | Poke { address: first, values } => {
            [first].into_iter().chain(values).collect()
        }
        Print(items) => items.iter().flat_map(print_arguments).collect(),
        Input { prompt, target } => prompt.iter().chain(target).collect(),
        If { condition, .. } => vec![condition],
        For { target, start, range } => {
            let range =
                range.iter().flat_map(|range| [&range.limit].into_iter().chain(&range.step));
            [target, start].into_iter().chain(range).collect()
        }
        Command(_, arguments) => arguments.iter().collect(),
    };
    let mut all = Vec::new();
    whole.into_iter().for_each(|expression| add_parts(expression, &mut all));
    all
}

pub(super) fn print_arguments(item: &PrintItem) -> &[Expression] {
    match item {
        PrintItem::Value(_, arguments) => arguments,
        PrintItem::Space | PrintItem::NewLine => &[],
    }
}

fn add_parts<'a>(expression: &'a Expression, all: &mut Vec<&'a Expression>) {
    all.push(expression);
    match &expression.kind {
        ExpressionKind::Element(inner) | ExpressionKind::Prefix(_, inner) => add_parts(inner, all),
        ExpressionKind::Binary(_, left, right) => {
            [left, right].into_iter().for_each(|part| add_parts(part, all))
        }
        ExpressionKind::Call(_, arguments) => {
            arguments.iter().for_each(|part| add_parts(part, all))
        }
        _ => {}
    }
}
