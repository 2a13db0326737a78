//! Findings as a compiler shows them: each row quoted, with carets under the mistake.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{CheckReport, Diagnostic, Location, severity_name};
use crate::i18n::{Language, Message, msg};
use crate::listing::Severity;
use crate::text::printable;

impl CheckReport {
    /// The findings for a terminal, and then the line that sums up.
    pub fn render(&self, language: Language, coloured: bool) -> String {
        let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
        let snippets = self.shown().map(|it| self.snippet(it, language, &renderer) + "\n\n");
        snippets.chain([printable(self.summary().get(language)) + "\n"]).collect()
    }

    fn snippet(&self, diagnostic: &Diagnostic, language: Language, renderer: &Renderer) -> String {
        let text = |message: &Message| printable(message.get(language));
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let level = level.with_name(text(&severity_name(diagnostic.severity)));
        let mut group = Group::with_title(level.primary_title(text(&diagnostic.message)));
        if let Some(Location { row, columns }) = &diagnostic.location {
            let source = printable(&self.source[row - 1].replace('\t', " "));
            let offset = |column: usize| {
                source.char_indices().nth(column - 1).map_or(source.len(), |(at, _)| at)
            };
            let carets = AnnotationKind::Primary.span(offset(columns.start)..offset(columns.end));
            let snippet = Snippet::source(source).line_start(*row).path(printable(&self.name));
            group = group.element(snippet.annotation(carets));
        }
        let help = Level::HELP.with_name(text(&msg!("help", "ヒント")));
        let note = Level::NOTE.with_name(text(&msg!("note", "お知らせ")));
        let advice = diagnostic.advice.as_ref().map(|it| help.message(text(it)));
        let excuse = diagnostic.note.as_ref().map(|it| note.message(text(it)));
        renderer.render(&[group.elements(advice).elements(excuse)])
    }
}
