//! The parameters of a player: in `40 T=30:'SWITCH when to change`, `T` and `switch` name the 30.

use std::ops::Range;

use crate::basic::keywords::Operator;
use crate::basic::lexer::{Token, token_at};
use crate::machine::{LineNumber, Program};

/// A plain number given to a variable at the start of a line.
pub struct Parameter {
    pub line: LineNumber,
    pub letter: String,
    /// The first word of the comment that follows it directly.
    pub word: Option<String>,
    /// Where the number is in the line's text, with its sign.
    pub number: Range<usize>,
}

impl Parameter {
    /// From the top. Of two with one name, the first is meant.
    pub fn all_in(program: &Program) -> Vec<Self> {
        program.lines().flat_map(|line| in_line(line.number, line.text)).collect()
    }
}

/// The parameters that the text of line `line` sets.
pub(super) fn in_line(line: LineNumber, text: &[u8]) -> Vec<Parameter> {
    let (mut found, mut start) = (Vec::new(), 0);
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
        found.push(Parameter { line, letter, word, number: sign.start..digits.end });
        start = end.end;
    }
}
