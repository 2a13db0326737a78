//! Shortening one line. Every edit is a guess that the parser must confirm, since dropping a space
//! or a bracket can make a keyword out of its neighbours.

use std::mem::discriminant;

use crate::basic::keywords::{Command, Function, Operator};
use crate::basic::lexer::{self, Span, Token};
use crate::basic::syntax::{ExpressionKind, Parser, PrintItem, Statement, StatementKind};
use crate::listing::analysis::{expressions, print_arguments};
use crate::listing::outline::{is_sound, plain_statements};
use crate::machine::Program;

/// Changes to make together, in rising order.
type Edit = Vec<(Span, Vec<u8>)>;

/// The shortest spelling found that parses to the same trees as `text`, which has no label operands.
pub(super) fn squeeze(mut text: Vec<u8>) -> Vec<u8> {
    let Some(wanted) = meaning(&text) else { return text };
    // From right to left, so that an edit leaves the places still to be tried where they are.
    for at in (0..text.len()).rev() {
        if let Some(shorter) = edit_at(&text, at).map(|edit| replaced(&text, edit))
            && shorter.len() < text.len()
            && meaning(&shorter).as_ref() == Some(&wanted)
        {
            text = shorter;
        }
    }
    text
}

/// A string may be left open at the end of a line.
pub(super) fn without_last_quote(text: &[u8]) -> Vec<u8> {
    match text {
        // A space at the end of a line is too easily lost.
        [open @ .., b'"']
            if !open.ends_with(b" ")
                && meaning(open).is_some_and(|it| Some(it) == meaning(text)) =>
        {
            open.into()
        }
        _ => text.into(),
    }
}

/// Whether a false `IF` would go on from somewhere other than just after an `ELSE` statement.
pub(super) fn skips_oddly(text: &[u8], program: &Program) -> bool {
    let statements: Vec<_> = Parser::new(text, program).collect();
    let mut ifs = statements.iter().filter_map(|statement| match statement.kind {
        StatementKind::If { otherwise, .. } => Some((statement.span.end, otherwise)),
        _ => None,
    });
    ifs.any(|(end, otherwise)| {
        let mut later = statements.iter().filter(|it| it.span.start >= end);
        let decisive =
            later.find(|it| matches!(it.kind, StatementKind::Else | StatementKind::If { .. }));
        otherwise != decisive.filter(|it| it.kind == StatementKind::Else).map(|it| it.span.end)
    })
}

/// `text` with each span, in rising order, replaced.
pub(super) fn replaced(text: &[u8], changes: Vec<(Span, impl Into<Vec<u8>>)>) -> Vec<u8> {
    let mut text = text.to_vec();
    for (span, new) in changes.into_iter().rev() {
        text.splice(span, new.into());
    }
    text
}

fn edit_at(text: &[u8], at: usize) -> Option<Edit> {
    let removal = |span: Span| (span, Vec::new());
    if text[at] == b' ' {
        return Some(vec![removal(at..at + 1)]);
    }
    let (token, span) = lexer::token_at(text, at);
    let new = match token {
        Token::Number(value) => value.cast_unsigned().to_string(),
        Token::KeyName(code) => code.to_string(),
        Token::OpenParenthesis => {
            return Some(vec![removal(span), removal(closing_parenthesis(text, at)?)]);
        }
        // A real board cannot read `DRAW ... ELSE` without the colon.
        Token::Colon if lexer::token_at(text, span.end).0 == Token::Else => return None,
        _ => shortest_spelling(token)?.into(),
    };
    Some(vec![(span, new.into())])
}

fn shortest_spelling(token: Token) -> Option<&'static str> {
    Some(match token {
        Token::Then | Token::Colon => "",
        Token::Print => "?",
        Token::Rem => "'",
        Token::Not => "!",
        Token::Command(Command::Gosub) => "GSB",
        Token::Command(Command::Return) => "RTN",
        Token::Command(Command::Locate) => "LC",
        Token::Command(Command::ClearVariables) => "CLV",
        Token::Function(Function::Peek) => "ASC(",
        Token::Function(Function::ScreenCell) => "SCR(",
        Token::Operator(Operator::And) => "&&",
        Token::Operator(Operator::Remainder) => "%",
        Token::Operator(Operator::Equal) => "=",
        _ => return None,
    })
}

fn closing_parenthesis(text: &[u8], opening: usize) -> Option<Span> {
    let mut depth = 0;
    let closing = lexer::tokens(text, opening).find(|(token, _)| {
        depth += match token {
            Token::OpenParenthesis | Token::Function(_) | Token::Format(_) => 1,
            Token::CloseParenthesis => -1,
            _ => 0,
        };
        depth == 0
    });
    closing.map(|(_, span)| span)
}

/// The line's trees with nothing of their spelling, to compare; `None` if it has a syntax error.
fn meaning(text: &[u8]) -> Option<Vec<String>> {
    let statements = plain_statements(text);
    let mut parts = Vec::new();
    for statement in &statements {
        parts.push(is_sound(statement).then(|| outline_of(statement, &statements, text))?);
        parts.extend(expressions(statement).iter().map(|part| match &part.kind {
            ExpressionKind::Element(_) => "[]".into(),
            ExpressionKind::Prefix(prefix, _) => format!("{prefix:?}"),
            ExpressionKind::Binary(operator, ..) => format!("{operator:?}"),
            ExpressionKind::Call(function, arguments) => {
                format!("{function:?}/{}", arguments.len())
            }
            ExpressionKind::String { start } => {
                let rest = &text[*start..];
                format!("{:?} {:?}", rest.first(), rest.split(|&byte| byte == b'"').next())
            }
            leaf => format!("{leaf:?}"),
        }));
    }
    Some(parts)
}

/// What a statement is, apart from its expressions.
fn outline_of(statement: &Statement, all: &[Statement], text: &[u8]) -> String {
    let detail = match &statement.kind {
        StatementKind::Command(command, _) => format!("{command:?}"),
        StatementKind::If { otherwise, .. } => {
            format!("{:?}", otherwise.map(|offset| all.iter().position(|it| it.span.end == offset)))
        }
        StatementKind::Print(items) => (items.iter())
            .map(|item| match item {
                PrintItem::Value(format, _) => {
                    format!("{format:?}/{};", print_arguments(item).len())
                }
                other => format!("{other:?};"),
            })
            .collect(),
        StatementKind::Comment | StatementKind::Label => {
            format!(
                "{:?}",
                &text[lexer::token_at(text, statement.span.start).1.end..statement.span.end]
            )
        }
        _ => String::new(),
    };
    format!("{:?} {detail}", discriminant(&statement.kind))
}
