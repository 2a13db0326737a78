//! `sanmoku gtp`.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;

use crate::arena::GtpServer;
use crate::cli::board_argument::BoardOptions;
use crate::cli::player_argument::{PlayerOptions, help_with_players, seed_or_fresh};
use crate::cli::{Status, interrupt};
use crate::players::{PlayerName, game_for};

/// Serve a player to other programs, over the Go Text Protocol on standard input and output
#[derive(clap::Args)]
#[command(after_help = help_with_players("  sanmoku gtp mine.bas\n  sanmoku match \"gtp:sanmoku gtp mine.bas\" corner"))]
pub struct Gtp {
    /// The player that answers `genmove`
    player: PlayerName,

    #[command(flatten)]
    board: BoardOptions,

    /// Make its random draws the same on every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Gtp {
    pub fn run(self) -> Result<Status> {
        let start = self
            .board
            .position()?
            .unwrap_or_else(|| game_for([&self.player], crate::host::Host::usual()).start());
        let entrant = self.limits.load(&self.player, &start)?;
        let mut server = GtpServer::new(&entrant, start, seed_or_fresh(self.seed));
        // With an outside engine Ctrl-C only sets a flag, which a plain read would never see.
        let input: Box<dyn BufRead> = match self.player.is_engine() {
            true => Box::new(BufReader::new(InterruptibleInput::new())),
            false => Box::new(io::stdin().lock()),
        };
        server.serve(input, io::stdout().lock(), |forfeit| {
            crate::cli::note_english(format_args!(
                "{} resigns; {forfeit}\n{}",
                self.player,
                forfeit.position.diagram()
            ));
        })?;
        Ok(Status::Success)
    }
}

/// Standard input, which ends early at Ctrl-C.
struct InterruptibleInput(Receiver<u8>);

impl InterruptibleInput {
    const POLL_INTERVAL: Duration = Duration::from_millis(20);

    fn new() -> Self {
        let (sender, receiver) = mpsc::sync_channel(4096);
        std::thread::spawn(move || {
            io::stdin().lock().bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte))
        });
        Self(receiver)
    }
}

impl Read for InterruptibleInput {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() && !interrupt::flag().load(Relaxed) {
            match self.0.recv_timeout(Self::POLL_INTERVAL) {
                Ok(byte) => return io::Write::write(&mut buffer, &[byte]),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Ok(0)
    }
}
