//! The programs that can be opened: the bundled ones, and those on the learner's disk.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use sanmoku::internals::bundled;
use sanmoku::internals::commands::inputs::read_listing;
use sanmoku::internals::commands::programs::catalog;
use sanmoku::internals::host::{FileError, Link};
use sanmoku::internals::i18n::Message;
use sanmoku::internals::listing;
use sanmoku::internals::machine::{Capacity, FileId};
use sanmoku::internals::storage::Disk;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::program_file::as_text;
use crate::host::host;
use crate::{Result, to_json};

/// Where the command line has it too, below its data folder.
const FOLDER: &str = "disk";

#[derive(Clone, Serialize)]
pub struct Bundled {
    name: String,
    pub about: Message,
    pub is_player: bool,
}

#[derive(Serialize)]
struct Saved {
    path: PathBuf,
    /// What `LOAD` is given: a slot's number, or a name.
    name: String,
    is_slot: bool,
    first_line: String,
}

static BUNDLED: LazyLock<Vec<Bundled>> = LazyLock::new(|| {
    let entries = catalog().into_iter().flat_map(|section| section.programs);
    entries
        .map(|it| Bundled {
            is_player: it.name.contains('/'),
            name: it.name,
            about: it.description,
        })
        .collect()
});

pub fn disk() -> Disk {
    Disk::new(FOLDER, host())
}

/// The file at `path`, or the bundled program of that name.
pub fn read(path: &Path) -> std::result::Result<Vec<u8>, FileError> {
    read_listing(path, host())
}

/// The text that `LOAD "name"` reads.
pub fn named(name: &str) -> Option<Vec<u8>> {
    as_text(&read(&disk().file_named(name).unwrap_or_else(|| name.into())).ok()?).ok()
}

pub fn bundled_as(text: &[u8]) -> Option<Bundled> {
    BUNDLED.iter().find(|it| bundled::program(&it.name) == Some(text)).cloned()
}

/// Puts `text` on the disk as `kept-1`, `kept-2` and so on, unless it can be found again without
/// that. Unlike the console's `unsaved` files, these have the comments too, and are never dropped.
pub fn keep(text: &[u8]) -> std::result::Result<Option<String>, FileError> {
    let is_same = |path: &PathBuf| {
        read(path).is_ok_and(|it| it == text || as_text(&it).is_ok_and(|it| it == text))
    };
    let files = host().list(Path::new(FOLDER)).unwrap_or_default();
    if text.trim_ascii().is_empty() || bundled_as(text).is_some() || files.iter().any(is_same) {
        return Ok(None);
    }
    let number = |name: &String| name.strip_prefix("kept-")?.parse::<u32>().ok();
    let last = disk().names().iter().filter_map(number).max().unwrap_or(0);
    let path = format!("{FOLDER}/kept-{}.bas", u64::from(last) + 1);
    host().write_file(path.as_ref(), text, Link::Replace)?;
    Ok(Some(path))
}

/// A slot if `name` is a number.
fn file_id(name: &str) -> FileId {
    let typed = listing::keystrokes(&format!("\"{}", name.trim())).split_off(1);
    let slot = str::from_utf8(&typed).ok().and_then(|it| it.parse().ok());
    slot.map_or(FileId::Named(typed), FileId::Slot)
}

fn slot_path(slot: u8) -> PathBuf {
    format!("{FOLDER}/slot-{slot:03}.bas").into()
}

/// The file that saving under `name` would replace.
#[wasm_bindgen]
pub fn saved_path(name: &str) -> Option<String> {
    let path = match file_id(name) {
        FileId::Slot(slot) => slot_path(slot),
        FileId::Named(_) => disk().file_named(name.trim())?,
    };
    Some(path.to_string_lossy().into())
}

/// As `SAVE` does, but a named file also has the lines without numbers.
pub fn save(name: &str, text: &[u8]) -> Result<()> {
    let program = listing::parse(text).and_then(|it| it.program_bytes(Capacity::LARGEST));
    let file = file_id(name);
    disk().save(&file, &program?)?;
    if let (FileId::Named(_), Some(path)) = (file, saved_path(name)) {
        host().write_file(path.as_ref(), text, Link::Replace)?;
    }
    Ok(())
}

#[wasm_bindgen]
pub fn bundled_programs() -> String {
    to_json(&*BUNDLED)
}

/// The slots in use, and then the named files.
#[wasm_bindgen]
pub fn saved_programs() -> String {
    let saved = |path: PathBuf, name, is_slot| {
        let bytes = read(&path).ok()?;
        let text = listing::decode_text(&as_text(&bytes).unwrap_or(bytes));
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        Some(Saved { path, name, is_slot, first_line: first_line.chars().take(60).collect() })
    };
    let disk = disk();
    let slots =
        (0..=FileId::LAST_SLOT).filter_map(|slot| saved(slot_path(slot), slot.to_string(), true));
    let named = disk.names().into_iter().filter_map(|it| saved(disk.file_named(&it)?, it, false));
    to_json(&slots.chain(named).collect::<Vec<_>>())
}
