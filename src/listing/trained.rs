//! The text of a learner: the author's listing, then a mark, then what it has learnt as commands.
//!
//! docs/formats.md describes this stored format.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::analysis::constant;
use super::line::Line;
use super::outline::{self, Purpose, is_in_name};
use super::pieces::{Kind, pieces};
use super::{Listing, Problem, export, parameters, parse};
use crate::basic::syntax::{ExpressionKind, Statement, StatementKind};
use crate::machine::{self, Program};

/// The label from which a learner is run at the end of each game.
pub const LEARN: &str = "@LEARN";

/// The label from which it prints a weight for each square.
pub const SHOW: &str = "@SHOW";

/// `source` and the row that sets it apart from what it has learnt in `games` games.
pub fn marked(source: &str, games: u64) -> String {
    format!("{source}' sanmoku train: {games} games #{:04X}\n", checksum(source.lines()))
}

/// Case, width, spaces and the way the comment starts do not count, since editors and web pages
/// change those.
fn read_mark(row: &str) -> Option<(u64, u16)> {
    if !row.contains(['#', '＃']) {
        return None;
    }
    let plain = String::from_iter(row.nfkc().filter(|c| !c.is_whitespace())).to_ascii_lowercase();
    let words = plain.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_start_matches("rem");
    let (games, checksum) = words.strip_prefix("sanmokutrain:")?.split_once("games#")?;
    Some((games.parse().ok()?, u16::from_str_radix(checksum, 16).ok()?))
}

fn checksum<'a>(rows: impl Iterator<Item = &'a str>) -> u16 {
    let bytes = rows.flat_map(|row| row.trim().bytes());
    bytes.fold(0, |sum, byte| sum.wrapping_mul(259).wrapping_add(byte.into()))
}

/// Whether `text` starts with the whole of `label`, in any case.
pub fn starts_with_label(text: &[u8], label: &str) -> bool {
    text.trim_ascii_start().split_at_checked(label.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(label.as_bytes()) && !rest.first().is_some_and(is_in_name)
    })
}

/// The label at which the host may enter the line `text`, if it starts with one.
pub(super) fn host_label(text: &[u8]) -> Option<&'static str> {
    [LEARN, SHOW].into_iter().find(|label| starts_with_label(text, label))
}

/// Whether running can come to the line `label` from the one above, with no jump.
pub fn runs_into(program: &Program, label: &str) -> bool {
    let above = program.lines().take_while(|line| !starts_with_label(line.text, label));
    let last = above.filter(|line| outline::purpose(line.text) != Purpose::Nothing).last();
    last.is_some_and(|line| !outline::never_falls_through(line.text) && !ends_either_way(line.text))
}

/// Whether it is an `IF` with an `ELSE`, which may well leave by both.
fn ends_either_way(text: &[u8]) -> bool {
    let statements = outline::statements(text);
    statements.iter().any(|it| it.kind == StatementKind::Else)
        && statements.last().and_then(outline::command_of).is_some_and(outline::leaves)
}

impl Listing {
    /// How many games it has learnt from, if `train` wrote it.
    pub fn games_learnt(&self) -> Option<u64> {
        self.source.iter().rev().find_map(|row| Some(read_mark(row)?.0))
    }

    /// Whether `train` wrote it, and it still has the same rows above the mark and only data below.
    pub fn is_as_trained(&self) -> bool {
        let mark = self.source.iter().enumerate().find_map(|(at, row)| Some((at, read_mark(row)?)));
        mark.is_some_and(|(above, (_, sum))| {
            checksum(self.source[..above].iter().map(String::as_str)) == sum
                && self.lines.iter().filter(|line| line.row > above + 1).all(is_data)
        })
    }

    /// The same program with line numbers and with a learner's labels still in it, if the file has no
    /// numbers. Commands can follow only a listing that has them.
    pub fn numbered(&self) -> Result<Option<String>, Problem> {
        if let Some(image) = &self.image {
            return Ok(Some(export::to_text(image)));
        }
        let is_typed = |line: &Line| {
            pieces(&self.source[line.row - 1]).any(|piece| piece.kind == Kind::Number)
        };
        if self.lines.iter().any(is_typed) {
            return Ok(None);
        }
        // A label that is alone on its line would disappear.
        let kept =
            |row: &String| match [LEARN, SHOW].iter().any(|it| row.trim().eq_ignore_ascii_case(it))
            {
                true => format!("{}:'\n", row.trim()),
                false => format!("{row}\n"),
            };
        Ok(Some(parse(String::from_iter(self.source.iter().map(kept)).as_bytes())?.to_unicode()))
    }

