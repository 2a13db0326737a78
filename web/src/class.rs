//! What a class has handed in, for page/pages/class. The check and the tournament are commands.

use std::path::PathBuf;

use sanmoku::internals::commands::inputs::entries::Entries;
use sanmoku::internals::games::Game;
use sanmoku::internals::i18n::{Localize, Message};
use sanmoku::internals::listing::decode_text;
use sanmoku::internals::players::{Forfeit, ladder};
use sanmoku::internals::report::Document;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::host::host;
use crate::{Result, from_json, language, to_json};

#[wasm_bindgen]
pub struct Class(Entries);

#[derive(Serialize)]
struct Overview<'a> {
    game: Game,
    entries: Vec<Named<'a>>,
    identical: &'a [Vec<String>],
    /// The sections on identical entries and on what was left out, as HTML.
    remarks: Message,
}

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
    path: &'a str,
}

#[wasm_bindgen]
impl Class {
    /// `paths` are folders and zips. With no `game`, the entries choose it.
    #[wasm_bindgen(constructor)]
    pub fn new(paths: Vec<String>, game: Option<String>) -> Result<Self> {
        let paths = Vec::from_iter(paths.into_iter().map(PathBuf::from));
        Ok(Self(Entries::gather(&paths, game.as_deref().and_then(Game::named), host())?))
    }

    pub fn overview(&self) -> String {
        let Entries { game, entries, identical, .. } = &self.0;
        let remarks = Document { blocks: self.0.remarks(), ..Document::default() };
        to_json(&Overview {
            game: *game,
            entries: entries.iter().map(|it| Named { name: &it.name, path: &it.path }).collect(),
            identical,
            remarks: Message::from_fn(|language| remarks.html_blocks(language)),
        })
    }

    /// The file of the entry with this index, which may have come out of a zip.
    pub fn bytes(&self, index: usize) -> Vec<u8> {
        self.0.entries.get(index).map(|entry| entry.bytes.clone()).unwrap_or_default()
    }

    pub fn text(&self, index: usize) -> String {
        decode_text(&self.bytes(index))
    }
}

/// Words a forfeit that the check of a class gave as data.
#[wasm_bindgen]
pub fn forfeit_text(forfeit: &str, code: &str) -> Result<String> {
    Ok(from_json::<Forfeit>(forfeit)?.localize().get(language(code)).into())
}

/// The names and texts of a small class's files, with a copy and a slip such as real ones have.
#[wasm_bindgen]
pub fn example_class() -> String {
    let listing = |name: &str| {
        let player = ladder::players(Game::Reversi).find(|player| player.name == name);
        decode_text(player.and_then(|it| it.twin(Game::Reversi)).unwrap_or_default())
    };
    let sound =
        ["corner", "edge", "greedy", "weighted"].map(|it| (format!("{it}.bas"), listing(it)));
    let others = [
        ("greedy-too.bas".into(), listing("greedy")),
        ("typo.bas".into(), listing("corner").replace("PEEK", "PEAK")),
        ("corner.bak".into(), listing("corner")),
    ];
    to_json(&Vec::from_iter(sound.into_iter().chain(others)))
}
