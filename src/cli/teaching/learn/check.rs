//! `sanmoku learn check`: the verdict on a lesson's file, once or at every save.

use std::time::Duration;

use super::{Suggestions, pager, paragraphs, show};
use crate::cli::execute::{context, finish};
use crate::cli::{Result, Status, note};
use crate::commands::learn::Course;
use crate::i18n::{Localize, Message, msg, warning};
use crate::jobs::{Context, Running};
use crate::lessons::FolderError;

const WATCH_INTERVAL: Duration = Duration::from_millis(250);

pub fn run(course: &Course, watch: bool) -> Result<Status> {
    let (context, suggest) = (context(), Suggestions(course));
    loop {
        let job = course.check().map_err(|error| match error {
            FolderError::NotStarted(_) => Message::sentences([error.localize(), suggest.start()]),
            _ => error.localize(),
        })?;
        let judged = job.input().text.clone();
        let Some(verdict) = finish(Running::start(job, &context)).with(|job| job.output.take())
        else {
            note(msg!("The check was stopped.", "答え合わせを、とちゅうでやめました。"));
            return Ok(Status::Failure);
        };
        verdict.warnings.iter().for_each(|it| note(warning(it.about(course.path().display()))));
        let report = course.record(verdict)?;
        if report.verdict.passed {
            show(paragraphs([report.localize(), suggest.go_on_to(report.next)]))?;
            return Ok(Status::Success);
        }
        let text =
            paragraphs([report.localize()].into_iter().chain(suggest.after_failing(&report)));
        if !watch {
            // A failed check stays failed even if nobody reads why.
            _ = pager::show_in_parts(&text);
            return Ok(Status::Failure);
        }
        show(msg!(
            "{text}\nWaiting for you to save the file. Ctrl+C stops.\n\n",
            "{text}\nファイルが保存されるのを待っています。Ctrl+C でやめます。\n\n",
            text
        ))?;
        if !wait_for_change(course, &judged, &context) {
            return Ok(Status::Failure);
        }
    }
}

/// Waits until the file has changed and then stayed the same, so an editor has finished with it.
/// Gives false if Ctrl-C comes first.
fn wait_for_change(course: &Course, judged: &[u8], context: &Context) -> bool {
    let mut last = None;
    while !context.is_stopped() {
        std::thread::sleep(WATCH_INTERVAL);
        let now = course.answer().ok().filter(|text| text != judged);
        if now.is_some() && now == last {
            return true;
        }
        last = now;
    }
    false
}
