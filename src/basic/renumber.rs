//! `RENUM`.

use std::collections::BTreeMap;

use super::Error;
use super::keywords::Command;
use super::lexer::{self, Token};
use crate::machine::{LineNumber, Program};

/// What became of the text, which a running program and its stacks point into.
#[derive(Clone, Copy, PartialEq)]
pub enum Text {
    InPlace,
    Moved,
}

/// Numbers the lines from `start` in steps of `step`. On an error nothing changes.
pub fn renumber(program: &mut Program, start: i16, step: i16) -> Result<Text, Error> {
    if start <= 0 || step <= 0 {
        return Err(Error::IllegalArgument);
    }
    let (mut numbers, mut changes) = (Vec::new(), BTreeMap::new());
    for (index, line) in (0..).zip(program.lines()) {
        let new = i16::try_from(i32::from(start) + index * i32::from(step));
        let new = LineNumber(new.map_err(|_| Error::IllegalArgument)?);
        numbers.push(new);
        changes.entry(line.number).or_insert(new);
    }

    let (mut image, mut text) = (Vec::new(), Text::InPlace);
    for (line, number) in program.lines().zip(numbers) {
        let rewritten = with_new_targets(line.text, &changes, &mut text);
        image.extend(Program::record(number, &rewritten).map_err(|_| Error::OutOfMemory)?);
    }
    if image.len() > program.capacity().bytes() {
        return Err(Error::OutOfMemory);
    }
    if image.len() != program.used() {
        text = Text::Moved;
    }
    // Data poked behind the listing and its end mark stays where it is.
    let data = (program.used().max(image.len()) + 2).min(program.capacity().bytes());
    image.resize(data, 0);
    image.extend(&program.bytes()[data..]);
    program.replace(&image).map_err(|_| Error::OutOfMemory)?;
    Ok(text)
}

fn with_new_targets(
    line: &[u8],
    changes: &BTreeMap<LineNumber, LineNumber>,
    text: &mut Text,
) -> Vec<u8> {
    let (mut result, mut copied, mut follows_jump) = (Vec::new(), 0, false);
    for (token, span) in lexer::tokens(line, 0) {
        match token {
            Token::Rem | Token::Apostrophe => break,
            Token::Number(target) if follows_jump => {
                if let Some(new) = changes.get(&LineNumber(target)) {
                    result.extend(&line[copied..span.start]);
                    result.extend(new.to_string().bytes());
                    copied = span.end;
                    if result.len() != copied {
                        *text = Text::Moved;
                    }
                }
            }
            _ => {}
        }
        follows_jump = matches!(token, Token::Command(Command::Goto | Command::Gosub));
    }
    result.extend(&line[copied..]);
    result
}
