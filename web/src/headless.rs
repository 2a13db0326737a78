//! A run with no screen, by which the tests hold the site's own build to the firmware's cases.

use std::path::PathBuf;

use sanmoku::internals::apps::{Console, KeyScript, Source, Startup};
use sanmoku::internals::machine::Capacity;
use sanmoku::internals::storage::Disk;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::host::{context, host};
use crate::{Result, from_json};

/// The options of `sanmoku run --headless`.
#[derive(Deserialize)]
struct Request {
    file: Option<PathBuf>,
    runs: bool,
    keys: String,
    seed: Option<i32>,
    frames: Option<u64>,
}

/// Gives the memory that the run leaves.
#[wasm_bindgen]
pub fn run_headless(request: &str, typed: &[u8]) -> Result<Vec<u8>> {
    let Request { file, runs, keys, seed, frames } = from_json(request)?;
    let mut console = Console::new(Capacity::STANDARD, Disk::in_data_folder(host()));
    if let Some(file) = file {
        console.open(Source::new(&file, host())?, false)?;
    }
    console.type_when_wanted(typed);
    let seed = seed.map(|seed| seed as i16);
    console.switch_on(Startup { runs, seed, is_watched: false, has_named_disk: true }, host());
    KeyScript::parse(&keys)?.play(&mut console, frames, &context(), None, |_| {})?;
    Ok(console.computer.machine.dump())
}
