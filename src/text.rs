//! Small things that every kind of report does to text.

mod shell_syntax;

use unicode_linebreak::BreakOpportunity;
use unicode_width::UnicodeWidthStr;

pub use shell_syntax::ShellSyntax;

/// `text` with control characters replaced, so that it cannot act on a terminal.
pub fn printable(text: &str) -> String {
    let harmless = |c: char| if c.is_control() { '\u{FFFD}' } else { c };
    text.chars().map(harmless).collect()
}

/// Each line of `text` moved `columns` to the right.
pub fn indented(text: &str, columns: usize) -> String {
    text.lines().map(|line| format!("{:columns$}{line}", "").trim_end().to_owned() + "\n").collect()
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `+4`, `-4` or `0`.
pub fn signed(value: i32) -> String {
    if value == 0 { "0".into() } else { format!("{value:+}") }
}

/// `text` in lines of at most `columns` terminal columns. Japanese breaks between characters, but
/// never before a closing mark. A word that is too long for a line is left whole.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let (mut lines, mut line, mut start) = (Vec::new(), String::new(), 0);
    for (end, opportunity) in unicode_linebreak::linebreaks(text) {
        let (piece, is_forced) = (&text[start..end], opportunity == BreakOpportunity::Mandatory);
        // Options, paths and boards hold hyphens and slashes, and must stay whole to be copied.
        let is_in_word = piece.ends_with(|c: char| c.is_ascii_graphic())
            && text[end..].starts_with(|c: char| c.is_ascii_graphic());
        if is_in_word {
            continue;
        }
        if !line.trim().is_empty() && line.width() + piece.trim_end().width() > columns {
            lines.push(std::mem::take(&mut line).trim_end().into());
        }
        line += piece;
        if is_forced {
            lines.push(std::mem::take(&mut line).trim_end().into());
        }
        start = end;
    }
    lines
}
