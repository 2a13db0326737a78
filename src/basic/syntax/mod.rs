//! BASIC statements as trees.
//!
//! The real machine acts on its text as it reads it, so a statement that goes wrong half way has
//! already done its first half. No text is refused here: a statement holds what was read, and a
//! [`Failure`] says what stopped the reading.

mod expression;
mod statement;

use super::Error;
use super::keywords::{Command, Format, Function, Operator, Prefix};
use super::lexer::{self, Span, Token};
use crate::machine::{Cell, Line, LineNumber, Program};

#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub kind: ExpressionKind,
    /// With any parentheses around it.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExpressionKind {
    /// Digits or a key's name.
    Number(i16),
    Variable(Cell),
    Element(Box<Expression>),
    /// A string stands for the place of its first character.
    String {
        start: usize,
    },
    Label(LineNumber),
    Prefix(Prefix, Box<Expression>),
    Binary(Operator, Box<Expression>, Box<Expression>),
    Call(Function, Vec<Expression>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub kind: StatementKind,
    /// The next statement is read from its end.
    pub span: Span,
    pub failure: Option<Failure>,
}

/// A `target` is a variable or an array element.
#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    /// Nothing was done before the failure.
    Nothing,
    /// `'` or `REM`, to the end of the line.
    Comment,
    Label,
    /// Skips the rest of the line. Its span is only the keyword, so that what follows can be read.
    Else,
    /// A number and text, as typed at the prompt.
    StoreLine {
        number: i16,
        text_start: usize,
    },
    /// More values than one fill the elements that follow.
    Assign {
        target: Expression,
        values: Vec<Expression>,
    },
    Print(Vec<PrintItem>),
    Input {
        prompt: Option<Expression>,
        target: Option<Expression>,
    },
    /// When the condition is false, running goes on at `otherwise`, or on the next line.
    If {
        condition: Expression,
        otherwise: Option<usize>,
    },
    /// Only a failure leaves `range` out.
    For {
        target: Expression,
        start: Expression,
        range: Option<Range>,
    },
    Next,
    Poke {
        address: Expression,
        values: Vec<Expression>,
    },
    Command(Command, Vec<Expression>),
}

/// The `TO` and `STEP` of a `FOR`.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub limit: Expression,
    pub step: Option<Expression>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PrintItem {
    /// A bare string is a `STR$`, a bare number a `DEC$`, and each value of a `CHR$` an item.
    Value(Format, Vec<Expression>),
    Space,
    NewLine,
}

/// Why a statement could not be read to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub expected: Expected,
    /// The token found instead.
    pub span: Span,
    /// Values that were worked out and never used, in order. Their own errors come first.
    pub evaluated: Vec<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Statement,
    Value,
    /// A variable or an array element.
    Target,
    Token(Token),
    EndOfStatement,
    /// A label that some line has.
    KnownLabel,
    LessNesting,
}

impl Failure {
    pub fn error(&self) -> Error {
        match self.expected {
            Expected::KnownLabel => Error::MissingLine,
            Expected::LessNesting => Error::ComplexExpression,
            _ => Error::Syntax,
        }
    }

    /// The same failure, after `earlier` values were worked out.
    fn after(mut self, earlier: impl IntoIterator<Item = Expression>) -> Self {
        self.evaluated.splice(..0, earlier);
        self
    }
}

impl Expression {
    /// Whether `test` holds for this expression or any part of it.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self)
            || match &self.kind {
                ExpressionKind::Element(inner) | ExpressionKind::Prefix(_, inner) => {
                    inner.any(test)
                }
                ExpressionKind::Binary(_, left, right) => left.any(test) || right.any(test),
                ExpressionKind::Call(_, arguments) => arguments.iter().any(|part| part.any(test)),
                _ => false,
            }
    }
}

/// The label that `line` starts with, its `@` included.
pub fn label_of<'a>(line: &Line<'a>) -> Option<&'a [u8]> {
    let label = line.text.split(|byte| b" :'".contains(byte)).next()?;
    label.starts_with(b"@").then_some(label)
}

/// Reads one line's text, a statement at a time. As an iterator it ends with the first failure.
pub struct Parser<'a> {
    text: &'a [u8],
    /// Where labels are looked up.
    program: &'a Program,
    position: usize,
    nesting: usize,
    operands: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8], program: &'a Program) -> Self {
        Self { text, program, position: 0, nesting: 0, operands: 0 }
    }

    pub fn starting_at(self, position: usize) -> Self {
        Self { position: position.min(self.text.len()), ..self }
    }

    fn peek(&self) -> (Token, Span) {
        lexer::token_at(self.text, self.position)
    }

    fn accept(&mut self, wanted: Token) -> bool {
        let (token, span) = self.peek();
        if token == wanted {
            self.position = span.end;
        }
        token == wanted
    }

    fn expect(&mut self, wanted: Token) -> Result<(), Failure> {
        if self.accept(wanted) { Ok(()) } else { Err(self.failure(Expected::Token(wanted))) }
    }

    fn failure(&self, expected: Expected) -> Failure {
        Failure { expected, span: self.peek().1, evaluated: Vec::new() }
    }

    /// Values separated by commas: as many as are there, which must be one of `counts`.
    fn arguments(
        &mut self,
        counts: &[usize],
        none_follow: bool,
    ) -> Result<Vec<Expression>, Failure> {
        let most = counts[counts.len() - 1];
        let mut arguments = Vec::new();
        if most == 0 || (counts[0] == 0 && none_follow) {
            return Ok(arguments);
        }
        loop {
            match self.expression() {
                Ok(argument) => arguments.push(argument),
                Err(failure) => return Err(failure.after(arguments)),
            }
            if arguments.len() == most || !self.accept(Token::Comma) {
                break;
            }
        }
        if counts.contains(&arguments.len()) {
            Ok(arguments)
        } else {
            Err(self.failure(Expected::Token(Token::Comma)).after(arguments))
        }
    }
}

impl Iterator for Parser<'_> {
    type Item = Statement;

    fn next(&mut self) -> Option<Statement> {
        let statement = self.statement()?;
        if statement.failure.is_some() {
            self.position = self.text.len();
        }
        Some(statement)
    }
}
