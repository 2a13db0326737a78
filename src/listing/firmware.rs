//! Signs that a listing was written for IchigoCake or for firmware later than 1.4.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::analysis::{constant, expressions};
use super::line::Line;
use super::outline::{self, command_of};
use super::pieces::{Kind, pieces};
use super::problem::{Place, Problem, ProblemKind};
use super::{Listing, image};
use crate::basic::keywords::{Command, Function};
use crate::basic::syntax::{ExpressionKind, Statement};
use crate::machine::charset;

/// How the commands begin that only those machines have.
const LATER_COMMANDS: [&str; 3] = ["PC.", "SEC.", "WS.OUT"];

/// The array cells that IchigoCake adds, but for [102], which is more likely a miscount.
const CAKE_CELLS: RangeInclusive<i16> = 103..=357;

/// IchigoCake keeps its program this many bytes further on, at #E00.
const CAKE_PROGRAM_OFFSET: usize = 0x200;

/// What authors write, in lower case and without spaces.
const CAKE_CLAIMS: [&str; 7] = [
    "forichigocake",
    "ichigocakeonly",
    "ichigocakebasic",
    "ichigocake用",
    "ichigocake専用",
    "ichigocake版",
    "ichigocake向け",
];
const LATER_CLAIMS: [&str; 4] = ["1.5orlater", "1.5ornewer", "1.5以降", "1.5以上"];

/// One warning, for the plainest sign that there is.
pub(super) fn warning(listing: &Listing) -> Option<Problem> {
    let parsed: Vec<(&Line, Statement)> = (listing.lines.iter())
        .flat_map(|line| outline::statements(&line.text).into_iter().map(move |it| (line, it)))
        .collect();
    // A program that asks for the version looks after the differences itself.
    let asks_version = parsed
        .iter()
        .flat_map(|(_, it)| expressions(it))
        .any(|part| matches!(part.kind, ExpressionKind::Call(Function::Version, _)));
    let first = |sign: fn(&Line, &Statement) -> Option<Problem>| {
        parsed.iter().filter(|_| !asks_version).find_map(|(line, it)| sign(line, it))
    };
    first(later_command)
        .or_else(|| first(cake_cell))
        .or_else(|| cake_image(listing))
        .or_else(|| claim(&listing.source))
        .or_else(|| first(accepted_command))
}

fn later_command(line: &Line, statement: &Statement) -> Option<Problem> {
    statement.failure.as_ref()?;
    let text = &line.text[statement.span.start..];
    let length = text.iter().take_while(|&&it| it.is_ascii_alphabetic() || it == b'.').count();
    let word = charset::to_text(&text[..length]).to_ascii_uppercase();
    let is_later = !word.ends_with('.') && LATER_COMMANDS.iter().any(|it| word.starts_with(it));
    is_later.then(|| {
        let kind = ProblemKind::LaterCommand(word);
        Problem::at(line.place(statement.span.start), kind)
    })
}

fn cake_cell(line: &Line, statement: &Statement) -> Option<Problem> {
    expressions(statement).into_iter().find_map(|part| {
        let ExpressionKind::Element(index) = &part.kind else { return None };
        let cell = constant(index).filter(|cell| CAKE_CELLS.contains(cell))?;
        let kind = ProblemKind::CakeCell(cell);
        Some(Problem::at(line.place(index.span.start), kind))
    })
}

fn cake_image(listing: &Listing) -> Option<Problem> {
    let (before, lines) = listing.image.as_ref()?.split_at_checked(CAKE_PROGRAM_OFFSET)?;
    (before.starts_with(&[0, 0]) && image::starts_with_lines(lines))
        .then(|| Problem::with_file(ProblemKind::CakeImage))
}

/// A title or comment that says so. One that also names this machine's version is no sign.
fn claim(source: &[String]) -> Option<Problem> {
    let mut rows = (1..).zip(source).filter(|(_, text)| text.contains(['g', 'G', 'ｇ', 'Ｇ']));
    rows.find_map(|(row, text)| {
        let said = pieces(text).filter(|piece| piece.kind != Kind::Quoted);
        let letters = said.flat_map(|piece| piece.text.nfkc()).filter(|c| !c.is_whitespace());
        let said = letters.collect::<String>().to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| said.contains(phrase));
        let kind = match says(&["ichigojam"]) {
            _ if says(&["1.4", "notfor", "also", "ではな", "でも"]) => return None,
            false if says(&CAKE_CLAIMS) => ProblemKind::ClaimsCake,
            true if says(&LATER_CLAIMS) => ProblemKind::ClaimsLaterFirmware,
            _ => return None,
        };
        Some(Problem::at(Place { row, column: 1 }, kind))
    })
}

fn accepted_command(line: &Line, statement: &Statement) -> Option<Problem> {
    let word = match command_of(statement).filter(|_| statement.failure.is_none())? {
        Command::KeyLayout => "KBD",
        Command::Dac => "DAC",
        _ => return None,
    };
    let kind = ProblemKind::AcceptedLaterCommand(word);
    Some(Problem::at(line.place(statement.span.start), kind))
}
