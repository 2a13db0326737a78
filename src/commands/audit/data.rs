//! An audit for scripts.

use serde::Serialize;

use super::Audit;
use crate::analysis::Mistake;
use crate::analysis::audit::{Counts, Side};
use crate::games::{Color, Game, Position, Square};
use crate::players::ForfeitData;

#[derive(Serialize)]
pub struct Data {
    #[serde(flatten)]
    counts: Counts,
    player: String,
    game: Game,
    board: Position,
    random: bool,
    samples: Option<u64>,
    seed: Option<u64>,
    exhaustive: bool,
    sides: Vec<SideData>,
    #[serde(flatten)]
    findings: Findings,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Findings {
    TicTacToe { never_loses: Option<bool>, lost_games: Vec<LostGame> },
    Reversi { discs_given_away: Option<i32> },
}

#[derive(Serialize)]
struct LostGame {
    side: Color,
    record: String,
    mistake: Option<MistakeData>,
}

#[derive(Serialize)]
struct SideData {
    #[serde(flatten)]
    counts: Counts,
    side: Color,
    value: i32,
    forfeit: Option<SoonestForfeit>,
    #[serde(flatten)]
    reversi: Option<ReversiSide>,
}

#[derive(Serialize)]
struct SoonestForfeit {
    #[serde(flatten)]
    forfeit: ForfeitData,
    record: String,
}

#[derive(Serialize)]
struct ReversiSide {
    discs_given_away: Option<i32>,
    worst_game: Option<WorstGame>,
}

#[derive(Serialize)]
struct WorstGame {
    record: String,
    value: i32,
    mistakes: Vec<MistakeData>,
}

#[derive(Serialize)]
struct MistakeData {
    number: usize,
    board: Position,
    r#move: Square,
    best_moves: Vec<Square>,
    cost: i32,
}

impl Data {
    pub(super) fn of(audit: &Audit) -> Self {
        let (work, sides, game) = (&audit.job.work, &audit.job.sides, audit.game());
        let (counts, random) = (audit.totals(), audit.drew_random());
        let findings = match game {
            Game::TicTacToe => Findings::TicTacToe {
                never_loses: match counts.losses {
                    0 => audit.is_exhaustive().then_some(true),
                    _ => Some(false),
                },
                lost_games: sides.iter().flat_map(lost_games).collect(),
            },
            Game::Reversi => Findings::Reversi { discs_given_away: audit.discs_given_away() },
        };
        Self {
            counts,
            player: work.entrant.name().into(),
            game,
            board: work.start.position(),
            random,
            samples: random.then_some(work.samples),
            seed: random.then_some(work.seed.0),
            exhaustive: audit.is_exhaustive(),
            sides: sides.iter().map(|side| side_data(side, game)).collect(),
            findings,
        }
    }
}

fn lost_games(side: &Side) -> impl Iterator<Item = LostGame> {
    side.bad_games.iter().map(|game| LostGame {
        side: side.color,
        record: game.record.to_string(),
        mistake: game.losing_move().map(mistake_data),
    })
}

fn side_data(side: &Side, game: Game) -> SideData {
    let forfeit = side.forfeit.as_ref().map(|(record, forfeit)| SoonestForfeit {
        forfeit: forfeit.data(),
        record: record.to_string(),
    });
    let reversi = (game == Game::Reversi).then(|| ReversiSide {
        discs_given_away: side.discs_given_away(),
        worst_game: side.bad_games.first().map(|worst| WorstGame {
            record: worst.record.to_string(),
            value: worst.score,
            mistakes: worst.mistakes.iter().map(mistake_data).collect(),
        }),
    });
    SideData { counts: side.counts, side: side.color, value: side.value, forfeit, reversi }
}

fn mistake_data(mistake: &Mistake) -> MistakeData {
    MistakeData {
        number: mistake.number,
        board: mistake.ply.before,
        r#move: mistake.ply.square,
        best_moves: mistake.best_moves.into_iter().collect(),
        cost: mistake.cost(),
    }
}
