//! Playing games under a progress bar.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::arena::Runner;
use crate::cli::interrupt;
use crate::cli::threads::ThreadsOption;

/// A run shorter than this shows no progress bar.
const QUIET_START: Duration = Duration::from_millis(300);

/// What came of some work, and how it went.
pub struct Ran<T> {
    pub result: T,
    pub seconds: f64,
    pub interrupted: bool,
}

impl ThreadsOption {
    /// Does `work` under a progress bar, until it ends or Ctrl-C stops it.
    pub fn run<T>(&self, games: Option<u64>, work: impl FnOnce(&Runner) -> T) -> Ran<T> {
        let (bar, template) = match games {
            Some(games) => {
                (ProgressBar::new(games), "{wide_bar} {human_pos}/{human_len} games, {eta} left")
            }
            None => (ProgressBar::no_length(), "{spinner} {human_pos} games"),
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are fixed"));
        let (stop, started) = (interrupt::flag(), Instant::now());
        let unshown = AtomicU64::new(0);
        let progress = |games| {
            unshown.fetch_add(games, Relaxed);
            if started.elapsed() > QUIET_START {
                bar.inc(unshown.swap(0, Relaxed));
            }
        };
        let threads = self.count();
        let runner = Runner {
            threads,
            stop: &stop,
            progress: if bar.is_hidden() { &|_| {} } else { &progress },
        };
        let result = work(&runner);
        bar.finish_and_clear();
        Ran { result, seconds: started.elapsed().as_secs_f64(), interrupted: runner.is_stopped() }
    }
}
