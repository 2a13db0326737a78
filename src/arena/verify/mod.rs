//! Holding BASIC against Rust: players against their twins, and games against the rules.

mod games;
mod twins;

use games::ThroughKeys;
pub use twins::{Coverage, compare};

use super::Runner;
use crate::games::{Game, Position};
use crate::players::{Entrant, PlayerError, Seed, ladder};

/// What one comparison found.
pub struct Check {
    pub game: Game,
    pub subject: String,
    pub reference: String,
    /// The games that agreed. `None` where every position was put instead.
    pub games: Option<u64>,
    /// The moves that agreed.
    pub moves: u64,
    pub mismatch: Option<Mismatch>,
}

/// The first place where the two differ.
#[derive(Clone, Debug)]
pub struct Mismatch {
    pub position: Position,
    /// The moves that led there.
    pub record: String,
    /// What the subject did, such as `plays d3 (M=19)`, and a clause for what it should have.
    pub found: String,
    pub expected: String,
}

/// Parameters other than the defaults that are checked too, and the share of the games that each
/// gets: a deep search in BASIC costs as much as hundreds of games without one.
const VARIANTS: [(&str, u64); 8] = [
    ("edge:corners=1", 1),
    ("weighted:switch=40,corner=-7,next=3", 1),
    ("minimax:depth=1", 1),
    ("minimax:depth=2,corner=0", 1),
    ("minimax", 10),
    ("alphabeta:depth=2", 1),
    ("alphabeta", 10),
    ("alphabeta:depth=4,corner=5", 25),
];

/// Every bundled player and game, or `only` those of one game.
pub fn everything(
    only: Option<Game>,
    games: u64,
    seed: Seed,
    runner: &Runner,
) -> Result<Vec<Check>, PlayerError> {
    let mut checks = Vec::new();
    let wanted = |game: Game| only.is_none_or(|only| only == game);
    for game in [Game::TicTacToe, Game::Reversi].into_iter().filter(|&game| wanted(game)) {
        for rung in ladder::players(game).filter(|rung| rung.twin(game).is_some()) {
            let variants =
                VARIANTS.into_iter().filter(|(name, _)| name.split(':').next() == Some(rung.name));
            let mut variants: Vec<_> = variants.collect();
            if !variants.iter().any(|&(name, _)| name == rung.name) {
                variants.insert(0, (rung.name, 1));
            }
            for (name, share) in variants {
                let load = |name: &str| Entrant::bundled(name, game);
                let coverage = Coverage::usual(game, games.div_ceil(share));
                checks.push(compare(
                    [&load(&format!("basic:{name}")), &load(name)],
                    &coverage,
                    seed,
                    runner,
                ));
            }
        }
    }
    for program in ThroughKeys::ALL.into_iter().filter(|program| wanted(program.game)) {
        checks.push(program.check(program.text(), games.div_ceil(5), seed, runner)?);
    }
    Ok(checks)
}

/// Adds up the moves of each game that agreed, as far as the first that did not.
fn sum_up(outcomes: Vec<Result<u64, Mismatch>>) -> (Option<u64>, u64, Option<Mismatch>) {
    let (mut games, mut moves) = (0, 0);
    for outcome in outcomes {
        match outcome {
            Ok(agreed) => (games, moves) = (games + 1, moves + agreed),
            Err(mismatch) => return (Some(games), moves, Some(mismatch)),
        }
    }
    (Some(games), moves, None)
}
