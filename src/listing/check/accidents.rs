//! Keywords and numbers that form by accident, since spaces do not count: `IF U POKE 1,2` has `UP`.

use super::{Finding, Mistake};
use crate::basic::lexer::{self, Span, Token};
use crate::basic::syntax::{Parser, Statement};
use crate::listing::analysis::{Code, expressions};
use crate::listing::line::Line;
use crate::listing::outline::is_sound;
use crate::machine::{Program, charset};

/// How far before the place where reading stopped an accident is looked for.
const REACH: usize = 24;

/// A value that has run together with what follows it.
struct Accident {
    /// The variable or number that was meant.
    value: Span,
    /// What the machine reads as one.
    token: Span,
}

impl Accident {
    fn at(text: &[u8], at: usize) -> Option<Self> {
        use Token::*;
        let (token, span) = lexer::expression_token_at(text, at);
        let typed = &text[span.clone()];
        let length = match token {
            Number(_) if typed[0] == b'#' => {
                typed.windows(2).position(|it| it[0] == b' ' && it[1].is_ascii_alphabetic())?
            }
            KeyName(_) | Function(_) | Operator(_) | Let | If | For | Next | Not => 1,
            _ => return None,
        };
        let is_value = typed[0].is_ascii_alphabetic() || typed[0] == b'#';
        is_value.then(|| Self { value: span.start..span.start + length, token: span })
    }

    /// Whether brackets round the value make sense of the statements from `from` past `until`.
    fn is_undone_by_brackets(
        &self,
        text: &[u8],
        from: usize,
        until: usize,
        program: &Program,
    ) -> bool {
        let Span { start, end } = self.value;
        let mended = [&text[..start], b"(", &text[start..end], b")", &text[end..]].concat();
        let statements = Parser::new(&mended, program).starting_at(from);
        statements.take_while(|it| it.span.start <= until + "()".len()).all(|it| is_sound(&it))
    }

    fn finding(&self, line: &Line) -> Finding {
        let text = |span: &Span| charset::to_text(line.text[span.clone()].trim_ascii());
        let (value, typed) = (text(&self.value), text(&self.token));
        let read = typed.replace(' ', "").to_ascii_uppercase();
        let mistake = match typed.contains(' ') {
            true => Mistake::JoinedAcrossSpaces { typed, read, value },
            false => Mistake::JoinedIntoKeyword { value, keyword: read },
        };
        Finding::error(line, self.token.clone(), mistake)
    }
}

/// The accident that made reading stop at `stop`, if one did.
pub(super) fn explain(
    statement: &Statement,
    stop: usize,
    line: &Line,
    program: &Program,
) -> Option<Finding> {
    let from = super::repair::start_of_doubt(statement, &line.text, program);
    let places = stop.saturating_sub(REACH).max(from)..=stop;
    let mut accidents = places.rev().filter_map(|at| Accident::at(&line.text, at));
    let accident =
        accidents.find(|it| it.is_undone_by_brackets(&line.text, from, stop, program))?;
    Some(accident.finding(line))
}

/// Accidents that still leave a valid line, as in `IF U P=1`.
pub(super) fn warnings(code: &Code) -> Vec<Finding> {
    let sound = code.lines.iter().filter(|parsed| parsed.statements.iter().all(is_sound));
    let first_in_line = sound.filter_map(|parsed| {
        let text = &parsed.line.text;
        let accident = (parsed.statements.iter().flat_map(expressions))
            .filter_map(|part| Accident::at(text, part.span.start))
            .filter(|it| text.get(it.value.end) == Some(&b' '))
            .find(|it| it.is_undone_by_brackets(text, 0, text.len(), &code.program))?;
        Some(accident.finding(parsed.line).softened())
    });
    first_in_line.collect()
}
