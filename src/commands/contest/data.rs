//! The fields of JSON and CSV that matches, tournaments and sweeps share.

use serde::Serialize;

use crate::arena::statistics::elo;
use crate::arena::{Conditions, Noise, Results, Withdrawal};
use crate::games::{Game, Position};
use crate::i18n::Message;
use crate::players::{ForfeitData, Seed};
use crate::report::{Cell, Table};

#[derive(Serialize)]
pub struct ConditionsData {
    game: Game,
    board: Position,
    first_moves: String,
    seed: u64,
    opening: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    openings: Option<OpeningsData>,
    #[serde(skip_serializing_if = "Noise::is_none")]
    noise: Noise,
    fixed_colors: bool,
}

#[derive(Serialize)]
struct OpeningsData {
    file: String,
    count: u64,
}

impl From<&Conditions> for ConditionsData {
    fn from(conditions: &Conditions) -> Self {
        let &Conditions { ref start, seed: Seed(seed), opening, noise, fixed_colors, .. } =
            conditions;
        let (board, first_moves) = (start.start(), start.to_string());
        let openings = conditions.openings.as_ref().map(|openings| OpeningsData {
            file: openings.file.display().to_string(),
            count: openings.count(),
        });
        Self {
            game: board.game(),
            board,
            first_moves,
            seed,
            opening,
            openings,
            noise,
            fixed_colors,
        }
    }
}

#[derive(Serialize)]
pub struct WithdrawalData {
    stalls: u64,
    forfeit: ForfeitData,
}

impl From<&Withdrawal> for WithdrawalData {
    fn from(withdrawal: &Withdrawal) -> Self {
        Self { stalls: withdrawal.stalls, forfeit: withdrawal.forfeit.data() }
    }
}

#[derive(Serialize)]
pub struct Counts {
    wins: u64,
    draws: u64,
    losses: u64,
}

impl From<&Results> for Counts {
    fn from(results: &Results) -> Self {
        Self { wins: results.wins(), draws: results.draws(), losses: results.losses() }
    }
}

/// An infinite Elo difference becomes `null`.
#[derive(Serialize)]
pub struct ResultsData {
    games: u64,
    #[serde(flatten)]
    counts: Counts,
    score: f64,
    score_interval: Option<[f64; 2]>,
    elo: Option<f64>,
    elo_interval: Option<[f64; 2]>,
    repeated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    replayed: Option<u64>,
}

impl From<&Results> for ResultsData {
    fn from(results: &Results) -> Self {
        let interval = results.interval().map(|ends| [ends.low, ends.high]);
        Self {
            games: results.games(),
            counts: results.into(),
            score: results.score(),
            score_interval: interval,
            elo: interval.map(|_| elo(results.score())),
            elo_interval: interval.map(|ends| ends.map(elo)),
            repeated: results.repeats.is_some(),
            replayed: Some(results.replayed).filter(|&games| games > 0),
        }
    }
}

#[derive(Serialize)]
pub struct Time {
    pub seconds: f64,
}

pub const RESULT_COLUMNS: [&str; 7] =
    ["games", "wins", "draws", "losses", "score", "score_low", "score_high"];

/// The cells for [`RESULT_COLUMNS`].
pub fn result_cells(results: &Results) -> impl Iterator<Item = String> + use<> {
    let counts = [results.games(), results.wins(), results.draws(), results.losses()];
    let interval = results.interval();
    let scores =
        [Some(results.score()), interval.map(|ends| ends.low), interval.map(|ends| ends.high)];
    let has_games = results.games() > 0;
    let decimal = move |score: Option<f64>| {
        score.filter(|_| has_games).map(|score| format!("{score:.5}")).unwrap_or_default()
    };
    counts.map(|count| count.to_string()).into_iter().chain(scores.map(decimal))
}

pub fn csv_table(
    header: impl Iterator<Item = String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> Table {
    Table {
        header: header.map(Message::verbatim).collect(),
        rows: rows.map(|row| row.into_iter().map(Cell::verbatim).collect()).collect(),
    }
}
