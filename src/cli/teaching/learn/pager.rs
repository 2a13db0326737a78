//! A page a screenful at a time, so that its top does not scroll away unread.

use std::io::{self, IsTerminal, Write};

use super::show;
use crate::lessons::{Language, say};

/// For the prompt, and for the end of the part before.
const SPARE_ROWS: usize = 2;

/// Shows `text` whole unless a person is at a terminal.
pub fn show_in_parts(language: Language, text: &str) -> io::Result<()> {
    let is_attended = io::stdin().is_terminal() && io::stdout().is_terminal();
    let size = crossterm::terminal::size().ok().filter(|&(_, rows)| is_attended && rows > 0);
    let Some((_, rows)) = size else { return show(text) };
    for (index, part) in
        parts(text, usize::from(rows).saturating_sub(SPARE_ROWS)).iter().enumerate()
    {
        if index > 0 {
            let prompt = say!(
                language,
                "-- Press Enter to read on --",
                "-- Enter をおすと、つづきが出ます --"
            );
            write!(io::stdout(), "{prompt}")?;
            io::stdout().flush()?;
            io::stdin().read_line(&mut String::new())?;
        }
        show(part)?;
    }
    Ok(())
}

/// Whole paragraphs, as many to a part as fit in `rows`. A heading stays with what follows it.
fn parts(text: &str, rows: usize) -> Vec<String> {
    let (mut parts, mut block) = (Vec::<String>::new(), String::new());
    for paragraph in text.split_inclusive("\n\n") {
        block += paragraph;
        if paragraph.starts_with('#') {
            continue;
        }
        let block = std::mem::take(&mut block);
        match parts.last_mut() {
            Some(part) if part.lines().count() + block.lines().count() <= rows => *part += &block,
            _ => parts.push(block),
        }
    }
    parts
}
