//! What work may use while it runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::host::Host;

/// The host, the threads allowed, and the one request to stop. Clones share that request.
#[derive(Clone)]
pub struct Context {
    pub host: Host,
    pub threads: usize,
    stop: Arc<AtomicBool>,
}

impl Context {
    /// One that may use every core.
    pub fn new(host: Host) -> Self {
        Self { host, threads: host.cores(), stop: Arc::default() }
    }

    /// One that is stopped when `flag` is set, as it is by Ctrl-C.
    pub fn stopped_by(host: Host, flag: Arc<AtomicBool>) -> Self {
        Self { stop: flag, ..Self::new(host) }
    }

    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// A copy that is stopped apart from this one.
    pub(super) fn detached(&self) -> Self {
        Self { stop: Arc::default(), ..self.clone() }
    }

    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Cheap enough to ask at every node of a search.
    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}
