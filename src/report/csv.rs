//! Tables as CSV. Scripts read these files, so they are the same in every language.

use std::io::{self, Write};

use super::Table;
use crate::text::printable;

impl Table {
    pub fn write_csv(&self, output: impl Write) -> io::Result<()> {
        let header = Vec::from_iter(self.header.iter().map(|name| name.english()));
        let body = self.rows.iter().map(|row| row.iter().map(|it| it.text.english()).collect());
        let rows: Vec<Vec<_>> = std::iter::once(header).chain(body).collect();
        let mut writer = Writer::new(output, rows.iter().flatten().all(|cell| cell.is_ascii()))?;
        rows.iter().try_for_each(|row| writer.add(row))?;
        writer.flush()
    }
}

/// Writes rows one at a time, for a table that is too long to hold.
pub struct Writer<W: Write>(csv::Writer<W>);

impl<W: Write> Writer<W> {
    /// Excel reads CSV as UTF-8 only after a byte order mark, which other readers may trip over. So
    /// there is one only where a name needs it.
    pub fn new(mut output: W, is_ascii: bool) -> io::Result<Self> {
        if !is_ascii {
            output.write_all("\u{FEFF}".as_bytes())?;
        }
        Ok(Self(csv::Writer::from_writer(output)))
    }

    pub fn add(&mut self, row: &[impl AsRef<[u8]>]) -> io::Result<()> {
        // The kind of a failure is kept, since a closed pipe is known by it.
        self.0.write_record(row).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => error.into(),
        })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A user's text as a cell that no spreadsheet takes for a formula.
pub fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text))
}
