//! Saying why a statement cannot be read, in terms of the mistakes that people make.

use super::finding::{Finding, Foreign, Found, Mistake, Wanted};
use super::{accidents, line_numbers, repair, slips};
use crate::basic::keywords::Command;
use crate::basic::lexer::{self, Span, Token};
use crate::basic::syntax::{Expected, ExpressionKind, Failure, Statement, StatementKind};
use crate::listing::analysis::{Code, expressions};
use crate::listing::line::Line;
use crate::listing::outline::{is_in_name, nearest};
use crate::machine::charset;

/// Words of other BASICs.
const FOREIGN_WORDS: [(&[&str], Foreign); 7] = [
    (&["DIM"], Foreign::Dim),
    (&["DATA", "READ", "RESTORE"], Foreign::Data),
    (&["WHILE", "WEND", "DO", "LOOP", "REPEAT", "UNTIL"], Foreign::Loop),
    (&["ENDIF"], Foreign::EndIf),
    (&["ON"], Foreign::On),
    (&["RANDOMIZE"], Foreign::Randomize),
    (&["INT"], Foreign::Int),
];

pub(super) fn explain(
    statement: &Statement,
    line: &Line,
    code: &Code,
    is_thorough: bool,
) -> Finding {
    let Some(failure) = &statement.failure else { return stray_number(statement, line, code) };
    let slip = Slip {
        statement,
        failure,
        line,
        code,
        found: lexer::token_at(&line.text, failure.span.start).0,
    };
    (slip.label())
        .or_else(|| slip.trap())
        .or_else(|| slip.format_outside_print())
        .or_else(|| slip.foreign_word())
        .or_else(|| line_numbers::mistyped(line).filter(|_| statement.span.start == 0))
        .or_else(|| is_thorough.then(|| slips::explain(statement, line, &code.program)).flatten())
        .or_else(|| {
            let stop = failure.span.start;
            is_thorough.then(|| accidents::explain(statement, stop, line, &code.program)).flatten()
        })
        .or_else(|| {
            is_thorough.then(|| repair::suggest(statement, failure, line, &code.program)).flatten()
        })
        .or_else(|| slip.long_name())
        .unwrap_or_else(|| slip.plain())
}

fn stray_number(statement: &Statement, line: &Line, code: &Code) -> Finding {
    let (token, span) = lexer::token_at(&line.text, statement.span.start);
    let target = match token {
        Token::Number(number) if span.start > 0 && code.index_of(number).is_some() => Some(number),
        _ => None,
    };
    Finding::error(line, span, Mistake::StrayNumber(target))
}

struct Slip<'a> {
    statement: &'a Statement,
    failure: &'a Failure,
    /// The token at which reading stopped.
    found: Token,
    line: &'a Line,
    code: &'a Code<'a>,
}

