//! A job in the background.

use std::sync::Arc;
use std::time::Duration;

use super::pool::Pool;
use super::remote::Started;
use super::{Context, Job};
use crate::host::Background;

/// Why a job ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Complete,
    OutOfTime,
    /// A person stopped it.
    Interrupted,
}

/// How a job has gone so far.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub time: Duration,
    /// `None` while it goes on.
    pub ending: Option<Ending>,
}

impl Run {
    pub fn is_interrupted(self) -> bool {
        self.ending == Some(Ending::Interrupted)
    }
}

/// Dropping it asks the job to stop, and does not wait for that.
pub struct Running<J: Job> {
    pool: Arc<Pool<J>>,
    background: Box<dyn Background>,
    /// The caller's, which stops this job among others.
    outer: Context,
    /// The job's own.
    inner: Context,
    started: Duration,
    time_limit: Option<Duration>,
    stopped_as: Option<Ending>,
    ended: Option<Run>,
}

impl<J: Job> Running<J> {
    /// How often a wait looks at the clock and at the caller's context.
    const TICK: Duration = Duration::from_millis(20);

    pub fn start(job: J, context: &Context) -> Self {
        let (pool, inner) = (Arc::new(Pool::new(job)), context.detached());
        let started = context.host.now();
        let background = context.host.spawn(Arc::new(Started(pool.clone(), inner.clone())));
        let (outer, time_limit, stopped_as, ended) = (context.clone(), None, None, None);
        Self { pool, background, outer, inner, started, time_limit, stopped_as, ended }
    }

    #[must_use]
    pub fn with_time_limit(mut self, time_limit: Option<Duration>) -> Self {
        self.time_limit = time_limit;
        self
    }

    /// Says whether the job has ended, without waiting.
    pub fn poll(&mut self) -> bool {
        self.wait_for(Duration::ZERO)
    }

    /// Waits until the job has ended, and calls `tick` many times a second meanwhile.
    pub fn wait(&mut self, mut tick: impl FnMut(&Self)) {
        while !self.wait_for(Self::TICK) {
            tick(self);
        }
    }

    fn wait_for(&mut self, timeout: Duration) -> bool {
        if self.ended.is_some() {
            return true;
        }
        let has_ended = self.background.wait(timeout);
        let time = self.run().time;
        if self.outer.is_stopped() {
            self.stopped_as = Some(Ending::Interrupted);
        } else if !has_ended && self.time_limit.is_some_and(|limit| time >= limit) {
            self.stopped_as = Some(Ending::OutOfTime);
        }
        if self.stopped_as.is_some() {
            self.inner.stop();
        }
        let ending = Some(self.stopped_as.unwrap_or(Ending::Complete));
        self.ended = has_ended.then_some(Run { time, ending });
        has_ended
    }

    /// Asks the job to stop and gives it a moment to, so that any outside engine has gone.
    pub fn stop_and_wait(&mut self) {
        const TIME_TO_STOP: Duration = Duration::from_millis(250);
        self.inner.stop();
        self.background.wait(TIME_TO_STOP);
    }

    pub fn run(&self) -> Run {
        let so_far = || Run { time: self.outer.host.now() - self.started, ending: None };
        self.ended.unwrap_or_else(so_far)
    }

    /// Gives `look` the job as it stands. The workers wait meanwhile, so it should be quick.
    pub fn with<R>(&self, look: impl FnOnce(&mut J) -> R) -> R {
        look(&mut self.pool.lock().job)
    }
}

impl<J: Job> Drop for Running<J> {
    fn drop(&mut self) {
        self.inner.stop();
        // A host whose workers cannot see the request learns of it here.
        self.background.wait(Duration::ZERO);
    }
}
