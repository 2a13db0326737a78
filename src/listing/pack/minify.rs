//! Shrinking a whole program: dropping comments and labels, joining lines, renumbering.

use std::collections::HashSet;

use super::squeeze::{replaced, squeeze, without_last_quote};
use crate::basic::keywords::{Command, Function};
use crate::basic::lexer::{self, Span, Token};
use crate::basic::syntax::{ExpressionKind, Statement, StatementKind};
use crate::listing::analysis::self_reference::Contact;
use crate::listing::analysis::{Code, Parsed, expressions, jump_target, literal};
use crate::listing::line::Line;
use crate::listing::outline::{command_of, is_sound, plain_statements};
use crate::listing::problem::{NumberUse, Obstacle, Problem, ProblemKind};
use crate::listing::{Parameter, directives, parameters, trained};
use crate::machine::{LineNumber, PROMPT_LINE_LENGTH};

/// The longest text that can be typed after any line number and its space.
const LONGEST_JOINED: usize = PROMPT_LINE_LENGTH - "32767 ".len();

/// The new lines, or `None` if no change can be proved safe. `notes` says why.
/// `contact` is where the program may see its own text, if anywhere.
pub(super) fn minify(
    code: &Code,
    contact: Option<&Contact>,
    notes: &mut Vec<Problem>,
) -> Option<Vec<Line>> {
    if let Some((line, obstacle)) = contact.map(|it| (it.line, it.kind)).or_else(|| obstacle(code))
    {
        notes.push(Problem::at(line.start(), ProblemKind::NotMinified(obstacle)));
        return None;
    }
    let parameters = parameters_of(code);
    let shortened =
        |parsed: &Parsed| Line { text: shortened(parsed, &parameters), ..parsed.line.clone() };
    let mut lines: Vec<Line> = code.lines.iter().map(shortened).collect();
    match use_of_line_numbers(code) {
        Some((line, usage)) => {
            notes.push(Problem::at(line.start(), ProblemKind::NotRenumbered(usage)))
        }
        None => lines = renumbered(joined(lines, &parameters)),
    }
    for line in &mut lines {
        line.text = if line.text.is_empty() { b"'".into() } else { without_last_quote(&line.text) };
        line.columns.clear();
    }
    Some(lines)
}

/// What makes every byte of the text matter.
fn obstacle<'a>(code: &Code<'a>) -> Option<(&'a Line, Obstacle)> {
    code.statements().find_map(|(line, statement)| {
        let uses_label = || {
            expressions(statement).iter().any(|part| matches!(part.kind, ExpressionKind::Label(_)))
        };
        // The machine ends a line at a zero byte, and reads what follows as another line.
        if !is_sound(statement) || line.text.contains(&0) {
            Some((line, Obstacle::UnreadableLine))
        } else if line.number.is_none()
            && (uses_label() || command_of(statement) == Some(Command::Renumber))
        {
            Some((line, Obstacle::CommandUsesNumbers))
        } else if line.number.is_some() && super::squeeze::skips_oddly(&line.text, &code.program) {
            Some((line, Obstacle::OddSkip))
        } else {
            None
        }
    })
}

/// What makes the numbers of the lines matter.
fn use_of_line_numbers<'a>(code: &Code<'a>) -> Option<(&'a Line, NumberUse)> {
    code.statements().find_map(|(line, statement)| {
        let usage = match jump_target(statement).map(literal) {
            Some(None) => NumberUse::ComputedJump,
            Some(Some(_)) if line.number.is_none() => NumberUse::JumpFromCommand,
            Some(Some(number)) if code.index_of(number).is_none() => NumberUse::JumpToMissingLine,
            Some(Some(_)) => return None,
            None if command_of(statement) == Some(Command::LoadAndRun) => NumberUse::LoadAndRun,
            None => {
                let is_number = |kind: &_| {
                    matches!(
                        kind,
                        ExpressionKind::Label(_) | ExpressionKind::Call(Function::Line, _)
                    )
                };
                expressions(statement)
                    .iter()
                    .any(|part| is_number(&part.kind))
                    .then_some(NumberUse::Value)?
            }
        };
        Some((line, usage))
    })
}

/// The parameters that a name can reach. Only a program that sets `M` can be a player and have any.
fn parameters_of(code: &Code) -> Vec<Parameter> {
    if !code.may_be_player() {
        return Vec::new();
    }
    let (mut letters, mut words) = (HashSet::new(), HashSet::new());
    let mut all = Parameter::all_in(&code.program);
    all.retain_mut(|it| {
        it.word.take_if(|word| !words.insert(word.clone()));
        letters.insert(it.letter.clone()) || it.word.is_some()
    });
    all
}

/// One line in its fewest bytes.
fn shortened(parsed: &Parsed, parameters: &[Parameter]) -> Vec<u8> {
    let number = parsed.number();
    let name = parameters.iter().filter(|it| it.line == number).find_map(|it| it.word.as_deref());
    let plain = without_labels_and_comments(parsed, name);
    let squeezed = squeeze(plain.clone());
    // `T=(3)` is no parameter, and as `T=3` it would hide one further down.
    let hides_one = parameters::in_line(number, &squeezed).iter().any(|new| {
        parameters.iter().find(|it| it.letter == new.letter).is_some_and(|it| it.line > number)
    });
    if hides_one { plain } else { squeezed }
}

