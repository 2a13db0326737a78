//! What the editors do to a listing's text.

use super::listings::outcome;
use super::{accepted, parts};
use crate::lessons::editing::{self, program_in};
use crate::listing;
use crate::listing::editing::{next_line_number, renumbered, text_of, words};
use crate::machine::{Capacity, Program};

/// Colours each row, and renumbers the listing, which must then do what it did.
pub fn editor(file: &[u8]) {
    let Some(text) = accepted(text_of(file)) else { return };
    for row in text.lines() {
        let length = row.chars().count();
        assert!(words(row).iter().all(|word| word.columns.end <= length), "{row}");
    }
    next_line_number(&text, 0);
    let Some((new, None)) = accepted(renumbered(&text)) else { return };
    let after = listing::parse(new.as_bytes()).expect("it could be read before");
    // These can show a line's number or its address, which rightly change.
    let code = listing::to_text(&after.program_bytes(Capacity::LARGEST).unwrap_or_default());
    let showing = ["\"", "@", "LIST", "LINE", "FREE", "RENUM", "PEEK", "COPY", "USR", "STR$"];
    if showing.iter().any(|word| code.replace(' ', "").to_uppercase().contains(word)) {
        return;
    }
    if let Some(before) = outcome(&listing::parse(text.as_bytes()).unwrap(), 300) {
        assert!(outcome(&after, 300) == Some(before), "{new}");
    }
}

/// A file, and then what was typed on the machine after it was loaded. The file must come to hold that.
pub fn rewrite(input: &[u8]) {
    let mut parts = parts(input);
    let (file, typed) = (parts.next().unwrap_or_default(), parts.next().unwrap_or(b"15 ?1"));
    let load = |file: &[u8]| program_in(file, Capacity::STANDARD);
    let (Some(mut program), Some(typed)) = (load(file), load(typed)) else { return };
    for line in typed.lines() {
        // A line of only `'` stands for one that is deleted.
        _ = program.store(line.number, if line.text == b"'" { b"" } else { line.text });
    }
    let lines = |program: &Program| {
        Vec::from_iter(program.lines().map(|it| (it.number, it.text.trim_ascii_end().to_vec())))
    };
    let saved = editing::rewrite(file, &program);
    let again = load(&saved).map(|it| lines(&it));
    assert!(again == Some(lines(&program)), "{}", String::from_utf8_lossy(&saved));
}
