//! The game's own BASIC, with its blanks filled in.

use crate::listing::keystrokes;
use crate::machine::{Capacity, LineNumber, Program};

/// A line's number and its text in the machine's bytes.
pub type Line = (LineNumber, Vec<u8>);

/// The numbered lines of `template`, with each `{WORD}` replaced and no space that can go.
pub fn filled(template: &str, blanks: &[(&str, String)]) -> Vec<Line> {
    let line = |row: &str| {
        let (number, text) = row.split_once(' ')?;
        let mut text = text.to_owned();
        for (word, value) in blanks {
            let blank = format!("{{{word}}}");
            // An empty statement takes its colon with it.
            if value.is_empty() {
                text = text.replace(&format!(":{blank}"), "");
            }
            text = text.replace(&blank, value);
        }
        Some((LineNumber(number.parse().ok()?), without_spaces(keystrokes(&text))))
    };
    template.lines().filter_map(line).collect()
}

fn without_spaces(mut text: Vec<u8>) -> Vec<u8> {
    let (is_comment, mut is_quoted) = (text.starts_with(b"'"), false);
    text.retain(|&byte| {
        is_quoted ^= byte == b'"';
        byte != b' ' || is_quoted || is_comment
    });
    text
}

/// The bytes that `lines` take in a slot.
pub fn size(lines: &[Line]) -> usize {
    lines.iter().map(|(_, text)| Program::record_size(text.len())).sum()
}

/// The slot that holds `lines`, if they fit in one.
pub fn slot(lines: &[Line]) -> Option<Vec<u8>> {
    let mut program = Program::new(Capacity::STANDARD);
    lines.iter().try_for_each(|(number, text)| program.store(*number, text)).ok()?;
    Some(trimmed(&program))
}

/// The lines of `program`, and any data behind them.
pub fn trimmed(program: &Program) -> Vec<u8> {
    let data_end = program.bytes().iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    program.bytes()[..data_end.max(program.used())].to_vec()
}
