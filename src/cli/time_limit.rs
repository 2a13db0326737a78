//! `--time-limit`.

use std::time::Duration;

/// Over eleven days, and little enough that no deadline overflows.
const MOST_SECONDS: f64 = 1e6;

/// `10`, `0.5` or `10s`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let number = text.trim().trim_end_matches('s').parse().ok();
    number
        .filter(|&seconds| seconds > 0.0 && seconds <= MOST_SECONDS)
        .map(Duration::from_secs_f64)
        .ok_or(format!("give a number of seconds, above 0 and up to {MOST_SECONDS}"))
}
