//! BASIC, MML and machine code, which the computer reads as it runs.

use crate::basic::keywords::Function;
use crate::basic::lexer::{self, Token};
use crate::basic::{Computer, Pace, Stop};
use crate::machine::thumb::{Call, Progress};
use crate::machine::{Address, Capacity, Machine, Time, code};

/// The statements, frames and file requests that one input may use.
const BUDGET: u64 = 600;

/// Types `keys` at the prompt, and then `RUN`.
pub fn basic(keys: &[u8]) {
    let mut computer = Computer::new(Capacity::STANDARD);
    // At the real pace a statement of machine code is 48,000 cycles, which is too slow here.
    let calls_code =
        lexer::tokens(keys, 0).any(|(it, _)| it == Token::Function(Function::MachineCode));
    if keys.len() % 2 == 1 && !calls_code {
        computer.pace = Pace::REAL;
    }
    exercise(&computer, &[keys, b"\nRUN\n"].concat());
}

/// Runs, lists, renumbers and edits a program area that holds any bytes.
pub fn poked_program(image: &[u8]) {
    let mut computer = Computer::new(Capacity::STANDARD);
    for (offset, &byte) in image.iter().take(Capacity::STANDARD.bytes()).enumerate() {
        computer.machine.poke(Address::PROGRAM + offset, byte);
    }
    exercise(&computer, b"RUN\n1\n");
    exercise(&computer, b"RENUM\n15 ?1\n20\nLIST\n");
}

/// Single steps, as the inspector takes, must end where a free run does.
fn exercise(computer: &Computer, keys: &[u8]) {
    let free = drive(computer.clone(), keys, u64::MAX);
    let stepped = drive(computer.clone(), keys, 1);
    // Machine code is counted by the slice, so the two may run out of budget at different places.
    if let (Some(free), Some(stepped)) = (free, stepped) {
        assert!(free == stepped, "stepping changed the outcome");
    }
}

/// All memory once the keys are used up, or `None` if Esc had to end the run.
fn drive(mut computer: Computer, keys: &[u8], slice: u64) -> Option<Vec<u8>> {
    let mut keys = keys.iter();
    let mut pauses = 0;
    while pauses < BUDGET && computer.statements() < BUDGET {
        match computer.run(slice.min(BUDGET - computer.statements())) {
            Stop::OutOfStatements => {}
            Stop::WantsKey => match keys.next() {
                Some(&key) => computer.type_key(key),
                None => return Some(computer.machine.dump()),
            },
            _ => pauses += 1,
        }
    }
    if !computer.is_at_prompt() {
        computer.type_key(code::ESCAPE);
        computer.run(1);
        assert!(computer.is_at_prompt(), "Esc did not break");
    }
    None
}

/// Plays a tune for five seconds.
pub fn mml(tune: &[u8]) {
    let mut machine = Machine::new(Capacity::STANDARD);
    machine.sound.play(tune);
    for _ in 0..300 {
        machine.pass_time_until(Time(u64::MAX));
        assert!(machine.sound.heard().is_none_or(|pitch| pitch.0.is_normal() && pitch.0 > 0.0));
    }
}

/// Calls machine code that lies at `#700`.
pub fn thumb(code: &[u8]) {
    let mut machine = Machine::new(Capacity::STANDARD);
    for (offset, &byte) in code.iter().take(0x900).enumerate() {
        machine.poke(Address::PATTERNS + offset, byte);
    }
    let mut call = Call::new(Address::PATTERNS, 0);
    for _ in 0..4 {
        let (progress, cycles) = call.run(&mut machine, 1000);
        match progress {
            Progress::Running => assert!(cycles >= 1000),
            Progress::Wait(_) => {}
            Progress::Returned(_) | Progress::Fault => break,
        }
    }
}
