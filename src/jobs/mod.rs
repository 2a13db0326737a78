//! Long work: data that is done in slices, with results that merge.
//!
//! A [`Job`] is the scheduler. It hands out slices and merges what comes back, so it can say at any
//! moment what is known so far. Its [`Work`] is what does a slice. Work, slices and outputs are all
//! plain data, so a slice can be done by a thread here or by a worker that shares no memory.
//!
//! [`Running`] does a job in the background and [`run`] does one at once. Either way the threads,
//! the clock and the request to stop come through one [`Context`].

mod context;
mod pool;
mod remote;
mod running;
#[cfg(test)]
pub mod testing;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use context::Context;
pub use pool::run;
pub use remote::AnyJob;
#[cfg(feature = "internals")]
pub use remote::{Worker, worker_for};
pub use running::{Ending, Run, Running};

/// What can be sent to a thread, or to a worker as text.
pub trait Data: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> Data for T {}

/// All that the slices of a job have in common. Each worker is sent it once.
pub trait Work: Data + Sync {
    type Slice: Data;
    type Output: Data;
    /// What a worker keeps from one slice to the next, such as its players. It may save time, but
    /// must never change an output.
    type Cache: Default;

    /// Does one slice, and posts its outputs as they come. If `context` is stopped it returns soon,
    /// having posted only what it had truly finished.
    fn run(&self, slice: Self::Slice, cache: &mut Self::Cache, context: &Context, post: Post<Self>);
}

/// Takes an output to its job.
pub type Post<'a, W> = &'a (dyn Fn(<W as Work>::Output) + Sync);

pub trait Job: Send + 'static {
    type Work: Work;

    fn work(&self) -> Self::Work;

    /// `None` if there is nothing to do until more outputs have been merged. The job has ended when
    /// that is so and no slice is under way.
    fn next_slice(&mut self) -> Option<<Self::Work as Work>::Slice>;

    /// The outputs of one slice come in order, but those of different slices in any order. The
    /// finished result must not depend on which.
    fn merge(&mut self, output: <Self::Work as Work>::Output);

    fn progress(&self) -> Progress {
        Progress::default()
    }
}

/// How far a job has got, in games or whatever else it counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Progress {
    pub done: u64,
    /// `None` if it is not known.
    pub total: Option<u64>,
}

/// The job of work that cannot be divided: one slice, of which the last output is kept.
pub struct Single<W: Work> {
    work: W,
    is_begun: bool,
    /// `None` until something has been posted.
    pub output: Option<W::Output>,
}

impl<W: Work> Single<W> {
    pub fn new(work: W) -> Self {
        Self { work, is_begun: false, output: None }
    }

    pub fn input(&self) -> &W {
        &self.work
    }
}

impl<W: Work<Slice = ()> + Clone> Job for Single<W> {
    type Work = W;

    fn work(&self) -> W {
        self.work.clone()
    }

    fn next_slice(&mut self) -> Option<()> {
        (!std::mem::replace(&mut self.is_begun, true)).then_some(())
    }

    fn merge(&mut self, output: W::Output) {
        self.output = Some(output);
    }
}
