//! Ctrl-C, or a terminal that goes away, as a request to stop and report.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The exit status of a process that Ctrl-C killed.
const INTERRUPTED: i32 = 130;

/// A flag that the first Ctrl-C sets. A second one ends the process at once.
pub fn flag() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    let flag = FLAG.get_or_init(|| {
        let (flag, is_repeated) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
        // If a handler cannot be set, the signal just keeps its usual effect.
        for signal in [SIGINT, SIGTERM] {
            use signal_hook::flag::{register, register_conditional_shutdown};
            _ = register_conditional_shutdown(signal, INTERRUPTED, is_repeated.clone());
            _ = register(signal, is_repeated.clone());
            _ = register(signal, flag.clone());
        }
        #[cfg(unix)]
        for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT] {
            if !is_ignored(signal) {
                _ = signal_hook::flag::register(signal, flag.clone());
            }
        }
        #[cfg(windows)]
        stop_when_console_closes();
        flag
    });
    flag.clone()
}

/// Makes closing the console a request to stop. Windows allows about five seconds for the saving.
#[cfg(windows)]
#[expect(unsafe_code, reason = "Windows has only a C interface")]
fn stop_when_console_closes() {
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

    /// Windows calls this on a new thread.
    extern "system" fn handle(event: u32) -> windows_sys::core::BOOL {
        if event != CTRL_CLOSE_EVENT {
            return false.into();
        }
        flag().store(true, std::sync::atomic::Ordering::SeqCst);
        // Returning would end the process at once. The main thread ends it when it has saved.
        loop {
            std::thread::park();
        }
    }
    // SAFETY: the handler is a plain function, which may run on any thread at any time.
    unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
}

/// Whether the process was started with `signal` ignored, as `nohup` does to let it run on.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface tells how a signal is handled")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
