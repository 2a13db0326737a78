//! `RENUM`.

use super::Error;
use super::keywords::Command;
use super::lexer::{self, Token};
use crate::machine::{LineNumber, Program};

/// Numbers the lines from `start` in steps of `step`. On an error nothing changes.
pub fn renumber(program: &mut Program, start: i16, step: i16) -> Result<(), Error> {
    if start <= 0 || step <= 0 {
        return Err(Error::IllegalArgument);
    }
    let numbers = (0..).map(|index| i16::try_from(i32::from(start) + index * i32::from(step)));
    let changes = (program.lines().zip(numbers))
        .map(|(line, new)| Ok((line.number, LineNumber(new.map_err(|_| Error::IllegalArgument)?))))
        .collect::<Result<Vec<_>, _>>()?;

    let mut result = Program::new(program.capacity());
    for (line, (_, number)) in program.lines().zip(&changes) {
        result
            .store(*number, &with_new_targets(line.text, &changes))
            .map_err(|_| Error::OutOfMemory)?;
    }
    // Data poked behind the listing stays where it is.
    let mut image = result.bytes().to_vec();
    let data = (program.used().max(result.used()) + 2).min(image.len());
    image[data..].copy_from_slice(&program.bytes()[data..]);
    program.replace(&image).map_err(|_| Error::OutOfMemory)
}

fn with_new_targets(text: &[u8], changes: &[(LineNumber, LineNumber)]) -> Vec<u8> {
    let (mut result, mut copied, mut follows_jump) = (Vec::new(), 0, false);
    for (token, span) in lexer::tokens(text, 0) {
        match token {
            Token::Rem | Token::Apostrophe => break,
            Token::Number(target) if follows_jump => {
                if let Some((_, new)) = changes.iter().find(|(old, _)| old.0 == target) {
                    result.extend(&text[copied..span.start]);
                    result.extend(new.to_string().bytes());
                    copied = span.end;
                }
            }
            _ => {}
        }
        follows_jump = matches!(token, Token::Command(Command::Goto | Command::Gosub));
    }
    result.extend(&text[copied..]);
    result
}
