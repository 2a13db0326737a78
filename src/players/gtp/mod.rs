//! An outside engine as a player, through the Go Text Protocol, version 2.

pub mod client;
mod error;

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use client::Client;
pub use error::EngineError;

use super::{Cause, Forfeit, Player, Turn};
use crate::games::{Game, Square};
use crate::i18n::Localize;
use crate::jobs::Context;
use crate::machine::Random;

/// What an engine gets for starting, beyond the time of one move. It may have a book to read.
const TIME_TO_START: Duration = Duration::from_secs(10);

/// The processes of one entrant. A player borrows one and gives it back, so there are never more
/// of them than have been needed at once. They end when the pool is dropped.
pub struct EnginePool {
    command: Vec<String>,
    game: Game,
    time_limit: Duration,
    idle: Mutex<Vec<Client>>,
}

impl EnginePool {
    pub fn new(command: &[String], game: Game, time_limit: Duration) -> Self {
        Self { command: command.to_vec(), game, time_limit, idle: Mutex::default() }
    }

    /// Starts and greets the first engine. The outer error means that there is no program to run,
    /// and the inner one that it ran and failed.
    pub fn start_first(&self, context: &Context) -> io::Result<Result<(), EngineError>> {
        Ok(self.start(context)?.map(|engine| self.idle().push(engine)))
    }

    fn start(&self, context: &Context) -> io::Result<Result<Client, EngineError>> {
        let mut engine = Client::new(context.host.start_engine(&self.command)?, self.time_limit);
        let time_limit = self.time_limit.saturating_add(TIME_TO_START);
        Ok(engine.greet(self.game, time_limit, context).map(|()| engine))
    }

    fn take(&self, context: &Context) -> Result<Client, EngineError> {
        let idle = self.idle().pop();
        match idle {
            Some(engine) => Ok(engine),
            None => self.start(context).map_err(|it| EngineError::WouldNotStart(it.localize()))?,
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Client>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct GtpPlayer {
    pool: Arc<EnginePool>,
    /// Borrowed when it is first needed, and again after a failure.
    engine: Option<Result<Client, EngineError>>,
}

impl GtpPlayer {
    pub fn new(pool: Arc<EnginePool>) -> Self {
        Self { pool, engine: None }
    }

    fn ask(&mut self, turn: &Turn, context: &Context) -> Result<Square, EngineError> {
        let mut engine = self.engine.take().unwrap_or_else(|| self.pool.take(context))?;
        // After a failure the engine is dropped, since nobody knows what state it is in.
        let square = engine.choose(turn, context)?;
        self.engine = Some(Ok(engine));
        Ok(square)
    }
}

impl Player for GtpPlayer {
    fn start_game(&mut self, _random: Random) {
        if let Some(Ok(engine)) = &mut self.engine {
            engine.forget_game();
        }
    }

    fn get_ready(&mut self, context: &Context) {
        self.engine.get_or_insert_with(|| self.pool.take(context));
    }

    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit> {
        self.ask(turn, context).map_err(|it| Forfeit::new(Cause::Engine(it.into()), turn.position))
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(Self::new(self.pool.clone()))
    }
}

impl Drop for GtpPlayer {
    fn drop(&mut self) {
        if let Some(Ok(mut engine)) = self.engine.take() {
            engine.forget_game();
            self.pool.idle().push(engine);
        }
    }
}
