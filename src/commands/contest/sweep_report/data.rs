//! The JSON and the CSV of a sweep.

use std::collections::BTreeMap;

use serde::Serialize;

use super::SweepReport;
use crate::arena::{Point, Retest, SweepPlan, SweepResult};
use crate::commands::contest::data::{
    ConditionsData, RESULT_COLUMNS, ResultsData, Time, WithdrawalData, csv_table, result_cells,
};
use crate::report::Table;
use crate::report::csv::inert;

#[derive(Serialize)]
struct SweepData<'a> {
    #[serde(flatten)]
    conditions: ConditionsData,
    player: &'a str,
    opponents: Vec<&'a str>,
    opponents_withdrawn: Vec<Option<WithdrawalData>>,
    games: u64,
    best: Option<BTreeMap<String, i16>>,
    points: Vec<PointData>,
    retest: Option<RetestData>,
    sentence: String,
    interrupted: bool,
    time: Time,
}

#[derive(Serialize)]
struct PointData {
    #[serde(flatten)]
    total: ResultsData,
    parameters: BTreeMap<String, i16>,
    against: Vec<ResultsData>,
    forfeits: u64,
    withdrawn: Option<WithdrawalData>,
}

#[derive(Serialize)]
struct RetestData {
    best: ResultsData,
    unchanged: ResultsData,
}

impl SweepReport<'_> {
    pub(super) fn sweep_data(&self) -> impl Serialize {
        let SweepPlan { baseline, variations, candidates, opponents, conditions } = self.plan;
        let parameters = |values: &[i16]| {
            variations.iter().map(|it| it.name.clone()).zip(values.iter().copied()).collect()
        };
        let point = |(values, point): (&[i16], &Point)| PointData {
            total: (&point.total()).into(),
            parameters: parameters(values),
            against: point.against.iter().map(Into::into).collect(),
            forfeits: point.forfeits,
            withdrawn: point.withdrawal.as_ref().map(Into::into),
        };
        let SweepResult { withdrawals, retest, .. } = &self.result;
        SweepData {
            conditions: conditions.into(),
            player: baseline.name(),
            opponents: opponents.iter().map(|opponent| opponent.name()).collect(),
            opponents_withdrawn: withdrawals.iter().map(|it| it.as_ref().map(Into::into)).collect(),
            games: self.games(),
            best: self.result.winner().map(|winner| parameters(&candidates[winner].0)),
            points: self.points().map(point).collect(),
            retest: retest.as_ref().map(|Retest { winner, baseline }| RetestData {
                best: winner.into(),
                unchanged: baseline.into(),
            }),
            sentence: self.sentence().english().into(),
            interrupted: self.run.is_interrupted(),
            time: Time { seconds: self.run.time.as_secs_f64() },
        }
    }

    pub(super) fn csv(&self) -> Table {
        let names = self.plan.variations.iter().map(|variation| variation.name.as_str());
        let header = names.chain(["opponent"]).chain(RESULT_COLUMNS).map(String::from);
        let rows = self.points().flat_map(|(values, point)| {
            self.plan.opponents.iter().zip(&point.against).map(|(opponent, results)| {
                let start = values.iter().map(i16::to_string).chain([inert(opponent.name())]);
                start.chain(result_cells(results)).collect()
            })
        });
        csv_table(header, rows)
    }
}
