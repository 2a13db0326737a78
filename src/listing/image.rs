//! Programs that come as the bytes of the program area: a slot's binary dump, or `POKE`s.

use std::collections::HashSet;

use super::analysis::constant;
use super::export::without_padding;
use super::line::Line;
use super::outline::{self, Purpose, command_of};
use super::problem::{Problem, ProblemKind};
use crate::basic::keywords::Command;
use crate::basic::syntax::{Statement, StatementKind};
use crate::machine::{Address, Capacity};

/// What flash memory holds where nothing was written.
const ERASED: u8 = 0xFF;

/// The program area that `file` is a dump of, or `None` if it is anything else.
pub(super) fn from_dump(file: &[u8], warnings: &mut Vec<Problem>) -> Option<Vec<u8>> {
    // `10 ` is also the head of a record, of line 12337.
    let is_text = |byte: &u8| *byte >= b' ' || byte.is_ascii_whitespace();
    if file.iter().take(3).all(is_text) && !without_padding(file).contains(&0) {
        return None;
    }
    let slot = Capacity::STANDARD.bytes();
    let is_whole_slot = file.len().is_multiple_of(slot);
    let written = &file[..file.iter().rposition(|&byte| byte != ERASED)? + 1];
    let [as_it_is, unpadded] = [file, written].map(|bytes| Records::of(bytes, is_whole_slot));
    let is_padded = as_it_is.stop != Stop::End && file.len() - written.len() > 1;
    let records = if is_padded { unpadded } else { as_it_is };
    match records.stop {
        _ if records.end == 0 => return None,
        Stop::End => {}
        Stop::Cut(number) => warnings.push(Problem::with_file(ProblemKind::DumpCutInLine(number))),
        // A program may have poked anything over its own lines.
        Stop::Junk if is_whole_slot && Records::of(file, false).end > 0 => {}
        Stop::Junk => return None,
    }
    // Further behind the listing and its end mark, #FF may be the program's own data.
    let image = if is_padded || written.len() <= records.end + 2 && records.end < file.len() {
        written
    } else {
        &file[..file.len().min(written.len().max(records.end).next_multiple_of(slot))]
    };
    let image = without_padding(image);
    (image.len() <= Capacity::LARGEST.bytes()).then(|| image.to_vec())
}

/// How far some bytes are a row of stored lines.
struct Records {
    end: usize,
    stop: Stop,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    End,
    /// The bytes run out within the line of this number.
    Cut(i16),
    Junk,
}

impl Records {
    fn of(bytes: &[u8], may_hold_zeros: bool) -> Self {
        // The zeros at the end may have been left off.
        let byte = |at: usize| bytes.get(at).copied().unwrap_or(0);
        let mut end = 0;
        let stop = loop {
            let number = i16::from_le_bytes([byte(end), byte(end + 1)]);
            if number == 0 || [byte(end), byte(end + 1)] == [ERASED; 2] {
                break Stop::End;
            }
            let length = usize::from(byte(end + 2));
            let terminator = end + 3 + length;
            let rest = bytes.get(end + 3..).unwrap_or_default();
            let text = &rest[..rest.len().min(length.saturating_sub(1))];
            let has_zeros = text.first() == Some(&0) || !may_hold_zeros && text.contains(&0);
            if number < 0 || length % 2 == 1 || has_zeros || byte(terminator) != 0 {
                break Stop::Junk;
            }
            if rest.is_empty() || text.len() + 1 < length {
                break Stop::Cut(number);
            }
            if length == 0 {
                break Stop::Junk;
            }
            end = terminator + 1;
        };
        Self { end, stop }
    }
}

/// Whether `bytes` start with stored lines that come to a proper end.
pub(super) fn starts_with_lines(bytes: &[u8]) -> bool {
    let records = Records::of(bytes, false);
    records.end > 0 && records.stop == Stop::End
}

/// Whether these unnumbered commands `POKE` a program into place. Numbered as a label source, they
/// would overwrite themselves.
pub(super) fn is_poked<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> bool {
    let busy = lines.clone().filter(|line| outline::purpose(&line.text) == Purpose::Other);
    let busy: Vec<_> = busy.map(|line| outline::statements(&line.text)).collect();
    let poked: HashSet<i32> = busy.iter().flatten().filter_map(poked_range).flatten().collect();
    let start = i32::from(Address::PROGRAM.0);
    let has_labels = lines.into_iter().any(|line| line.definition.is_some());
    // The high byte of the number is most often 0, which need not be poked.
    let writes_first_line = [0, 2, 3].iter().all(|offset| poked.contains(&(start + offset)));

    let starts_program = |line: &[Statement]| match &line[0].kind {
        StatementKind::Command(Command::Goto, target) => {
            target.first().and_then(constant).is_some_and(|it| it as usize > busy.len())
        }
        _ => command_of(&line[0]) == Some(Command::List),
    };
    let pokes = match busy.split_last() {
        Some((last, others)) if starts_program(last) && !has_labels => others,
        _ => &busy,
    };
    let first_addresses: Option<Vec<_>> =
        pokes.iter().map(|line| Some(poked_range(&line[0])?.start)).collect();
    writes_first_line && !has_labels
        || first_addresses.is_some_and(|all| all.iter().any(|&address| address >= start))
}

fn poked_range(statement: &Statement) -> Option<std::ops::Range<i32>> {
    let StatementKind::Poke { address, values } = &statement.kind else { return None };
    let first = i32::from(constant(address)?.cast_unsigned());
    Some(first..first + values.len() as i32)
}