impl Slip<'_> {
    fn text(&self, span: Span) -> String {
        charset::to_text(self.line.text[span].trim_ascii())
    }

    fn here(&self, mistake: Mistake) -> Finding {
        Finding::error(self.line, self.failure.span.clone(), mistake)
    }

    fn label(&self) -> Option<Finding> {
        let text = &self.line.text;
        if self.failure.expected == Expected::KnownLabel {
            let name = &text[self.failure.span.clone()];
            let nearest = nearest(name, self.code.labels().map(|(_, label)| label));
            let (label, nearest) = (charset::to_text(name), nearest.map(charset::to_text));
            return Some(self.here(Mistake::UnknownLabel { label, nearest }));
        }
        let mut parts = expressions(self.statement).into_iter().chain(&self.failure.evaluated);
        let (taken, number) = parts.find_map(|part| match part.kind {
            ExpressionKind::Label(number) if part.span.end == self.failure.span.start => {
                Some((part.span.clone(), number))
            }
            _ => None,
        })?;
        let rest = text[taken.end..].iter().take_while(|byte| is_in_name(byte)).count();
        let whole = taken.start..taken.end + rest;
        let (label, prefix) = (self.text(whole.clone()), self.text(taken));
        let mistake = Mistake::LabelReadAsPrefix { label, prefix, line: number };
        (rest > 0).then(|| Finding::error(self.line, whole, mistake))
    }

    /// The places where this dialect differs from what people expect.
    fn trap(&self) -> Option<Finding> {
        let text = &self.line.text;
        let Span { start, end } = self.failure.span;
        let first = lexer::token_at(text, self.statement.span.start).0;
        let before = text[..start].trim_ascii_end();
        let mistake = match (first, self.failure.expected, self.found) {
            (_, Expected::Value, Token::For | Token::If | Token::Let | Token::Next)
                if end - start > self.keyword().len() || text.get(end).is_some_and(is_in_name) =>
            {
                Mistake::KeywordInValue {
                    typed: self.text(start..end),
                    keyword: self.keyword(),
                    letter: self.text(start..start + 1),
                }
            }
            (Token::Let, Expected::Token(Token::Comma), Token::Equals) => {
                let target =
                    self.text(lexer::token_at(text, self.statement.span.start).1.end..start);
                Mistake::LetWithEquals { target }
            }
            (Token::Next, Expected::EndOfStatement, Token::Variable(_))
                if !text.get(end).is_some_and(is_in_name) =>
            {
                Mistake::NextWithVariable
            }
            (_, _, Token::Apostrophe | Token::Rem)
                if self.failure.expected == Expected::EndOfStatement =>
            {
                Mistake::CommentWithoutColon { mark: self.text(start..end) }
            }
            (Token::Input, Expected::Token(Token::Comma), Token::Semicolon) => {
                Mistake::InputWithSemicolon
            }
            (Token::Command(Command::Run), ..) if matches!(self.found, Token::Number(_)) => {
                Mistake::RunWithLine
            }
            _ if text[start..].starts_with(b"$") && is_lone_letter(before) => {
                Mistake::StringVariable
            }
            _ if [b"&lt", b"&gt"]
                .iter()
                .any(|entity| text.windows(4).any(|w| w.starts_with(*entity) && w[3] == b';')) =>
            {
                Mistake::HtmlEntity
            }
            _ => return None,
        };
        Some(self.here(mistake))
    }

    fn keyword(&self) -> String {
        self.text(self.failure.span.clone()).replace(' ', "").to_ascii_uppercase()
    }

    /// The letters around the place where reading stopped.
    fn word(&self) -> Span {
        let (before, after) = self.line.text.split_at(self.failure.span.start);
        let before = &before[self.statement.span.start.min(before.len())..];
        let back = before.iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let forth = after.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        self.failure.span.start - back..self.failure.span.start + forth
    }

    /// In an expression, `CHR$(` is read as the variable `C` and then junk.
    fn format_outside_print(&self) -> Option<Finding> {
        let (Token::Format(_), span) = lexer::token_at(&self.line.text, self.word().start) else {
            return None;
        };
        let name = self.text(span.start..span.end - 1);
        Some(Finding::error(self.line, span, Mistake::FormatOutsidePrint(name)))
    }

    fn foreign_word(&self) -> Option<Finding> {
        let word = self.text(self.word()).to_ascii_uppercase();
        let &(_, purpose) =
            FOREIGN_WORDS.iter().find(|(words, _)| words.contains(&word.as_str()))?;
        Some(Finding::error(self.line, self.word(), Mistake::ForeignWord(word, purpose)))
    }

    fn long_name(&self) -> Option<Finding> {
        let word = self.word();
        let is_split = word.start + 1 == self.failure.span.start && word.len() > 1;
        let name = self.text(word.clone());
        is_split.then(|| Finding::error(self.line, word, Mistake::LongName(name)))
    }

    fn plain(&self) -> Finding {
        let wanted = match self.failure.expected {
            Expected::Statement => Wanted::Statement,
            Expected::Value => Wanted::Value,
            Expected::Target => Wanted::Variable,
            Expected::Token(Token::Equals) => Wanted::Equals,
            Expected::Token(Token::Comma) => Wanted::Comma,
            Expected::Token(Token::To) => Wanted::To,
            Expected::Token(Token::CloseBracket) => Wanted::CloseBracket,
            Expected::Token(_) => Wanted::CloseParenthesis,
            Expected::EndOfStatement if matches!(self.statement.kind, StatementKind::Print(_)) => {
                Wanted::EndOfPrintItem
            }
            Expected::EndOfStatement => Wanted::EndOfStatement,
            Expected::KnownLabel | Expected::LessNesting => {
                return self.here(Mistake::NestedTooDeeply);
            }
        };
        let found = match self.found {
            Token::EndOfLine => Found::EndOfLine,
            Token::String => Found::String,
            _ => Found::Text(self.text(self.failure.span.clone())),
        };
        self.here(Mistake::Unexpected { wanted, found })
    }
}

fn is_lone_letter(before: &[u8]) -> bool {
    before.iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count() == 1
}
