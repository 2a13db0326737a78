//! Mistakes in what was just typed: those that `check` knows, and those that only the screen shows.

use super::remark::{Remark, Spot, Tone};
use crate::commands::check::{CheckReport, Diagnostic};
use crate::i18n::{Message, msg};
use crate::listing::{self, Severity};
use crate::machine::{LineNumber, Program, charset};
use crate::sorting::Arrange;

/// How the lines begin that belong in a program, and are seldom meant for the prompt.
const PROGRAM_WORDS: [&str; 11] =
    ["IF", "FOR", "NEXT", "GOTO", "GSB", "GOSUB", "RTN", "RETURN", "END", "LET", "["];

/// The number that a typed line begins with, if the machine takes it as one, and the rest.
pub fn split(line: &[u8]) -> (Option<LineNumber>, &[u8]) {
    let typed = line.trim_ascii_start();
    let (digits, rest) = typed.split_at(typed.iter().take_while(|it| it.is_ascii_digit()).count());
    match String::from_utf8_lossy(digits).parse() {
        Ok(number @ 1..) => (Some(LineNumber(number)), rest.strip_prefix(b" ").unwrap_or(rest)),
        _ => (None, line),
    }
}

/// All that `check` finds in `program`, errors first.
pub fn in_program(program: &Program) -> Vec<Remark> {
    let spot = |found: &Diagnostic| {
        let spot = Spot::of_line(program, found.line?.try_into().ok()?)?;
        Some(narrowed(spot, found))
    };
    let found = diagnostics(&listing::to_text(program.bytes()), program);
    found.iter().map(|found| remark(found).at(spot(found))).collect()
}

fn diagnostics(text: &str, program: &Program) -> Vec<Diagnostic> {
    let report = CheckReport::of("", text.as_bytes(), program.capacity());
    let mut found = report.map(|report| report.diagnostics).unwrap_or_default();
    found.arrange_by_key(|found| found.severity);
    found
}

fn narrowed(spot: Spot, found: &Diagnostic) -> Spot {
    let Some(location) = &found.location else { return spot };
    let first = 1 + spot.number.map_or(0, |number| number.to_string().len() + 1);
    let [start, end] = [location.columns.start, location.columns.end];
    Spot { columns: start.saturating_sub(first)..end.saturating_sub(first), ..spot }
}

fn remark(found: &Diagnostic) -> Remark {
    let (tone, heading) = match (found.severity, found.line) {
        (Severity::Error, Some(line)) => {
            (Tone::Bad, msg!("A mistake in line {line}", "{line} 行にまちがいがあります"))
        }
        (Severity::Error, None) => (Tone::Bad, msg!("A mistake", "まちがいがあります")),
        (_, Some(line)) => {
            (Tone::Doubtful, msg!("Look again at line {line}", "{line} 行を確かめましょう"))
        }
        (_, None) => (Tone::Doubtful, msg!("Look again", "確かめましょう")),
    };
    let parts = [&found.message].into_iter().chain(&found.advice).chain(&found.note);
    Remark::new(tone, heading, Message::lines(parts.cloned()))
}

/// What is wrong with a line that was entered and has no line number. `has_failed` is whether the
/// machine answered it with an error.
pub fn in_command(line: &[u8], has_failed: bool, program: &Program) -> Option<Remark> {
    let (text, spot) = (charset::to_text(line), Spot::whole(None, line));
    let code = text.to_ascii_uppercase().replace(' ', "");
    if code.starts_with("SANMOKU") {
        let heading = msg!("That is for the terminal", "これは、ターミナルに打つコマンドです");
        let advice = msg!(
            "Only BASIC goes here. Ctrl+Q takes you back to the terminal, and your work is saved.",
            "ここに打てるのは BASIC だけです。Ctrl+Q でターミナルにもどれます。プログラムは保存されています。"
        );
        return Some(Remark::new(Tone::Doubtful, heading, advice).at(Some(spot)));
    }
    let assigns = code.as_bytes().get(1) == Some(&b'=');
    if assigns || PROGRAM_WORDS.iter().any(|word| code.starts_with(word)) {
        let advice = msg!(
            "It ran just once, and is not in your program. To keep it, put a line number in front and press Enter.",
            "1 回動いただけで、プログラムには入っていません。入れるには、前に行番号をつけて Enter をおします。"
        );
        let heading = msg!("This line has no number", "この行には、行番号がありません");
        return Some(Remark::new(Tone::Doubtful, heading, advice).at(Some(spot)));
    }
    let is_suspect = has_failed || code.starts_with(|first: char| first.is_ascii_digit());
    let found = is_suspect.then(|| diagnostics(&text, program))?.into_iter().next()?;
    Some(remark(&found).at(Some(narrowed(spot, &found))))
}

/// `6O V=1` is listed as `6 O V=1`, so only the line as it was typed shows that 60 was meant.
pub fn in_number(line: &[u8], program: &Program) -> Option<Remark> {
    let typed = line.trim_ascii();
    let word = typed.split(|&it| it == b' ').next().filter(|it| it.len() < typed.len())?;
    let is_mistyped = word.first()?.is_ascii_digit()
        && word.iter().any(u8::is_ascii_alphabetic)
        && word.iter().all(|&it| listing::digit_like(it).is_some());
    let found = is_mistyped.then(|| diagnostics(&charset::to_text(typed), program))?;
    let found = found.into_iter().find(|it| it.severity == Severity::Error)?;
    Some(remark(&found).at(Some(Spot::whole(None, typed))))
}

/// A line that reads differently on the screen and in the program.
pub fn not_entered(number: LineNumber, text: &[u8]) -> Remark {
    let heading = msg!("Line {number} needs Enter", "{number} 行で Enter をおしていません");
    let advice = msg!(
        "Only Enter makes a change count. Press Enter now to keep it, or the same key again to go on without it.",
        "Enter をおすまで、プログラムは変わりません。いま Enter をおしましょう。書きかえをやめるなら、さっきのキーをもう一度おします。"
    );
    Remark::new(Tone::Doubtful, heading, advice).at(Some(Spot::whole(Some(number), text)))
}
