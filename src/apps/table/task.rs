//! A job that goes by frames.

use std::time::Duration;

use crate::apps::Frame;
use crate::jobs::{Job, Running};

/// A job that starts at its first frame, since only a frame has a context. Dropping it stops it.
pub struct Task<J: Job> {
    waiting: Option<J>,
    running: Option<Running<J>>,
    time_limit: Option<Duration>,
    has_engine: bool,
}

impl<J: Job> Task<J> {
    pub fn new(job: J) -> Self {
        Self { waiting: Some(job), running: None, time_limit: None, has_engine: false }
    }

    pub fn with_time_limit(mut self, time_limit: Duration) -> Self {
        self.time_limit = Some(time_limit);
        self
    }

    /// For work that may run an outside engine, which must have gone before the program ends.
    pub fn with_engine(mut self, has_engine: bool) -> Self {
        self.has_engine = has_engine;
        self
    }

    /// Says whether the job has ended. Only a frame with no deadline waits for that.
    pub fn poll(&mut self, frame: Frame) -> bool {
        if let Some(job) = self.waiting.take() {
            let running = Running::start(job, frame.context).with_time_limit(self.time_limit);
            self.running = Some(running);
        }
        let running = self.running.as_mut().expect("it has been started");
        if frame.deadline.is_none() {
            running.wait(|_| {});
        }
        running.poll()
    }

    pub fn has_ended(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.run().ending.is_some())
    }

    pub fn with<R>(&self, look: impl FnOnce(&J) -> R) -> R {
        match &self.running {
            Some(running) => running.with(|job| look(job)),
            None => look(self.waiting.as_ref().expect("it has not been started")),
        }
    }
}

impl<J: Job> Drop for Task<J> {
    fn drop(&mut self) {
        // Only an engine is worth a frame's waiting for.
        if let Some(running) = self.running.as_mut().filter(|_| self.has_engine) {
            running.stop_and_wait();
        }
    }
}
