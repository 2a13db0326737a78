//! The JSON and CSV of a training.

use serde::Serialize;

use super::wording;
use crate::commands::contest::data::{
    ConditionsData, RESULT_COLUMNS, ResultsData, Time, csv_table, result_cells,
};
use crate::games::{Position, Square};
use crate::jobs::Run;
use crate::players::learning::{Change, Pair, Unit};
use crate::players::{ForfeitData, Score};
use crate::report::{Table, csv};
use crate::training::{Culprit, Judgement, Measure, Sight, Training};

#[derive(Serialize)]
pub struct TrainingData<'a> {
    #[serde(flatten)]
    conditions: ConditionsData,
    player: &'a str,
    against: &'a str,
    games: u64,
    planned_games: u64,
    total_games: u64,
    opponents: [OpponentData<'a>; 2],
    teacher_against_second: Option<ResultsData>,
    verdict: Option<Judgement>,
    sentence: String,
    knowledge: Option<KnowledgeData<'a>>,
    forfeit: Option<FailureData>,
    interrupted: bool,
    time: Time,
}

#[derive(Serialize)]
struct OpponentData<'a> {
    name: &'a str,
    teacher: bool,
    curve: Vec<PointData>,
}

#[derive(Serialize)]
struct PointData {
    trained: u64,
    #[serde(flatten)]
    results: ResultsData,
    forfeits: u64,
}

#[derive(Serialize)]
struct FailureData {
    by: &'static str,
    #[serde(flatten)]
    forfeit: ForfeitData,
}

#[derive(Serialize)]
pub struct KnowledgeData<'a> {
    board: Position,
    unit: Unit,
    moves: Vec<ValueData>,
    weights: Vec<ValueData>,
    pairs: &'a [Pair],
    changes: &'a [Change],
}

#[derive(Serialize)]
struct ValueData {
    r#move: Square,
    square: usize,
    value: i32,
}

impl<'a> From<&'a Sight> for KnowledgeData<'a> {
    fn from(Sight { position, knowledge }: &'a Sight) -> Self {
        let value = |it: &Score| ValueData {
            r#move: it.square,
            square: position.game().number_of(it.square),
            value: it.value,
        };
        Self {
            board: *position,
            unit: knowledge.unit,
            moves: knowledge.moves.iter().map(value).collect(),
            weights: knowledge.squares.iter().map(value).collect(),
            pairs: &knowledge.pairs,
            changes: &knowledge.changes,
        }
    }
}

impl<'a> TrainingData<'a> {
    pub fn new(job: &'a Training, run: Run) -> Self {
        let course = job.course();
        let point = |it: &Measure| PointData {
            trained: it.trained,
            results: (&it.results).into(),
            forfeits: it.forfeits[0].as_ref().map_or(0, |(games, _)| *games),
        };
        let opponent = |index: usize| OpponentData {
            name: course.opponents[index].name(),
            teacher: index == 0 && course.has_teacher,
            curve: job.curve(index).map(point).collect(),
        };
        let forfeit = job.failure().map(|failure| FailureData {
            by: match failure.culprit {
                Culprit::Pupil => "player",
                Culprit::Learning => "learning",
                Culprit::Opponent(0) => "first_opponent",
                Culprit::Opponent(_) => "second_opponent",
            },
            forfeit: failure.forfeit.data(),
        });
        Self {
            conditions: (&course.conditions).into(),
            player: job.pupil().name(),
            against: if course.has_teacher { course.opponents[0].name() } else { "self" },
            games: job.games(),
            planned_games: course.conditions.games,
            total_games: job.pupil().games(),
            opponents: [0, 1].map(opponent),
            teacher_against_second: job.yardstick().as_ref().map(Into::into),
            verdict: job.judgement(),
            sentence: wording::findings(job)[0].english().into(),
            knowledge: job.sights().first().map(Into::into),
            forfeit,
            interrupted: run.is_interrupted(),
            time: Time { seconds: run.time.as_secs_f64() },
        }
    }
}

/// A row for each point of each curve.
pub fn table(job: &Training) -> Table {
    let header = ["trained", "opponent"].into_iter().chain(RESULT_COLUMNS).map(String::from);
    let rows = job.course().opponents.iter().enumerate().flat_map(|(index, opponent)| {
        job.curve(index).map(|it| {
            let start = [it.trained.to_string(), csv::inert(opponent.name())];
            start.into_iter().chain(result_cells(&it.results)).collect()
        })
    });
    csv_table(header, rows)
}
