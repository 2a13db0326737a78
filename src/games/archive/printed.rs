//! The games that `play` printed, among whatever else was on the screen.

use super::details::detail;
use super::draft::{Action, Draft, Step};
use super::headers::header;
use super::moves::Words;
use super::{ArchiveError, Fault, Format, Games, LONGEST_PART};
use crate::games::transcript::{BOARD, PLAYERS, RECORD, RESULT, after};
use crate::games::{Game, Record, parse_boards};

pub(super) fn read(text: &str, games: &mut Games) -> Result<Option<Format>, ArchiveError> {
    if !text.lines().any(|line| after(RECORD, line).is_some()) {
        return Ok(None);
    }
    let (mut draft, mut board, mut has_record) = (Draft::default(), None, false);
    for (line, number) in text.lines().zip(1..) {
        if line.len() > LONGEST_PART {
            return Err(ArchiveError::LongLine(number));
        }
        let named = header(line).map(|(key, value)| (key.to_lowercase(), value));
        let is_next_game = [PLAYERS, BOARD, RECORD].iter().any(|&it| after(it, line).is_some())
            || after(RESULT, line).is_none()
                && named.as_ref().is_some_and(|(key, _)| draft.details.named(key).is_some());
        if is_next_game && std::mem::take(&mut has_record) {
            games.add(std::mem::take(&mut draft))?;
        }
        if let Some(players) = after(PLAYERS, line) {
            (draft, board) = (Draft::default(), None);
            if let Some((black, white)) = players.split_once(") v ").or(players.split_once(") 対 "))
            {
                let name = |text: &str| detail(text.rsplit_once(" (").map_or(text, |it| it.0));
                (draft.details.black, draft.details.white) = (name(black), name(white));
            }
        } else if let Some(text) = after(BOARD, line) {
            board = Some((parse_boards(text), number));
        } else if let Some(moves) = after(RECORD, line) {
            // A board that the caller gives is used in place of the printed one.
            match board.as_ref().filter(|_| games.reading.start.is_none()) {
                Some((Ok(boards), _)) => draft.start = Some(boards[0]),
                Some((Err(error), line)) => draft.fail(Some(*line), Fault::Board(error.clone())),
                None => {}
            }
            let start = draft.start.or(games.reading.start).unwrap_or(Game::Reversi.start());
            match Record::parse(start, moves) {
                Ok(record) => draft.steps = steps_of(&record),
                Err(error) => {
                    draft.steps = Words::default().line(moves, Some(number)).steps;
                    draft.case_matters = true;
                    if draft.steps.iter().all(|step| step.action == Action::Stray) {
                        draft.fail(Some(number), Fault::Record(error));
                    }
                }
            }
            has_record = true;
        } else if let Some((key, value)) = named
            && let Some(field) = draft.details.named(&key)
        {
            *field = detail(value);
        }
    }
    if has_record {
        games.add(draft)?;
    }
    Ok(Some(Format::Printed))
}

pub(super) fn steps_of(record: &Record) -> Vec<Step> {
    record.plies().iter().map(|ply| Step::new(Action::Play(ply.square), "", None)).collect()
}
