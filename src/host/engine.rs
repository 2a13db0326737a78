//! The lines to and from an outside engine.

use std::time::Duration;

/// Why no line came.
pub enum Silence {
    Exited,
    TimedOut,
    Stopped,
}

/// Dropping it ends the engine.
pub trait Connection: Send {
    /// Sends one command, whose answer is due within `time_limit`.
    fn send(&mut self, command: &str, time_limit: Duration);

    /// Waits for a line, but not once `is_stopped` says so.
    fn receive(&mut self, is_stopped: &dyn Fn() -> bool) -> Result<String, Silence>;

    /// The last that the engine said outside the protocol, ready to be quoted.
    fn complaint(&mut self) -> Option<String>;
}
