//! Sharing work among threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

/// How a contest is carried out. Nothing here changes a result, except by cutting it short.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub threads: usize,
    /// Once set, games under way are dropped and no more are begun.
    pub stop: &'a Arc<AtomicBool>,
    /// Told of each further number of games finished.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Runner<'static> {
    /// One that uses every core, is never stopped and tells nobody.
    pub fn unattended() -> Self {
        static NEVER: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads, stop: &NEVER, progress: &|_| {} }
    }
}

impl Runner<'_> {
    // TRANSITIONAL
    pub fn context(&self) -> crate::jobs::Context {
        crate::jobs::Context::stopped_by(crate::host::Host::usual(), self.stop.clone())
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Does jobs `0..jobs`, each with one of `workers`, every one of which gets its own thread.
    pub(super) fn share<W: Send>(
        &self,
        jobs: u64,
        workers: &mut [W],
        work: impl Fn(&mut W, u64) + Sync,
    ) {
        let next = AtomicU64::new(0);
        let keep_busy = |worker: &mut W| {
            // A job that is taken is always begun, so those begun are the first so many.
            while !self.is_stopped()
                && let job = next.fetch_add(1, Ordering::Relaxed)
                && job < jobs
            {
                work(worker, job);
            }
        };
        let Some((first, others)) = workers.split_first_mut() else { return };
        std::thread::scope(|scope| {
            for worker in others.iter_mut().take(jobs.saturating_sub(1) as usize) {
                // If the system will give no more threads, the others do this one's share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || keep_busy(worker));
            }
            keep_busy(first);
        });
    }

    /// The result of each job that was begun, in order. Many jobs run side by side, and a few run
    /// in turn with all the threads each.
    pub(super) fn map<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&J, &Runner) -> T + Sync,
    ) -> Vec<T> {
        let side_by_side = jobs.len() >= 8 * self.threads;
        let (outer, inner) = if side_by_side { (self.threads, 1) } else { (1, self.threads) };
        self.map_on(outer, jobs, |job| work(job, &Runner { threads: inner, ..*self }))
    }

    /// The result of each job that was begun, in order, from `threads` threads.
    pub(super) fn map_on<J: Sync, T: Send>(
        &self,
        threads: usize,
        jobs: &[J],
        work: impl Fn(&J) -> T + Sync,
    ) -> Vec<T> {
        let mut done: Vec<Vec<(u64, T)>> = (0..threads).map(|_| Vec::new()).collect();
        self.share(jobs.len() as u64, &mut done, |done, job| {
            done.push((job, work(&jobs[job as usize])))
        });
        let mut done: Vec<_> = done.into_iter().flatten().collect();
        done.sort_by_key(|&(job, _)| job);
        done.into_iter().map(|(_, result)| result).collect()
    }
}
