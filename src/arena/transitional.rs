//! TRANSITIONAL: the old form of `watch_match`, which goes when nothing uses it.

use super::{Conditions, GameLog, Results, watch_match};
use crate::jobs::Context;
use crate::players::Entrant;

pub struct Runner(Context);
pub struct Match<'a>([&'a Entrant; 2], &'a Conditions);
pub struct Tally(Results);
pub struct Played {
    pub tally: Tally,
}
type Logger<'a, E> = &'a mut dyn FnMut(&GameLog) -> Result<(), E>;

impl Runner {
    pub fn unattended() -> Self {
        Self(Context::new(crate::host::Host::usual()))
    }
}

impl Tally {
    pub fn results(&self) -> Results {
        self.0
    }
}

impl<'a> Match<'a> {
    pub fn new(entrants: [&'a Entrant; 2], conditions: &'a Conditions) -> Self {
        Self(entrants, conditions)
    }

    pub fn play_logged<E>(
        &self,
        runner: &Runner,
        mut logger: Option<Logger<E>>,
    ) -> Result<Played, E> {
        let on_game = |log: &GameLog| logger.as_mut().map_or(Ok(()), |logger| logger(log));
        Ok(Played { tally: Tally(watch_match(self.0, self.1, &runner.0, on_game)?) })
    }
}
