//! Ctrl-C as a request to stop and report.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The exit status of a process that Ctrl-C killed.
const INTERRUPTED: i32 = 130;

/// A flag that the first Ctrl-C sets. A second one ends the process at once.
pub fn flag() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    let flag = FLAG.get_or_init(|| {
        let flag = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // If a handler cannot be set, the signal just keeps its usual effect.
            let _ =
                signal_hook::flag::register_conditional_shutdown(signal, INTERRUPTED, flag.clone());
            let _ = signal_hook::flag::register(signal, flag.clone());
        }
        flag
    });
    flag.clone()
}

/// [`flag`], set also when the terminal goes away, for a command that has work to keep.
pub fn flag_with_hangup() -> Arc<AtomicBool> {
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT] {
        let _ = signal_hook::flag::register(signal, flag());
    }
    flag()
}
