//! Text files to program bytes and back: encodings, labels, checks.
//!
//! A file goes through `encoding` to Unicode, through `line` to the machine's bytes, through
//! `prose` to lose what is not BASIC and through `labels` if it has no numbers. `load` then does
//! what typing it in would do. A slot's binary dump becomes text in `image` first.

pub(crate) mod analysis;
mod characters;
mod check;
mod directives;
#[cfg(any(feature = "internals", test))]
#[cfg_attr(test, allow(dead_code, unused_imports, reason = "the web page is its caller"))]
pub mod editing;
mod eight_bit;
mod encoding;
mod export;
mod firmware;
mod image;
mod labels;
mod line;
mod load;
mod notes;
mod outline;
mod pack;
mod padding;
mod parameters;
mod pieces;
mod problem;
mod prose;
pub mod trained;

use unicode_normalization::UnicodeNormalization;

use characters::Style;
pub use check::{Finding, Severity, check, digit_like};
pub use directives::pace_named_in;
pub use encoding::decode_text;
pub use export::{to_slot_text, to_text};
use line::Line;
use outline::Purpose;
pub use parameters::Parameter;
use problem::Place;
pub use problem::{MOST_REPORTED, Problem, ProblemKind};
use prose::Form;

use crate::host::LARGEST_FILE;
use crate::machine::{Capacity, Program, code};
use crate::sorting::Arrange;

/// Several times the lines that the largest machine holds. Blank ones are not counted.
const MOST_ROWS: usize = 30_000;

/// In characters: room for a paragraph of prose. BASIC's lexer needs stack for each one of a number.
const LONGEST_ROW: usize = 5_000;

const LAST_LINE_NUMBER: u32 = i16::MAX as u32;

/// The BASIC of one file: numbered lines and unnumbered commands, in the file's order.
#[derive(Clone, Debug)]
pub struct Listing {
    lines: Vec<Line>,
    /// The file's text, a row each, for quoting in messages.
    source: Vec<String>,
    warnings: Vec<Problem>,
    /// Whether it comes from a slot, so that its `POKE`s are all meant for the program area.
    is_slot: bool,
    /// The program area, if the file gives that as a dump or as `POKE`s, and not as lines.
    image: Option<Vec<u8>>,
}

impl Listing {
    /// What was skipped or guessed while reading.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    fn image_program(&self) -> Option<Program> {
        let image = self.image.as_ref()?;
        let mut program = Program::new(Capacity::LARGEST);
        program.replace(image).ok()?;
        Some(program)
    }

    /// From the row of the first numbered line up to that of the last.
    fn body_rows(&self) -> std::ops::Range<usize> {
        let mut rows = self.lines.iter().filter(|line| line.number.is_some()).map(|line| line.row);
        rows.next().unwrap_or(0)..rows.next_back().unwrap_or(0)
    }

    /// The unnumbered lines that do something.
    fn commands(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.number.is_none() && !line.is_idle())
    }
}

/// Reads a listing or a label source, in any encoding.
pub fn parse(bytes: &[u8]) -> Result<Listing, Problem> {
    let (listing, errors) = parse_leniently(bytes)?;
    errors.into_iter().next().map_or(Ok(listing), Err)
}

