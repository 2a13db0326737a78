//! Showing a training as it goes, on standard error.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crate::cli::progress::Bar;
use crate::cli::{language, note, tr, wants_color};
use crate::commands::train::{curve, progress};
use crate::i18n::Message;
use crate::jobs::Running;
use crate::report::Figure;
use crate::text::printable;
use crate::training::Training;

const TIME_BETWEEN_DRAWINGS: Duration = Duration::from_millis(100);
/// With no terminal, a line is written at most this often, so a short training writes none.
const TIME_BETWEEN_LINES: Duration = Duration::from_secs(5);
const NARROWEST_PLOT: usize = 26;
const WIDEST_PLOT: usize = 67;
/// The rows of the title, the plot, its legend and the bar, and one for the cursor.
const ROWS: usize = 18;

/// Waits for a training to end.
pub fn watch(mut running: Running<Training>) -> Running<Training> {
    let is_terminal =
        io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|it| it != "dumb");
    let interval = if is_terminal { TIME_BETWEEN_DRAWINGS } else { TIME_BETWEEN_LINES };
    let (mut due, mut bar) = (interval, None);
    running.wait(|running| {
        if running.run().time < due {
            return;
        }
        due = running.run().time + interval;
        if !is_terminal {
            return note(running.with(|job| line(job)));
        }
        // Drawing waits for the terminal, so it is done once the job has been let go of.
        let (picture, done, all) =
            running.with(|job| (picture(job), job.games(), job.course().conditions.games));
        bar.get_or_insert_with(|| progress_bar(all)).show(done, picture);
    });
    running
}

fn progress_bar(games: u64) -> Bar {
    let template = tr(
        "{msg}\n{bar:30} {eta} left; Ctrl-C keeps it",
        "{msg}\n{bar:30} 残り {eta_precise} (Ctrl-C で止められます)",
    );
    Bar::new(template, Some(games))
}

fn line(job: &Training) -> Message {
    let curve = curve(job, job.games(), job.games());
    Message::list([progress(job), curve.entry(0), curve.entry(1)])
}

/// The curve, with the beads or weights beside it, as far as the terminal has room.
fn picture(job: &Training) -> String {
    let (columns, rows) =
        crossterm::terminal::size().map_or((80, 24), |it| (it.0.into(), it.1.into()));
    let (language, is_colored) = (language(), wants_color());
    let curve = curve(job, job.games(), job.course().conditions.games);
    let mut lines = vec![printable(progress(job).get(language))];
    if rows >= ROWS && columns > NARROWEST_PLOT {
        let sight = job.sights().first().filter(|it| it.numbers().next().is_some());
        let figure = sight.map(|it| Figure { caption: it.title(), diagram: it.diagram() });
        let beside = figure.map(|it| it.text(language, is_colored));
        let (beside, width) =
            beside.filter(|it| it.1 + NARROWEST_PLOT + 2 <= columns).unwrap_or_default();
        let plot = curve.plot(
            (columns - width - 2).clamp(NARROWEST_PLOT, WIDEST_PLOT),
            language,
            is_colored,
        );
        let mut beside = beside.into_iter();
        lines.extend(
            plot.into_iter().map(|row| format!("{row} {}", beside.next().unwrap_or_default())),
        );
    }
    lines.extend(curve.legend(language, is_colored));
    lines.join("\n")
}
