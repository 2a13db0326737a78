//! Carrying out a command: its notes, its progress bar and its report.

use std::io::Write;
use std::time::Duration;

use super::progress::Bar;
use super::{Result, Status, interrupt, language, note, tr, wants_color};
use crate::commands::{Command, Notes};
use crate::host::Host;
use crate::jobs::{Context, Job, Progress, Running};
use crate::native::output;
use crate::report::Report;

/// A run shorter than this shows no progress bar.
const QUIET_START: Duration = Duration::from_millis(300);

/// Every core, until Ctrl-C.
pub fn context() -> Context {
    Context::stopped_by(Host::usual(), interrupt::flag())
}

/// All the steps, for a command whose only output is its report.
pub fn execute<C: Command>(request: C, context: &Context, json: bool) -> Result<Status>
where
    C::Error: 'static,
{
    let job = with_notes(|notes| request.prepare(context, notes))?;
    let running = finish(Running::start(job, context));
    running.with(|job| print(&C::report(job, running.run())?, json))
}

/// Does `step`, and shows the notes that it leaves even if it fails.
pub fn with_notes<T>(step: impl FnOnce(&mut Notes) -> T) -> T {
    let mut notes = Notes::new();
    let result = step(&mut notes);
    notes.iter().for_each(note);
    result
}

/// Waits for a job to end, under a progress bar.
pub fn finish<J: Job>(mut running: Running<J>) -> Running<J> {
    let mut bar = None;
    running.wait(|running| {
        if running.run().time > QUIET_START {
            let progress = running.with(|job| job.progress());
            bar.get_or_insert_with(|| progress_bar(progress)).show(progress.done, String::new());
        }
    });
    running
}

fn progress_bar(Progress { done, total }: Progress) -> Bar {
    let template = match total {
        Some(_) => tr(
            "{wide_bar} {human_pos}/{human_len} games, {eta} left",
            "{wide_bar} {human_pos}/{human_len} 試合、残り {eta_precise}",
        ),
        None if done > 0 => tr("{spinner} {human_pos} games", "{spinner} {human_pos} 試合"),
        None => tr("{spinner} working", "{spinner} 調べています"),
    };
    Bar::new(template, total)
}

pub fn print(report: &impl Report, json: bool) -> Result<Status> {
    let text = match json {
        true => report.json() + "\n",
        false if wants_color() && !output::has_stdout() => {
            report.document().colored_text(language())
        }
        false => report.document().text(language()),
    };
    print_verdict(&text, report.passed())
}

/// Prints `text`, which tells whether a check `has_passed`.
pub fn print_verdict(text: &str, has_passed: bool) -> Result<Status> {
    let printed = output::text_stream().write_all(text.as_bytes());
    // A failed check stays failed even if nobody reads why.
    if !has_passed {
        return Ok(Status::Failure);
    }
    printed?;
    Ok(Status::Success)
}
