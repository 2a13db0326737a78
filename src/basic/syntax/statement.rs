//! Reading statements.
//!
//! Each reader fills in `done` as it goes, so that a failure leaves there what came before it.

use super::{
    Expected, Expression, ExpressionKind, Failure, Parser, PrintItem, Range, Statement,
    StatementKind as Kind,
};
use crate::basic::keywords::{Command, Format};
use crate::basic::lexer::{self, Token};

type Read = Result<(), Failure>;

impl Parser<'_> {
    /// The next statement, or `None` at the end of the line.
    pub fn statement(&mut self) -> Option<Statement> {
        while self.accept(Token::Colon) {}
        let (token, span) = self.peek();
        if token == Token::EndOfLine {
            return None;
        }
        self.position = span.end;
        let mut kind = Kind::Nothing;
        let failure = self.read(token, span.start, &mut kind).err();
        Some(Statement { kind, span: span.start..self.position, failure })
    }

    fn read(&mut self, first: Token, start: usize, done: &mut Kind) -> Read {
        match first {
            Token::Apostrophe | Token::Rem => {
                self.position = self.text.len();
                *done = Kind::Comment;
                return Ok(());
            }
            Token::At => {
                self.position +=
                    self.text[self.position..].iter().take_while(|&&b| b != b':').count();
                *done = Kind::Label;
            }
            Token::Else => {
                *done = Kind::Else;
                return Ok(());
            }
            Token::Number(number) => {
                let text_start =
                    self.position + usize::from(self.text.get(self.position) == Some(&b' '));
                self.position = self.text.len();
                *done = Kind::StoreLine { number, text_start };
            }
            Token::Variable(_) | Token::OpenBracket => {
                self.position = start;
                self.assignment(Token::Equals, done)?;
            }
            Token::Let => self.assignment(Token::Comma, done)?,
            Token::If => {
                let condition = self.expression()?;
                self.accept(Token::Then);
                *done = Kind::If { condition, otherwise: self.after_else() };
                return Ok(());
            }
            Token::For => self.for_header(done)?,
            Token::Next => {
                self.end()?;
                *done = Kind::Next;
            }
            Token::Print => {
                let mut items = Vec::new();
                let read = self.print_items(&mut items);
                *done = Kind::Print(items);
                read?;
            }
            Token::Input => self.input(done)?,
            Token::Poke => {
                let address = self.expression()?;
                let first =
                    self.value_after(Token::Comma).map_err(|f| f.after([address.clone()]))?;
                let mut values = vec![first];
                let read = self.more_values(&mut values);
                *done = Kind::Poke { address, values };
                read?;
            }
            Token::Command(command) => self.command(command, done)?,
            _ => {
                self.position = start;
                return Err(self.failure(Expected::Statement));
            }
        }
        self.end()
    }

    fn at_end(&self) -> bool {
        matches!(self.peek().0, Token::EndOfLine | Token::Colon | Token::Else)
    }

    fn end(&self) -> Read {
        if self.at_end() { Ok(()) } else { Err(self.failure(Expected::EndOfStatement)) }
    }

    fn target(&mut self) -> Result<Expression, Failure> {
        let (token, span) = self.peek();
        let kind = match token {
            Token::Variable(cell) => {
                self.position = span.end;
                ExpressionKind::Variable(cell)
            }
            Token::OpenBracket => {
                self.position = span.end;
                self.element()?
            }
            _ => return Err(self.failure(Expected::Target)),
        };
        Ok(Expression { kind, span: span.start..self.position })
    }

    fn value_after(&mut self, separator: Token) -> Result<Expression, Failure> {
        self.expect(separator)?;
        self.expression()
    }

    fn more_values(&mut self, values: &mut Vec<Expression>) -> Read {
        while self.accept(Token::Comma) {
            values.push(self.expression()?);
        }
        Ok(())
    }

    fn assignment(&mut self, separator: Token, done: &mut Kind) -> Read {
        let target = self.target()?;
        let first = self.value_after(separator).map_err(|f| f.after([target.clone()]))?;
        let mut values = vec![first];
        let takes_a_list =
            separator == Token::Comma && matches!(target.kind, ExpressionKind::Element(_));
        let read = if takes_a_list { self.more_values(&mut values) } else { Ok(()) };
        *done = Kind::Assign { target, values };
        read
    }

    /// Where a false condition goes on, found as the real machine finds it: by skipping tokens.
    fn after_else(&self) -> Option<usize> {
        let (token, span) = lexer::tokens(self.text, self.position).find(|(token, _)| {
            matches!(token, Token::Else | Token::If | Token::Rem | Token::Apostrophe)
        })?;
        (token == Token::Else).then_some(span.end)
    }

    fn for_header(&mut self, done: &mut Kind) -> Read {
        let target = self.target()?;
        let separator = if self.peek().0 == Token::Comma { Token::Comma } else { Token::Equals };
        let start = self.value_after(separator).map_err(|f| f.after([target.clone()]))?;
        let range = self.range();
        *done = Kind::For { target, start, range: range.as_ref().ok().cloned() };
        range.map(drop)
    }

    fn range(&mut self) -> Result<Range, Failure> {
        let limit = self.value_after(Token::To)?;
        match self.accept(Token::Step).then(|| self.expression()).transpose() {
            Ok(step) => Ok(Range { limit, step }),
            Err(failure) => Err(failure.after([limit])),
        }
    }

    fn print_items(&mut self, items: &mut Vec<PrintItem>) -> Read {
        while !self.at_end() {
            self.print_item(items)?;
            if self.accept(Token::Comma) {
                items.push(PrintItem::Space);
            } else if !self.accept(Token::Semicolon) {
                self.end()?;
            } else if self.at_end() {
                return Ok(());
            }
        }
        items.push(PrintItem::NewLine);
        Ok(())
    }

    fn print_item(&mut self, items: &mut Vec<PrintItem>) -> Read {
        if let Some(string) = self.string() {
            items.push(PrintItem::Value(Format::String, vec![string]));
        } else if self.accept(Token::Format(Format::Character)) {
            loop {
                items.push(PrintItem::Value(Format::Character, vec![self.expression()?]));
                if !self.accept(Token::Comma) {
                    return self.expect(Token::CloseParenthesis);
                }
            }
        } else if let (Token::Format(format), span) = self.peek() {
            self.position = span.end;
            items.push(PrintItem::Value(format, self.closed_arguments(&[1, 2])?));
        } else {
            items.push(PrintItem::Value(Format::Decimal, vec![self.expression()?]));
        }
        Ok(())
    }

    fn string(&mut self) -> Option<Expression> {
        let (_, span) = self.peek();
        let kind = ExpressionKind::String { start: span.start + 1 };
        self.accept(Token::String).then_some(Expression { kind, span })
    }

    fn input(&mut self, done: &mut Kind) -> Read {
        let prompt = self.string();
        let comma = if prompt.is_some() { self.expect(Token::Comma) } else { Ok(()) };
        let target = comma.and_then(|()| self.target());
        *done = Kind::Input { prompt, target: target.as_ref().ok().cloned() };
        target.map(drop)
    }

    fn command(&mut self, command: Command, done: &mut Kind) -> Read {
        let arguments = self.arguments(command.argument_counts(), self.at_end())?;
        // A jump is kept, because a missing line is reported before the junk is.
        let is_jump = matches!(command, Command::Goto | Command::Gosub);
        match self.end() {
            Err(failure) if command.checks_text_first() && !is_jump => {
                Err(failure.after(arguments))
            }
            end => {
                *done = Kind::Command(command, arguments);
                end
            }
        }
    }
}
