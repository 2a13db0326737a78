//! An outside engine as a player, through the Go Text Protocol, version 2.

pub mod client;
mod process;

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use client::{Client, Failure};
use process::Process;

use super::{Forfeit, Player, Reason, Turn};
use crate::games::{Game, Square};
use crate::machine::Random;

/// What an engine gets for starting, beyond the time of one move. It may have a book to read.
const TIME_TO_START: Duration = Duration::from_secs(10);

type Engine = Client<Process>;

/// The processes of one entrant. A player borrows one and gives it back, so there are never more
/// of them than have been needed at once. They end when the pool is dropped.
pub struct EnginePool {
    command: Vec<String>,
    game: Game,
    time_limit: Duration,
    /// Once set, no engine of this pool is waited for.
    interrupt: Arc<AtomicBool>,
    idle: Mutex<Vec<Engine>>,
}

impl EnginePool {
    pub fn new(
        command: &[String],
        game: Game,
        time_limit: Duration,
        interrupt: &Arc<AtomicBool>,
    ) -> Self {
        let (command, interrupt) = (command.to_vec(), interrupt.clone());
        Self { command, game, time_limit, interrupt, idle: Mutex::default() }
    }

    /// Starts and greets the first engine. The outer error means that there is no program to run,
    /// and the inner one that it ran and failed.
    pub fn start_first(&self) -> io::Result<Result<(), Failure>> {
        Ok(self.start(&self.interrupt)?.map(|engine| self.idle().push(engine)))
    }

    fn start(&self, stop: &Arc<AtomicBool>) -> io::Result<Result<Engine, Failure>> {
        let process = Process::start(&self.command, [self.interrupt.clone(), stop.clone()])?;
        let mut engine = Client::new(process, self.time_limit);
        Ok(engine.greet(self.game, self.time_limit.saturating_add(TIME_TO_START)).map(|()| engine))
    }

    fn take(&self, stop: &Arc<AtomicBool>) -> Result<Engine, Failure> {
        let idle = self.idle().pop();
        match idle {
            Some(engine) => Ok(engine),
            None => self
                .start(stop)
                .map_err(|error| (Reason::Engine, format!("it would not start: {error}")))?,
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct GtpPlayer {
    pool: Arc<EnginePool>,
    stop: Arc<AtomicBool>,
    /// Borrowed when it is first needed, and again after a failure.
    engine: Option<Result<Engine, Failure>>,
}

impl GtpPlayer {
    pub fn new(pool: Arc<EnginePool>) -> Self {
        Self { pool, stop: Arc::default(), engine: None }
    }

    fn ask(&mut self, turn: &Turn) -> Result<Square, Failure> {
        let mut engine = self.engine.take().unwrap_or_else(|| self.pool.take(&self.stop))?;
        engine.connection.stop_flags = [self.pool.interrupt.clone(), self.stop.clone()];
        // After a failure the engine is dropped, since nobody knows what state it is in.
        let square = engine.choose(turn)?;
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

    fn get_ready(&mut self) {
        self.engine.get_or_insert_with(|| self.pool.take(&self.stop));
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        self.ask(turn).map_err(|(reason, detail)| Forfeit::new(reason, detail, turn.position))
    }

    fn stop_when(&mut self, flag: &Arc<AtomicBool>) {
        self.stop = flag.clone();
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(Self { pool: self.pool.clone(), stop: self.stop.clone(), engine: None })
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
