//! The words of one row of a file, for colours and help.

use std::ops::Range;

use serde::Serialize;

use crate::basic::lexer::{Span, Token, expression_token_at, token_at};
use crate::listing::LONGEST_ROW;
use crate::listing::characters::Style;
use crate::listing::line::Line;
use crate::listing::outline::is_in_name;
use crate::listing::pieces::{Kind, pieces};
use crate::sorting::Arrange;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    LineNumber,
    Keyword,
    Function,
    Number,
    Variable,
    String,
    Label,
    Comment,
    Symbol,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub role: Role,
    /// In characters, from 0.
    pub columns: Range<usize>,
    /// As the reference spells it, or empty for a line number, a string or a note.
    pub name: String,
}

/// From left to right. A row that is too long to be read has none.
pub fn words(row: &str) -> Vec<Word> {
    if row.chars().nth(LONGEST_ROW).is_some() {
        return Vec::new();
    }
    let (mut words, mut column) = (Vec::new(), 0);
    for piece in pieces(row) {
        let columns = column..column + piece.text.chars().count();
        column = columns.end;
        let role = match piece.kind {
            Kind::Number => Role::LineNumber,
            Kind::Note | Kind::Aside => Role::Comment,
            _ => continue,
        };
        words.push(Word { role, columns, name: String::new() });
    }
    let line = Line::read(1, row, Style::default());
    for (token, span) in tokens(&line.text) {
        let spelt = line.text[span.clone()].iter().filter(|&&byte| byte != b' ');
        let name = match token {
            Token::Rem | Token::Apostrophe => "REM".into(),
            Token::At => "@".into(),
            Token::CloseBracket => "[".into(),
            Token::String => String::new(),
            _ => spelt.map(|byte| char::from(byte.to_ascii_uppercase())).collect(),
        };
        words.push(Word { role: role(token, &name), columns: columns(&line, span), name });
    }
    words.arrange_by_key(|word| word.columns.start);
    words
}

/// The characters of its row, from 0, that a span of a line's text came from.
pub(super) fn columns(line: &Line, span: Span) -> Range<usize> {
    line.columns[span.start] - 1..line.columns[span.end - 1]
}

/// The tokens as the parser would see them, but on past any mistake. A comment or a label is one.
pub(super) fn tokens(text: &[u8]) -> impl Iterator<Item = (Token, Span)> {
    use Token::*;
    let (mut from, mut wants_operand) = (0, false);
    std::iter::from_fn(move || {
        let (token, mut span) = match token_at(text, from) {
            (EndOfLine, _) => return None,
            found @ (Else | Format(_), _) => found,
            _ if wants_operand => expression_token_at(text, from),
            found => found,
        };
        match token {
            Rem | Apostrophe => span.end = text.len(),
            At => span.end += text[span.end..].iter().take_while(|it| is_in_name(it)).count(),
            _ => {}
        }
        let ends_operand = matches!(
            token,
            Number(_) | KeyName(_) | Variable(_) | String | At | CloseParenthesis | CloseBracket
        );
        wants_operand = !ends_operand && !matches!(token, Colon | Then | Else);
        from = span.end;
        Some((token, span))
    })
}

fn role(token: Token, name: &str) -> Role {
    match token {
        Token::Number(_) | Token::KeyName(_) => Role::Number,
        Token::Variable(_) | Token::OpenBracket | Token::CloseBracket => Role::Variable,
        Token::String => Role::String,
        Token::Function(_) | Token::Format(_) => Role::Function,
        Token::Rem | Token::Apostrophe => Role::Comment,
        Token::At => Role::Label,
        Token::Print => Role::Keyword,
        _ if name.starts_with(|c: char| c.is_ascii_alphabetic()) => Role::Keyword,
        _ => Role::Symbol,
    }
}
