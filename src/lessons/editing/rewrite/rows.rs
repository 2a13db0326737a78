//! A file as rows that keep their own bytes, so that those left alone are written back exactly.

use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, UTF_8, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

use super::program_in;
use crate::listing;
use crate::machine::{Capacity, LineNumber};

#[derive(Clone)]
pub struct Row {
    pub text: String,
    bytes: Vec<u8>,
    end: &'static str,
}

#[derive(Clone)]
pub struct Rows {
    pub all: Vec<Row>,
    /// How new rows are written. `None` is the machine's own bytes, whose kana are Shift_JIS's.
    spelling: Option<&'static Encoding>,
    /// UTF-16 is held as UTF-8 until it is written.
    wide: Option<&'static Encoding>,
    mark: Vec<u8>,
    end: &'static str,
}

impl Rows {
    /// The ways to read `file`: in its own encoding, and at last turned into UTF-8.
    pub fn readings(file: &[u8]) -> impl Iterator<Item = Self> {
        let (marked, length) = Encoding::for_bom(file).unwrap_or((UTF_8, 0));
        let (mark, body) = file.split_at(length);
        let end = match (file.contains(&b'\r'), file.contains(&b'\n')) {
            (true, true) => "\r\n",
            (true, false) => "\r",
            _ => "\n",
        };
        let plain = Self { all: Vec::new(), spelling: Some(UTF_8), wide: None, mark: vec![], end };
        let own = Self { mark: mark.to_vec(), ..plain.clone() };
        let mut readings = Vec::new();
        if marked != UTF_8 {
            let text = marked.decode_without_bom_handling(body).0;
            readings.push(Self { wide: Some(marked), ..own }.split(text.as_bytes()));
        } else if str::from_utf8(body).is_ok() {
            readings.push(own.split(body));
        } else {
            let spellings = [None, Some(SHIFT_JIS), Some(EUC_JP)];
            readings.extend(spellings.map(|spelling| Self { spelling, ..own.clone() }.split(body)));
        }
        readings.push(plain.split(listing::decode_text(file).replace('\n', end).as_bytes()));
        readings.into_iter()
    }

    fn split(mut self, mut rest: &[u8]) -> Self {
        while !rest.is_empty() {
            let length = rest.iter().position(|it| b"\r\n".contains(it)).unwrap_or(rest.len());
            let (bytes, after) = rest.split_at(length);
            let end = ["\r\n", "\r", "\n"].into_iter().find(|it| after.starts_with(it.as_bytes()));
            let text = self.spelling.unwrap_or(SHIFT_JIS).decode_without_bom_handling(bytes).0;
            self.all.push(Row {
                text: text.into(),
                bytes: bytes.into(),
                end: end.unwrap_or(self.end),
            });
            rest = &after[end.map_or(0, str::len)..];
        }
        self
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let rows = self.all.iter().flat_map(|row| [&row.bytes[..], row.end.as_bytes()]);
        let mut body = rows.collect::<Vec<_>>().concat();
        if let Some(order) = self.wide {
            let bytes = if order == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            body = String::from_utf8_lossy(&body).encode_utf16().flat_map(bytes).collect();
        }
        [&self.mark[..], &body].concat()
    }

    /// A new row in this file's encoding.
    pub fn row(&self, text: String) -> Row {
        let bytes = match self.spelling {
            Some(encoding) => encoding.encode(&text).0.into(),
            None => listing::keystrokes(&text),
        };
        Row { text, bytes, end: self.end }
    }

    /// The places of the rows that start with `number`.
    pub fn numbered(&self, number: LineNumber) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(move |&index| self.all[index].number() == Some(number))
    }

    /// The place of the row that gives this line. A note or an earlier try may have its number too.
    pub fn holder(&self, number: LineNumber, text: &[u8]) -> Option<usize> {
        let gives_it = |&index: &usize| {
            program_in(&self.all[index].bytes, Capacity::STANDARD).is_some_and(|alone| {
                alone.line(number).is_some_and(|it| it.text.trim_ascii() == text.trim_ascii())
            })
        };
        self.numbered(number).filter(gives_it).last().or_else(|| self.numbered(number).last())
    }
}

impl Row {
    fn number(&self) -> Option<LineNumber> {
        let start = self.text.nfkc().skip_while(|&c| c.is_whitespace() || c == '>');
        start.take_while(char::is_ascii_digit).collect::<String>().parse().ok().map(LineNumber)
    }

    pub fn is_only_a_number(&self) -> bool {
        self.text.trim().chars().all(char::is_numeric)
    }

    /// Whether loading leaves some of it out, such as a `//` note or the kanji of a comment.
    pub fn has_more_than_the_machine(&self) -> bool {
        listing::parse(&self.bytes).is_ok_and(|alone| !alone.warnings().is_empty())
    }

    pub fn as_comment(&self) -> Self {
        Self { text: format!("'{}", self.text), bytes: [b"'", &self.bytes[..]].concat(), ..*self }
    }
}
