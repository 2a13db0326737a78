//! Matches, tournaments and sweeps, with their statistics and reports.

mod allowance;
mod duel;
mod gtp_server;
mod referee;
pub mod report;
mod results;
mod runner;
pub mod statistics;
mod sweep;
mod tally;
mod tournament;
pub mod verify;

pub use allowance::Withdrawal;
pub use duel::{Conditions, Match, Played, play_match, watch_match};
pub use gtp_server::GtpServer;
pub use referee::{GameLog, Outcome, Seat};
pub use results::{Results, Verdict};
pub use runner::Runner;
pub use sweep::{Sweep, SweepResult};
pub use tally::Tally;
pub use tournament::{Standings, Tournament};
