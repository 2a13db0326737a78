//! `train --against human`: who is taught at the table, and on what board.

use super::{Error, Request};
use crate::apps::teaching::Teaching;
use crate::commands::Notes;
use crate::jobs::Context;

impl Request {
    /// Reads and checks all that the request names, for a person to be the teacher.
    pub fn open(self, context: &Context, notes: &mut Notes) -> Result<Teaching, Error> {
        let (pupil, conditions) = self.load(context, notes)?;
        if conditions.opening > 0 || !conditions.noise.is_none() {
            return Err(Error::RandomMovesByHand);
        }
        Ok(Teaching::new(pupil, conditions.start, conditions.seed))
    }
}
