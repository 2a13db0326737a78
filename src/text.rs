//! Small things that every kind of report does to text.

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

/// `1 game` or `2,000 games`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `+4`, `-4` or `0`.
pub fn signed(value: i32) -> String {
    if value == 0 { "0".into() } else { format!("{value:+}") }
}
