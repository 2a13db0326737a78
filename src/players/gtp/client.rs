//! The controller's side of the protocol, whatever carries the lines.

use std::io::{BufRead, Read};
use std::time::Duration;

use super::EngineError;
use crate::games::{Game, Ply, Square};
use crate::host::{Connection, Silence};
use crate::jobs::Context;
use crate::players::Turn;
use crate::text::printable;

/// The rest of a longer line is dropped, so that an engine cannot fill memory.
const LONGEST_LINE: u64 = 4096;
/// How much of one line from an engine a message repeats.
const QUOTED_CHARACTERS: usize = 200;

pub struct Client {
    connection: Box<dyn Connection>,
    time_limit: Duration,
    /// The moves on the engine's board, once it has been cleared for this game.
    board: Option<Vec<Ply>>,
}

impl Client {
    pub fn new(connection: Box<dyn Connection>, time_limit: Duration) -> Self {
        Self { connection, time_limit, board: None }
    }

    /// Waits until the engine is ready. Some do their slow work only when they are given a board.
    pub fn greet(
        &mut self,
        game: Game,
        time_limit: Duration,
        context: &Context,
    ) -> Result<(), EngineError> {
        // Even a refusal shows that it is listening.
        let _ = self.exchange("protocol_version", time_limit, context)?;
        self.clear_board(game, time_limit, context)
    }

    pub fn forget_game(&mut self) {
        self.board = None;
    }

    pub fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, EngineError> {
        self.catch_up(turn, context)?;
        let answer = self.ask(
            &format!("genmove {}", turn.position.to_move().key()),
            self.time_limit,
            context,
        )?;
        match Square::parse(&answer).filter(|&square| turn.moves.contains(square)) {
            Some(square) => {
                self.board.get_or_insert_default().push(Ply { before: turn.position, square });
                Ok(square)
            }
            None if answer.eq_ignore_ascii_case("resign") => Err(EngineError::Resigned),
            None => Err(EngineError::BadMove(quoted(&answer))),
        }
    }

    fn clear_board(
        &mut self,
        game: Game,
        time_limit: Duration,
        context: &Context,
    ) -> Result<(), EngineError> {
        self.ask(&format!("boardsize {}", game.size()), time_limit, context)?;
        self.ask("clear_board", time_limit, context).map(drop)
    }

    /// Brings the engine's board to `turn`. Passes are left out, since some engines refuse them.
    fn catch_up(&mut self, turn: &Turn, context: &Context) -> Result<(), EngineError> {
        let game = turn.position.game();
        if turn.history.first().map_or(turn.position, |ply| ply.before) != game.start() {
            return Err(EngineError::NotFromStandardStart);
        }
        let known = match self.board.take() {
            Some(board) if turn.history.starts_with(&board) => board.len(),
            _ => self.clear_board(game, self.time_limit, context).map(|()| 0)?,
        };
        for ply in &turn.history[known..] {
            self.ask(
                &format!("play {} {}", ply.before.to_move().key(), ply.square),
                self.time_limit,
                context,
            )?;
        }
        self.board = Some(turn.history.to_vec());
        Ok(())
    }

    /// The first line of the answer to `command`, which the engine must not refuse.
    fn ask(
        &mut self,
        command: &str,
        time_limit: Duration,
        context: &Context,
    ) -> Result<String, EngineError> {
        self.exchange(command, time_limit, context)?.map_err(|refusal| EngineError::Refused {
            command: command.into(),
            refusal: quoted(&refusal),
        })
    }

    /// The engine's answer to `command`, or its refusal.
    fn exchange(
        &mut self,
        command: &str,
        time_limit: Duration,
        context: &Context,
    ) -> Result<Reply, EngineError> {
        self.connection.send(command, time_limit);
        let mut banner = None;
        let silence = loop {
            match self.connection.receive(&|| context.is_stopped()) {
                Ok(line) => match reply(&line) {
                    Some(reply) => return Ok(reply),
                    None if line.trim().is_empty() => {}
                    None => banner = Some(line),
                },
                Err(silence) => break silence,
            }
        };
        let mut last_words = || self.connection.complaint().or(banner.as_deref().map(quoted));
        let command = command.into();
        Err(match silence {
            Silence::Stopped => EngineError::Interrupted,
            Silence::Exited => EngineError::Exited { command, last_words: last_words() },
            Silence::TimedOut => {
                EngineError::TimedOut { command, time_limit, last_words: last_words() }
            }
        })
    }
}

/// An answer, or a refusal.
type Reply = Result<String, String>;

/// `None` for a banner, or the blank line that ended the last answer.
fn reply(line: &str) -> Option<Reply> {
    let after = |mark| line.strip_prefix(mark).map(|text| text.trim().to_owned());
    after('=').map(Ok).or_else(|| after('?').map(Err))
}

/// An engine's own words, short and safe to show.
pub fn quoted(text: &str) -> String {
    printable(&text.trim().replace('\t', " ").chars().take(QUOTED_CHARACTERS).collect::<String>())
}

/// The next line that an engine wrote, or `None` at the end.
pub fn read_line(output: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
    if *line.last()? != b'\n' && output.skip_until(b'\n').ok()? > 1 {
        // The mark keeps the start of a long line from passing for a whole answer.
        line.extend(b"...");
    }
    Some(String::from_utf8_lossy(&line).into())
}
