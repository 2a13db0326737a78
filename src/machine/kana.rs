//! Romaji to half-width katakana, a key at a time.

use super::{charset, code};

/// The consonants before a vowel, and what they spell with A, I, U, E and O. `-` is nothing.
const SYLLABLES: &[(&str, &str)] = &[
    ("", "ｱ ｲ ｳ ｴ ｵ"),
    ("K", "ｶ ｷ ｸ ｹ ｺ"),
    ("C", "ｶ ｼ ｸ ｾ ｺ"),
    ("Q", "ｸｧ ｸｨ ｸ ｸｪ ｸｫ"),
    ("S", "ｻ ｼ ｽ ｾ ｿ"),
    ("T", "ﾀ ﾁ ﾂ ﾃ ﾄ"),
    ("N", "ﾅ ﾆ ﾇ ﾈ ﾉ"),
    ("H", "ﾊ ﾋ ﾌ ﾍ ﾎ"),
    ("F", "ﾌｧ ﾌｨ ﾌ ﾌｪ ﾌｫ"),
    ("M", "ﾏ ﾐ ﾑ ﾒ ﾓ"),
    ("Y", "ﾔ ｲ ﾕ ｲｪ ﾖ"),
    ("R", "ﾗ ﾘ ﾙ ﾚ ﾛ"),
    ("W", "ﾜ ｳｨ ｳ ｳｪ ｦ"),
    ("G", "ｶﾞ ｷﾞ ｸﾞ ｹﾞ ｺﾞ"),
    ("Z", "ｻﾞ ｼﾞ ｽﾞ ｾﾞ ｿﾞ"),
    ("J", "ｼﾞｬ ｼﾞ ｼﾞｭ ｼﾞｪ ｼﾞｮ"),
    ("D", "ﾀﾞ ﾁﾞ ﾂﾞ ﾃﾞ ﾄﾞ"),
    ("B", "ﾊﾞ ﾋﾞ ﾌﾞ ﾍﾞ ﾎﾞ"),
    ("P", "ﾊﾟ ﾋﾟ ﾌﾟ ﾍﾟ ﾎﾟ"),
    ("V", "ｳﾞｧ ｳﾞｨ ｳﾞ ｳﾞｪ ｳﾞｫ"),
    ("L", "ｧ ｨ ｩ ｪ ｫ"),
    ("LY", "ｬ ｨ ｭ ｪ ｮ"),
    ("LT", "- - ｯ - -"),
    ("LTS", "- - ｯ - -"),
    ("SH", "ｼｬ ｼ ｼｭ ｼｪ ｼｮ"),
    ("CH", "ﾁｬ ﾁ ﾁｭ ﾁｪ ﾁｮ"),
    ("CY", "ﾁｬ ﾁｨ ﾁｭ ﾁｪ ﾁｮ"),
    ("TS", "ﾂｧ ﾂｨ ﾂ ﾂｪ ﾂｫ"),
    ("TH", "ﾃｬ ﾃｨ ﾃｭ ﾃｪ ﾃｮ"),
    ("DH", "ﾃﾞｬ ﾃﾞｨ ﾃﾞｭ ﾃﾞｪ ﾃﾞｮ"),
    ("TW", "ﾄｧ ﾄｨ ﾄｩ ﾄｪ ﾄｫ"),
    ("DW", "ﾄﾞｧ ﾄﾞｨ ﾄﾞｩ ﾄﾞｪ ﾄﾞｫ"),
    ("WH", "ｳｧ ｳｨ ｳ ｳｪ ｳｫ"),
    ("FY", "ﾌｬ ﾌｨ ﾌｭ ﾌｪ ﾌｮ"),
    ("VY", "ｳﾞｬ ｳﾞｨ ｳﾞｭ ｳﾞｪ ｳﾞｮ"),
];

const SMALL_TSU: u8 = 0xAF;
const SYLLABIC_N: u8 = 0xDD;
const PUNCTUATION: [(u8, u8); 7] = [
    (b'.', 0xA1),
    (b',', 0xA4),
    (b'-', 0xB0),
    (b'[', 0xA2),
    (b']', 0xA3),
    (b'/', 0xA5),
    (b'\\', 0xA0),
];
/// No syllable has more consonants.
const LONGEST_ONSET: usize = 3;

/// The consonants that show on the screen and still wait for their vowel.
#[derive(Clone, Default)]
pub struct Romaji {
    consonants: String,
}

impl Romaji {
    /// The keys to type for `key`: backspaces take away the consonants that kana replace.
    pub fn convert(&mut self, key: u8) -> Vec<u8> {
        let letter = key.to_ascii_uppercase();
        let consonants = std::mem::take(&mut self.consonants);
        if let Some(vowel) = b"AIUEO".iter().position(|&vowel| vowel == letter) {
            return match syllable(&consonants, vowel) {
                Some(kana) => [vec![code::BACKSPACE; consonants.len()], kana].concat(),
                None => vec![key],
            };
        }
        let previous = consonants.bytes().last();
        if key == code::BACKSPACE {
            self.consonants = consonants;
            self.consonants.pop();
            return vec![key];
        }
        let mut keys = match previous {
            Some(b'N') if letter == b'N' => return vec![code::BACKSPACE, SYLLABIC_N],
            Some(b'N') if letter != b'Y' => vec![code::BACKSPACE, SYLLABIC_N],
            Some(doubled) if doubled == letter => vec![code::BACKSPACE, SMALL_TSU],
            Some(b'T') if letter == b'C' => vec![code::BACKSPACE, SMALL_TSU],
            _ => {
                if letter.is_ascii_alphabetic() && consonants.len() < LONGEST_ONSET {
                    self.consonants = consonants;
                }
                Vec::new()
            }
        };
        if letter.is_ascii_alphabetic() {
            self.consonants.push(letter.into());
        }
        keys.push(PUNCTUATION.iter().find(|mark| mark.0 == key).map_or(key, |mark| mark.1));
        keys
    }
}

fn syllable(consonants: &str, vowel: usize) -> Option<Vec<u8>> {
    let consonants = consonants.replace('X', "L");
    let Some((_, row)) = SYLLABLES.iter().find(|(onset, _)| *onset == consonants) else {
        // KYA is KI and a small YA, and so for every other consonant.
        let base = consonants.strip_suffix('Y').filter(|base| base.len() == 1 && *base != "W")?;
        return Some([syllable(base, 1)?, syllable("LY", vowel)?].concat());
    };
    let kana = row.split(' ').nth(vowel).filter(|kana| *kana != "-")?;
    kana.chars().map(charset::from_char).collect()
}
