//! Files that are not Unicode: the machine's own bytes, Shift_JIS, or both at once.
//!
//! The two agree on ASCII and half-width kana, but two of the machine's graphics are often a valid
//! kanji as well. So each string and comment is judged alone, and stays as it is unless it plainly
//! reads as Japanese.

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};

use super::characters::{self, Context, Style};
use super::encoding::strictly;
use super::pieces::{Kind, pieces};
use super::problem::{Place, Problem, ProblemKind, excerpt};

/// Curly quotes, dashes and the no-break space in Windows-1252.
const WESTERN_PUNCTUATION: &[u8] = b"\x91\x92\x93\x94\x96\x97\xA0";

/// One character for each byte, chosen so that it loads as that byte again.
pub(super) fn as_machine_text(bytes: &[u8]) -> String {
    let character = |&byte: &u8| match byte {
        0..0x80 => char::from(byte),
        // These three are read as a space, `/` and `\` outside strings.
        0x80 | 0x90 | 0xA0 => characters::escaped(byte),
        _ => crate::machine::charset::to_char(byte),
    };
    bytes.iter().map(character).collect()
}

/// Whether valid UTF-8 is more likely pairs of raw kana: `ﾊｲ` has the bytes of `ʲ`.
pub(super) fn is_kana_in_disguise(text: &str) -> bool {
    let high = || text.chars().filter(|c| !c.is_ascii());
    let is_kana_pair = |c: char| c < '\u{800}' && u32::from(c) & 0x3F > 0x20;
    let is_a_code = |c: char| matches!(c, '\u{80}'..='\u{11F}' | '\u{17F}'..='\u{1FF}');
    high().all(is_kana_pair) && !high().all(is_a_code) && !text.starts_with(super::export::HEADER)
}

pub(super) fn decode(bytes: &[u8], warnings: &mut Vec<Problem>) -> String {
    let lines = || bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    let mut reader = Reader {
        has_graphics: strictly(SHIFT_JIS, bytes).is_none(),
        has_japanese: false,
        row: 1,
        doubts: Vec::new(),
    };
    // The first pass only learns whether any part of the file is plainly Shift_JIS.
    lines().for_each(|line| drop(reader.line(line)));
    reader.doubts.clear();
    let (mut text, mut row) = (String::new(), 1);
    for line in lines() {
        reader.row = row;
        let is_second_half = line == b"\n" && text.ends_with('\r');
        row += usize::from(!is_second_half);
        text += &reader.line(line);
    }
    warnings.append(&mut reader.doubts);
    text
}

struct Reader {
    /// Whether some of the file cannot be Shift_JIS, and whether some of it must be.
    has_graphics: bool,
    has_japanese: bool,
    row: usize,
    doubts: Vec<Problem>,
}

impl Reader {
    fn line(&mut self, bytes: &[u8]) -> String {
        let raw = as_machine_text(bytes);
        if bytes.is_ascii() {
            return raw;
        }
        let mut rest = bytes;
        let parts: Vec<(Kind, &[u8])> = pieces(&raw)
            .map(|piece| {
                let length = piece.text.chars().count();
                (piece.kind, rest.split_off(..length).unwrap_or_default())
            })
            .collect();
        let is_numbered = parts.iter().any(|(kind, _)| *kind == Kind::Number);
        if let Some(text) = utf_8_line(bytes, is_numbered) {
            return text.to_owned();
        }
        let mut high_code = parts
            .iter()
            .filter(|(kind, _)| !kind.is_quoted())
            .flat_map(|(_, bytes)| bytes.iter().filter(|byte| !byte.is_ascii()))
            .peekable();
        if high_code.peek().is_some() {
            let is_western = high_code.any(|byte| WESTERN_PUNCTUATION.contains(byte));
            if let Some(text) = self.whole_line(bytes, is_numbered, is_western) {
                return text;
            }
        }
        let mut text = String::new();
        for (kind, bytes) in parts {
            let japanese = match kind {
                Kind::Quoted | Kind::Comment => self.passage(bytes, kind, is_numbered, &text),
                _ => None,
            };
            text += &japanese.unwrap_or_else(|| as_machine_text(bytes));
        }
        text
    }

