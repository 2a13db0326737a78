//! Which of the machine's codes a Unicode character stands for.

use arrayvec::ArrayVec;
use unicode_normalization::UnicodeNormalization;

use super::pieces::{Kind, pieces};
use super::problem::{Place, Problem, ProblemKind};
use crate::machine::charset;

/// Any code may be written as this code point plus the code.
const ESCAPES: u32 = 0x100;

const NO_BREAK_SPACE: char = '\u{A0}';

/// What OneFiveCrowd exports for codes 1 to 31, in order.
const ONE_FIVE_CROWD: &str = "⬛▓▒░🏋🧱🧬⌫⸏⏎🪜◌■□␏␐▯▏▔▁💍↪▕🟰╱╲⛹⭠⭢⭡⭣";
/// Those of them that other files have too, and that therefore say nothing about a file.
const COMMONPLACE: &str = "■□␏␐";

/// Characters that editors and fonts offer in place of the machine's, and the code of each.
const LIKENESSES: [(&str, u8); 27] = [
    ("‘’‚′", b'\''),
    ("‐‑‒–—―−", b'-'),
    ("〜∼", b'~'),
    ("■", 0x8F),
    ("─", 0x91),
    ("│", 0x92),
    ("┼", 0x93),
    ("┤", 0x94),
    ("├", 0x95),
    ("┴", 0x96),
    ("┬", 0x97),
    ("┌╭", 0x98),
    ("┐╮", 0x99),
    ("└╰", 0x9A),
    ("┘╯", 0x9B),
    ("￥", 0xA0),
    ("ヰ", 0xB2),
    ("ヱ", 0xB4),
    ("ヵ", 0xB6),
    ("ヶ", 0xB9),
    ("ヮ", 0xDC),
    ("゛", 0xDE),
    ("゜", 0xDF),
    ("❤", 0xE5),
    ("○◯", 0xE8),
    ("●", 0xE9),
    ("🎵", 0xEE),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Code,
    /// In a string or a comment, where the machine's own characters come first.
    Quoted,
}

/// What a file as a whole says about the characters that two conventions claim.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    /// High codes are written as U+0080 to U+00FF, so `¥` is `#A5`.
    latin_1: bool,
    /// And U+00A0 is `#A0`, not a space from a web page.
    latin_1_a0: bool,
    /// OneFiveCrowd wrote it, so `■` is code 13 and not the full block.
    one_five_crowd: bool,
}

impl Style {
    pub fn of(text: &str) -> Self {
        let (mut latin_1, mut unicode, mut web_spaces) = (false, false, false);
        let mut one_five_crowd = false;
        for line in text.lines().filter(|line| !line.is_ascii()) {
            let is_stored = is_stored(line);
            for piece in pieces(line) {
                let is_quoted = piece.kind.is_quoted();
                for c in piece.text.chars() {
                    one_five_crowd |=
                        is_stored && low_code(c).is_some() && !COMMONPLACE.contains(c);
                    match c {
                        NO_BREAK_SPACE => web_spaces |= !is_quoted,
                        '¥' => {}
                        '\u{80}'..='\u{9F}' => latin_1 = true,
                        '\u{A1}'..='\u{FF}' => latin_1 |= is_quoted && is_stored,
                        '\u{100}'.. => unicode |= piece.kind == Kind::Quoted,
                        _ => {}
                    }
                }
            }
        }
        latin_1 &= !unicode;
        Self { latin_1, latin_1_a0: latin_1 && !web_spaces, one_five_crowd }
    }

    /// A warning at the first `■` that is read as OneFiveCrowd means it.
    pub fn doubt(self, source: &[String]) -> Option<Problem> {
        let mut rows = (1..).zip(source).filter(|_| self.one_five_crowd);
        let place = rows.find_map(|(row, text)| {
            let index = text.chars().position(|c| c == '■').filter(|_| is_stored(text))?;
            Some(Place { row, column: index + 1 })
        })?;
        Some(Problem::at(place, ProblemKind::BlockReadAsCode13))
    }
}

