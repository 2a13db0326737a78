//! Making other people's text safe to show.

/// `text` with control characters replaced, so that it cannot act on a terminal.
pub fn printable(text: &str) -> String {
    let harmless = |c: char| if c.is_control() { '\u{FFFD}' } else { c };
    text.chars().map(harmless).collect()
}
