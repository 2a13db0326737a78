//! The JSON and the CSV of a tournament.

use serde::Serialize;

use super::{TournamentReport, score};
use crate::arena::statistics::Rating;
use crate::arena::{Exclusion, Standing};
use crate::commands::contest::data::{
    ConditionsData, Counts, RESULT_COLUMNS, Time, WithdrawalData, csv_table, result_cells,
};
use crate::commands::inputs::entries::LeftOut;
use crate::players::{Forfeit, ForfeitData};
use crate::report::Table;
use crate::report::csv::inert;

#[derive(Serialize)]
struct TournamentData<'a> {
    #[serde(flatten)]
    conditions: ConditionsData,
    games: u64,
    players: Vec<PlayerData>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    left_out: &'a [LeftOut],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    identical: &'a [Vec<String>],
    sentence: String,
    interrupted: bool,
    time: Time,
}

#[derive(Serialize)]
struct PlayerData {
    name: String,
    /// Where an entry came from, unless its name is that.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    rating: f64,
    rating_margin: f64,
    games: u64,
    #[serde(flatten)]
    counts: Counts,
    score: Option<f64>,
    scores: Vec<Option<f64>>,
    forfeits: u64,
    first_forfeit: Option<ForfeitData>,
    withdrawn: Option<WithdrawalData>,
    never_moved: bool,
}

impl TournamentReport<'_> {
    pub(super) fn tournament_data(&self) -> impl Serialize {
        let player = |player: &Standing| {
            let total = player.total();
            PlayerData {
                name: player.name.clone(),
                path: self.path_of(player).map(String::from),
                rating: player.rating.elo,
                rating_margin: player.rating.margin,
                games: total.games(),
                counts: (&total).into(),
                score: score(&total),
                scores: player.against.iter().map(score).collect(),
                forfeits: player.forfeits,
                first_forfeit: player.first_forfeit.as_ref().map(Forfeit::data),
                withdrawn: match &player.exclusion {
                    Some(Exclusion::Withdrawn(withdrawal)) => Some(withdrawal.into()),
                    _ => None,
                },
                never_moved: matches!(player.exclusion, Some(Exclusion::NeverMoved(_))),
            }
        };
        TournamentData {
            conditions: self.conditions.into(),
            games: self.games(),
            players: self.players.iter().map(player).collect(),
            left_out: &self.job.class.left_out,
            identical: &self.job.class.identical,
            sentence: self.sentence().english().into(),
            interrupted: self.run.is_interrupted(),
            time: Time { seconds: self.run.time.as_secs_f64() },
        }
    }

    pub(super) fn csv(&self) -> Table {
        let columns = ["rank", "player", "rating", "rating_margin", "forfeits"];
        let columns = columns.into_iter().chain(RESULT_COLUMNS).map(String::from);
        let header = columns.chain(self.players.iter().map(|player| inert(&player.name)));
        let row = |(rank, player): (usize, &Standing)| {
            let Rating { elo, margin } = player.rating;
            let start = [
                (rank + 1).to_string(),
                inert(&player.name),
                format!("{elo:.1}"),
                format!("{margin:.1}"),
                player.forfeits.to_string(),
            ];
            let scores = player.against.iter().map(score);
            let scores = scores.map(|it| it.map(|score| format!("{score:.5}")).unwrap_or_default());
            start.into_iter().chain(result_cells(&player.total())).chain(scores).collect()
        };
        csv_table(header, self.players.iter().enumerate().map(row))
    }
}