/// Whether a row looks like part of a program, and not like the prose around one.
fn is_stored(row: &str) -> bool {
    pieces(row).any(|piece| matches!(piece.kind, Kind::Number | Kind::Quoted))
}

fn low_code(c: char) -> Option<u8> {
    ONE_FIVE_CROWD.chars().zip(1..).find(|&(written, _)| written == c).map(|(_, code)| code)
}

/// The character that loads as `code` wherever it stands.
pub(super) fn escaped(code: u8) -> char {
    char::from_u32(ESCAPES + u32::from(code)).expect("below the surrogates")
}

/// The codes for `c`: none if it is invisible, two for a voiced kana; `None` if the machine lacks it.
pub(super) fn codes(c: char, context: Context, style: Style) -> Option<ArrayVec<u8, 3>> {
    let these = |codes: &[u8]| codes.try_into().ok();
    let in_code = context == Context::Code;
    match c {
        '\t' if in_code => these(b"  "),
        '\x0C' | '\u{AD}' if in_code => these(b""),
        '\0'..='\x7F' => these(&[c as u8]),
        _ if is_invisible(c) => these(b""),
        // The signs of arithmetic lessons.
        '×' if in_code => these(b"*"),
        '÷' if in_code => these(b"/"),
        '≠' if in_code => these(b"<>"),
        '≤' | '≦' if in_code => these(b"<="),
        '≥' | '≧' if in_code => these(b">="),
        // What a Japanese input method gives for the ASCII keys.
        '\u{3000}' | NO_BREAK_SPACE if in_code => these(b" "),
        '¥' | '￥' if in_code => these(b"\\"),
        'ー' if in_code => these(b"-"),
        '、' if in_code => these(b","),
        '・' if in_code => these(b"/"),
        '「' if in_code => these(b"["),
        '」' if in_code => these(b"]"),
        NO_BREAK_SPACE if !style.latin_1_a0 => these(b" "),
        '¥' if !style.latin_1 => these(&[0xA0]),
        '\u{80}'..='\u{FF}' if in_code && !style.latin_1 => None,
        '\u{80}'..='\u{1FF}' => these(&[c as u8]),
        '！'..='～' => these(&[(u32::from(c) - 0xFEE0) as u8]),
        '“' | '”' | '„' | '‟' | '″' | '〝'..='〟' => these(b"\""),
        '…' => these(b"..."),
        '■' if style.one_five_crowd => these(&[low_code(c)?]),
        _ => match charset::from_char(c).or_else(|| likeness(c)).or_else(|| low_code(c)) {
            Some(code) => these(&[code]),
            None if c.is_whitespace() => these(b" "),
            None => kana(c),
        },
    }
}

/// Marks of direction and joining, and what picks an emoji's look.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{FEFF}')
        || matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{1F3FB}'..='\u{1F3FF}')
}

fn likeness(c: char) -> Option<u8> {
    LIKENESSES.iter().find(|(characters, _)| characters.contains(c)).map(|&(_, code)| code)
}

/// Hiragana and full-width katakana, with the voicing mark in a cell of its own.
fn kana(c: char) -> Option<ArrayVec<u8, 3>> {
    /// Codes `#A1` to `#DF` at full width.
    const WIDE: &str = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノ\
                        ハヒフヘホマミムメモヤユヨラリルレロワン\u{3099}\u{309A}";
    let katakana = match c {
        'ぁ'..='ゖ' => char::from_u32(u32::from(c) + 0x60)?,
        '\u{3000}'..='\u{30FF}' => c,
        _ => return None,
    };
    let code =
        |part| WIDE.chars().zip(0xA1..=0xDF).find(|&(wide, _)| wide == part).map(|(_, code)| code);
    std::iter::once(katakana).nfd().map(|part| code(part).or_else(|| likeness(part))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_wide_kana_gives_the_code_of_its_narrow_form() {
        for code in (0xA1..=0xDF).filter(|&code| code != 0xA5) {
            let wide = std::iter::once(charset::to_char(code)).nfkc().next().unwrap();
            assert_eq!(*codes(wide, Context::Quoted, Style::default()).unwrap(), [code], "{wide}");
        }
    }
}
