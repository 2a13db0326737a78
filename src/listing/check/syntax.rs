//! Saying why a statement cannot be read, in terms of the mistakes that people make.

use super::{Finding, accidents, repair};
use crate::basic::keywords::Command;
use crate::basic::lexer::{self, Span, Token};
use crate::basic::syntax::{Expected, ExpressionKind, Failure, Statement, StatementKind};
use crate::listing::analysis::{Code, expressions};
use crate::listing::line::Line;
use crate::listing::outline::{is_in_name, nearest};
use crate::machine::charset;

/// Words of other BASICs, and what to do here instead.
const FOREIGN_WORDS: [(&[&str], &str); 7] = [
    (&["DIM"], "there is one array, [0] to [101], and it needs no declaring"),
    (&["DATA", "READ", "RESTORE"], "fill the array instead, as in `LET [0],3,1,4`"),
    (
        &["WHILE", "WEND", "DO", "LOOP", "REPEAT", "UNTIL"],
        "loop with `IF ... GOTO` or `FOR ... NEXT`",
    ),
    (&["ENDIF"], "an `IF` ends with its line"),
    (&["ON"], "work the line out instead, as in `GOTO 100+N*10`"),
    (&["RANDOMIZE"], "`SRND n` seeds the random numbers"),
    (&["INT"], "every number is a whole number already"),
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
    let help = match token {
        Token::Number(number) if span.start > 0 && code.index_of(number).is_some() => {
            format!("to jump there, write `GOTO {number}`")
        }
        _ => "a jump needs `GOTO`, and each numbered line needs a row of its own".into(),
    };
    Finding::error(line, span, "a statement cannot start with a number").help(help)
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

    fn here(&self, message: impl Into<String>) -> Finding {
        Finding::error(self.line, self.failure.span.clone(), message)
    }

    fn label(&self) -> Option<Finding> {
        let text = &self.line.text;
        if self.failure.expected == Expected::KnownLabel {
            let name = &text[self.failure.span.clone()];
            let help = match nearest(name, self.code.labels().map(|(_, label)| label)) {
                Some(near) => format!("did you mean {}?", charset::to_text(near)),
                None => "a label is the first thing on its line, as in `100 @LOOP`".into(),
            };
            return Some(
                self.here(format!("there is no label {}", charset::to_text(name))).help(help),
            );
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
        let message = format!(
            "{} is read as the label {} of line {number}, which is a prefix of it",
            self.text(whole.clone()),
            self.text(taken)
        );
        (rest > 0).then(|| {
            Finding::error(self.line, whole, message)
                .help("rename one, so that no label starts with another")
        })
    }

    /// The places where this dialect differs from what people expect.
    fn trap(&self) -> Option<Finding> {
        let text = &self.line.text;
        let Span { start, end } = self.failure.span;
        let first = lexer::token_at(text, self.statement.span.start).0;
        let before = text[..start].trim_ascii_end();
        let (message, help): (String, String) = match (first, self.failure.expected, self.found) {
            (_, Expected::Value, Token::For | Token::If | Token::Let | Token::Next)
                if end - start > self.keyword().len() || text.get(end).is_some_and(is_in_name) =>
            {
                let letter = self.text(start..start + 1);
                let other = if self.found == Token::For { ", or write `||` for `OR`" } else { "" };
                (
                    format!(
                        "`{}` is read as the keyword {}, since spaces do not count",
                        self.text(start..end),
                        self.keyword()
                    ),
                    format!("put the variable in brackets, as `({letter})`{other}"),
                )
            }
            (Token::Let, Expected::Token(Token::Comma), Token::Equals) => {
                let target =
                    self.text(lexer::token_at(text, self.statement.span.start).1.end..start);
                (
                    "`LET` takes a comma, not `=`".into(),
                    format!("write `{target}=...` with no `LET`, or `LET {target},...`"),
                )
            }
            (Token::Next, Expected::EndOfStatement, Token::Variable(_))
                if !text.get(end).is_some_and(is_in_name) =>
            {
                (
                    "`NEXT` takes no variable".into(),
                    "write `NEXT` alone; it closes the innermost `FOR`".into(),
                )
            }
            (_, _, Token::Apostrophe | Token::Rem)
                if self.failure.expected == Expected::EndOfStatement =>
            {
                (
                    "a comment after a statement needs a colon".into(),
                    format!("write `:{}`", self.text(start..end)),
                )
            }
            (Token::Input, Expected::Token(Token::Comma), Token::Semicolon) => {
                ("`INPUT` takes a comma after its text".into(), "write `,` for `;`".into())
            }
            (Token::Command(Command::Run), ..) if matches!(self.found, Token::Number(_)) => {
                ("`RUN` takes no line number".into(), "write `GOTO` to start at a line".into())
            }
            _ if text[start..].starts_with(b"$") && is_lone_letter(before) => (
                "there are no string variables".into(),
                "`A=\"HI\"` keeps a string's address, and `PRINT STR$(A)` shows it".into(),
            ),
            _ if [b"&lt", b"&gt"]
                .iter()
                .any(|entity| text.windows(4).any(|w| w.starts_with(*entity) && w[3] == b';')) =>
            {
                (
                    "this line has a web page's `&lt;` or `&gt;` in it".into(),
                    "write `<` and `>`".into(),
                )
            }
            _ => return None,
        };
        Some(self.here(message).help(help))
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
        let message =
            format!("`{}` works only as an item of `PRINT`", self.text(span.start..span.end - 1));
        Some(
            Finding::error(self.line, span, message)
                .help("items are joined with `;`, as in `PRINT \"A\";CHR$(66)`"),
        )
    }

    fn foreign_word(&self) -> Option<Finding> {
        let word = self.text(self.word()).to_ascii_uppercase();
        let (_, instead) =
            FOREIGN_WORDS.iter().find(|(words, _)| words.contains(&word.as_str()))?;
        Some(
            Finding::error(self.line, self.word(), format!("this BASIC has no `{word}`"))
                .help(*instead),
        )
    }

    fn long_name(&self) -> Option<Finding> {
        let word = self.word();
        let is_split = word.start + 1 == self.failure.span.start && word.len() > 1;
        let message = format!("`{}` is neither a keyword nor a variable", self.text(word.clone()));
        is_split.then(|| {
            Finding::error(self.line, word, message).help("a variable is one letter, from A to Z")
        })
    }

    fn plain(&self) -> Finding {
        let (wanted, help) = match self.failure.expected {
            Expected::Statement => (
                "a statement",
                "a statement starts with a keyword or a variable, and a comment with `'`",
            ),
            Expected::Value => {
                ("a value", "a value is a number, a variable, a function or a sum of them")
            }
            Expected::Target => {
                ("a variable", "a variable is a letter, or an array cell such as `[0]`")
            }
            Expected::Token(Token::Equals) => {
                ("`=`", "a statement that starts with a variable sets it, as in `A=1`")
            }
            Expected::Token(Token::Comma) => ("`,`", "another value must follow, after a comma"),
            Expected::Token(Token::To) => ("`TO`", "a loop starts as in `FOR I=1 TO 9`"),
            Expected::Token(Token::CloseBracket) => ("`]`", "every `[` needs its `]`"),
            Expected::Token(_) => {
                ("`)`", "every `(` needs its `)`; also count the values between them")
            }
            Expected::EndOfStatement if matches!(self.statement.kind, StatementKind::Print(_)) => (
                "`;` or the end of the statement",
                "put `;` between items of `PRINT`, and `:` between statements",
            ),
            Expected::EndOfStatement => ("the end of the statement", "put `:` between statements"),
            Expected::KnownLabel | Expected::LessNesting => {
                return self
                    .here("this expression is nested too deeply")
                    .help("work out part of it in a variable");
            }
        };
        let found = match self.found {
            Token::EndOfLine => "the end of the line".into(),
            Token::String => "a string".into(),
            _ => format!("`{}`", self.text(self.failure.span.clone())),
        };
        self.here(format!("expected {wanted}, found {found}")).help(help)
    }
}

fn is_lone_letter(before: &[u8]) -> bool {
    before.iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count() == 1
}
