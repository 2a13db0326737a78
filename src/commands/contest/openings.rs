//! `--openings`: the records of a file, checked for use as the starts of games.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::ContestError;
use crate::arena::Openings;
use crate::commands::Notes;
use crate::commands::inputs::read_games;
use crate::games::Position;
use crate::games::archive::Reading;
use crate::host::Host;
use crate::i18n::{Localize, Message, msg, note};
use crate::text::grouped;

/// A legal record that cannot start a game of this contest.
#[derive(Debug)]
pub struct BadOpening {
    file: Option<PathBuf>,
    /// Counted from 1.
    number: usize,
    record: String,
    problem: Problem,
}

#[derive(Debug)]
enum Problem {
    OtherBoard,
    /// Nothing in the file is a move, so it is probably the wrong file.
    NoMoves,
    GameOver,
    /// The random moves that follow it would fill the board.
    NoRoom,
}

/// The different openings in `file`, each of which leaves a game on `board` after `random_moves`.
pub(super) fn read(
    file: &Path,
    board: Position,
    random_moves: u32,
    host: Host,
    notes: &mut Notes,
) -> Result<Openings, ContestError> {
    let list = read_games(file, Reading { start: Some(board), expects_several: true }, host)?;
    let (mut lines, mut reached) = (Vec::new(), HashSet::new());
    for index in 0..list.archive.games.len() {
        let record = list.record(index)?;
        let position = record.position();
        let problem = match () {
            _ if record.start() != board => Some(Problem::OtherBoard),
            _ if record.plies().is_empty() && list.archive.games.len() == 1 => {
                Some(Problem::NoMoves)
            }
            _ if position.is_over() => Some(Problem::GameOver),
            _ if random_moves >= position.empty().len() => Some(Problem::NoRoom),
            _ => None,
        };
        if let Some(problem) = problem {
            let (file, number, record) = (list.file, index + 1, record.to_string());
            return Err(ContestError::Opening(BadOpening { file, number, record, problem }));
        }
        // The same games twice would pass for twice the evidence.
        if reached.insert(position) {
            lines.push(record.plies().iter().map(|ply| ply.square).collect());
        }
    }
    let repeats = (list.archive.games.len() - lines.len()) as u64;
    if repeats > 0 {
        notes.push(note(msg!(
            "an opening that reaches the same position as an earlier one is left out ({repeats} in all)",
            "前に出てきたものと同じ局面になるはじめ方は、使いません (全部で {repeats} 個)。",
            repeats = grouped(repeats)
        )));
    }
    Ok(Openings::new(file.into(), lines))
}

impl Localize for BadOpening {
    fn localize(&self) -> Message {
        let Self { file, number, record, problem } = self;
        let message = match problem {
            Problem::OtherBoard => msg!(
                "opening {number} starts from a different board than these games do",
                "{number} 番目のはじめ方は、この試合とはちがうボードのものです。"
            ),
            Problem::NoMoves => msg!(
                "there are no moves to start from; write an opening such as f5d6c3 on each line",
                "手の記録がありません。f5d6c3 のようなはじめ方を、1 つずつ改行して書いてください。"
            ),
            Problem::GameOver => msg!(
                "opening {number} is a finished game, which leaves the players no move: {record}",
                "{number} 番目のはじめ方は、もう終わった試合なので、プレイヤーが打てません: {record}"
            ),
            Problem::NoRoom => msg!(
                "opening {number} and the random moves after it leave the players no move: {record}",
                "{number} 番目のはじめ方のあとにランダムな手を打つと、プレイヤーが打てません: {record}"
            ),
        };
        match file {
            Some(file) => message.about(file.display()),
            None => message,
        }
    }
}
