//! Which game players mean, when the command line does not say.

use super::name::Source;
use super::{PlayerName, ladder};
use crate::games::Game;
use crate::host::Host;
use crate::listing;

/// The game that `name` knows, if it knows only one.
pub fn sole_game(name: &PlayerName, host: Host) -> Option<Game> {
    let only = |knows: &dyn Fn(Game) -> bool| match (knows(Game::Reversi), knows(Game::TicTacToe)) {
        (true, false) => Some(Game::Reversi),
        (false, true) => Some(Game::TicTacToe),
        _ => None,
    };
    match &name.resolved(host).source {
        Source::Native(word) => only(&|game| ladder::players(game).any(|it| it.name == word)),
        Source::Twin(word) => {
            only(&|game| ladder::players(game).any(|it| it.name == word && it.twin(game).is_some()))
        }
        // A pipe can be read only once, and that is for loading.
        Source::File(path) if host.is_file(path) => {
            listing::parse(&host.read_file(path).ok()?).ok()?.game()
        }
        Source::File(_) | Source::Engine(_) => None,
    }
}

/// The game that `names` mean when none is given: reversi, unless one knows only tic-tac-toe.
pub fn game_for<'a>(names: impl IntoIterator<Item = &'a PlayerName>, host: Host) -> Game {
    let insists = |name| sole_game(name, host) == Some(Game::TicTacToe);
    if names.into_iter().any(insists) { Game::TicTacToe } else { Game::Reversi }
}
