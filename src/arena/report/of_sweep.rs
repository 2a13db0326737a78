//! What is said about a sweep.

use serde_json::{Map, Value, json};

use super::spreadsheet::{RESULT_COLUMNS, inert, result_cells};
use super::wording::{self, duration, percent};
use super::{ADVICE_ON_STALLS, conditions_json, joined, results_json, withdrawal_json};
use super::{Block, Cell, Curve, Curves, Document, Estimate, Report, Spreadsheet, Table, Unit};
use crate::arena::sweep::{Point, Retest};
use crate::arena::{Results, Sweep, SweepResult};
use crate::text::count;

/// Of more curves than this, only those that reach highest are drawn.
const MOST_CURVES: usize = 8;

pub struct SweepReport<'a> {
    pub sweep: &'a Sweep,
    pub result: &'a SweepResult,
    pub seconds: f64,
    pub interrupted: bool,
}

impl Report for SweepReport<'_> {
    fn document(&self) -> Document {
        let Sweep { baseline, variations, opponents, conditions, .. } = self.sweep;
        let mut blocks = vec![Block::Verdict(self.sentence())];
        if self.interrupted {
            blocks.push(Block::Text(
                "The sweep was stopped early; these are the games so far.".into(),
            ));
        }
        if let Some(winner) = self.result.winner() {
            blocks.extend(
                self.result.retest.as_ref().map(|retest| self.retest_ranges(winner, retest)),
            );
            blocks.push(Block::Heading(format!(
                "Score against {}, with 95% intervals",
                self.opponent_names()
            )));
            blocks.push(self.curves());
            if variations.len() == 2 {
                let (across, down) = (&variations[0].name, &variations[1].name);
                blocks
                    .push(Block::Heading(format!("Score by {down} (down) and {across} (across)")));
                blocks.push(Block::Grid(self.grid()));
            }
            // With one parameter and a few opponents, the curves have shown this.
            if opponents.len() > if variations.len() == 1 { MOST_CURVES } else { 1 } {
                blocks.extend([
                    Block::Heading("Score against each opponent".into()),
                    self.by_opponent(),
                ]);
            }
        }
        let points = &self.result.points;
        if points.iter().any(|point| point.total().repeats.is_some()) {
            let advice = wording::more_variety(conditions);
            blocks.push(Block::Text(format!("Where no confidence is claimed, the same games only repeat. Try {advice} to vary them.")));
        }
        if let Some((name, forfeit)) = points.iter().find_map(|point| point.first_forfeit.as_ref())
        {
            let forfeits = points.iter().map(Point::forfeits).sum();
            blocks.push(Block::Heading(format!("{} in these scores", count(forfeits, "forfeit"))));
            blocks.extend([
                Block::Text(format!("For example {name}, with {forfeit}")),
                Block::Board(forfeit.position),
            ]);
        }
        blocks.extend(self.withdrawals().into_iter().map(Block::Text));
        let varied = variations
            .iter()
            .map(|variation| variation.name.as_str())
            .collect::<Vec<_>>()
            .join(" and ");
        let (games, conditions) = (count(self.games(), "game"), wording::conditions(conditions));
        Document {
            title: format!("{}: a sweep of {varied}", baseline.name()),
            subtitle: format!("{games} of {conditions}, in {}", duration(self.seconds)),
            blocks,
        }
    }

    fn json(&self) -> Value {
        let point = |(values, point): (&[i16], &Point)| {
            let names = self.sweep.variations.iter().map(|variation| variation.name.clone());
            let details = json!({
                "parameters": Map::from_iter(names.zip(values.iter().map(|&value| json!(value)))),
                "against": Vec::from_iter(point.against.iter().map(results_json)),
                "forfeits": point.forfeits(),
                "withdrawn": withdrawal_json(point.withdrawal.as_ref()),
            });
            joined([results_json(&point.total()), details])
        };
        let points: Vec<_> = self.points().map(point).collect();
        let details = json!({
            "player": self.sweep.baseline.name(),
            "opponents": Vec::from_iter(self.sweep.opponents.iter().map(|opponent| opponent.name())),
            "opponents_withdrawn": Vec::from_iter(self.result.withdrawals.iter().map(|it| withdrawal_json(it.as_ref()))),
            "games": self.games(),
            "best": self.result.winner().map(|winner| &points[winner]["parameters"]),
            "points": points,
            "retest": self.result.retest.as_ref().map(|retest| {
                json!({ "best": results_json(&retest.winner), "unchanged": results_json(&retest.baseline) })
            }),
            "sentence": self.sentence(),
            "interrupted": self.interrupted,
            "time": { "seconds": self.seconds },
        });
        joined([conditions_json(&self.sweep.conditions), details])
    }
}

