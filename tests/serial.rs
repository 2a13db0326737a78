//! `send` and `receive`, against our own machine behind a pseudo-terminal.

#![cfg(unix)]

mod common;

use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use common::{Finished, Sandbox};
use serde_json::{Value, json};
use serialport::{SerialPort, TTYPort};

/// A board at the end of a cable.
struct Bench {
    sandbox: Sandbox,
    board: Child,
    port: String,
    /// The cable is pulled out once this many more bytes have gone to the board.
    cable_life: Arc<AtomicUsize>,
    /// While nothing has this end open, the other end would read as closed.
    _near_end: TTYPort,
}

impl Bench {
    /// One byte in every `loss_period` is lost on its way to the board.
    fn new(speed: &str, loss_period: usize) -> Self {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&["pretend-board", speed]);
        let mut board = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut keys, mut screen) = (board.stdin.take().unwrap(), board.stdout.take().unwrap());
        let (mut far_end, near_end) = TTYPort::pair().unwrap();
        let (sender, replies) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 256];
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        let cable_life = Arc::new(AtomicUsize::new(usize::MAX));
        let life = cable_life.clone();
        far_end.set_timeout(std::time::Duration::from_millis(2)).unwrap();
        std::thread::spawn(move || {
            let (mut byte, mut count) = ([0], 0);
            loop {
                replies.try_iter().for_each(|reply| _ = far_end.write_all(&reply));
                match far_end.read(&mut byte) {
                    Err(error) if error.kind() == std::io::ErrorKind::TimedOut => continue,
                    Ok(1) if life.fetch_sub(1, Ordering::Relaxed) > 0 => count += 1,
                    _ => return,
                }
                if count % loss_period != 0 && keys.write_all(&byte).is_err() {
                    return;
                }
            }
        });
        Self { sandbox, board, port: near_end.name().unwrap(), cable_life, _near_end: near_end }
    }

    fn run(&self, command: &str) -> Finished {
        self.sandbox.run(&[command.split(' ').collect(), vec!["--port", &self.port]].concat())
    }

    fn json(&self, command: &str) -> Value {
        let finished = self.run(&format!("{command} --json"));
        assert_eq!(finished.status, 0, "{}", finished.stderr);
        serde_json::from_str(&finished.stdout).unwrap()
    }

    /// The program area that loading `file` gives.
    fn bytes_of(&self, file: &str) -> Vec<u8> {
        assert_eq!(self.sandbox.run(&["load", file, "--headless", "--dump", "dump"]).status, 0);
        self.sandbox.read("dump")[0xC00..0x1000].to_vec()
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        _ = self.board.kill();
        _ = self.board.wait();
    }
}

#[test]
fn a_listing_with_bytes_that_cannot_be_typed_goes_and_comes_back_at_the_real_pace() {
    let bench = Bench::new("1", usize::MAX);
    bench.sandbox.write("odd.bas", "10 ?\"ｶﾅ??\"\n20000 END\nPOKE #C07,28,12\nPOKE #FFE,1,255\n");
    assert_eq!(bench.json("send odd.bas")["sent"], json!([null]));
    assert_eq!(bench.run("receive -o back.bas").status, 0);
    assert_eq!(bench.bytes_of("back.bas"), bench.bytes_of("odd.bas"));
}

#[test]
fn lost_bytes_are_sent_again_and_the_copy_of_what_was_replaced_can_be_sent_back() {
    let bench = Bench::new("20", 301);
    assert!(bench.json("send 3moku")["retries"].as_u64().unwrap() > 0);
    assert_eq!(bench.json("send hello")["copies"], json!([{"slot": null, "name": "board-1"}]));
    bench.json("send board-1");
    let received = bench.run("receive");
    bench.sandbox.write("back.bas", received.stdout);
    assert_eq!(bench.bytes_of("back.bas"), bench.bytes_of("3moku"));
}

#[test]
fn slots_are_written_only_when_asked() {
    let bench = Bench::new("20", usize::MAX);
    bench.json("send hello");
    let nothing = bench.run("receive --disk none");
    assert_eq!(nothing.status, 1);
    assert!(nothing.stdout.contains("no program there"), "{}", nothing.stdout);

    bench.sandbox.write("game/slot-000.bas", "10 LRUN 2\n");
    bench.sandbox.write("game/slot-002.bas", "10 ?\"TWO\"\n");
    assert!(bench.run("send game").stderr.contains("--disk"));
    assert_eq!(bench.json("send --disk game")["sent"], json!([2, 0]));
    assert_eq!(bench.json("receive --disk back")["received"], json!([0, 2]));
    assert_eq!(bench.bytes_of("back/slot-002.bas"), bench.bytes_of("game/slot-002.bas"));
    assert!(bench.run("receive --disk back").stderr.contains("slot 0 already"));
}

#[test]
fn a_pulled_cable_ends_it_and_says_where_the_old_program_is() {
    let bench = Bench::new("20", usize::MAX);
    bench.json("send hello");
    bench.cable_life.store(500, Ordering::Relaxed);
    let finished = bench.run("send 3moku");
    assert_eq!(finished.status, 2);
    assert!(finished.stderr.contains("cable"), "{}", finished.stderr);
    assert!(finished.stdout.contains("board-1") && !finished.stdout.contains("Sent"));
}

#[test]
fn what_stands_in_the_way_is_named() {
    let bench = Bench::new("20", 1);
    let says = |finished: Finished, words: &str| {
        assert_eq!(finished.status, 2);
        assert!(finished.stderr.contains(words), "{}", finished.stderr);
    };
    says(bench.run("send 3moku"), "No board answers");
    bench.sandbox.write("mine.bas", "10 END\n");
    says(bench.run("receive -o mine.bas"), "holds a listing");
    says(bench.sandbox.run(&["send", "3moku", "--port", "nowhere"]), "no such port");
    says(bench.sandbox.run(&["send", "3moku", "--port", "mine.bas"]), "as a serial port");
    assert_eq!(bench.sandbox.read("mine.bas"), b"10 END\n");
    let _other_program = serialport::new(&bench.port, 9600).open().unwrap();
    says(bench.run("send 3moku"), "busy");
}
