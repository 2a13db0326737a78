//! Files of games as people keep them. `docs/records.md` describes each format.
//!
//! A format's reader only collects [`Draft`]s. The rules are applied in one place, when a draft is
//! played, and a game that breaks them keeps its number and its error among the others.

mod details;
mod draft;
mod error;
mod headers;
mod lines;
mod moves;
mod printed;
mod properties;
mod quest;
mod score_sheet;
#[cfg(test)]
mod tests;
pub mod wthor;

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::{Position, Record, Square};
use crate::listing::decode_text;
pub use details::Details;
use draft::Draft;
pub use error::{ArchiveError, Fault, GameError};

/// The largest file of games, in bytes.
pub const LARGEST_ARCHIVE: usize = 64 << 20;
pub const MOST_GAMES: usize = 200_000;
/// The longest line of a transcript and the longest game in JSON, in bytes.
const LONGEST_PART: usize = 1 << 20;

/// What the caller knows that a file may not say.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// The first position of the games that give none. Otherwise it is the standard one.
    pub start: Option<Position>,
    /// Whether lines that are each a game, and together one game too, count as several.
    pub expects_several: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Transcript,
    /// What `play` prints.
    Printed,
    Ggf,
    Sgf,
    Wthor,
    Json,
}

/// The games of one file, in its order: at least one.
#[derive(Debug)]
pub struct Archive {
    pub format: Format,
    pub games: Vec<ArchivedGame>,
}

#[derive(Debug)]
pub struct ArchivedGame {
    pub details: Details,
    /// A `Record` is forty times the size, which matters in a file of thousands.
    moves: Result<(Position, Box<[Square]>), GameError>,
}

impl ArchivedGame {
    pub fn record(&self) -> Result<Record, GameError> {
        let (start, squares) = self.moves.as_ref().map_err(GameError::clone)?;
        let mut record = Record::new(*start);
        for &square in squares {
            record.play(square).expect("the game was played when it was read");
        }
        Ok(record)
    }

    pub fn error(&self) -> Option<&GameError> {
        self.moves.as_ref().err()
    }
}

impl Archive {
    /// Tells the format and the encoding from the contents.
    pub fn read(bytes: &[u8], reading: Reading) -> Result<Self, ArchiveError> {
        if bytes.len() > LARGEST_ARCHIVE {
            return Err(ArchiveError::TooLarge);
        }
        let mut games = Games { reading, list: Vec::new() };
        let format = match wthor::read(bytes, &mut games)? {
            Some(format) => format,
            None => read_text(bytes, &mut games)?,
        };
        let mut games = games.list;
        match &mut games[..] {
            [] => return Err(ArchiveError::NoGames),
            [ArchivedGame { moves: Err(error), .. }] => error.game = None,
            _ => {}
        }
        Ok(Self { format, games })
    }

    /// The index of the game that is meant when none is picked, if there is such a game.
    pub fn usual_game(&self) -> Option<usize> {
        (self.games.len() == 1 || self.format == Format::Printed).then(|| self.games.len() - 1)
    }
}

fn read_text(bytes: &[u8], games: &mut Games) -> Result<Format, ArchiveError> {
    if [&b"PK\x03\x04"[..], b"\x1F\x8B", b"BZh9"].iter().any(|mark| bytes.starts_with(mark)) {
        return Err(ArchiveError::Compressed);
    }
    let mut text = decode_text(bytes);
    // A game that was copied from a chat may have Markdown's fences around it.
    if text.contains("```") {
        text = text
            .lines()
            .flat_map(|line| [if line.starts_with("```") { "" } else { line }, "\n"])
            .collect();
    }
    let text = text.trim_end_matches(['\0', '\x1A']);
    if text.contains('\0') {
        return Err(ArchiveError::NotText);
    }
    if let Some(format) = read_structured(text, games)? {
        return Ok(format);
    }
    // Only if its punctuation is full-width too, since a `］` in a comment must not end it.
    if text.len() <= LONGEST_PART
        && text.contains(['（', '［', '｛', '；'])
        && let Some(format) = read_structured(&text.nfkc().collect::<String>(), games)?
    {
        return Ok(format);
    }
    if let Some(format) = printed::read(text, games)? {
        return Ok(format);
    }
    let sheets = (text.len() <= LONGEST_PART).then(|| score_sheet::written_out(text)).flatten();
    lines::read(sheets.as_deref().unwrap_or(text), games).map(|()| Format::Transcript)
}

fn read_structured(text: &str, games: &mut Games) -> Result<Option<Format>, ArchiveError> {
    match quest::read(text, games)? {
        None => properties::read(text, games),
        format => Ok(format),
    }
}

/// The games that have been read so far.
struct Games {
    reading: Reading,
    list: Vec<ArchivedGame>,
}

impl Games {
    fn add(&mut self, draft: Draft) -> Result<(), ArchiveError> {
        if self.list.len() == MOST_GAMES {
            return Err(ArchiveError::TooManyGames);
        }
        let moves = match draft.play(self.reading.start) {
            Ok(record) => Ok((record.start(), record.plies().iter().map(|it| it.square).collect())),
            Err(error) => Err(GameError { game: Some(self.list.len() + 1), ..error }),
        };
        self.list.push(ArchivedGame { details: draft.details, moves });
        Ok(())
    }
}
