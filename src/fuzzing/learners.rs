//! Listings that learn, before and after training.

use std::path::Path;

use super::{accepted, assert_harmless};
use crate::arena::Conditions;
use crate::games::Game;
use crate::host::Host;
use crate::jobs::Context;
use crate::listing;
use crate::players::learning::{self, Pupil};
use crate::players::{Entrant, Limits, PlayerName, Seed};

/// Enough for `menace` and `td` to make a move.
const BUDGET: u64 = 5000;

/// `file` as a player of the game that it names, or else of tic-tac-toe.
pub(super) fn player(file: &[u8]) -> Option<(Entrant, Game)> {
    let game = listing::parse(file).ok()?.game().unwrap_or(Game::TicTacToe);
    let limits = Limits { budget: Some(BUDGET), ..Limits::default() };
    let name = PlayerName::file(Path::new("mine.bas"));
    Some((accepted(Entrant::from_text(&name, file, game, &limits))?, game))
}

/// Trains a listing for one more game. What is written must load, and know all that was learnt.
pub fn trained(file: &[u8]) {
    let Some((entrant, game)) = player(file) else { return };
    let Some(mut pupil) = accepted(Pupil::of(&entrant, game)) else { return };
    let (context, mut teacher) = (Context::new(Host::usual()), Entrant::random().player());
    pupil.plan(1);
    let conditions = Conditions::new(game.start(), 1, Seed(1));
    let log = conditions.play_game(0, &mut pupil, Some(&mut *teacher), &context).unwrap();
    if let Err(forfeit) = pupil.finish_game(&log.position, log.color_of_a, log.winner(), &context) {
        assert_harmless(&learning::failure(&forfeit));
    }
    pupil.knowledge(&game.start(), &context);

    let text = pupil.listing();
    let (again, _) = player(text.as_bytes()).unwrap_or_else(|| panic!("it does not load:\n{text}"));
    let again = Pupil::of(&again, game).unwrap_or_else(|_| panic!("it learns no more:\n{text}"));
    assert_eq!((again.games(), pupil.difference_from(&again)), (pupil.games(), None), "{text}");
    assert!(learning::is_untouched(text.as_bytes()), "it passes for edited:\n{text}");
}
