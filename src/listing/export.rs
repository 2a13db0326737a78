//! From program bytes back to text that loads as the same bytes.

use std::fmt::Write;

use unicode_normalization::is_nfc;

use super::characters::{Style, escaped};
use super::line::Line;
use crate::machine::{Address, Program, charset};

/// The first line of a slot, up to its version. Files with it are read with no guesswork.
pub(super) const HEADER: &str = "' sanmoku program, format ";
pub(super) const FORMAT: u32 = 1;

/// As many as keep a `POKE` line readable in an editor.
const BYTES_A_POKE: usize = 16;

/// The listing, and `POKE`s for any bytes of `program` that are not tidy lines.
pub fn to_text(program: &[u8]) -> String {
    // The zeros that end the last line may have been left off.
    let program = &[program, &[0; 2]].concat()[..];
    let mut text = String::new();
    let mut listed = 0;
    for (number, bytes) in tidy_lines(program) {
        text += &line_to_text(Some(number.into()), bytes);
        text.push('\n');
        listed += Program::record_size(bytes.len());
    }
    let rest = program[listed..]
        .chunks(BYTES_A_POKE)
        .zip((usize::from(Address::PROGRAM.0) + listed..).step_by(BYTES_A_POKE));
    for (bytes, address) in rest {
        let Some(first) = bytes.iter().position(|&byte| byte != 0) else { continue };
        _ = write!(text, "POKE #{:X}", address + first);
        for byte in without_padding(&bytes[first..]) {
            _ = write!(text, ",{byte}");
        }
        text.push('\n');
    }
    text
}

/// [`to_text`] under the header that names the format.
pub fn to_slot_text(program: &[u8]) -> String {
    format!("{HEADER}{FORMAT}\n{}", to_text(program))
}

/// The most readable spelling that reads back as `bytes`.
pub(super) fn line_to_text(number: Option<u32>, bytes: &[u8]) -> String {
    let spelt = |needs_escape: fn(u8) -> bool| {
        let spell =
            |&byte: &u8| if needs_escape(byte) { escaped(byte) } else { charset::to_char(byte) };
        number.map_or(String::new(), |number| format!("{number} "))
            + &bytes.iter().map(spell).collect::<String>()
    };
    let reads_back = |text: &String| {
        let line = Line::read(1, text, Style::default());
        line.text == bytes && is_nfc(text)
    };
    let escapes: [fn(u8) -> bool; 3] = [
        |_| false,
        |byte| matches!(byte, 0x80 | 0x90 | 0xA0),
        |byte| matches!(byte, 0x80 | 0x90 | 0xA0 | b'/'),
    ];
    escapes.into_iter().map(spelt).find(reads_back).unwrap_or_else(|| spelt(|_| true))
}

pub(super) fn without_padding(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

/// The number and text of each line from the top, for as long as typing them would give these bytes.
fn tidy_lines(mut program: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut previous = 0;
    std::iter::from_fn(move || {
        let (&[low, high, length], rest) = program.split_first_chunk()?;
        let (padded, rest) = rest.split_at_checked(usize::from(length) + 1)?;
        let (number, text) = (u16::from_le_bytes([low, high]), without_padding(padded));
        let is_tidy = (previous + 1..=i16::MAX as u16).contains(&number)
            && text.len().next_multiple_of(2) == usize::from(length)
            && !text.contains(&0)
            && text.iter().any(|&byte| byte != b' ');
        is_tidy.then(|| {
            (previous, program) = (number, rest);
            (number, text)
        })
    })
}