impl Spreadsheet for SweepReport<'_> {
    fn rows(&self) -> Vec<Vec<String>> {
        let names = self.sweep.variations.iter().map(|variation| variation.name.as_str());
        let mut rows =
            vec![names.chain(["opponent"]).chain(RESULT_COLUMNS).map(String::from).collect()];
        for (values, point) in self.points() {
            for (opponent, results) in self.sweep.opponents.iter().zip(&point.against) {
                let start = values.iter().map(i16::to_string).chain([inert(opponent.name())]);
                rows.push(start.chain(result_cells(results)).collect());
            }
        }
        rows
    }
}

impl SweepReport<'_> {
    fn points(&self) -> impl Iterator<Item = (&[i16], &Point)> {
        self.sweep.candidates.iter().map(|(values, _)| &values[..]).zip(&self.result.points)
    }

    fn games(&self) -> u64 {
        let retests = self.result.retest.iter().flat_map(|retest| [retest.winner, retest.baseline]);
        self.result.points.iter().map(Point::total).chain(retests).sum::<Results>().games()
    }

    /// A note on the values that were withdrawn, and one on each such opponent.
    fn withdrawals(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let withdrawn: Vec<_> =
            self.points().filter(|(_, point)| point.withdrawal.is_some()).collect();
        if let Some((first, _)) = withdrawn.first() {
            notes.push(format!(
                "The player stalled too often and was withdrawn at {}, first at {}; there it \
                 forfeited its later games without being asked. {ADVICE_ON_STALLS}",
                count(withdrawn.len() as u64, "point"),
                self.label(first)
            ));
        }
        for (opponent, withdrawal) in self.sweep.opponents.iter().zip(&self.result.withdrawals) {
            notes.extend(withdrawal.as_ref().map(|withdrawal| {
                format!(
                    "{} was withdrawn after it ran out of statements or time in {}, so the games \
                     against it say nothing about the values. {ADVICE_ON_STALLS}",
                    opponent.name(),
                    count(withdrawal.stalls, "game")
                )
            }));
        }
        notes
    }

    fn opponent_names(&self) -> String {
        self.sweep
            .opponents
            .iter()
            .map(|opponent| opponent.name())
            .collect::<Vec<_>>()
            .join(" and ")
    }

    /// Such as `switch=40,corner=50`.
    fn label(&self, values: &[i16]) -> String {
        let settings = self.sweep.variations.iter().zip(values);
        settings
            .map(|(variation, value)| format!("{}={value}", variation.name))
            .collect::<Vec<_>>()
            .join(",")
    }

    fn sentence(&self) -> String {
        let Some(winner) = self.result.winner() else { return "No game was finished.".into() };
        let (values, candidate) = &self.sweep.candidates[winner];
        let best = self.label(values);
        let Some(Retest { winner, baseline }) = &self.result.retest else {
            return format!("{best} did best so far, but it was not tested again.");
        };
        let [new, old] = [winner, baseline].map(|results| percent(results.score()));
        if candidate.is_same_as(&self.sweep.baseline) {
            return format!(
                "{best} did best, and the player already has that. In fresh games it scored {new}."
            );
        }
        let reach = |results: &Results| results.interval().map(|ends| (ends.high - ends.low) / 2.0);
        let gain = winner.score() - baseline.score();
        let meaning = match reach(winner).zip(reach(baseline)).map(|(a, b)| a.hypot(b)) {
            None => "but the games only repeat, so that proves little",
            Some(doubt) if gain > doubt => "so it is very likely a real gain",
            Some(doubt) if gain < -doubt => "so it is better left as it was",
            Some(_) => "and luck alone could explain that gap",
        };
        format!(
            "{best} did best. In fresh games it scored {new} and the unchanged player {old}, {meaning}."
        )
    }

    fn retest_ranges(&self, winner: usize, retest: &Retest) -> Block {
        let best = self.label(&self.sweep.candidates[winner].0);
        let rows = [
            (format!("{best}, in the sweep"), self.result.points[winner].total()),
            (format!("{best}, fresh games"), retest.winner),
            ("unchanged, fresh games".into(), retest.baseline),
        ];
        Block::Ranges(
            rows.map(|(name, results)| (name, Estimate::score(&results))).into(),
            Unit::Score,
        )
    }

    /// The points that share each value of the second parameter, or all of them if there is none.
    fn series(&self) -> Vec<Vec<(&[i16], &Point)>> {
        let points: Vec<_> = self.points().collect();
        points.chunks(self.sweep.variations[0].values.len()).map(<[_]>::to_vec).collect()
    }

    /// One for each value of the second parameter, or else for each opponent.
    fn curves(&self) -> Block {
        let curve =
            |name: String, series: &[(&[i16], &Point)], part: &dyn Fn(&Point) -> Results| {
                let points =
                    series.iter().map(|(values, point)| (values[0], Estimate::score(&part(point))));
                Curve { name, points: points.collect() }
            };
        let all = self.series();
        let mut lines: Vec<_> = match self.sweep.variations.get(1) {
            Some(second) => {
                let name = |series: &[(&[i16], _)]| format!("{}={}", second.name, series[0].0[1]);
                all.iter().map(|series| curve(name(series), series, &Point::total)).collect()
            }
            None => (self.sweep.opponents.iter().enumerate())
                .map(|(index, opponent)| {
                    curve(format!("against {}", opponent.name()), &all[0], &|point| {
                        point.against[index]
                    })
                })
                .collect(),
        };
        let peak = |line: &Curve| line.points.iter().map(|point| point.1.value).fold(0.0, f64::max);
        if lines.len() > MOST_CURVES {
            lines.sort_by(|a, b| peak(b).total_cmp(&peak(a)));
            lines.truncate(MOST_CURVES);
        }
        let parameter = self.sweep.variations[0].name.clone();
        Block::Curves(Curves { parameter, lines })
    }

    fn grid(&self) -> Table {
        let extent = Estimate::extent(
            self.result.points.iter().map(|point| Estimate::score(&point.total())),
        );
        let row = |series: Vec<(&[i16], &Point)>| {
            let cells = series.iter().map(|(_, point)| point.total().score()).map(|score| Cell {
                text: percent(score),
                heat: (score - extent.low) / (extent.high - extent.low) * 2.0 - 1.0,
            });
            [series[0].0[1].to_string().into()].into_iter().chain(cells).collect()
        };
        let values = self.sweep.variations[0].values.iter().map(i16::to_string);
        Table {
            header: [String::new()].into_iter().chain(values).collect(),
            rows: self.series().into_iter().map(row).collect(),
        }
    }

    fn by_opponent(&self) -> Block {
        let names = self.sweep.opponents.iter().map(|opponent| opponent.name().to_owned());
        let row = |(values, point): (&[i16], &Point)| {
            let scores = point
                .against
                .iter()
                .map(|results| Unit::Score.show_estimate(Estimate::score(results)));
            [self.label(values)].into_iter().chain(scores).map(Cell::from).collect()
        };
        let header = [String::new()].into_iter().chain(names).collect();
        Block::Table(Table { header, rows: self.points().map(row).collect() })
    }
}