    /// High bytes outside strings and comments are prose, full-width code or curly quotes, unless
    /// the line is data.
    fn whole_line(
        &mut self,
        bytes: &[u8],
        is_numbered: bool,
        may_be_western: bool,
    ) -> Option<String> {
        let japanese = strictly(SHIFT_JIS, bytes).filter(|text| text.chars().count() < bytes.len());
        if japanese.as_deref().is_some_and(|text| has_plain_code(text) || telling_letters(text) > 1)
        {
            self.has_japanese = true;
            return japanese;
        }
        let western = WINDOWS_1252.decode_without_bom_handling(bytes).0;
        if may_be_western && has_plain_code(&western) {
            return Some(western.into_owned());
        }
        // A title such as `3目並べ` has no space after its number.
        let is_glued =
            bytes.iter().find(|byte| !byte.is_ascii_digit()).is_some_and(|&byte| byte > 0x7F);
        japanese.filter(|_| !is_numbered || is_glued)
    }

    /// A string or comment as Shift_JIS, if that is what it is.
    fn passage(
        &mut self,
        bytes: &[u8],
        kind: Kind,
        is_numbered: bool,
        before: &str,
    ) -> Option<String> {
        let text = strictly(SHIFT_JIS, bytes).filter(|text| text.chars().count() < bytes.len())?;
        if text.trim_end().contains(|c: char| c.is_control() && c != '\t') {
            return None;
        }
        let telling = telling_letters(&text);
        let wide = bytes.len() - text.chars().count();
        // As the machine's bytes, these would be a quarter block followed by a kana.
        let has_hiragana = text.contains(|c| matches!(c, 'あ'..='み'));
        let is_enough = if self.has_graphics { telling > 2 } else { telling > 1 || has_hiragana };
        let is_plain = is_enough && telling * 4 >= wide;
        let is_unstored = !is_numbered && kind == Kind::Comment;
        if is_plain || is_unstored && telling > 0 {
            self.has_japanese = true;
        }
        if is_plain || self.has_japanese && (telling > 0 || is_unstored || is_katakana_word(&text))
        {
            return Some(text);
        }
        if self.has_japanese && kind == Kind::Quoted {
            let place = Place { row: self.row, column: before.chars().count() + 1 };
            self.doubts.push(Problem::at(place, ProblemKind::MayBeShiftJis(excerpt(&text))));
        }
        None
    }
}

/// Unlike a row of block graphics, a word does not repeat one letter.
fn is_katakana_word(text: &str) -> bool {
    let wide: Vec<char> = text.chars().filter(|c| !c.is_ascii()).collect();
    wide.iter().all(|c| matches!(c, 'ァ'..='ヶ')) && wide.iter().any(|c| *c != wide[0])
}

/// A line that a Unicode editor added to a file of raw bytes.
fn utf_8_line(bytes: &[u8], is_numbered: bool) -> Option<&str> {
    let text = str::from_utf8(bytes).ok()?;
    let is_known = |c| characters::codes(c, Context::Quoted, Style::default()).is_some();
    let is_telling = |c: char| c >= '\u{800}' && (!is_numbered || is_known(c));
    let has_wide_gap = text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('\u{A0}');
    (text.contains(is_telling) || has_wide_gap).then_some(text)
}

/// Whether everything outside strings and comments stands for ASCII.
fn has_plain_code(text: &str) -> bool {
    let is_plain = |c| {
        characters::codes(c, Context::Code, Style::default()).is_some_and(|codes| codes.is_ascii())
    };
    pieces(text)
        .filter(|piece| !matches!(piece.kind, Kind::Quoted | Kind::Comment | Kind::Aside))
        .all(|piece| piece.text.chars().all(is_plain))
}

/// How many two-byte characters the machine has, not counting any whose second byte would be a
/// block graphic: `▀▀` has the bytes of `ャ`.
fn telling_letters(text: &str) -> usize {
    let is_telling = |c: &char| {
        let mut buffer = [0; 4];
        let bytes = SHIFT_JIS.encode(c.encode_utf8(&mut buffer)).0;
        matches!(*bytes, [0x81..=0x84, second] if !matches!(second, 0x80..=0x9F))
            && characters::codes(*c, Context::Quoted, Style::default()).is_some()
    };
    text.chars().filter(|c| !c.is_ascii()).filter(is_telling).count()
}
