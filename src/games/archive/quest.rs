//! The JSON of Othello Quest, and that of our own reports: one game, a list, or one on each line.

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::details::detail;
use super::draft::{Action, Draft, Step, quoted};
use super::moves::Words;
use super::{ArchiveError, Details, Fault, Format, Games, LONGEST_PART};
use crate::games::{Grid, parse_boards};

pub(super) fn read(text: &str, games: &mut Games) -> Result<Option<Format>, ArchiveError> {
    let is_between = |c: char| c.is_whitespace() || matches!(c, '[' | ']' | ',' | '}' | '\u{FEFF}');
    let comments = text.split_inclusive('\n').take_while(|line| line.starts_with(['/', '#']));
    let comments: usize = comments.map(str::len).sum();
    let first = text[comments..].trim_start_matches(is_between).strip_prefix('{');
    if !first.is_some_and(|object| starts_with_key(object.trim_start())) {
        return Ok(None);
    }
    // A tree of values is many times the size of its text, so each game gets a tree of its own.
    let (mut rest, mut line, mut column) = (text, 1, 0);
    let mut skip = |rest: &mut &str, bytes: usize| {
        let (skipped, after) = rest.split_at(bytes);
        line += skipped.matches('\n').count();
        column = skipped.rfind('\n').map_or(column + bytes, |at| bytes - at - 1);
        *rest = after;
        (line, column)
    };
    skip(&mut rest, comments);
    loop {
        let trimmed = rest.trim_start_matches(is_between);
        let bytes = rest.len() - inside_list(trimmed).unwrap_or(trimmed).len();
        let (line, column) = skip(&mut rest, bytes);
        if rest.is_empty() {
            return Ok(Some(Format::Json));
        }
        let mut values = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        let mut failed = Draft::default();
        let length = match values.next() {
            Some(Err(error)) => {
                let column = error.column() + if error.line() == 1 { column } else { 0 };
                let fault = if error.is_eof() { Fault::CutShort } else { Fault::Json { column } };
                failed.fail(Some(line + error.line() - 1), fault);
                games.add(failed)?;
                // Reading goes on at the next line that opens an object at the margin.
                let sound = rest.split_inclusive('\n').take(error.line().saturating_sub(1));
                let from = sound.map(str::len).sum::<usize>().saturating_sub(1);
                rest[from..].find("\n{").map_or(rest.len(), |at| from + at + 1)
            }
            _ => {
                let game = &rest[..values.byte_offset()];
                match (game.len() <= LONGEST_PART).then(|| serde_json::from_str::<Value>(game)) {
                    Some(Ok(value)) => match value["games"].as_array() {
                        Some(list) => list.iter().try_for_each(|it| games.add(draft(it, line)))?,
                        None => games.add(draft(&value, line))?,
                    },
                    _ => {
                        failed.fail(Some(line), Fault::TooLong);
                        games.add(failed)?;
                    }
                }
                game.len()
            }
        };
        skip(&mut rest, length);
    }
}

/// A transcript may begin with a comment in braces, but not with `"key":`.
fn starts_with_key(object: &str) -> bool {
    let after_key = object.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// The first game of a long `{"games": [`, which is too much to take as one value.
fn inside_list(text: &str) -> Option<&str> {
    let mut marks = ["{", "\"games\"", ":", "["].into_iter();
    marks
        .try_fold(text, |rest, mark| Some(rest.strip_prefix(mark)?.trim_start()))
        .filter(|_| text.len() > LONGEST_PART)
}

fn draft(game: &Value, line: usize) -> Draft {
    let (mut draft, line) = (Draft::default(), Some(line));
    let text = |value: &Value| value.as_str().and_then(detail);
    let player = |index: usize, key| {
        let player = &game["players"][index];
        text(&player["name"]).or(text(player)).or(text(&game[key])).or(text(&game["details"][key]))
    };
    draft.details = Details {
        black: player(0, "black"),
        white: player(1, "white"),
        date: text(&game["created"]).or(text(&game["date"])),
        event: text(&game["event"]),
        result: text(&game["finalStatus"]).or(text(&game["result"])),
    };
    let position = game.get("position").unwrap_or(game);
    if let Some(size) = position["size"].as_u64().map(|size| size.to_string()) {
        match Grid::of_size(&size) {
            Some(grid) => draft.grid = grid,
            None => draft.fail(line, Fault::Size(size)),
        }
    }
    let start = position["startPos"].as_str().or(game["board"].as_str()).unwrap_or_default();
    let push_all = |draft: &mut Draft, moves: &str| {
        Words::default().line(moves, line).steps.into_iter().for_each(|step| draft.push(step));
    };
    match parse_boards(start) {
        Ok(boards) => (draft.start, draft.side_is_open) = (Some(boards[0]), true),
        Err(_) if start.trim().is_empty() => {}
        // A drawn opening may be given as its moves.
        Err(_) if start.contains(|c: char| c.is_ascii_digit()) => push_all(&mut draft, start),
        Err(error) => draft.fail(line, Fault::Board(error)),
    }
    match game.get("record").unwrap_or(&position["moves"]) {
        Value::String(moves) => push_all(&mut draft, moves),
        Value::Array(moves) => {
            for entry in moves {
                match entry.get("m").unwrap_or(entry) {
                    Value::String(square) => draft.push(Step::in_field(square, draft.grid, line)),
                    // An entry with no move tells how the game ended, as by resigning.
                    Value::Object(_) | Value::Null if entry["m"].is_null() => {
                        draft.details.result = draft.details.result.take().or(text(&entry["s"]));
                    }
                    other => {
                        draft.push(Step::new(Action::Stray, &quoted(&other.to_string()), line))
                    }
                }
            }
            if draft.steps.is_empty() && moves.len() > 1 {
                draft.fail(line, Fault::NoMoveList);
            }
        }
        _ => draft.fail(line, Fault::NoMoveList),
    }
    draft
}
