//! The JSON of a match.

use std::collections::BTreeMap;

use serde::Serialize;

use super::MatchReport;
use crate::arena::Verdict;
use crate::arena::real_board::RealBoardTime;
use crate::arena::statistics::Finding;
use crate::commands::contest::data::{ConditionsData, Counts, ResultsData, WithdrawalData};
use crate::games::Color;
use crate::players::{ForfeitData, Reason};

#[derive(Serialize)]
struct MatchData<'a> {
    #[serde(flatten)]
    conditions: ConditionsData,
    #[serde(flatten)]
    results: ResultsData,
    players: [SideData; 2],
    verdict: &'static str,
    sentence: String,
    as_black: Counts,
    as_white: Counts,
    corners: &'a [Vec<u64>],
    early_endings: u64,
    interrupted: bool,
    time: MatchTime,
}

#[derive(Serialize)]
struct SideData {
    name: String,
    games_by_discs: Vec<u64>,
    wipeouts: u64,
    forfeits: u64,
    withdrawn: Option<WithdrawalData>,
    forfeits_by_reason: BTreeMap<&'static str, u64>,
    first_forfeits: Vec<NumberedForfeit>,
    statements_per_move: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    real_board_seconds: Option<RealBoardTime>,
}

#[derive(Serialize)]
struct NumberedForfeit {
    #[serde(flatten)]
    forfeit: ForfeitData,
    number: u64,
}

#[derive(Serialize)]
struct MatchTime {
    seconds: f64,
    seconds_per_move: [Option<f64>; 2],
}

impl MatchReport<'_> {
    pub(super) fn match_data(&self) -> impl Serialize {
        let tally = self.job.tally();
        let side = |seat: usize| {
            let side = &tally.sides[seat];
            let first_forfeits = side.first_forfeits();
            SideData {
                name: self.names()[seat].clone(),
                games_by_discs: side.discs.into(),
                wipeouts: side.wipeouts,
                forfeits: side.forfeited(),
                withdrawn: self.job.withdrawals()[seat].as_ref().map(Into::into),
                forfeits_by_reason: Reason::ALL
                    .map(|it| (it.key(), side.forfeits[it as usize]))
                    .into(),
                first_forfeits: first_forfeits
                    .map(|(game, it)| NumberedForfeit { forfeit: it.data(), number: *game })
                    .collect(),
                statements_per_move: side.statements_per_move(),
                real_board_seconds: side.real_board_time(),
            }
        };
        MatchData {
            conditions: self.job.conditions().into(),
            results: (&tally.results()).into(),
            players: [0, 1].map(side),
            verdict: match (self.verdict(), self.job.finding()) {
                (Verdict::Repeated, _) => "repeated",
                _ if self.neither_moved() => "unclear",
                (Verdict::Better, _) => "better",
                (Verdict::Worse, _) => "worse",
                (Verdict::Unclear, Some(Finding::Alike)) => "alike",
                (Verdict::Unclear, _) => "unclear",
            },
            sentence: self.sentence().english().into(),
            as_black: (&tally.results_as(Color::Black)).into(),
            as_white: (&tally.results_as(Color::White)).into(),
            corners: &tally.corners,
            early_endings: tally.early_endings,
            interrupted: self.run.is_interrupted(),
            time: MatchTime {
                seconds: self.run.time.as_secs_f64(),
                seconds_per_move: tally.sides.each_ref().map(|side| side.seconds_per_move()),
            },
        }
    }
}
