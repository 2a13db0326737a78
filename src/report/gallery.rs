//! Boards side by side, each under its caption.

use unicode_width::UnicodeWidthStr;

use super::{Diagram, escaped};
use crate::i18n::{Language, Message};
use crate::text::printable;

/// The columns between two boards.
const GAP: usize = 3;

pub struct Figure {
    pub caption: Message,
    pub diagram: Diagram,
}

impl Figure {
    /// Its lines, all padded to one width, and that width.
    pub fn text(&self, language: Language, is_colored: bool) -> (Vec<String>, usize) {
        let board = self.diagram.narrow_text(language, is_colored);
        let caption = format!("  {}", printable(self.caption.get(language)));
        let lines = Vec::from_iter([caption].into_iter().chain(board.lines().map(String::from)));
        // A colour's code runs from an escape to the next `m`, and takes no room.
        let width = |line: &str| {
            let mut parts = line.split('\x1b');
            let first = parts.next().unwrap_or_default().width();
            first + parts.filter_map(|part| Some(part.split_once('m')?.1.width())).sum::<usize>()
        };
        let widest = lines.iter().map(|line| width(line)).max().unwrap_or(0);
        let padded = |line: &String| format!("{line}{}", " ".repeat(widest - width(line)));
        (lines.iter().map(padded).collect(), widest)
    }
}

/// As many in a row as fit in `width` columns. All are of one board, and so of one height.
pub(super) fn lines(
    figures: &[Figure],
    width: usize,
    language: Language,
    is_colored: bool,
) -> Vec<String> {
    let (mut lines, mut top, mut used) = (Vec::<String>::new(), 0, 0);
    for (own, columns) in figures.iter().map(|it| it.text(language, is_colored)) {
        if used > 0 && used + GAP + columns <= width {
            for (line, more) in lines[top..].iter_mut().zip(own) {
                *line += &format!("{:GAP$}{more}", "");
            }
            used += GAP + columns;
        } else {
            lines.extend((used > 0).then(String::new));
            (top, used) = (lines.len(), columns);
            lines.extend(own);
        }
    }
    lines
}

pub(super) fn html(figures: &[Figure], language: Language) -> String {
    let figure = |Figure { caption, diagram }: &Figure| {
        format!("<div><p>{}</p>{}</div>", escaped(caption.get(language)), diagram.html(language))
    };
    format!("<div class=\"gallery\">{}</div>", figures.iter().map(figure).collect::<String>())
}
