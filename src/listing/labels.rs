//! Numbering a label source.

use std::collections::HashMap;
use std::ops::Range;

use super::line::Line;
use super::outline::{self, Purpose, is_in_name};
use super::problem::{MOST_REPORTED, Problem, ProblemKind};
use crate::machine::charset;

struct Label {
    number: u32,
    row: usize,
    /// Whether its line has a character that the machine lacks, perhaps in the name.
    is_damaged: bool,
}

type Labels = HashMap<Vec<u8>, Label>;

/// Numbers `lines` 1, 2, 3... and replaces each label by its number. A `NEW` before the program
/// and a `RUN` or `SAVE` after it stay unnumbered commands.
pub(super) fn number(mut lines: Vec<Line>, errors: &mut Vec<Problem>) -> Vec<Line> {
    let opening = opening_commands(&lines);
    let closing = lines.split_off(closing_commands(&lines, opening));
    let mut program = Vec::new();
    let mut labels = Labels::new();
    for mut line in lines.split_off(opening) {
        let number = program.len() as u32 + 1;
        if let Some(span) = line.definition.clone() {
            errors.extend(define(&mut labels, &line, span.clone(), number).err());
            if line.text[span.end..].iter().all(|byte| b" :".contains(byte)) {
                continue;
            }
        }
        line.number = Some(number);
        program.push(line);
    }
    let beyond = program.len() as u32 + 1;
    let mut jumps_beyond = false;
    for line in &mut program {
        jumps_beyond |= resolve(line, &labels, errors).contains(&beyond);
    }
    // A label at the very end has no line to name, so it gets one.
    if let Some(label) = labels.values().find(|label| jumps_beyond && label.number == beyond) {
        let end = Line {
            row: label.row,
            first_column: 1,
            number: Some(beyond),
            text: b"END".into(),
            ..Line::default()
        };
        program.push(end);
    }
    lines.into_iter().chain(program).chain(closing).collect()
}

/// How many lines at the top, up to a `NEW`, prepare the machine.
fn opening_commands(lines: &[Line]) -> usize {
    let purposes = lines.iter().map(|line| outline::purpose(&line.text));
    let mut preamble =
        purposes.take_while(|purpose| matches!(purpose, Purpose::New | Purpose::Nothing));
    preamble.position(|purpose| purpose == Purpose::New).map_or(0, |at| at + 1)
}

/// Where the `RUN` and `SAVE` lines at the bottom start. A `RUN` that the program could reach
/// restarts it, and belongs to it, unless it stands apart or the file opened with commands.
fn closing_commands(lines: &[Line], opening: usize) -> usize {
    let mut start = lines.len();
    while start > opening + 1 {
        let (before, last) = (&lines[start - 2], &lines[start - 1]);
        let is_command = match outline::purpose(&last.text) {
            _ if before.definition.is_some()
                && outline::purpose(&before.text) == Purpose::Nothing =>
            {
                false
            }
            Purpose::Save => true,
            Purpose::Run => {
                opening > 0
                    || last.row > before.row + 1
                    || outline::never_falls_through(&before.text)
                    || outline::purpose(&before.text) == Purpose::Save
            }
            _ => false,
        };
        if !is_command {
            break;
        }
        start -= 1;
    }
    start
}

fn define(
    labels: &mut Labels,
    line: &Line,
    span: Range<usize>,
    number: u32,
) -> Result<(), Problem> {
    let name = line.text[span].trim_ascii_start();
    match labels
        .insert(name.to_vec(), Label { number, row: line.row, is_damaged: line.error.is_some() })
    {
        Some(first) => {
            let (label, first_row) = (charset::to_text(name), first.row);
            Err(Problem::at(line.start(), ProblemKind::RepeatedLabel { label, first_row }))
        }
        None => Ok(()),
    }
}

/// Replaces the labels that `line` uses, and returns their numbers.
fn resolve(line: &mut Line, labels: &Labels, errors: &mut Vec<Problem>) -> Vec<u32> {
    let (mut text, mut columns, mut used) = (Vec::new(), Vec::new(), Vec::new());
    let mut copied = 0;
    for span in std::mem::take(&mut line.operands) {
        let Some((length, label)) = find(&line.text[span.clone()], labels) else {
            // Looking for a near name takes time, and nobody reads past the first few.
            if errors.len() < MOST_REPORTED {
                errors.extend(unknown(line, span, labels));
            }
            continue;
        };
        text.extend(&line.text[copied..span.start]);
        columns.extend(&line.columns[copied..span.start]);
        text.extend(label.number.to_string().bytes());
        columns.resize(text.len(), line.columns[span.start]);
        copied = span.start + length;
        used.push(label.number);
    }
    line.text.splice(..copied, text);
    line.columns.splice(..copied, columns);
    used
}

/// The longest label that starts `text` as a whole word, and its length.
fn find<'a>(text: &[u8], labels: &'a Labels) -> Option<(usize, &'a Label)> {
    const LONGEST_NAME: usize = 200;
    (1..=text.len().min(LONGEST_NAME))
        .rev()
        .filter(|&length| !text.get(length).is_some_and(is_in_name))
        .find_map(|length| Some((length, labels.get(&text[..length])?)))
}

/// `None` if the fault lies with the line that defines the label, which has an error of its own.
fn unknown(line: &Line, span: Range<usize>, labels: &Labels) -> Option<Problem> {
    let text = &line.text[span.clone()];
    let name = &text[..1 + text[1..].iter().take_while(|byte| is_in_name(byte)).count()];
    let nearest = outline::nearest(name, labels.keys().map(Vec::as_slice));
    if nearest.is_some_and(|near| labels[near].is_damaged) {
        return None;
    }
    let (label, nearest) = (charset::to_text(name), nearest.map(charset::to_text));
    Some(Problem::at(line.place(span.start), ProblemKind::UnknownLabel { label, nearest }))
}
