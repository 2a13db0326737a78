//! Work on another thread, so that the table never waits for it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

pub use crate::apps::Frame;

/// How often a headless wait looks up from its work.
const GLANCE: Duration = Duration::from_millis(20);

/// The longest that dropping a job waits for its work to stop.
const TIME_TO_STOP: Duration = Duration::from_millis(250);

/// Dropping a job asks its work to stop, and waits a moment for that, so that an outside engine
/// has gone before another is started or the program ends.
pub struct Job<T> {
    receiver: Receiver<T>,
    result: Option<T>,
    stop: Arc<AtomicBool>,
    stop_at: Option<Instant>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` is given the flag that asks it to stop.
    pub fn start(work: impl FnOnce(Arc<AtomicBool>) -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let flag = stop.clone();
        thread::spawn(move || drop(sender.send(work(flag))));
        Self { receiver, result: None, stop, stop_at: None }
    }

    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.stop_at = Instant::now().checked_add(limit);
        self
    }

    /// Says whether the result has come.
    pub fn poll(&mut self, frame: Frame) -> bool {
        while self.result.is_none() {
            if self.stop_at.is_some_and(|moment| Instant::now() >= moment) {
                self.stop.store(true, Relaxed);
            }
            let patience = if frame.is_watched { Duration::ZERO } else { GLANCE };
            match self.receiver.recv_timeout(patience) {
                Ok(result) => self.result = Some(result),
                Err(RecvTimeoutError::Disconnected) => panic!("a thread of the table panicked"),
                Err(_) if frame.is_watched || frame.is_over() => return false,
                Err(_) => {}
            }
        }
        true
    }

    pub fn result(&self) -> Option<&T> {
        self.result.as_ref()
    }

    pub fn into_result(mut self) -> Option<T> {
        self.result.take()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        let _ = self.receiver.recv_timeout(TIME_TO_STOP);
    }
}
