//! Teaching a player: the games that it learns from, and the others on which it is measured.
//!
//! A [`Training`] is the job. The pupil plays its games one after another, and at each stage a
//! frozen copy is sent off to be measured, so neither the threads nor the clock can change a result.

mod course;
mod job;
mod judgement;
mod keeper;
mod plan;
mod question;
mod sight;
#[cfg(test)]
mod tests;
mod tray;

pub use course::{Course, Culprit, Failure};
pub use job::{Measure, Training};
pub use judgement::Judgement;
pub use keeper::Keeper;
pub use question::{Answer, Question, Topic};
pub use sight::Sight;
pub use tray::{Compartment, Tray};
