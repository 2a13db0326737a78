//! A player joined to a whole game, in the slots of a real board.
//!
//! Slot 0 is the title and the way between the others, slot 1 the rules, slot 2 the player, and
//! slot 3 any large table that the player starts with. The player keeps every variable and byte
//! that docs/players.md gives it. Whichever side is not running keeps its state in the 254 bytes
//! from `#1082`, which the machine uses only for a typed line and for I2C.
//!
//! There are several ways to do this. [`candidates`] lists them with the best first, and
//! `arena::verify` plays them to find one that moves as the player does.

mod assembly;
mod caveat;
pub mod disk;
mod first_memory;
mod placement;
mod survey;
mod template;

use serde::{Deserialize, Serialize};

use crate::games::Game;
use crate::jobs::Context;
use crate::players::Entrant;
pub use caveat::{Caveat, Obstacle};
use placement::Placement;
use survey::Survey;

/// The slot that holds the player.
pub const PLAYER_SLOT: usize = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Standalone {
    pub game: Game,
    /// The program area of each slot from 0, without the zeros at its end. `LRUN 0` starts it.
    pub slots: Vec<Vec<u8>>,
    pub thinking: Thinking,
    /// Whether the player had to be minified to fit.
    pub is_minified: bool,
    /// Each way in which the player might move differently from how it does in a match.
    pub caveats: Vec<Caveat>,
}

/// What the screen shows while the player thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Thinking {
    Board,
    Dark,
    /// The player's own screen, since a long darkness would look like a crash.
    Memory,
}

/// How the game and the player share the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sharing {
    /// The player reads none of it, so the board stays.
    Unshared,
    /// The game has large letters, which show only the first 192 bytes. Those are swapped.
    Swapped,
    /// The player needs rows of 32 and its cursor. The game borrows the top left quarter.
    Windowed,
}

/// The games that could be made of the listing `entrant`, under `title`, or why each cannot.
pub fn candidates(
    entrant: &Entrant,
    title: &str,
    game: Game,
    context: &Context,
) -> Vec<Result<Standalone, Obstacle>> {
    let survey = match Survey::of(entrant, game, context) {
        Ok(survey) => survey,
        Err(obstacle) => return vec![Err(obstacle)],
    };
    let assemble = |placement: Result<Placement, Obstacle>| match placement {
        Ok(placement) => (placement.sharings(&survey).into_iter())
            .map(|sharing| assembly::assemble(&survey, &placement, sharing, title))
            .collect(),
        Err(obstacle) => vec![Err(obstacle)],
    };
    Placement::all(&survey).into_iter().flat_map(assemble).collect()
}
