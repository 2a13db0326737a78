//! Sharing a job's slices among threads.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{Context, Job, Work};

/// Does `job` on the context's threads, until it ends or the context is stopped.
pub fn run<J: Job>(job: J, context: &Context) -> J {
    let pool = Pool::new(job);
    pool.run(context);
    pool.into_job()
}

pub(super) struct Pool<J> {
    state: Mutex<State<J>>,
    /// Told whenever there may be another slice to take, or none ever again.
    changed: Condvar,
}

pub(super) struct State<J> {
    pub job: J,
    slices_under_way: usize,
    idle_threads: usize,
}

impl<J: Job> Pool<J> {
    pub fn new(job: J) -> Self {
        let state = State { job, slices_under_way: 0, idle_threads: 0 };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    pub fn lock(&self) -> MutexGuard<'_, State<J>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn into_job(self) -> J {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).job
    }

    pub fn run(&self, context: &Context) {
        let work = self.lock().job.work();
        context.host.in_parallel(context.threads, &|_| {
            let mut cache = Default::default();
            while let Some(slice) = self.take_slice(context) {
                let _under_way = UnderWay { pool: self, context };
                work.run(slice, &mut cache, context, &|output| {
                    self.change(|state| state.job.merge(output));
                });
            }
        });
    }

    /// Waits for a slice. With one thread it never has to, since then none is under way.
    fn take_slice(&self, context: &Context) -> Option<<J::Work as Work>::Slice> {
        let mut state = self.lock();
        while !context.is_stopped() {
            if let Some(slice) = state.job.next_slice() {
                state.slices_under_way += 1;
                return Some(slice);
            }
            if state.slices_under_way == 0 {
                break;
            }
            state.idle_threads += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.idle_threads -= 1;
        }
        None
    }

    fn change(&self, change: impl FnOnce(&mut State<J>)) {
        let mut state = self.lock();
        change(&mut state);
        // Waking costs a system call even when nobody waits.
        if state.idle_threads > 0 {
            self.changed.notify_all();
        }
    }
}

/// Ends a slice even if it panics, so that the other threads do not wait for it for ever.
struct UnderWay<'a, J: Job> {
    pool: &'a Pool<J>,
    context: &'a Context,
}

impl<J: Job> Drop for UnderWay<'_, J> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.context.stop();
        }
        self.pool.change(|state| state.slices_under_way -= 1);
    }
}
