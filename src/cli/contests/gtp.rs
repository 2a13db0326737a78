//! `sanmoku gtp`.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::arena::GtpServer;
use crate::cli::execute::{context, with_notes};
use crate::cli::help::examples_and_players;
use crate::cli::options::{BoardOptions, MovesOption, PlayerOptions, SeedOption};
use crate::cli::{Result, Status, interrupt, note, tr};
use crate::commands::contest::{GtpRequest, resignation};
use crate::host::Host;
use crate::jobs::Context;
use crate::players::PlayerName;

#[derive(clap::Args)]
#[command(
    about = tr(
        "Serve a player to other programs, over the Go Text Protocol on standard input and output",
        "プレイヤーを、ほかのプログラムから使えるようにします (標準入出力の Go Text Protocol)",
    ),
    after_help = examples_and_players("sanmoku gtp mine.bas\nsanmoku match \"gtp:sanmoku gtp mine.bas\" corner"),
)]
pub struct Gtp {
    #[arg(help = tr("The player that answers `genmove`", "`genmove` に答えるプレイヤー"))]
    player: PlayerName,

    #[command(flatten)]
    board: BoardOptions,

    #[command(flatten)]
    seed: SeedOption,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Gtp {
    pub fn run(self) -> Result<Status> {
        let Self { player, board, seed, limits } = self;
        let (setup, limits) = (board.setup(MovesOption::default()), limits.limits());
        let request = GtpRequest { player, setup, seed: seed.seed, limits };
        // If Ctrl-C ended this process outright, an outside engine would be left thinking. So with
        // one it only sets a flag, which a plain read would never see.
        let is_engine = request.player.is_engine();
        let context = if is_engine { context() } else { Context::new(Host::usual()) };
        let mut server = with_notes(|notes| request.prepare(&context, notes))?;
        let mut input: Box<dyn BufRead> = match is_engine {
            true => Box::new(BufReader::new(InterruptibleInput::new())),
            false => Box::new(io::stdin().lock()),
        };
        let mut output = io::stdout().lock();
        while let Some(line) = read_line(&mut input)? {
            let Some(reply) = server.reply(&line, &context) else { continue };
            output.write_all(reply.text.as_bytes())?;
            output.flush()?;
            if let Some(forfeit) = &reply.forfeit {
                note(resignation(&request.player, forfeit));
            }
            if reply.is_last {
                break;
            }
        }
        Ok(Status::Success)
    }
}

/// As much of the next line as the server looks at. `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.by_ref().take(GtpServer::LONGEST_LINE as u64).read_until(b'\n', &mut line)?;
    if line.len() == GtpServer::LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then_some(line))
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
