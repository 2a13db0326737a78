//! `sanmoku` in a pseudo-terminal, with an emulator to read what a person would see.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use super::Sandbox;

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const ESCAPE: &str = "\x1b";

const SIZE: PtySize = PtySize { rows: 32, cols: 80, pixel_width: 0, pixel_height: 0 };
/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn control(letter: char) -> String {
    char::from(letter as u8 & 0x1F).to_string()
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl Terminal {
    pub fn open(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let plain = sandbox.command(arguments);
        let mut command = CommandBuilder::new(plain.get_program());
        command.args(plain.get_args());
        command.cwd(sandbox.folder());
        command.env("TERM", "xterm-256color");
        for (name, value) in plain.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            }
        }
        let pair = portable_pty::native_pty_system().openpty(SIZE).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let [rows, columns] = [SIZE.rows, SIZE.cols].map(|size| size.try_into().unwrap());
        let emulator = vt100::Parser::new(rows, columns, 0);
        Self { child, master: pair.master, keyboard, output, emulator }
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn text(&self) -> String {
        self.emulator.screen().rows(0, SIZE.cols).collect::<Vec<_>>().join("\n")
    }

    /// The rows of the machine's screen, which is inside a frame.
    pub fn machine_rows(&self) -> Vec<String> {
        self.emulator.screen().rows(1, 32).skip(1).take(24).collect()
    }

    pub fn is_at_left_edge(&self) -> bool {
        self.emulator.screen().cursor_position().1 == 0
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.emulator.screen();
        let modes = self.master.get_termios().map(|it| format!("{:?}", it.local_flags));
        modes.is_none_or(|modes| modes.contains("ICANON"))
            && !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_ready: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_ready(self) {
            assert!(start.elapsed() < PATIENCE, "still waiting, with this shown:\n{}", self.text());
            match self.output.recv_timeout(Duration::from_millis(20)) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(_) => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|terminal| terminal.text().contains(text));
    }

    /// Presses Ctrl+Q, and says whether the exit status was 0.
    pub fn quit(mut self) -> bool {
        self.send(&control('Q'));
        self.child.wait().unwrap().success()
    }

    /// Sends SIGTERM.
    pub fn terminate(&mut self) {
        self.signal("TERM");
    }

    /// Sends SIGHUP, as a terminal does when it is closed, and waits for the end.
    pub fn hang_up(mut self) {
        self.signal("HUP");
        self.child.wait().unwrap();
    }

    fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            _ = self.child.kill();
        }
    }
}
