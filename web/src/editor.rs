//! For page/editor. Places in text are in UTF-16 units from 0, as JavaScript counts them.

use std::ops::Range;

use sanmoku::internals::basic::reference;
use sanmoku::internals::commands::check::{CheckReport, Diagnostic};
use sanmoku::internals::i18n::{Message, msg};
use sanmoku::internals::listing::editing::{self, Role};
use sanmoku::internals::listing::{MOST_REPORTED, Severity};
use sanmoku::internals::machine::Capacity;
use sanmoku::internals::sorting::Arrange;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Result, to_json};

/// Some characters of `row`, counted from 0, in UTF-16 units.
fn units(row: &str, columns: Range<usize>) -> Range<usize> {
    let before = |column| row.chars().take(column).map(char::len_utf16).sum();
    before(columns.start)..before(columns.end)
}

#[wasm_bindgen]
pub fn editor_text(file: &[u8]) -> Result<String> {
    Ok(editing::text_of(file)?)
}

#[wasm_bindgen]
pub fn editor_words(row: &str) -> String {
    #[derive(Serialize)]
    struct Word {
        role: Role,
        name: String,
        #[serde(flatten)]
        place: Range<usize>,
    }
    let words = editing::words(row).into_iter();
    to_json(&Vec::from_iter(words.map(|it| Word {
        role: it.role,
        name: it.name,
        place: units(row, it.columns),
    })))
}

/// Of two entries for one word, the first is meant.
#[wasm_bindgen]
pub fn editor_reference(is_player: bool) -> String {
    let mut entries = if is_player { reference::player_interface() } else { Vec::new() };
    entries.extend(reference::language());
    to_json(&entries)
}

#[derive(Serialize)]
struct Checked {
    findings: Vec<Finding>,
    used: usize,
    capacity: usize,
}

#[derive(Serialize)]
struct Finding {
    is_error: bool,
    /// From 1.
    row: Option<usize>,
    place: Option<Range<usize>>,
    line: Option<u32>,
    texts: Vec<Message>,
}

/// As many findings as anybody would read, with the errors first.
#[wasm_bindgen]
pub fn editor_check(text: &str) -> Result<String> {
    let CheckReport { mut diagnostics, bytes_used, capacity, source, .. } =
        CheckReport::of("", text.as_bytes(), Capacity::STANDARD)?;
    diagnostics.arrange_by_key(|it| it.severity != Severity::Error);
    let finding = |Diagnostic { severity, location, line, message, advice, note }| Finding {
        is_error: severity == Severity::Error,
        row: location.as_ref().map(|it| it.row),
        place: location.and_then(|it| {
            let columns = it.columns.start.saturating_sub(1)..it.columns.end - 1;
            Some(units(source.get(it.row - 1)?, columns))
        }),
        line,
        texts: [message].into_iter().chain(advice).chain(note).collect(),
    };
    let findings = diagnostics.into_iter().take(MOST_REPORTED).map(finding).collect();
    Ok(to_json(&Checked { findings, used: bytes_used, capacity }))
}

#[wasm_bindgen]
pub fn editor_next_number(text: &str, row_index: usize) -> Option<u32> {
    editing::next_line_number(text, row_index)
}

#[derive(Serialize)]
struct Rewritten {
    text: String,
    notes: Vec<Message>,
}

#[wasm_bindgen]
pub fn editor_renumber(text: &str) -> Result<String> {
    let (text, warning) = editing::renumbered(text)?;
    let done = msg!("The lines are numbered afresh.", "行番号をつけ直しました。");
    Ok(to_json(&Rewritten { text, notes: [done].into_iter().chain(warning).collect() }))
}
