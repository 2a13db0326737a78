//! Commands that set players against each other.

pub(super) mod data;
mod error;
mod games_csv;
mod gtp;
mod r#match;
mod match_report;
mod one_game;
mod openings;
mod sweep;
mod sweep_report;
mod tournament;
mod tournament_game;
mod tournament_report;
mod verify;
pub(super) mod wording;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::Deserialize;

use super::Notes;
use super::inputs::{InputError, Setup};
use crate::arena::{Conditions, Noise};
use crate::games::Game;
use crate::host::Host;
use crate::i18n::{HAS_FLAGS, Message, msg, note};
use crate::players::{PlayerName, Seed, game_for};

pub use error::ContestError;
pub use games_csv::GamesCsv;
pub use gtp::{GtpRequest, resignation};
pub use r#match::MatchRequest;
pub use one_game::{GameRequest, game_of_match};
pub use sweep::SweepRequest;
pub use tournament::TournamentRequest;
pub use tournament_game::TournamentGameRequest;
pub use verify::VerifyRequest;

/// The most is far more than anyone can wait for, and few enough that no count overflows.
pub const GAMES: RangeInclusive<u64> = 1..=1_000_000_000_000;

/// How the games of a match, tournament or sweep begin.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ContestSetup {
    #[serde(flatten)]
    pub setup: Setup,
    /// A file of records from which the games start.
    pub openings: Option<PathBuf>,
    /// The random moves made before the players take over.
    pub opening: u32,
    pub noise: Noise,
    /// `None` for a new one.
    pub seed: Option<u64>,
}

impl ContestSetup {
    /// If no game was chosen, `players` choose it.
    pub(super) fn conditions(
        &self,
        players: &[PlayerName],
        games: u64,
        host: Host,
        notes: &mut Notes,
    ) -> Result<Conditions, ContestError> {
        self.conditions_in(|| game_for(players, host), players, games, host, notes)
    }

    /// If no game was chosen, it is `usual`.
    fn conditions_in(
        &self,
        usual: impl FnOnce() -> Game,
        players: &[PlayerName],
        games: u64,
        host: Host,
        notes: &mut Notes,
    ) -> Result<Conditions, ContestError> {
        let games = games_within(games, GAMES)?;
        let chosen = self.setup.position(host)?;
        let board = chosen.unwrap_or_else(|| usual().start());
        let is_perfect = |name: &PlayerName| name.to_string().eq_ignore_ascii_case("perfect");
        if chosen.is_none() && board.game() == Game::Reversi && players.iter().any(is_perfect) {
            notes.push(note(Message::sentences([
                msg!(
                    "this is reversi on the full board, where perfect takes seconds a game and is perfect only near the end.",
                    "ふつうの大きさのリバーシでは、perfect は 1 試合に何秒もかかり、最善の手を打てるのは終わりの近くだけです。"
                ),
                match HAS_FLAGS {
true => msg!("Try --game tictactoe, or --board 4x4.", "--game tictactoe か --board 4x4 をためしてください。"),
false => msg!("Try tic-tac-toe, or a smaller board.", "三目ならべか、小さいボードでためしてください。"),
},
            ])));
        }
        let start = self.setup.record_from(board, host)?;
        let (opening, empties) = (self.opening, start.position().empty().len());
        if start.position().is_over() {
            return Err(ContestError::GameIsOver);
        } else if opening >= empties {
            return Err(InputError::OpeningTooLong { opening, empties }.into());
        } else if self.openings.is_some() && !start.plies().is_empty() {
            return Err(ContestError::MovesAndOpenings);
        }
        let read = |file| openings::read(file, board, opening, host, notes);
        let openings = self.openings.as_deref().map(read).transpose()?;
        let seed = Seed::given_or_fresh(self.seed, host);
        Ok(Conditions {
            start,
            games,
            seed,
            openings,
            opening,
            noise: self.noise,
            fixed_colors: false,
        })
    }
}

/// `conditions` with no more games than their openings, unless the user `asked` for a number.
fn within_one_round(conditions: Conditions, asked: Option<u64>) -> Conditions {
    let games = asked.or(conditions.round()).unwrap_or(u64::MAX).min(conditions.games);
    Conditions { games, ..conditions }
}

fn games_within(games: u64, range: RangeInclusive<u64>) -> Result<u64, ContestError> {
    if range.contains(&games) { Ok(games) } else { Err(ContestError::Games(range)) }
}
