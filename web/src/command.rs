//! The core's commands, for page/core/command.ts.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sanmoku::internals::commands::contest::{
    GameRequest, GamesCsv, MatchRequest, SweepRequest, TournamentRequest, VerifyRequest,
};
use sanmoku::internals::commands::{self, Command as _, Notes, audit, explain, review, solve};
use sanmoku::internals::i18n::{Language, Message};
use sanmoku::internals::jobs::{Context, Job, Progress, Running, Worker, worker_for};
use sanmoku::internals::report::Report;
use wasm_bindgen::prelude::*;

use crate::host::context;
use crate::{Result, from_json, language, to_json};

/// A line here is all that a command needs for the page to run it, in the workers.
const COMMANDS: &[(&str, Entry)] = &[
    ("audit", entry::<audit::Request>()),
    ("check_class", entry::<commands::check::CheckClass>()),
    ("explain", entry::<explain::Request>()),
    ("game", entry::<GameRequest>()),
    ("logged-match", Entry { start: start_logged_match, ..entry::<MatchRequest>() }),
    ("losses", entry::<commands::losses::Request>()),
    ("match", entry::<MatchRequest>()),
    ("minify", entry::<commands::pack::Minify>()),
    ("review", entry::<review::Request>()),
    ("solve", entry::<solve::Request>()),
    ("sweep", entry::<SweepRequest>()),
    ("tournament", entry::<TournamentRequest>()),
    ("verify", entry::<VerifyRequest>()),
    ("whole-game", entry::<commands::game::Request>()),
];

struct Entry {
    start: fn(&str, Option<Duration>) -> Result<Command>,
    worker: fn(&str, &str) -> Option<Worker>,
}

const fn entry<C: commands::Command + 'static>() -> Entry {
    Entry { start: start::<C>, worker: worker_for::<<C::Job as Job>::Work> }
}

/// A worker for this work, if it is some command's.
pub fn worker(kind: &str, work: &str) -> Option<Worker> {
    COMMANDS.iter().find_map(|(_, entry)| (entry.worker)(kind, work))
}

fn start<C: commands::Command + 'static>(
    request: &str,
    time_limit: Option<Duration>,
) -> Result<Command> {
    let (context, mut notes) = (context(), Notes::new());
    let job = from_json::<C>(request)?.prepare(&context, &mut notes)?;
    let running = Running::start(job, &context).with_time_limit(time_limit);
    Ok(Command { run: Box::new(Run::<C>(running)), context, notes })
}

#[wasm_bindgen]
pub struct Command {
    run: Box<dyn AnyRun>,
    context: Context,
    notes: Notes,
}

#[wasm_bindgen]
impl Command {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, request: &str, seconds: Option<f64>) -> Result<Self> {
        let (_, entry) = COMMANDS.iter().find(|it| it.0 == name).ok_or(Message::verbatim(name))?;
        (entry.start)(request, seconds.map(Duration::from_secs_f64))
    }

    pub fn notes(&self) -> String {
        to_json(&self.notes)
    }

    /// Says whether it has ended.
    pub fn poll(&mut self) -> bool {
        self.run.poll()
    }

    pub fn stop(&mut self) {
        self.context.stop();
        self.poll();
    }

    pub fn progress(&self) -> String {
        to_json(&self.run.progress())
    }

    pub fn report(&self, format: &str, code: &str) -> Result<String> {
        self.run.report(format, language(code))
    }
}

trait AnyRun {
    fn poll(&mut self) -> bool;
    fn progress(&self) -> Progress;
    fn report(&self, format: &str, language: Language) -> Result<String>;
}

struct Run<C: commands::Command>(Running<C::Job>);

impl<C: commands::Command> AnyRun for Run<C> {
    fn poll(&mut self) -> bool {
        self.0.poll()
    }

    fn progress(&self) -> Progress {
        self.0.with(|job| job.progress())
    }

    fn report(&self, format: &str, language: Language) -> Result<String> {
        self.0.with(|job| render(C::report(job, self.0.run())?, format, language))
    }
}

fn render(report: impl Report, format: &str, language: Language) -> Result<String> {
    Ok(match format {
        "json" => report.json(),
        "page" => report.document().html(language),
        "csv" => {
            let mut csv = Vec::new();
            report.table().map(|table| table.write_csv(&mut csv)).transpose()?;
            String::from_utf8_lossy(&csv).into()
        }
        _ => report.document().html_blocks(language),
    })
}

/// A match that keeps a row of CSV for each game, which a match's own report does not.
struct LoggedMatch {
    running: Running<GamesCsv<Rows>>,
    rows: Rows,
}

#[derive(Clone, Default)]
struct Rows(Arc<Mutex<Vec<u8>>>);

impl Write for Rows {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().expect("a page has one thread").write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn start_logged_match(request: &str, time_limit: Option<Duration>) -> Result<Command> {
    let (context, mut notes, rows) = (context(), Notes::new(), Rows::default());
    let job = from_json::<MatchRequest>(request)?.prepare(&context, &mut notes)?;
    let job = GamesCsv::new(job, rows.clone())?;
    let running = Running::start(job, &context).with_time_limit(time_limit);
    Ok(Command { run: Box::new(LoggedMatch { running, rows }), context, notes })
}

impl AnyRun for LoggedMatch {
    fn poll(&mut self) -> bool {
        self.running.poll()
    }

    fn progress(&self) -> Progress {
        self.running.with(|job| job.progress())
    }

    fn report(&self, format: &str, language: Language) -> Result<String> {
        if format == "csv" {
            return Ok(String::from_utf8_lossy(
                &self.rows.0.lock().expect("a page has one thread"),
            )
            .into());
        }
        let run = self.running.run();
        self.running.with(|csv| render(MatchRequest::report(&csv.job, run)?, format, language))
    }
}
