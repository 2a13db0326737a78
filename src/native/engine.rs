//! An engine's process and its pipes.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::host::{Connection, Silence};
use crate::players::gtp::client::{quoted, read_line};

/// How long an engine gets to obey `quit`, and its last words to arrive.
const TIME_TO_QUIT: Duration = Duration::from_millis(200);
/// How often a wait asks whether to stop.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How many of the last lines of standard error are kept for quoting.
const QUOTED_LINES: usize = 4;

/// Dropping it ends the engine.
pub struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    errors: Arc<Mutex<VecDeque<String>>>,
    error_reader: Option<JoinHandle<()>>,
    /// When the last command was sent, and how long its answer may take.
    asked: (Instant, Duration),
    /// False once it has failed to answer, after which `quit` would go unheard too.
    is_listening: bool,
}

impl Process {
    pub fn start(command: &[String]) -> io::Result<Self> {
        let mut program = Command::new(&command[0]);
        program.args(&command[1..]);
        program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // An engine is often started by a script, and a group lets the two be ended together.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut program, 0);
        let mut child = program.spawn()?;
        let input = child.stdin.take().expect("piped above");
        let output = child.stdout.take().expect("piped above");
        let error_output = child.stderr.take().expect("piped above");

        // A pipe cannot be read with a timeout on every platform, but a channel can.
        let (sender, lines) = sync_channel(64);
        let mut process = Self {
            child,
            input,
            lines,
            errors: Arc::default(),
            error_reader: None,
            asked: (Instant::now(), Duration::ZERO),
            is_listening: true,
        };
        thread::Builder::new()
            .spawn(move || lines_of(output).try_for_each(|line| sender.send(line)))?;
        let errors = process.errors.clone();
        let keep_errors = move || {
            for line in lines_of(error_output).filter(|line| !line.trim().is_empty()) {
                let Ok(mut errors) = errors.lock() else { return };
                if errors.len() == QUOTED_LINES {
                    errors.pop_front();
                }
                errors.push_back(quoted(&line));
            }
        };
        process.error_reader = Some(thread::Builder::new().spawn(keep_errors)?);
        Ok(process)
    }

    fn next_line(&self, is_stopped: &dyn Fn() -> bool) -> Result<String, Silence> {
        let (since, time_limit) = self.asked;
        while !is_stopped() {
            let left = time_limit.checked_sub(since.elapsed()).ok_or(Silence::TimedOut)?;
            match self.lines.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Exited),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Silence::Stopped)
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        #[expect(unsafe_code, reason = "the standard library cannot signal a process group")]
        // SAFETY: `killpg` touches no memory. The child is reaped only when this value is dropped,
        // so the number still names its group and no other.
        unsafe {
            libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL);
        }
        let _ = self.child.kill();
    }
}

impl Connection for Process {
    fn send(&mut self, command: &str, time_limit: Duration) {
        // If the engine has gone, reading finds that out, and finds what it said first.
        let _ = self.input.write_all(format!("{command}\n").as_bytes());
        self.asked = (Instant::now(), time_limit);
    }

    fn receive(&mut self, is_stopped: &dyn Fn() -> bool) -> Result<String, Silence> {
        self.next_line(is_stopped).inspect_err(|_| self.is_listening = false)
    }

    fn complaint(&mut self) -> Option<String> {
        // Its standard error ends with it, and only then has all of that been read.
        self.kill();
        let since = Instant::now();
        while self.error_reader.as_ref().is_some_and(|reader| !reader.is_finished())
            && since.elapsed() < TIME_TO_QUIT
        {
            thread::sleep(Duration::from_millis(1));
        }
        let mut errors = self.errors.lock().ok()?;
        (!errors.is_empty()).then(|| errors.make_contiguous().join(" / "))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.is_listening {
            self.send("quit", TIME_TO_QUIT);
            while self.next_line(&|| false).is_ok_and(|line| !line.starts_with(['=', '?'])) {}
        }
        self.kill();
        let _ = self.child.wait();
    }
}

fn lines_of(output: impl Read) -> impl Iterator<Item = String> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || read_line(&mut output))
}
