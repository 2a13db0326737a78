//! Properties of the whole computer. The language itself is tested in `tests/language/`.

mod fusing;
mod model;
mod robustness;

use super::{Computer, Stop};
use crate::machine::{Capacity, LineNumber};

/// A computer that is about to run `lines`, numbered from 1. Any that do not fit are left out.
fn started(lines: &[impl AsRef<[u8]>]) -> Computer {
    let mut computer = Computer::new(Capacity::STANDARD);
    for (number, line) in (1..).zip(lines) {
        _ = computer.machine.program.store(LineNumber(number), line.as_ref());
    }
    computer.start();
    computer
}

/// Runs up to `statements`, at most `stride` at a time, and gives the last reason for stopping.
fn run_by(computer: &mut Computer, statements: u64, stride: u64) -> Stop {
    const MOST_FRAMES: u32 = 200;
    let (last, mut frames) = (computer.statements() + statements, 0);
    loop {
        match computer.run(stride.min(last - computer.statements())) {
            Stop::OutOfStatements if computer.statements() < last => {}
            Stop::FrameOver | Stop::WantsFile(_) if frames < MOST_FRAMES => frames += 1,
            stop => return stop,
        }
    }
}