/// What must stay of the comment in `text`: the `name` of a parameter, and the directives.
fn essence_of_comment(text: &[u8], name: Option<&str>) -> String {
    let comment = directives::comment_in(text).unwrap_or_default();
    let mut words: Vec<String> = directives::spelt_out(&comment).collect();
    if let Some(name) = name.map(str::to_ascii_uppercase)
        && !words.first().is_some_and(|first| first.starts_with(&format!("{name}=")))
    {
        words.insert(0, name);
    }
    if words.is_empty() { String::new() } else { format!("'{}", words.join(" ")) }
}

/// Labels become their numbers. An open string is closed, so that more may follow it.
fn without_labels_and_comments(parsed: &Parsed, parameter_name: Option<&str>) -> Vec<u8> {
    let text = &parsed.line.text;
    let mut changes = Vec::new();
    for statement in &parsed.statements {
        let span = statement.span.clone();
        let is_first_label = statement.kind == StatementKind::Label && span.start == 0;
        if is_first_label || statement.kind == StatementKind::Comment {
            let name = parameter_name.filter(|_| !is_first_label);
            let mut kept = essence_of_comment(&text[span.clone()], name);
            if let Some(label) = trained::host_label(text).filter(|_| is_first_label) {
                kept.insert_str(0, label);
            }
            // A label may end in a comment, which ends at a colon as a real one would not.
            if is_first_label && kept.starts_with('\'') {
                kept.insert(0, '@');
            }
            changes.push((span, kept));
        }
        for part in expressions(statement) {
            match part.kind {
                ExpressionKind::Label(number) => {
                    changes.push((part.span.clone(), number.to_string()))
                }
                // An empty one stays open, since `ASC` can tell its end from a quote.
                ExpressionKind::String { start }
                    if start < text.len() && !text[start..].contains(&b'"') =>
                {
                    changes.push((text.len()..text.len(), "\"".into()));
                }
                _ => {}
            }
        }
    }
    replaced(text, changes)
}

fn jumps(text: &[u8]) -> Vec<(Span, u32)> {
    let target = |statement: &Statement| {
        let target = jump_target(statement)?;
        Some((target.span.clone(), u32::try_from(literal(target)?).ok()?))
    };
    plain_statements(text).iter().filter_map(target).collect()
}

/// Whether a statement added at the end of `text` would run just when the next line would.
fn can_be_extended(text: &[u8]) -> bool {
    let ends_open = lexer::tokens(text, 0)
        .last()
        .is_some_and(|(token, span)| token == Token::String && span.len() == 1);
    !ends_open
        && plain_statements(text).iter().all(|statement| {
            use StatementKind::*;
            !matches!(statement.kind, If { .. } | Else | Comment | Label)
        })
}

/// Each line is added to the one before, unless something goes to its start. A line that is gone
/// leaves its number to the line after it.
fn joined(lines: Vec<Line>, parameters: &[Parameter]) -> Vec<Line> {
    let targets: HashSet<u32> =
        lines.iter().flat_map(|line| jumps(&line.text)).map(|(_, number)| number).collect();
    let mut result: Vec<Line> = Vec::new();
    for line in lines {
        let restarts_itself = plain_statements(&line.text)
            .iter()
            .any(|it| matches!(command_of(it), Some(Command::Continue | Command::Stop)));
        let is_entered = restarts_itself
            || trained::host_label(&line.text).is_some()
            || line.number.is_some_and(|number| targets.contains(&number));
        let number = LineNumber(line.number.unwrap_or(0) as i16);
        // A parameter has nothing before it on its line but other parameters.
        let keeps_parameters = |last: &Line| {
            parameters.iter().all(|it| it.line != number)
                || parameters::in_line(number, &last.text)
                    .last()
                    .is_some_and(|it| it.number.end == last.text.len())
        };
        // The warning about such a key must name the row that it is on.
        let has_editing_key =
            line.text.iter().any(|&byte| crate::machine::code::is_editing_key(byte));
        match result.last_mut() {
            Some(last) if last.text.is_empty() => *last = Line { number: last.number, ..line },
            _ if line.text.is_empty() && !is_entered => {}
            Some(last)
                if !is_entered
                    && !has_editing_key
                    && keeps_parameters(last)
                    && last.text.len() + line.text.len() < LONGEST_JOINED
                    && can_be_extended(&last.text) =>
            {
                last.text.push(b':');
                last.text.extend(line.text);
            }
            _ => result.push(line),
        }
    }
    result
}

/// Numbers the lines from 1. An old number belongs to the last line that starts at or before it.
fn renumbered(mut lines: Vec<Line>) -> Vec<Line> {
    let old: Vec<_> = lines.iter().map(|line| line.number).collect();
    for (number, line) in (1..).zip(&mut lines) {
        let new = |(span, target)| {
            (span, old.partition_point(|&start| start <= Some(target)).to_string())
        };
        line.text = replaced(&line.text, jumps(&line.text).into_iter().map(new).collect());
        line.number = Some(number);
    }
    lines
}
