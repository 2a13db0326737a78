//! The core as page/worker.ts uses it.

use sanmoku::internals::i18n::Message;
use sanmoku::internals::jobs::{Worker, worker_for};
use sanmoku::internals::{analysis, apps, lessons, training};
use wasm_bindgen::prelude::*;

use crate::host::context;
use crate::{Result, command};

/// Finds a worker for each kind of work that is no command's.
const OTHER_WORK: &[fn(&str, &str) -> Option<Worker>] = &[
    worker_for::<analysis::review::Attempt>,
    worker_for::<analysis::values::Hint>,
    worker_for::<apps::table::MoveWork>,
    worker_for::<apps::table::ScoresWork>,
    worker_for::<lessons::Check>,
    worker_for::<training::Course>,
    worker_for::<training::Question>,
];

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = globalThis, js_name = postMessage)]
    fn post(output: &str);
}

#[wasm_bindgen]
pub struct Work(Worker);

#[wasm_bindgen]
impl Work {
    /// Takes what `job_work` gave.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self> {
        let (kind, work) = text.split_once('\n').unwrap_or_default();
        let other = || OTHER_WORK.iter().find_map(|worker| worker(kind, work));
        Ok(Self(command::worker(kind, work).or_else(other).ok_or(Message::verbatim(kind))?))
    }

    /// Does a slice, and posts each of its outputs to the page as a string.
    pub fn run(&mut self, slice: &str) {
        (self.0)(slice, &context(), &|output| post(&output));
    }
}
