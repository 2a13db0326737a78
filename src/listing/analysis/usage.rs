//! What a stored program's statements use, for a caller that builds it into something larger.

use std::collections::BTreeSet;

use super::flow::Flow;
use super::{Code, constant, expressions};
use crate::basic::keywords::{Command, Function};
use crate::basic::lexer::Span;
use crate::basic::syntax::{Expression, ExpressionKind, Statement, StatementKind};
use crate::listing::outline::never_falls_through;
use crate::listing::{parse, to_slot_text};
use crate::machine::{LineNumber, Program};

/// A command or a function where it is used.
pub struct Use<T> {
    pub what: T,
    pub line: LineNumber,
    /// Within the line's text.
    pub span: Span,
    /// The value of each argument that is a constant.
    pub arguments: Vec<Option<i16>>,
}

/// What a run from the top can come to, in the order of the text.
#[derive(Default)]
pub struct Usage {
    pub commands: Vec<Use<Command>>,
    pub functions: Vec<Use<Function>>,
    pub prints: bool,
    pub lines: BTreeSet<LineNumber>,
    /// Whether it can end by running off its last line.
    pub runs_off_end: bool,
}

impl Usage {
    /// `None` if the bytes are not tidy lines.
    pub fn of(program: &Program) -> Option<Self> {
        let listing = parse(to_slot_text(&program.bytes()[..program.used()]).as_bytes()).ok()?;
        let code = Code::of(&listing).filter(|code| code.commands.is_empty())?;
        let flow = Flow::of(&code);
        let mut usage = Self::default();
        for (index, parsed) in code.lines.iter().enumerate() {
            let statements: Vec<_> = match flow.has_computed_jump {
                true => parsed.statements.iter().collect(),
                false => flow.reached.range((index, 0)..(index + 1, 0)).map(|it| it.1).collect(),
            };
            usage.runs_off_end = !statements.is_empty() && !never_falls_through(&parsed.line.text);
            statements.into_iter().for_each(|statement| usage.add(parsed.number(), statement));
        }
        Some(usage)
    }

    fn add(&mut self, line: LineNumber, statement: &Statement) {
        let constants = |arguments: &[Expression]| arguments.iter().map(constant).collect();
        self.lines.insert(line);
        self.prints |= matches!(statement.kind, StatementKind::Print(_));
        if let &StatementKind::Command(what, ref arguments) = &statement.kind {
            let span = statement.span.clone();
            self.commands.push(Use { what, line, span, arguments: constants(arguments) });
        }
        for part in expressions(statement) {
            if let &ExpressionKind::Call(what, ref arguments) = &part.kind {
                let span = part.span.clone();
                self.functions.push(Use { what, line, span, arguments: constants(arguments) });
            }
        }
    }
}
