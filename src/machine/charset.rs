//! The Unicode characters that stand for the 256 codes.

/// Codes `#80` to `#A0`.
const GRAPHICS: [char; 33] = [
    '\u{3000}', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█', '・',
    '━', '┃', '╋', '┫', '┣', '┻', '┳', '┏', '┓', '┗', '┛', '◤', '◥', '◣', '◢', '¥',
];

/// Codes `#E0` to `#FF`, as the official web emulator writes them.
const PICTURES: [char; 32] = [
    '←', '→', '↑', '↓', '♠', '♥', '♣', '♦', '⚫', '⚪', '🔟', '🍙', '🐱', '👾', '♪', '🌀', '🚀',
    '🛸', '⌇', '🚁', '💥', '💰', '🧰', '📶', '🚪', '🕴', '🕺', '💃', '🏌', '🏃', '🚶', '🍓',
];

/// One-column likenesses of [`PICTURES`].
const NARROW_PICTURES: [char; 32] = [
    '←', '→', '↑', '↓', '♠', '♥', '♣', '♦', '○', '●', '⒑', '▵', 'ω', 'Ѫ', '♪', '@', '⍋', '⊖', '⌇',
    '∓', '✳', '¢', '⊟', '⊿', '▮', 'Ÿ', 'Ӿ', 'ʎ', '⊏', 'λ', '⊐', '❦',
];

/// One-column likenesses of codes 0 to 31.
const NARROW_LOW_CODES: [char; 32] = [
    ' ', '█', '▓', '▒', '░', 'Ψ', '▦', '♙', '⌫', '┄', '↵', '╫', '◌', '■', '□', '◰', '⏎', '▯', '▎',
    '▔', '▂', '♁', '©', '▕', '═', '╱', '╲', 'ʎ', '⇠', '⇢', '⇡', '⇣',
];

/// What to add to a code to get its half-width katakana.
const KATAKANA_OFFSET: u32 = 0xFF61 - 0xA1;

/// Where Unicode keeps its pictures of control codes, such as `␁`.
const CONTROL_PICTURES: u32 = 0x2400;

/// The character for `code` in text: never a control character, and a space for code 0.
pub fn to_char(code: u8) -> char {
    let shifted = |offset| char::from_u32(offset + u32::from(code)).unwrap_or('?');
    match code {
        0 => ' ',
        1..=0x1F => shifted(CONTROL_PICTURES),
        0x20..=0x7E => char::from(code),
        0x7F => '␡',
        0x80..=0xA0 => GRAPHICS[usize::from(code - 0x80)],
        0xA1..=0xDF => shifted(KATAKANA_OFFSET),
        0xE0..=0xFF => PICTURES[usize::from(code - 0xE0)],
    }
}

/// [`to_char`] of each code.
pub fn to_text(codes: &[u8]) -> String {
    codes.iter().map(|&code| to_char(code)).collect()
}

/// A character that looks like `code` and takes exactly one column of a terminal.
pub fn to_narrow_char(code: u8) -> char {
    match code {
        0..=0x1F => NARROW_LOW_CODES[usize::from(code)],
        0x7F => '⌦',
        0x80 => ' ',
        0x90 => '∙',
        0xE0..=0xFF => NARROW_PICTURES[usize::from(code - 0xE0)],
        _ => to_char(code),
    }
}

/// The code that [`to_char`] writes as `character`.
pub fn from_char(character: char) -> Option<u8> {
    let shifted = |offset| u8::try_from(u32::from(character) - offset).ok();
    let find = |table: &[char], first: u8| {
        table.iter().position(|&entry| entry == character).map(|index| first + index as u8)
    };
    match character {
        ' '..='~' => shifted(0),
        '␁'..='␟' => shifted(CONTROL_PICTURES),
        '␡' => Some(0x7F),
        '｡'..='ﾟ' => shifted(KATAKANA_OFFSET),
        _ => find(&GRAPHICS, 0x80).or_else(|| find(&PICTURES, 0xE0)),
    }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthChar;

    use super::*;

    #[test]
    fn every_code_but_zero_comes_back_from_its_character() {
        for code in 1..=255 {
            assert!(!to_char(code).is_control());
            assert_eq!(from_char(to_char(code)), Some(code));
        }
        assert_eq!([0xB1, 0xDF, 0x91, 0xE9].map(to_char), ['ｱ', 'ﾟ', '━', '⚪']);
        assert_eq!(from_char('漢'), None);
    }

    #[test]
    fn narrow_characters_take_one_column() {
        // Terminals give each voicing mark a column; the crate counts it with the kana before.
        for code in (0..=255).filter(|code| !matches!(code, 0xDE | 0xDF)) {
            assert_eq!(to_narrow_char(code).width(), Some(1), "#{code:02X}");
        }
    }
}
