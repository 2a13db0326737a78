//! Each command as a request and a report, the same for every host.
//!
//! A request is plain data that a host fills in, from flags or from a form. A quick command has a
//! `run` that gives its report. One that may take long is a [`Command`].

pub mod audit;
pub mod check;
pub mod contest;
pub mod edit;
pub mod explain;
pub mod game;
pub mod inputs;
pub mod learn;
pub mod losses;
pub mod pack;
pub mod play;
pub mod programs;
pub mod review;
pub mod solve;
pub mod train;
pub mod transfer;

use serde::de::DeserializeOwned;

use crate::i18n::{Localize, Message};
use crate::jobs::{Context, Job, Run};
use crate::report::Report;

/// What a command has to say before its work starts: warnings about files, and what it assumed.
pub type Notes = Vec<Message>;

/// The request of a command whose work is a job.
pub trait Command: DeserializeOwned {
    type Job: Job;
    type Error: Localize;

    /// Reads and checks all that the request names.
    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<Self::Job, Self::Error>;

    /// What is known so far, which is everything once the job is complete.
    fn report(job: &Self::Job, run: Run) -> Result<impl Report, Self::Error>;
}
