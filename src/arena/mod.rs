//! Matches, tournaments and sweeps as jobs, with their statistics.

mod allowance;
mod batch;
mod conditions;
mod fixture;
mod gtp_server;
mod r#match;
mod noise;
mod openings;
pub mod real_board;
mod referee;
mod results;
pub mod statistics;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;
mod tournament;
mod tournament_game;
pub mod verify;

pub use allowance::Withdrawal;
pub use batch::OneGame;
pub use conditions::Conditions;
pub use gtp_server::GtpServer;
pub use r#match::{MatchJob, play_match, watch_match};
pub use noise::{BadNoise, Noise, NoiseDice};
pub use openings::Openings;
pub use referee::{GameLog, Outcome, Seat};
pub use results::{Results, Verdict};
pub use sweep::{Point, Retest, Sweep, SweepForfeit, SweepPlan, SweepResult};
pub use tally::Tally;
pub use tournament::{Exclusion, Standing, Tournament};
pub use tournament_game::{Contender, TournamentGame};
