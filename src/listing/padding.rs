//! Spaces at the ends of lines. They are stored, as on the real machine, unless they are plainly
//! not the author's.

use unicode_width::UnicodeWidthStr;

use super::analysis::{Code, self_reference};
use super::line::Line;
use super::{Listing, Problem, ProblemKind, outline};
use crate::basic::syntax::StatementKind;
use crate::machine::{Capacity, code};

/// Drops what an editor, a terminal or a web page put at the end of every line.
pub(super) fn drop_common(lines: &mut [Line], source: &[String]) {
    let mut stored: Vec<_> =
        lines.iter().filter(|line| line.number.is_some() && !line.is_blank()).collect();
    // Pasted text often loses the last line's.
    if stored.len() > 2 && stored.last().is_some_and(|last| blank_end(last) == 0) {
        stored.pop();
    }
    if stored.iter().all(|line| line.ends_quoted) {
        return;
    }
    let rows: Vec<&str> = stored.iter().map(|line| source[line.row - 1].as_str()).collect();
    let ends_with_tab = |row: &&str| row[row.trim_end().len()..].contains('\t');
    if rows.iter().all(ends_with_tab) || fill_one_width(&rows) {
        lines.iter_mut().for_each(|line| line.truncate(line.text.len() - blank_end(line)));
    } else {
        let padding = stored.iter().map(|line| line.trailing_spaces()).min().unwrap_or(0);
        lines.iter_mut().for_each(|line| line.drop_trailing_spaces(padding));
    }
}

/// How many spaces and tabs end the line.
fn blank_end(line: &Line) -> usize {
    line.text.iter().rev().take_while(|byte| [code::SPACE, code::TAB].contains(byte)).count()
}

/// Whether the rows were filled out to one width, as in a copy from a terminal.
fn fill_one_width(rows: &[&str]) -> bool {
    let width = rows.iter().map(|row| row.width()).min();
    let filled: Vec<_> = rows.iter().filter(|row| row.ends_with(' ')).collect();
    filled.len() * 2 > rows.len() && filled.iter().all(|row| Some(row.width()) == width)
}

impl Listing {
    /// The listing without the spaces that end its lines, if that is what makes it fit, and a
    /// warning to that effect. Those in a string stay, and those in a comment that may be data.
    pub fn trimmed_to_fit(&self, capacity: Capacity) -> Option<(Self, Problem)> {
        if self.is_slot || self.size() <= capacity.bytes() {
            return None;
        }
        let mut trimmed = self.clone();
        trimmed.trim_lines(|line| !line.ends_quoted);
        if trimmed.size() > capacity.bytes()
            && Code::of(&trimmed).is_some_and(|code| self_reference::contacts(&code).is_empty())
        {
            trimmed.trim_lines(|line| {
                let last = outline::statements(&line.text).pop();
                last.is_some_and(|statement| statement.kind == StatementKind::Comment)
            });
        }
        let warning = Problem::with_file(ProblemKind::SpacesTrimmed);
        (trimmed.size() <= capacity.bytes()).then_some((trimmed, warning))
    }

    fn trim_lines(&mut self, is_chosen: impl Fn(&Line) -> bool) {
        for line in self.lines.iter_mut().filter(|line| line.trailing_spaces() > 0) {
            if is_chosen(line) {
                line.drop_trailing_spaces(usize::MAX);
            }
        }
    }
}
