//! What a check found, and how it is shown.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::basic::lexer::Span;
use crate::listing::Problem;
use crate::listing::line::Line;
use crate::listing::problem::{MOST_REPORTED, Place};
use crate::machine::Capacity;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub severity: Severity,
    /// `None` when it concerns the whole file.
    pub place: Option<Place>,
    /// How many characters the caret covers.
    width: usize,
    pub message: String,
    pub help: Option<String>,
    /// Why what would be an error is only a warning.
    excuse: Option<&'static str>,
}

impl Finding {
    pub(super) fn of(problem: &Problem, severity: Severity) -> Self {
        Self {
            severity,
            place: problem.place,
            width: 1,
            message: problem.message.clone(),
            help: None,
            excuse: None,
        }
    }

    pub(super) fn error(line: &Line, span: Span, message: impl Into<String>) -> Self {
        let place = line.place(span.start);
        let width = line.place(span.end.saturating_sub(1)).column.saturating_sub(place.column) + 1;
        Self { width, ..Self::of(&Problem::at(place, message), Severity::Error) }
    }

    pub(super) fn warning(line: &Line, span: Span, message: impl Into<String>) -> Self {
        Self::error(line, span, message).softened()
    }

    pub(super) fn softened(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(super) fn excused(self, excuse: &'static str) -> Self {
        Self { severity: Severity::Warning, excuse: Some(excuse), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    /// In file order.
    pub findings: Vec<Finding>,
    size: usize,
    capacity: Capacity,
    source: Vec<String>,
}

impl Report {
    pub(super) fn new(
        mut findings: Vec<Finding>,
        size: usize,
        capacity: Capacity,
        source: Vec<String>,
    ) -> Self {
        findings.sort_by_key(|finding| (finding.place.is_none(), finding.place));
        Self { findings, size, capacity, source }
    }

    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// The findings as a compiler shows them, then a line that sums up.
    pub fn render(&self, file_name: &str, coloured: bool) -> String {
        let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
        let file_name = printable(file_name);
        // Errors have first claim on the room.
        let mut room = [MOST_REPORTED, MOST_REPORTED.saturating_sub(self.count(Severity::Error))];
        let mut text = String::new();
        for finding in &self.findings {
            let Some(left) = room[finding.severity as usize].checked_sub(1) else { continue };
            room[finding.severity as usize] = left;
            text += &self.render_one(finding, &file_name, &renderer);
            text += "\n\n";
        }
        let counted = |severity, noun| match self.count(severity) {
            0 => format!("no {noun}s"),
            1 => format!("1 {noun}"),
            count => format!("{count} {noun}s"),
        };
        let shown = if self.findings.len() > MOST_REPORTED {
            format!(" ({MOST_REPORTED} shown)")
        } else {
            String::new()
        };
        text + &format!(
            "{file_name}: {}, {}{shown}; {} of {} bytes\n",
            counted(Severity::Error, "error"),
            counted(Severity::Warning, "warning"),
            self.size,
            self.capacity.bytes()
        )
    }

    fn render_one(&self, finding: &Finding, file_name: &str, renderer: &Renderer) -> String {
        let level = if finding.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(printable(&finding.message)));
        let row = finding.place.map_or(String::new(), |place| {
            printable(&self.source[place.row - 1].replace('\t', " "))
        });
        if let Some(place) = finding.place {
            let offset =
                |column: usize| row.char_indices().nth(column - 1).map_or(row.len(), |(at, _)| at);
            let caret = AnnotationKind::Primary
                .span(offset(place.column)..offset(place.column + finding.width));
            group = group.element(
                Snippet::source(&row).line_start(place.row).path(file_name).annotation(caret),
            );
        }
        let help = finding.help.iter().map(|help| Level::HELP.message(printable(help)));
        let excuse = finding.excuse.map(|excuse| Level::NOTE.message(excuse));
        renderer.render(&[group.elements(help).elements(excuse)])
    }
}
