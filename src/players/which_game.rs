//! Which game players mean, when the command line does not say.

use super::name::Source;
use super::{PlayerName, ladder};
use crate::games::Game;
use crate::listing;

/// The game that `name` knows, if it knows only one.
pub fn sole_game(name: &PlayerName) -> Option<Game> {
    let only = |knows: &dyn Fn(Game) -> bool| match (knows(Game::Reversi), knows(Game::TicTacToe)) {
        (true, false) => Some(Game::Reversi),
        (false, true) => Some(Game::TicTacToe),
        _ => None,
    };
    match &name.source {
        Source::Native(word) => only(&|game| ladder::rungs(game).any(|rung| rung.name == word)),
        Source::Twin(word) => only(&|game| {
            ladder::rungs(game).any(|rung| rung.name == word && rung.twin(game).is_some())
        }),
        // A pipe can be read only once, and that is for loading.
        Source::File(path) if path.is_file() => declared_game(&listing::read_bytes(path).ok()?),
        Source::File(_) | Source::Engine(_) => None,
    }
}

/// The game that `names` mean when none is given: reversi, unless one knows only tic-tac-toe.
pub fn game_for<'a>(names: impl IntoIterator<Item = &'a PlayerName>) -> Game {
    let insists = |name| sole_game(name) == Some(Game::TicTacToe);
    if names.into_iter().any(insists) { Game::TicTacToe } else { Game::Reversi }
}

/// The game that a listing names with `GAME=` in a comment.
pub(super) fn declared_game(text: &[u8]) -> Option<Game> {
    listing::parse(text).ok()?.game()
}
