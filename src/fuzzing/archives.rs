//! Files of games. The format is told from the contents, so each target starts its input as that
//! format does, and the fuzzer spends its time inside one reader.

use serde_json::json;

use super::accepted;
use super::files::host_with;
use crate::commands::Command;
use crate::commands::contest::MatchRequest;
use crate::commands::inputs::GameList;
use crate::games::archive::{Reading, wthor};
use crate::games::{Game, Record};
use crate::host::Host;
use crate::i18n::{Language, Localize};
use crate::jobs::{self, Context, Job};
use crate::listing::decode_text;
use crate::report::Report;

/// Any bytes are refused, or give games that survive being written out. Nothing that is shown of
/// them can act on a terminal.
fn archive(bytes: &[u8]) -> Option<GameList> {
    let is_harmless = |text: &str| !text.contains(|c: char| c.is_control() && c != '\n');
    let read = |expects_several| {
        let reading = Reading { start: None, expects_several };
        let list = GameList::read(bytes, None, reading, Host::usual());
        let list =
            list.inspect_err(|error| assert!(is_harmless(error.localize().english()))).ok()?;
        assert!(!list.archive.games.is_empty());
        for game in &list.archive.games {
            match game.record() {
                Ok(record) => {
                    assert_eq!(Record::parse(record.start(), &record.to_string()), Ok(record));
                }
                Err(error) => assert!(is_harmless(error.localize().english())),
            }
            assert!(game.details.facts().iter().all(|(_, fact)| is_harmless(fact.english())));
        }
        assert!(is_harmless(&list.document().text(Language::English)));
        Some(list)
    };
    read(true);
    read(false)
}

/// Whatever is a record by itself is the same game as a file.
pub fn transcript(input: &[u8]) {
    let list = archive(input);
    let start = Game::Reversi.start();
    if let Ok(record) = Record::parse(start, &decode_text(input))
        && !record.plies().is_empty()
    {
        assert_eq!(list.unwrap().choose(None).unwrap().record, record);
    }
}

pub fn ggf(input: &[u8]) {
    archive(&[b"(;GM[Othello]", input].concat());
}

pub fn sgf(input: &[u8]) {
    archive(&[b"(;GM[2]", input].concat());
}

pub fn quest(input: &[u8]) {
    archive(&[br#"{"position":"#, input].concat());
}

/// The input serves as the files of names too.
pub fn wthor(input: &[u8]) {
    if let Some(mut list) = archive(&[&[20, 26, 1, 1], input].concat()) {
        wthor::name_games(&mut list.archive, input, input);
        list.json();
    }
}

/// Whatever is taken as a file of openings gives a match that can be played.
pub fn openings(file: &[u8]) {
    let context = Context::new(host_with([("openings.txt", file)]));
    let request = json!({
        "players": ["first", "random"], "games": 4, "openings": "openings.txt",
        "game": if file.len().is_multiple_of(4) { "tictactoe" } else { "reversi" },
        "opening": file.len() % 3,
    });
    let request: MatchRequest = serde_json::from_value(request).unwrap();
    if let Some(job) = accepted(request.prepare(&context, &mut Vec::new())) {
        assert_eq!(jobs::run(job, &context).progress().done, 4);
    }
}