    /// The file's text without its mark and the data at its end, and with the parameters that
    /// `program` has.
    pub fn without_data(&self, program: &Program) -> String {
        let mut rows = self.source.clone();
        for (number, line) in self.final_lines() {
            if let Some(now) = program.line(number) {
                set_parameters(&mut rows[line.row - 1], line, &now);
            }
        }
        let first_mark = rows.iter().position(|row| read_mark(row).is_some());
        // `pack` drops the mark, and leaves the data as the last commands.
        let last_of_author = || self.lines.iter().rfind(|it| !it.is_idle() && !is_data(it));
        let data_after = first_mark.unwrap_or_else(|| last_of_author().map_or(0, |it| it.row));
        let data = self.lines.iter().filter(|line| line.row > data_after && is_data(line));
        let mut dropped: HashSet<_> = data.map(|line| line.row).collect();
        // Only the program area is taken from a file that has a slot's header.
        dropped.extend(self.is_slot.then_some(1));
        let is_kept =
            |(row, text): &(usize, String)| !dropped.contains(row) && read_mark(text).is_none();
        let text: String = (1..).zip(rows).filter(is_kept).map(|(_, text)| text + "\n").collect();
        text.trim_end_matches('\n').to_owned() + "\n"
    }

    /// The file's text before, between and after the program's strings of `length` bytes, and those
    /// strings as the machine has them. `None` if the file has them out of order.
    pub fn cut_at_strings(&self, length: usize) -> Option<(Vec<String>, Vec<Vec<u8>>)> {
        let text = self.source.join("\n");
        let offset = |line: &Line, byte: usize| {
            let above: usize = self.source[..line.row - 1].iter().map(|row| row.len() + 1).sum();
            let before = self.source[line.row - 1].chars().take(line.place(byte).column - 1);
            above + before.map(char::len_utf8).sum::<usize>()
        };
        let (mut parts, mut strings, mut start) = (Vec::new(), Vec::new(), 0);
        for line in self.final_lines().into_values() {
            let quotes = Vec::from_iter((0..line.text.len()).filter(|&at| line.text[at] == b'"'));
            for ends in quotes.windows(2).filter(|it| it[1] - it[0] == length + 1) {
                parts.push(text.get(start..offset(line, ends[0] + 1))?.to_owned());
                strings.push(line.text[ends[0] + 1..ends[1]].to_vec());
                start = offset(line, ends[1]);
            }
        }
        parts.push(text.get(start..)?.to_owned());
        Some((parts, strings))
    }
}

/// Rewrites the numbers in `row`, which was read as `line`, to those that the line has `now`.
fn set_parameters(row: &mut String, line: &Line, now: &machine::Line) {
    let [before, after] = [&line.text, now.text].map(|text| parameters::in_line(now.number, text));
    let mut characters: Vec<char> = row.chars().collect();
    for (old, new) in before.into_iter().zip(after).rev() {
        let digits = &now.text[new.number];
        if line.text[old.number.clone()] != *digits {
            let columns = line.columns[old.number.start] - 1..line.columns[old.number.end - 1];
            characters.splice(columns, digits.iter().copied().map(char::from));
        }
    }
    *row = characters.into_iter().collect();
}

/// Whether it is a command that only puts plain numbers in memory, and has no comment.
fn is_data(line: &Line) -> bool {
    let is_plain = |statement: &Statement| {
        let (place, values) = match &statement.kind {
            StatementKind::Poke { address, values } => (Some(address), values),
            StatementKind::Assign { target, values } => match &target.kind {
                ExpressionKind::Element(index) => (Some(&**index), values),
                _ => (None, values),
            },
            _ => return false,
        };
        statement.failure.is_none()
            && place.into_iter().chain(values).all(|it| constant(it).is_some())
    };
    line.number.is_none() && !line.is_idle() && outline::statements(&line.text).iter().all(is_plain)
}
