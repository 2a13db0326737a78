//! How a parameter reaches a listing: its number is rewritten in the line that sets it.
//!
//! In `40 T=30:'SWITCH when to change`, both `T` and `switch` name the 30. The listing therefore
//! runs as it stands, and `LIST` shows the value in use.

use std::ops::Range;

use super::PlayerError;
use super::name::Setting;
use crate::basic::keywords::Operator;
use crate::basic::lexer::{Token, token_at};
use crate::machine::{Line, LineNumber, Program};

/// A plain number given to a variable at the start of a line.
struct Assignment {
    line: LineNumber,
    letter: String,
    /// The first word of the comment that follows it directly.
    word: Option<String>,
    /// Where the number is in the line's text, with its sign.
    number: Range<usize>,
}

pub fn set(program: &mut Program, Setting { name, value }: &Setting) -> Result<(), PlayerError> {
    let all: Vec<_> = program.lines().flat_map(assignments).collect();
    let is_named = |given: &str| given.eq_ignore_ascii_case(name);
    let found = all.iter().find(|one| is_named(&one.letter));
    let Some(found) =
        found.or_else(|| all.iter().find(|one| one.word.as_deref().is_some_and(is_named)))
    else {
        let name = name.to_ascii_uppercase();
        let example = if name.len() == 1 {
            format!("5 {name}={value}")
        } else {
            format!("5 K={value}:'{name}")
        };
        let known: Vec<_> =
            all.iter().map(|one| one.word.as_deref().unwrap_or(&one.letter)).take(8).collect();
        let known = if known.is_empty() {
            String::new()
        } else {
            format!(" (it has {})", known.join(", "))
        };
        return Err(PlayerError::new(format!(
            "no line sets {name}{known}; a parameter is a line such as `{example}`"
        )));
    };
    let mut text = program.line(found.line).expect("it was just listed").text.to_vec();
    text.splice(found.number.clone(), value.to_string().bytes());
    program.store(found.line, &text).map_err(|_| {
        PlayerError::new(format!(
            "with {name}={value} in line {}, the listing no longer fits in memory",
            found.line
        ))
    })
}

fn assignments(line: Line) -> Vec<Assignment> {
    let (text, mut found, mut start) = (line.text, Vec::new(), 0);
    loop {
        let (Token::Variable(_), letter) = token_at(text, start) else { return found };
        let (Token::Equals, equals) = token_at(text, letter.end) else { return found };
        let (first, sign) = token_at(text, equals.end);
        let digits_start =
            if first == Token::Operator(Operator::Subtract) { sign.end } else { sign.start };
        let (Token::Number(_), digits) = token_at(text, digits_start) else { return found };
        let (Token::Colon | Token::EndOfLine, end) = token_at(text, digits.end) else {
            return found;
        };
        let word = match token_at(text, end.end) {
            (Token::Apostrophe | Token::Rem, mark) => {
                let comment = text[mark.end..].trim_ascii_start().iter();
                let word =
                    comment.take_while(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte));
                Some(word.map(|&byte| char::from(byte).to_ascii_lowercase()).collect::<String>())
                    .filter(|word| !word.is_empty())
            }
            _ => None,
        };
        let letter = char::from(text[letter.start].to_ascii_uppercase()).into();
        found.push(Assignment { line: line.number, letter, word, number: sign.start..digits.end });
        start = end.end;
    }
}