/// As much of the listing as can be read, and each error that has a place, in file order.
fn parse_leniently(bytes: &[u8]) -> Result<(Listing, Vec<Problem>), Problem> {
    if bytes.len() > LARGEST_FILE {
        return Err(Problem::with_file(ProblemKind::FileTooLarge));
    }
    let mut warnings = Vec::new();
    let dump = image::from_dump(bytes, &mut warnings);
    let text: String = match &dump {
        Some(image) => to_text(image),
        None => encoding::decode_listing(bytes, &mut warnings)?.nfc().collect(),
    };
    if text.lines().filter(|row| !row.is_empty()).count() > MOST_ROWS {
        return Err(Problem::with_file(ProblemKind::TooManyRows));
    }
    let source: Vec<String> = text.split('\n').map(str::to_owned).collect();
    if let Some(index) = source.iter().position(|row| row.chars().nth(LONGEST_ROW).is_some()) {
        let place = Place { row: index + 1, column: LONGEST_ROW + 1 };
        return Err(Problem::at(place, ProblemKind::RowTooLong));
    }
    let is_slot = dump.is_some() || has_slot_header(&source[0])?;
    let style = if is_slot { Style::default() } else { Style::of(&text) };
    let filled_rows = (1..).zip(&source).filter(|(_, row)| !row.is_empty());
    let mut lines: Vec<Line> =
        filled_rows.map(|(row, text)| Line::read(row, text, style)).collect();
    lines.retain(|line| line.is_note || line.number.is_some() || !line.is_blank());

    let was_empty = lines.is_empty();
    let (mut lines, form) = prose::sift(lines, &source, is_slot, &mut warnings);
    if was_empty {
        warnings.push(Problem::with_file(ProblemKind::Empty));
    } else if lines.is_empty() {
        return Err(Problem::with_file(ProblemKind::NoBasic));
    }
    let mut errors: Vec<Problem> = lines.iter().filter_map(|line| line.error.clone()).collect();
    if form == Form::Unnumbered {
        lines = labels::number(lines, &mut errors);
    }
    lines.retain(|line| {
        let is_in_range = line.number.is_none_or(|number| (1..=LAST_LINE_NUMBER).contains(&number));
        if !is_in_range {
            match outline::purpose(&line.text) {
                Purpose::Nothing => {
                    warnings.push(Problem::at(line.start(), ProblemKind::SkippedBadLineNumber))
                }
                _ => errors.push(Problem::at(line.start(), ProblemKind::BadLineNumber)),
            }
        }
        is_in_range
    });
    if !is_slot {
        padding::drop_common(&mut lines, &source);
    }
    for line in lines.iter_mut().filter(|line| !line.is_idle()) {
        errors.extend(shorten_to_fit(line).err());
        warnings.append(&mut line.warnings);
    }
    errors.arrange_by_key(|error| error.place);
    warnings.extend(style.doubt(&source));
    problem::abridge(&mut warnings);
    let mut listing = Listing { lines, source, warnings, is_slot, image: dump };
    if form == Form::Poked && errors.is_empty() {
        listing.image = Some(listing.program_bytes(Capacity::LARGEST)?);
    }
    // It comes first, since it may explain all the others.
    if let Some(warning) = firmware::warning(&listing) {
        listing.warnings.insert(0, warning);
    }
    Ok((listing, errors))
}

fn has_slot_header(first_row: &str) -> Result<bool, Problem> {
    match first_row.strip_prefix(export::HEADER).map(|version| version.trim().parse::<u32>()) {
        Some(Ok(export::FORMAT)) => Ok(true),
        Some(Ok(version)) if version > export::FORMAT => {
            Err(Problem::with_file(ProblemKind::NewerFormat(version)))
        }
        _ => Ok(false),
    }
}

fn shorten_to_fit(line: &mut Line) -> Result<(), Problem> {
    let longest = match line.number {
        Some(_) => Program::LONGEST_TEXT,
        None => crate::machine::PROMPT_LINE_LENGTH,
    };
    if line.number.is_none() || !line.ends_quoted {
        line.drop_trailing_spaces(line.text.len().saturating_sub(longest));
    }
    match line.text.len() {
        length if length > longest => {
            Err(Problem::at(line.place(longest), ProblemKind::LineTooLong { length, longest }))
        }
        _ => Ok(()),
    }
}

/// The keys that type `text` into the machine, with characters read as in a listing file.
/// One that the machine lacks becomes `?`.
pub fn keystrokes(text: &str) -> Vec<u8> {
    let text: String = encoding::with_plain_line_ends(text).nfc().collect();
    let style = Style::of(&text);
    let typed = |row| line::keystrokes(row, style);
    text.split('\n').map(typed).collect::<Vec<_>>().join(&code::ENTER)
}

#[cfg(test)]
mod tests;
