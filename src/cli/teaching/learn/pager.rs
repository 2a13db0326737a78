//! A page a screenful at a time, so that its top does not scroll away unread.

use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::Duration;

use super::print;
use crate::cli::execute::context;
use crate::cli::language::{language, tr};
use crate::i18n::Message;

/// For the prompt, and for the end of the part before.
const SPARE_ROWS: usize = 2;
const MOST_COLUMNS: usize = 80;
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The width for a page: that of the terminal, unless it is wider than is easy to read.
pub fn columns() -> usize {
    let size = crossterm::terminal::size().ok().filter(|_| io::stdout().is_terminal());
    size.filter(|&(columns, _)| columns > 0)
        .map_or(MOST_COLUMNS, |(columns, _)| MOST_COLUMNS.min(columns.into()))
}

/// Shows `message` whole unless a person is at a terminal.
pub fn show_in_parts(message: &Message) -> io::Result<()> {
    let text = message.get(language());
    let is_attended = io::stdin().is_terminal() && io::stdout().is_terminal();
    let size = crossterm::terminal::size().ok().filter(|&(_, rows)| is_attended && rows > 0);
    let Some((_, rows)) = size else { return print(text) };
    let parts = parts(text, usize::from(rows).saturating_sub(SPARE_ROWS));
    for (index, part) in parts.iter().enumerate() {
        if index > 0 && !wants_more()? {
            return writeln!(io::stdout());
        }
        print(part)?;
    }
    Ok(())
}

/// Waits for Enter, and gives false if Ctrl-C comes first.
fn wants_more() -> io::Result<bool> {
    let context = context();
    let prompt = tr("-- Press Enter to read on --", "-- Enter をおすと、続きが出ます --");
    write!(io::stdout(), "{prompt}")?;
    io::stdout().flush()?;
    // Ctrl-C only sets a flag, and so does not end a read.
    let reader = thread::spawn(|| io::stdin().read_line(&mut String::new()));
    while !reader.is_finished() && !context.is_stopped() {
        thread::sleep(POLL_INTERVAL);
    }
    Ok(!context.is_stopped())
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
