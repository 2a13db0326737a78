//! From a file's bytes to Unicode text.

use encoding_rs::{EUC_JP, Encoding, ISO_2022_JP, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::eight_bit;
use super::export::without_padding;
use super::problem::{FileFormat, Problem, ProblemKind};

const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// How files begin that people take for text.
const OTHER_FORMATS: [(&[u8], FileFormat); 8] = [
    (b"{\\rtf", FileFormat::RichText),
    (b"<!doctype html", FileFormat::WebPage),
    (b"<html", FileFormat::WebPage),
    (b"%PDF-", FileFormat::Pdf),
    (b"PK\x03\x04", FileFormat::Zip),
    (b"\x89PNG", FileFormat::Picture),
    (b"GIF8", FileFormat::Picture),
    (b"\xFF\xD8\xFF", FileFormat::Picture),
];

/// Any text file, whichever encoding it was saved in, with every line end made `\n`.
pub fn decode_text(bytes: &[u8]) -> String {
    let text = self_evident(bytes).unwrap_or_else(|| {
        let bytes = bytes.strip_prefix(UTF_8_MARK).unwrap_or(bytes);
        str::from_utf8(bytes)
            .ok()
            .map(str::to_owned)
            .or_else(|| euc_jp(bytes))
            .or_else(|| strictly(SHIFT_JIS, bytes))
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned())
    });
    with_plain_line_ends(&text)
}

/// Like [`decode_text`], but the machine's own bytes are one more encoding, and a file that is
/// not text is refused.
pub(super) fn decode_listing(bytes: &[u8], warnings: &mut Vec<Problem>) -> Result<String, Problem> {
    let wide = self_evident(bytes);
    let is_marked = bytes.starts_with(UTF_8_MARK);
    let bytes = bytes.strip_prefix(UTF_8_MARK).unwrap_or(bytes);
    refuse_other_formats(wide.as_ref().map_or(bytes, |text| text.as_bytes()))?;
    let text = wide.unwrap_or_else(|| match str::from_utf8(bytes) {
        Ok(text) if !is_marked && eight_bit::is_kana_in_disguise(text) => {
            warnings.push(Problem::with_file(ProblemKind::ReadAsKana));
            eight_bit::as_machine_text(bytes)
        }
        Ok(text) => text.to_owned(),
        Err(_) => euc_jp(bytes).unwrap_or_else(|| eight_bit::decode(bytes, warnings)),
    });
    let text = with_plain_line_ends(&text).replace('\0', "");
    Ok(text.split_inclusive('\n').map(without_colours).collect())
}

/// A row from a tool that colours its output, such as `grep`. Only a row that starts with a colour
/// code is taken for one, since elsewhere Esc may be the program's own.
fn without_colours(row: &str) -> String {
    const START: &str = "\x1B[";
    if !row.trim_start().starts_with(START) {
        return row.to_owned();
    }
    fn after_code(part: &str) -> &str {
        let last = part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        last.strip_prefix(['m', 'K']).unwrap_or(part)
    }
    row.split(START).map(after_code).collect()
}

fn refuse_other_formats(bytes: &[u8]) -> Result<(), Problem> {
    let start = bytes.trim_ascii_start();
    let begins =
        |magic: &[u8]| start.get(..magic.len()).is_some_and(|s| s.eq_ignore_ascii_case(magic));
    if let Some(&(_, format)) = OTHER_FORMATS.iter().find(|(magic, _)| begins(magic)) {
        return Err(Problem::with_file(ProblemKind::OtherFormat(format)));
    }
    // Zeros that pad a line or the file are harmless; anywhere else they mean binary data.
    let is_binary = bytes.windows(2).any(|pair| pair[0] == 0 && !b"\0\r\n".contains(&pair[1]))
        || bytes.first() == Some(&0);
    if is_binary {
        return Err(Problem::with_file(ProblemKind::ZeroBytes));
    }
    Ok(())
}

pub(super) fn with_plain_line_ends(text: &str) -> String {
    // MS-DOS editors end a file with Ctrl-Z, and serial transfers pad with it, after the last line end.
    let unpadded = text.trim_end_matches(['\x1A', '\0']);
    let is_data = unpadded
        .rsplit(['\r', '\n'])
        .next()
        .is_some_and(|last| last.contains('\'') || last.matches('"').count() % 2 == 1);
    let text = if is_data { text } else { unpadded };
    text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n")
}

/// Text in one of the encodings that cannot be mistaken for another.
fn self_evident(bytes: &[u8]) -> Option<String> {
    let utf_32 = |units: &[u8], read: fn([u8; 4]) -> u32| {
        units.as_chunks().0.iter().map(|&unit| char::from_u32(read(unit))).collect()
    };
    let lossy = |encoding: &'static Encoding, units| {
        Some(encoding.decode_without_bom_handling(units).0.into_owned())
    };
    match bytes {
        [0xFF, 0xFE, 0, 0, units @ ..] => utf_32(units, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, units @ ..] => utf_32(units, u32::from_be_bytes),
        [0xFF, 0xFE, units @ ..] => lossy(UTF_16LE, units),
        [0xFE, 0xFF, units @ ..] => lossy(UTF_16BE, units),
        _ if bytes.is_ascii() && bytes.windows(3).any(|three| three == b"\x1B$B") => {
            strictly(ISO_2022_JP, bytes)
        }
        _ => unmarked_utf_16(bytes),
    }
}

/// UTF-16 with no byte-order mark: it has zeros, and read one way round it is ordinary text.
fn unmarked_utf_16(bytes: &[u8]) -> Option<String> {
    if !without_padding(bytes).contains(&0) {
        return None;
    }
    let is_ordinary =
        |c: &char| matches!(c, '\t'..='\r' | ' '..='~' | '\u{3000}'..='\u{30FF}' | '！'..='ﾟ');
    let readings = [UTF_16BE, UTF_16LE].into_iter().filter_map(|order| strictly(order, bytes));
    let (ordinary, text) =
        readings.map(|text| (text.chars().filter(is_ordinary).count(), text)).max()?;
    (ordinary * 3 > bytes.len() / 2).then_some(text)
}

/// Pairs of the machine's kana are often valid EUC-JP too, so ask for a word in real kana.
fn euc_jp(bytes: &[u8]) -> Option<String> {
    let text = strictly(EUC_JP, bytes)?;
    // A row of the machine's `･` or `､` reads as one of these two, over and over.
    let is_kana = |c: char| matches!(c, 'ぁ'..='ヶ' | 'ー' | 'ｦ'..='ﾟ') && !"ゥい".contains(c);
    let has_word = text.split(|c| !is_kana(c)).any(|word| {
        let mut letters = word.chars();
        letters.next().is_some_and(|first| letters.any(|letter| letter != first))
    });
    has_word.then_some(text)
}

pub(super) fn strictly(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
}
