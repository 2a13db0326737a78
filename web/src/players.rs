//! The bundled players, for the page's menus.

use sanmoku::internals::games::Game;
use sanmoku::internals::i18n::Message;
use sanmoku::internals::players::{PlayerName, ladder, sole_game};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::host::host;
use crate::to_json;

#[derive(Serialize)]
struct Bundled {
    name: &'static str,
    about: Message,
    has_twin: bool,
}

#[wasm_bindgen]
pub fn bundled_players(game: &str) -> String {
    let game = Game::named(game).unwrap_or(Game::Reversi);
    let players = ladder::players(game).map(|player| Bundled {
        name: player.name,
        about: (player.about)(),
        has_twin: player.twin(game).is_some(),
    });
    to_json(&players.collect::<Vec<_>>())
}

/// The game that the listing at `path` names, if it names one.
#[wasm_bindgen]
pub fn game_of(path: &str) -> Option<String> {
    sole_game(&PlayerName::file(path.as_ref()), host()).map(|game| game.key().into())
}
