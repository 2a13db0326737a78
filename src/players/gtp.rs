//! An outside engine as a player, through the Go Text Protocol, version 2.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::{Forfeit, Player, Reason, Turn};
use crate::games::{Game, Ply, Square};
use crate::machine::Random;

/// Longer lines are read in pieces, so that an engine cannot fill memory.
const LONGEST_LINE: u64 = 4096;
/// How much of an engine's own words a message repeats.
const QUOTED_CHARACTERS: usize = 60;
/// How long an engine gets to obey `quit`.
const TIME_TO_QUIT: Duration = Duration::from_millis(200);

pub struct GtpPlayer {
    command: Arc<[String]>,
    patience: Duration,
    /// Started at the first move, and again after a failure.
    engine: Option<Engine>,
}

impl GtpPlayer {
    pub fn new(command: Arc<[String]>, patience: Duration) -> Self {
        Self { command, patience, engine: None }
    }

    /// Whether the program can be started at all.
    pub fn try_starting(&self) -> io::Result<()> {
        Engine::start(&self.command, self.patience).map(drop)
    }

    fn ask(&mut self, turn: &Turn) -> Result<Square, Failure> {
        let engine = match &mut self.engine {
            Some(engine) => engine,
            None => self.engine.insert(
                Engine::start(&self.command, self.patience)
                    .map_err(|error| (Reason::Engine, format!("it would not start: {error}")))?,
            ),
        };
        engine.catch_up(turn)?;
        let answer = engine.send(&format!("genmove {}", turn.position.to_move()))?;
        match Square::parse(&answer).filter(|&square| turn.moves.contains(square)) {
            Some(square) => {
                engine.board.get_or_insert_default().push(Ply { before: turn.position, square });
                Ok(square)
            }
            None if answer.eq_ignore_ascii_case("resign") => {
                Err((Reason::Engine, "it resigned".into()))
            }
            None => Err((Reason::IllegalMove, format!("it answered `{answer}`"))),
        }
    }
}

impl Player for GtpPlayer {
    fn start_game(&mut self, _random: Random) {
        if let Some(engine) = &mut self.engine {
            engine.board = None;
        }
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        self.ask(turn).map_err(|(reason, detail)| {
            // Whatever state it is in, the next game gets a new one.
            self.engine = None;
            Forfeit::new(reason, detail, turn.position)
        })
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(Self::new(self.command.clone(), self.patience))
    }
}

type Failure = (Reason, String);

struct Engine {
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    patience: Duration,
    /// The moves on the engine's board, once it has been cleared for this game.
    board: Option<Vec<Ply>>,
}

impl Engine {
    fn start(command: &[String], patience: Duration) -> io::Result<Self> {
        let mut process = Command::new(&command[0])
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let input = process.stdin.take().expect("piped above");
        let output = process.stdout.take().expect("piped above");
        // A pipe cannot be read with a timeout on every platform, but a channel can.
        let (sender, lines) = sync_channel(64);
        let engine = Self { process, input, lines, patience, board: None };
        std::thread::Builder::new().spawn(move || forward_lines(output, &sender))?;
        Ok(engine)
    }

    /// Brings the engine's board to `turn`. Passes are left out, since some engines refuse them.
    fn catch_up(&mut self, turn: &Turn) -> Result<(), Failure> {
        let game: Game = turn.position.game();
        if turn.history.first().map_or(turn.position, |ply| ply.before) != game.start() {
            return Err((Reason::Engine, "GTP can only play from the standard start".into()));
        }
        let known = match self.board.take() {
            Some(board) if turn.history.starts_with(&board) => board.len(),
            _ => {
                self.send(&format!("boardsize {}", game.size()))?;
                self.send("clear_board")?;
                0
            }
        };
        for ply in &turn.history[known..] {
            self.send(&format!("play {} {}", ply.before.to_move(), ply.square))?;
        }
        self.board = Some(turn.history.to_vec());
        Ok(())
    }

    /// The first line of the answer to `command`.
    fn send(&mut self, command: &str) -> Result<String, Failure> {
        let died = || (Reason::Engine, format!("it exited without answering `{command}`"));
        self.input.write_all(format!("{command}\n").as_bytes()).map_err(|_| died())?;
        let started = Instant::now();
        loop {
            let waited = match self.patience.checked_sub(started.elapsed()) {
                Some(left) => self.lines.recv_timeout(left),
                None => Err(RecvTimeoutError::Timeout),
            };
            let line = waited.map_err(|error| match error {
                RecvTimeoutError::Disconnected => died(),
                RecvTimeoutError::Timeout => {
                    let seconds = self.patience.as_secs_f64();
                    (Reason::Timeout, format!("no answer to `{command}` in {seconds} s"))
                }
            })?;
            if let Some(reply) = engine_reply(&line) {
                return reply.map_err(|complaint| {
                    (Reason::Engine, format!("it refused `{command}`: {complaint}"))
                });
            }
        }
    }
}

/// The answer or the complaint on one line from an engine. Any other line is a banner, or the blank
/// one that ended the last answer.
pub fn engine_reply(line: &str) -> Option<Result<String, String>> {
    let quoted = |text: &str| text.trim().chars().take(QUOTED_CHARACTERS).collect();
    let answer = line.strip_prefix('=').map(quoted).map(Ok);
    answer.or_else(|| line.strip_prefix('?').map(quoted).map(Err))
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.patience = self.patience.min(TIME_TO_QUIT);
        let _ = self.send("quit");
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn forward_lines(output: impl Read, sender: &SyncSender<String>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let read = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || sender.send(String::from_utf8_lossy(&line).into()).is_err() {
            return;
        }
    }
}
