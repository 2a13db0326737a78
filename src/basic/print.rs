//! How `PRINT` writes its items.

use super::keywords::Format;
use crate::machine::Machine;

/// Prints the first argument. The second, if there is one, is a width or a length.
pub fn print(machine: &mut Machine, format: Format, arguments: &[i16]) {
    let value = arguments[0];
    let size = arguments.get(1).and_then(|&size| usize::try_from(size).ok());
    let width = size.filter(|&width| width > 0);
    let text = match format {
        Format::Character => return machine.print(&[value as u8]),
        Format::String => {
            let mut text = machine.string_at(value.into());
            text.truncate(size.unwrap_or(usize::MAX));
            return machine.print(&text);
        }
        // Players print a score for every move that they try, so this one allocates nothing.
        Format::Decimal if width.is_none() => return machine.print(decimal(value, &mut [0; _])),
        Format::Decimal => fitted(value.to_string(), width, " "),
        Format::Hexadecimal => fitted(format!("{value:X}"), width, "0"),
        Format::Binary => fitted(format!("{value:b}"), width, "0"),
    };
    machine.print(text.as_bytes());
}

fn decimal(value: i16, buffer: &mut [u8; "-32768".len()]) -> &[u8] {
    let (mut rest, mut start) = (value.unsigned_abs(), buffer.len());
    while rest > 0 || start == buffer.len() {
        start -= 1;
        buffer[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
    if value < 0 {
        start -= 1;
        buffer[start] = b'-';
    }
    &buffer[start..]
}

/// `digits` padded on the left to `width`, or cut down to the last `width` of them.
fn fitted(digits: String, width: Option<usize>, padding: &str) -> String {
    match width {
        None => digits,
        Some(width) if width < digits.len() => digits[digits.len() - width..].to_owned(),
        Some(width) => padding.repeat(width - digits.len()) + &digits,
    }
}
