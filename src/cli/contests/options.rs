//! The options that matches, tournaments and sweeps share.

use anyhow::{Result, ensure};

use crate::arena::Conditions;
use crate::cli::board_argument::{BoardOptions, MovesOption};
use crate::cli::note_english as note;
use crate::cli::player_argument::seed_or_fresh;
use crate::cli::threads::ThreadsOption;
use crate::games::Game;
use crate::players::{PlayerName, game_for};

/// Far more than anyone can wait for, and few enough that no count overflows.
const MOST_GAMES: u64 = 1_000_000_000_000;

pub fn games(text: &str) -> Result<u64, String> {
    games_up_to(MOST_GAMES, text)
}

/// A number of games, which may be written `5000`, `5,000` or `5_000`.
pub fn games_up_to(most: u64, text: &str) -> Result<u64, String> {
    let games = text.replace([',', '_'], "").parse().ok();
    games
        .filter(|games| (1..=most).contains(games))
        .ok_or(format!("give a whole number from 1 to {most}"))
}

#[derive(clap::Args)]
pub struct ContestOptions {
    #[command(flatten)]
    board: BoardOptions,

    #[command(flatten)]
    moves: MovesOption,

    /// Start with N random moves; each opening is played twice, with colours swapped
    #[arg(long, value_name = "N", default_value_t = 0)]
    opening: u32,

    /// Repeat an earlier run exactly [default: a new seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    pub threads: ThreadsOption,
}

impl ContestOptions {
    pub fn conditions(&self, players: &[PlayerName], games: u64) -> Result<Conditions> {
        let chosen = self.board.position()?;
        let board = chosen.unwrap_or_else(|| game_for(players, crate::host::Host::usual()).start());
        let is_perfect = |name: &PlayerName| name.to_string().eq_ignore_ascii_case("perfect");
        if chosen.is_none() && board.game() == Game::Reversi && players.iter().any(is_perfect) {
            note(
                "note: this is reversi on the full board, where perfect takes seconds a game and is \
perfect only near the end. Try --game tictactoe, or --board 4x4.",
            );
        }
        let start = self.moves.record_from(board)?;
        ensure!(
            !start.position().is_over(),
            "neither side has a move, so there is no game to play"
        );
        let (opening, empties) = (self.opening, start.position().empty().len());
        ensure!(
            opening < empties,
            "--opening {opening} leaves the players no move: there are only {empties} empty squares"
        );
        Ok(Conditions {
            start,
            games,
            seed: seed_or_fresh(self.seed),
            opening,
            fixed_colors: false,
        })
    }

    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
    }
}
