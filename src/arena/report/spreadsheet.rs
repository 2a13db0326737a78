//! CSV.

use std::io::{self, Write};

use crate::arena::{GameLog, Results};
use crate::games::Color;
use crate::text::printable;

/// A report that is one table.
pub trait Spreadsheet {
    /// The header, then the rows.
    fn rows(&self) -> Vec<Vec<String>>;

    fn write_csv(&self, output: impl Write) -> io::Result<()> {
        let rows = self.rows();
        let mut writer = writer(output, rows.iter().flatten().all(|cell| cell.is_ascii()))?;
        rows.iter().try_for_each(|row| write_row(&mut writer, row))?;
        writer.flush()
    }
}

/// A row for each game of a match, written as the games finish.
pub struct GamesCsv<W: Write> {
    writer: csv::Writer<W>,
    names: [String; 2],
}

impl<W: Write> GamesCsv<W> {
    pub fn new(output: W, names: [&str; 2]) -> io::Result<Self> {
        let mut writer = writer(output, names.iter().all(|name| name.is_ascii()))?;
        let header =
            ["game", "black", "white", "result", "black_discs", "white_discs", "forfeit", "record"];
        write_row(&mut writer, &header)?;
        Ok(Self { writer, names: names.map(inert) })
    }

    pub fn add(&mut self, log: &GameLog) -> io::Result<()> {
        let [black, white] = Color::BOTH.map(|color| &self.names[log.seat_of(color) as usize]);
        let [black_discs, white_discs] =
            Color::BOTH.map(|color| log.position.discs(color).len().to_string());
        let result = log.winner().map_or("draw".into(), |color| color.to_string());
        let forfeit = log.forfeit.as_ref().map_or("", |(_, forfeit)| forfeit.reason().key());
        let (number, record) = (log.number.to_string(), log.record());
        let row = [&number, black, white, &result, &black_discs, &white_discs, forfeit, &record];
        write_row(&mut self.writer, &row)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Keeps the kind of a failure, by which a closed pipe is known.
fn write_row(writer: &mut csv::Writer<impl Write>, row: &[impl AsRef<[u8]>]) -> io::Result<()> {
    writer.write_record(row).map_err(|error| match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    })
}

/// Excel reads CSV as UTF-8 only after a byte order mark, which other readers may trip over. So
/// there is one only where a name needs it.
fn writer<W: Write>(mut output: W, is_ascii: bool) -> io::Result<csv::Writer<W>> {
    if !is_ascii {
        output.write_all("\u{FEFF}".as_bytes())?;
    }
    Ok(csv::Writer::from_writer(output))
}

/// A name as a cell that no spreadsheet takes for a formula.
pub(super) fn inert(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(name))
}

pub(super) const RESULT_COLUMNS: [&str; 7] =
    ["games", "wins", "draws", "losses", "score", "score_low", "score_high"];

/// The cells for [`RESULT_COLUMNS`].
pub(super) fn result_cells(results: &Results) -> impl Iterator<Item = String> + use<> {
    let counts = [results.games(), results.wins(), results.draws(), results.losses()];
    let interval = results.interval();
    let scores =
        [Some(results.score()), interval.map(|ends| ends.low), interval.map(|ends| ends.high)];
    let has_games = results.games() > 0;
    let decimal = move |score: Option<f64>| {
        score.filter(|_| has_games).map(|score| format!("{score:.5}")).unwrap_or_default()
    };
    counts.map(|count| count.to_string()).into_iter().chain(scores.map(decimal))
}
