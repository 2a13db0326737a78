//! What one line does, asked of BASIC's own parser before there is a program to put it in.

use std::sync::LazyLock;

use crate::basic::keywords::Command;
use crate::basic::lexer::{self, Token};
use crate::basic::syntax::{Parser, Statement, StatementKind};
use crate::machine::{Capacity, Program, charset};

static NO_PROGRAM: LazyLock<Program> = LazyLock::new(|| Program::new(Capacity::STANDARD));

/// What an unnumbered line is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Only comments and labels.
    Nothing,
    New,
    Save,
    Run,
    Other,
}

pub(super) fn is_in_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii()
}

/// The statements of `text`, with every label operand read as the number 0.
pub(super) fn statements(text: &[u8]) -> Vec<Statement> {
    let mut plain = text.to_vec();
    let mut starts_statement = true;
    for (token, span) in lexer::tokens(text, 0) {
        if token == Token::At && !starts_statement {
            let length = text[span.end..].iter().take_while(|byte| is_in_name(byte)).count();
            plain[span.start] = b'0';
            plain[span.end..][..length].fill(b' ');
        }
        starts_statement = token == Token::Colon;
    }
    plain_statements(&plain)
}

/// The statements of text that has no label operands, just as the machine reads them.
pub(super) fn plain_statements(text: &[u8]) -> Vec<Statement> {
    Parser::new(text, &NO_PROGRAM).collect()
}

pub(super) fn command_of(statement: &Statement) -> Option<Command> {
    match statement.kind {
        StatementKind::Command(command, _) => Some(command),
        _ => None,
    }
}

/// Whether it is free of syntax errors. A statement that starts with a number is one.
pub(super) fn is_sound(statement: &Statement) -> bool {
    statement.failure.is_none() && !matches!(statement.kind, StatementKind::StoreLine { .. })
}

pub(super) fn is_valid(text: &[u8]) -> bool {
    statements(text).iter().all(is_sound)
}

/// Whether `text` starts with a statement's keyword that is not just the start of a longer word.
pub(super) fn starts_with_command(text: &[u8]) -> bool {
    use Token::*;
    let (token, span) = lexer::token_at(text, 0);
    matches!(token, Command(_) | Let | If | For | Next | Print | Input | Poke)
        && !text[span.clone()].contains(&b' ')
        && !text.get(span.end).is_some_and(u8::is_ascii_lowercase)
}

pub(super) fn purpose(text: &[u8]) -> Purpose {
    use Command::*;
    let mut purpose = Purpose::Nothing;
    let mut does_more = false;
    for statement in statements(text) {
        match statement.kind {
            _ if statement.failure.is_some() => return Purpose::Other,
            StatementKind::Comment | StatementKind::Label => {}
            StatementKind::Command(New, _) => purpose = Purpose::New,
            StatementKind::Command(Save, _) => purpose = Purpose::Save,
            StatementKind::Command(Run, _) if purpose != Purpose::Save => purpose = Purpose::Run,
            StatementKind::Command(
                Run | ClearScreen | ClearVariables | ClearPatterns | ClearKeys | Video,
                _,
            ) => {
                does_more = true;
            }
            _ => return Purpose::Other,
        }
    }
    if purpose == Purpose::Nothing && does_more { Purpose::Other } else { purpose }
}

/// Whether running goes elsewhere after this command, for good.
pub(super) fn leaves(command: Command) -> bool {
    use Command::*;
    matches!(command, Goto | Return | End | Stop | Continue | Run | New | Load | LoadAndRun | Reset)
}

/// Whether the next line can be reached only by a jump.
pub(super) fn never_falls_through(text: &[u8]) -> bool {
    let statements = statements(text);
    let mut certain =
        statements.iter().take_while(|it| !matches!(it.kind, StatementKind::If { .. }));
    certain.any(|statement| command_of(statement).is_some_and(leaves))
}

/// The one of `names` that `name` is most likely a slip for.
pub(super) fn nearest<'a>(name: &[u8], names: impl Iterator<Item = &'a [u8]>) -> Option<&'a [u8]> {
    let wanted = charset::to_text(name).to_ascii_uppercase();
    let distance =
        |other: &[u8]| strsim::osa_distance(&wanted, &charset::to_text(other).to_ascii_uppercase());
    let plausible =
        names.filter(|other| other.len().abs_diff(name.len()) <= 2 && other.len() <= 32);
    let (distance, best) = plausible.map(|other| (distance(other), other)).min()?;
    (distance <= (name.len() / 3).min(2)).then_some(best)
}
