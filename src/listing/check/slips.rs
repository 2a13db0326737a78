//! The commonest slips in copying a listing: `1O`, `=>` and `7A0` with no `#`. A guess counts only
//! if the parser then reads past it.

use super::finding::{Finding, Lookalike, Mistake};
use crate::basic::lexer::{self, Span};
use crate::basic::syntax::{Parser, Statement};
use crate::listing::line::Line;
use crate::listing::outline::is_sound;
use crate::machine::{Address, Program, charset};
use crate::sorting::Arrange;

/// The most slips that are mended in one line.
const MOST_SLIPS: usize = 16;
/// No number is longer: `#FFFF` or `32767`.
const LONGEST_NUMBER: usize = 5;

/// `text[span]` should have been `new`.
struct Guess {
    span: Span,
    new: Vec<u8>,
    mistake: Mistake,
}

/// The digit that `byte` is, or looks like.
pub fn digit_like(byte: u8) -> Option<u8> {
    match byte {
        b'O' | b'o' => Some(b'0'),
        b'I' | b'l' => Some(b'1'),
        _ => byte.is_ascii_digit().then_some(byte),
    }
}

/// The slip that broke `statement`. Its repair takes in any more of them further along the line.
pub(super) fn explain(statement: &Statement, line: &Line, program: &Program) -> Option<Finding> {
    let from = super::repair::start_of_doubt(statement, &line.text, program);
    let mut line = line.clone();
    let mut found: Option<Finding> = None;
    for _ in 0..MOST_SLIPS {
        let Some(Guess { span, new, mistake }) = next_slip(&line.text, from, program) else {
            break;
        };
        let spot = match mistake {
            Mistake::Lookalike { .. } => letters_in(&line.text, span.clone()),
            _ => span.clone(),
        };
        let finding = found.take().unwrap_or_else(|| Finding::error(&line, spot, mistake));
        found = Some(finding.mended(&line, span.clone(), charset::to_text(&new)));
        // Only the columns after the slip are asked for again.
        line.columns.splice(span.clone(), vec![line.columns[span.start]; new.len()]);
        line.text.splice(span, new);
    }
    found
}

/// From the first letter in `text[span]` to the last.
fn letters_in(text: &[u8], span: Span) -> Span {
    let mut letters = span.clone().filter(|&at| text[at].is_ascii_alphabetic());
    let first = letters.next().unwrap_or(span.start);
    first..letters.next_back().unwrap_or(first) + 1
}

/// Where reading stops, unless it gets to the end.
fn stop_in(text: &[u8], from: usize, program: &Program) -> Option<usize> {
    let broken = Parser::new(text, program).starting_at(from).find(|it| !is_sound(it))?;
    Some(broken.failure.map_or(broken.span.start, |failure| failure.span.start))
}

fn next_slip(text: &[u8], from: usize, program: &Program) -> Option<Guess> {
    let stop = stop_in(text, from, program)?;
    let guesses = swapped_comparison(text, stop).into_iter();
    let mut guesses = guesses.chain(letters_for_digits(text, stop)).chain(bare_hex(text, stop));
    guesses.find(|Guess { span, new, .. }| {
        let mended = [&text[..span.start], new, &text[span.end..]].concat();
        let end = lexer::token_at(&mended, span.start + new.len()).1.start;
        span.start >= from && stop_in(&mended, from, program).is_none_or(|stop| stop > end)
    })
}

fn swapped_comparison(text: &[u8], stop: usize) -> Option<Guess> {
    let sign = *text.get(stop).filter(|sign| b"<>".contains(sign))?;
    let start = text[..stop].trim_ascii_end().strip_suffix(b"=")?.len();
    let mistake = Mistake::SwappedComparison(char::from(sign));
    Some(Guess { span: start..stop + 1, new: vec![sign, b'='], mistake })
}

/// The short stretches of bytes that `fits` which hold `stop`, the longest first.
fn words_at(text: &[u8], stop: usize, fits: impl Fn(&u8) -> bool) -> Vec<Span> {
    let back = text[..stop].iter().rev().take(LONGEST_NUMBER).take_while(|it| fits(it)).count();
    let forth = text[stop..].iter().take(LONGEST_NUMBER).take_while(|it| fits(it)).count();
    let mut words: Vec<Span> = (stop - back..=stop)
        .flat_map(|start| (stop + 1..=stop + forth).map(move |end| start..end))
        .collect();
    words.arrange_by_key(|word| std::cmp::Reverse(word.len()));
    words
}

fn letters_for_digits(text: &[u8], stop: usize) -> impl Iterator<Item = Guess> {
    words_at(text, stop, |&byte| digit_like(byte).is_some()).into_iter().filter_map(|span| {
        let typed = &text[span.clone()];
        let slip = match typed.iter().find(|byte| byte.is_ascii_alphabetic())? {
            b'O' | b'o' => Lookalike::LetterForZero,
            _ => Lookalike::LetterForOne,
        };
        let new: Vec<u8> = typed.iter().copied().filter_map(digit_like).collect();
        let mistake = Mistake::Lookalike { slip, meant: charset::to_text(&new) };
        typed.iter().any(u8::is_ascii_digit).then_some(Guess { span, new, mistake })
    })
}

fn bare_hex(text: &[u8], stop: usize) -> impl Iterator<Item = Guess> {
    let statement = text[..stop].rsplit(|&byte| byte == b':').next().unwrap_or_default();
    let statement = charset::to_text(statement).to_ascii_uppercase();
    let is_about_memory =
        ["PEEK", "POKE", "COPY", "USR"].iter().any(|word| statement.contains(word));
    let is_among_bytes = statement.contains("POKE") && statement.contains(',');
    words_at(text, stop, u8::is_ascii_hexdigit).into_iter().filter_map(move |span| {
        let digits = charset::to_text(&text[span.clone()]);
        let address = Address(u16::from_str_radix(&digits, 16).ok()?);
        let is_address = (Address::PATTERNS..Address(0x1200)).contains(&address)
            && (is_about_memory || text[span.start].is_ascii_digit());
        let is_byte = is_among_bytes && digits.len() == 2;
        let has_letter = digits.contains(|c: char| c.is_ascii_alphabetic());
        (has_letter && (is_address || is_byte)).then(|| Guess {
            span,
            new: format!("#{digits}").into_bytes(),
            mistake: Mistake::BareHex(digits),
        })
    })
}
