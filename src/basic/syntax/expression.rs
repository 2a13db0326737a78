//! Reading expressions, by precedence climbing.

use super::{Expected, Expression, ExpressionKind as Kind, Failure, Parser, label_of};
use crate::basic::keywords::{Function, Operator, Prefix};
use crate::basic::lexer::{self, Token};

/// Brackets, calls and prefix operators, one inside another.
const DEEPEST_NESTING: usize = 64;
/// More than a typed line can hold. It bounds the depth of a tree from poked text.
const MOST_OPERANDS: usize = 256;

impl Parser<'_> {
    pub fn expression(&mut self) -> Result<Expression, Failure> {
        if self.nesting == 0 {
            self.operands = 0;
        }
        self.binding_tighter_than(0)
    }

    fn binding_tighter_than(&mut self, floor: u8) -> Result<Expression, Failure> {
        let mut left = self.operand()?;
        loop {
            let (token, span) = lexer::expression_token_at(self.text, self.position);
            let operator = match token {
                Token::Operator(operator) => operator,
                Token::Equals => Operator::Equal,
                _ => return Ok(left),
            };
            if operator.precedence() <= floor {
                return Ok(left);
            }
            self.position = span.end;
            let right = match self.binding_tighter_than(operator.precedence()) {
                Ok(right) => right,
                Err(failure) => return Err(failure.after([left])),
            };
            let span = left.span.start..right.span.end;
            left = Expression { kind: Kind::Binary(operator, left.into(), right.into()), span };
        }
    }

    fn operand(&mut self) -> Result<Expression, Failure> {
        if self.nesting > DEEPEST_NESTING || self.operands >= MOST_OPERANDS {
            return Err(self.failure(Expected::LessNesting));
        }
        self.operands += 1;
        self.nesting += 1;
        let (token, span) = lexer::expression_token_at(self.text, self.position);
        self.position = span.end;
        let kind = match token {
            Token::Number(value) => Ok(Kind::Number(value)),
            Token::KeyName(code) => Ok(Kind::Number(code.into())),
            Token::Variable(cell) => Ok(Kind::Variable(cell)),
            Token::String => Ok(Kind::String { start: span.start + 1 }),
            Token::At => self.label(span.start),
            Token::OpenBracket => self.element(),
            Token::OpenParenthesis => self.closed_by(Token::CloseParenthesis).map(|it| it.kind),
            Token::Operator(Operator::Subtract) => self.prefixed(Prefix::Negate),
            Token::Tilde => self.prefixed(Prefix::Complement),
            Token::Not => self.prefixed(Prefix::Not),
            Token::Function(function) => self.call(function),
            _ => {
                self.position = span.start;
                Err(self.failure(Expected::Value))
            }
        };
        self.nesting -= 1;
        Ok(Expression { kind: kind?, span: span.start..self.position })
    }

    /// What follows a `[`.
    pub(super) fn element(&mut self) -> Result<Kind, Failure> {
        Ok(Kind::Element(self.closed_by(Token::CloseBracket)?.into()))
    }

    fn closed_by(&mut self, closer: Token) -> Result<Expression, Failure> {
        let inner = self.expression()?;
        match self.expect(closer) {
            Ok(()) => Ok(inner),
            Err(failure) => Err(failure.after([inner])),
        }
    }

    fn prefixed(&mut self, prefix: Prefix) -> Result<Kind, Failure> {
        Ok(Kind::Prefix(prefix, self.operand()?.into()))
    }

    fn call(&mut self, function: Function) -> Result<Kind, Failure> {
        Ok(Kind::Call(function, self.closed_arguments(function.argument_counts())?))
    }

    /// Arguments and the `)` after them.
    pub(super) fn closed_arguments(
        &mut self,
        counts: &[usize],
    ) -> Result<Vec<Expression>, Failure> {
        let arguments = self.arguments(counts, self.peek().0 == Token::CloseParenthesis)?;
        match self.expect(Token::CloseParenthesis) {
            Ok(()) => Ok(arguments),
            Err(failure) => Err(failure.after(arguments)),
        }
    }

    /// The first line whose label is a prefix of the text here.
    fn label(&mut self, start: usize) -> Result<Kind, Failure> {
        let here = &self.text[start..];
        for line in self.program.lines() {
            if let Some(label) = label_of(&line).filter(|label| here.starts_with(label)) {
                self.position = start + label.len();
                return Ok(Kind::Label(line.number));
            }
        }
        let name =
            here[1..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_');
        let span = start..start + 1 + name.count();
        Err(Failure { expected: Expected::KnownLabel, span, evaluated: Vec::new() })
    }
}
