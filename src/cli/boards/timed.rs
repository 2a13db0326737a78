//! Long work that a time limit or Ctrl-C may stop.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::cli::interrupt;

const TICK: Duration = Duration::from_millis(50);

/// Does `work` on another thread and gives it a flag that asks it to stop. This thread watches the
/// clock and calls `tick` now and then.
pub fn run<T: Send>(
    time_limit: Option<Duration>,
    work: impl FnOnce(Arc<AtomicBool>) -> T + Send,
    mut tick: impl FnMut(),
) -> T {
    let (interrupted, began) = (interrupt::flag(), Instant::now());
    let stop = Arc::new(AtomicBool::new(false));
    let (sender, finished) = mpsc::channel();
    thread::scope(|scope| {
        let flag = stop.clone();
        scope.spawn(move || drop(sender.send(work(flag))));
        loop {
            match finished.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => tick(),
                outcome => return outcome.expect("the work panicked"),
            }
            let is_late = time_limit.is_some_and(|limit| began.elapsed() >= limit);
            stop.store(is_late || interrupted.load(Relaxed), Relaxed);
        }
    })
}
