//! Saving the board of lesson 10 as it is painted.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::edited_file::{EditedFile, SaveReport};
use crate::games::{Position, Square};
use crate::host::{FileError, Host};
use crate::listing;

/// A board's file while the board is in the editor.
pub struct BoardFile {
    file: EditedFile,
    /// The board that the file held at first, and its text.
    first: (Position, Vec<u8>),
    board: Position,
    is_saved: bool,
}

impl BoardFile {
    /// `board` is what has just been read from `path`.
    pub fn open(host: Host, path: &Path, board: Position) -> Result<Self, FileError> {
        let file = EditedFile::open(host, path)?;
        Ok(Self { first: (board, file.text().into()), file, board, is_saved: true })
    }

    /// Saves `board`, unless it is the same as last time.
    pub fn edited(&mut self, board: Position) -> Result<(), FileError> {
        if std::mem::replace(&mut self.board, board) == board {
            return Ok(());
        }
        self.is_saved = false;
        self.flush()
    }

    /// Tries again if the last save failed.
    pub fn flush(&mut self) -> Result<(), FileError> {
        if !self.is_saved {
            // Undoing all the painting brings the file back just as it was.
            let text = match &self.first {
                (board, text) if *board == self.board => text.clone(),
                (_, text) => text_of(&self.board, text).into_bytes(),
            };
            let known = self.file.text().to_vec();
            self.file.save(|now| (now == known).then(|| text.clone()), |_| text.clone())?;
            self.is_saved = true;
        }
        Ok(())
    }

    pub fn report(&self) -> SaveReport {
        self.file.report()
    }
}

/// The file for a new `board`, laid out as the starter is, with the comments of the `old` file
/// but not the value and game that release 0.1.0 had the learner write, which were the old board's.
fn text_of(board: &Position, old: &[u8]) -> String {
    let end = |square: Square| if square.column() + 1 == board.game().size() { '\n' } else { ' ' };
    let rows: String = board.game().squares().flat_map(|it| [board.symbol(it), end(it)]).collect();
    let text = listing::decode_text(old);
    let is_answer = |comment: &str| {
        let comment = comment.nfkc().collect::<String>().to_lowercase();
        let key = comment.split_once(['=', ':']).and_then(|(key, _)| key.strip_prefix(';'));
        key.is_some_and(|key| ["value", "game"].contains(&key.trim()))
    };
    let comment = |row: &str| {
        let is_heading = row.starts_with("# ")
            && row.chars().filter(|c| c.is_alphabetic() && !"bwxoBWXO".contains(*c)).count() > 1;
        let marked = [";", "；", "%", "//"].iter().filter_map(|mark| row.find(mark)).min();
        let comment = &row[is_heading.then_some(0).or(marked)?..];
        (!is_answer(comment)).then(|| format!("{comment}\n"))
    };
    let comments: String = text.lines().filter_map(comment).collect();
    let file = format!("{comments}{rows}{} to move\n", board.to_move().key());
    if old.contains(&b'\r') { file.replace('\n', "\r\n") } else { file }
}
