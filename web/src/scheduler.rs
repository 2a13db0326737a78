//! The jobs under way, for page/core/workers.ts, which carries their slices to workers.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use sanmoku::internals::host::Background;
use sanmoku::internals::jobs::AnyJob;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::host::wake_workers;
use crate::to_json;

struct Entry {
    job: Arc<dyn AnyJob>,
    slices_under_way: usize,
}

thread_local! {
    static JOBS: RefCell<BTreeMap<u32, Entry>> = RefCell::default();
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}

pub struct Scheduled(u32);

pub fn add(job: Arc<dyn AnyJob>) -> Scheduled {
    let id = LAST_ID.get() + 1;
    LAST_ID.set(id);
    JOBS.with_borrow_mut(|jobs| jobs.insert(id, Entry { job, slices_under_way: 0 }));
    wake_workers();
    Scheduled(id)
}

impl Background for Scheduled {
    /// A page can never wait.
    fn wait(&mut self, _timeout: Duration) -> bool {
        let is_stopped = with_job(self.0, |entry| entry.job.context().is_stopped());
        if is_stopped == Some(true) {
            wake_workers();
        }
        is_stopped.is_none()
    }
}

fn with_job<R>(id: u32, use_it: impl FnOnce(&mut Entry) -> R) -> Option<R> {
    JOBS.with_borrow_mut(|jobs| jobs.get_mut(&id).map(use_it))
}

/// A slice that is ready to be done, and its job. Jobs that have ended are forgotten here.
#[wasm_bindgen]
pub fn next_slice() -> Option<String> {
    #[derive(Serialize)]
    struct Next {
        job: u32,
        slice: String,
    }
    let mut next = None;
    JOBS.with_borrow_mut(|jobs| {
        jobs.retain(|&id, Entry { job, slices_under_way }| {
            if next.is_some() || *slices_under_way >= job.context().threads {
                return true;
            }
            if let Some(slice) = (!job.context().is_stopped()).then(|| job.next_slice()).flatten() {
                *slices_under_way += 1;
                next = Some(Next { job: id, slice });
            }
            *slices_under_way > 0
        });
    });
    next.as_ref().map(to_json)
}

#[wasm_bindgen]
pub fn job_work(id: u32) -> String {
    let (kind, work) = with_job(id, |entry| entry.job.work()).unwrap_or_default();
    format!("{kind}\n{work}")
}

#[wasm_bindgen]
pub fn merge_output(id: u32, output: &str) {
    with_job(id, |entry| entry.job.merge(output));
}

#[wasm_bindgen]
pub fn end_slice(id: u32) {
    with_job(id, |entry| entry.slices_under_way -= 1);
}

#[wasm_bindgen]
pub fn stop_job(id: u32) {
    with_job(id, |entry| entry.job.context().stop());
}

#[wasm_bindgen]
pub fn job_is_stopped(id: u32) -> bool {
    with_job(id, |entry| entry.job.context().is_stopped()).unwrap_or(true)
}
