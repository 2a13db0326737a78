//! A pretend board on standard input and output, which the tests put behind a port.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, TryRecvError};
use std::time::Duration;

use crate::cli::{Result, Status};
use crate::transfer::PretendBoard;

const FRAME: Duration = Duration::from_micros(16_667);

/// Runs at `speed` times the real pace until its input ends.
pub fn run(speed: u32) -> Result<Status> {
    let (sender, arrivals) = mpsc::channel();
    std::thread::spawn(move || {
        io::stdin().lock().bytes().flatten().try_for_each(|it| sender.send(it))
    });
    let (mut board, mut stdout) = (PretendBoard::default(), io::stdout());
    loop {
        let first = match arrivals.try_recv() {
            Err(TryRecvError::Disconnected) => return Ok(Status::Success),
            first => first.ok(),
        };
        let arrived: Vec<u8> = first.into_iter().chain(arrivals.try_iter()).collect();
        stdout.write_all(&board.frame(&arrived))?;
        stdout.flush()?;
        std::thread::sleep(FRAME / speed);
    }
}
