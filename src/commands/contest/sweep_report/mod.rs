//! What is said about a sweep.

mod data;

use serde::Serialize;

use super::{game_of_match, wording};
use crate::arena::{Conditions, Point, Results, Retest, SweepForfeit, SweepPlan, SweepResult};
use crate::i18n::{Localize, Message, Noun, count, msg};
use crate::jobs::Run;
use crate::report::{Block, Cell, Curve, Curves, Document, Estimate, Report, Table, Unit, percent};
use crate::sorting::Arrange;
use crate::text::grouped;

/// Of more curves than this, only those that reach highest are drawn.
const MOST_CURVES: usize = 8;

pub struct SweepReport<'a> {
    pub plan: &'a SweepPlan,
    pub result: SweepResult,
    pub run: Run,
}

impl Report for SweepReport<'_> {
    fn document(&self) -> Document {
        let SweepPlan { baseline, variations, conditions, .. } = self.plan;
        let mut blocks = vec![Block::Verdict(self.sentence())];
        if self.run.is_interrupted() {
            blocks.push(Block::Text(msg!(
                "The sweep was stopped early; these are the games so far.",
                "値ためしはとちゅうで止められました。これは、そこまでの試合の結果です。"
            )));
        }
        blocks.extend(self.result.winner().into_iter().flat_map(|winner| self.scores(winner)));
        let points = &self.result.points;
        blocks.extend(wording::on_replayed_games(
            points.iter().flat_map(|it| &it.against),
            conditions,
        ));
        if points.iter().any(|point| point.total().repeats.is_some()) {
            let problem = msg!(
                "Where no confidence is claimed, the same games only repeat.",
                "はんいがわからないところは、同じ試合をくり返しているだけです。"
            );
            blocks.push(Block::Text(wording::with_advice_on_repeats(problem, conditions)));
        }
        if let Some(SweepForfeit { forfeit, name, entrants, seed, game }) =
            points.iter().find_map(|it| it.first_forfeit.as_ref())
        {
            blocks.extend([
                Block::Heading(match points.iter().map(|point| point.forfeits).sum() {
                    1 => msg!("1 forfeit in these scores", "この中にある反則負け: 1 試合"),
                    games => msg!(
                        "{games} forfeits in these scores",
                        "この中にある反則負け: {games} 試合",
                        games = grouped(games)
                    ),
                }),
                Block::Text(msg!(
                    "For example {name}, with {why}",
                    "たとえば {name} です。{why}",
                    why = forfeit.localize()
                )),
                Block::Board(forfeit.position),
            ]);
            let conditions = Conditions { seed: *seed, ..conditions.clone() };
            blocks.extend(game_of_match(entrants.each_ref(), &conditions, *game));
        }
        blocks.extend(
            self.withdrawals().into_iter().map(wording::with_advice_on_stalls).map(Block::Text),
        );
        let varied = all_of(variations.iter().map(|variation| variation.name.as_str()));
        Document {
            title: msg!(
                "{name}: a sweep of {varied}",
                "{name}: {varied} の値ためし",
                name = baseline.name(),
                varied
            ),
            subtitle: wording::subtitle(self.games(), conditions, self.run),
            blocks,
        }
    }

    fn data(&self) -> impl Serialize {
        self.sweep_data()
    }

    fn table(&self) -> Option<Table> {
        Some(self.csv())
    }
}

/// Such as `random and corner`.
fn all_of<'a>(names: impl Iterator<Item = &'a str>) -> Message {
    let both = |first: Message, second: Message| {
        msg!("{first} and {second}", "{first} と {second}", first, second)
    };
    names.map(Message::verbatim).reduce(both).unwrap_or_default()
}

impl SweepReport<'_> {
    fn points(&self) -> impl Iterator<Item = (&[i16], &Point)> {
        self.plan.candidates.iter().map(|(values, _)| &values[..]).zip(&self.result.points)
    }

    fn games(&self) -> u64 {
        let retests = self.result.retest.iter().flat_map(|retest| [retest.winner, retest.baseline]);
        self.result.points.iter().map(Point::total).chain(retests).sum::<Results>().games()
    }

    /// The plots and tables.
    fn scores(&self, winner: usize) -> Vec<Block> {
        let SweepPlan { variations, opponents, .. } = self.plan;
        let mut blocks =
            Vec::from_iter(self.result.retest.as_ref().map(|it| self.retest_ranges(winner, it)));
        let names = all_of(opponents.iter().map(|opponent| opponent.name()));
        blocks.push(Block::Heading(msg!(
            "Score against {names}, with 95% intervals",
            "{names} に対する得点率と、その 95% のはんい",
            names
        )));
        blocks.push(self.curves());
        if let [across, down] = &variations[..] {
            let (across, down) = (&across.name, &down.name);
            blocks.push(Block::Heading(msg!(
                "Score by {down} (down) and {across} (across)",
                "得点率 (たては {down}、横は {across})"
            )));
            blocks.push(Block::Grid(self.grid()));
        }
        // With one parameter and a few opponents, the curves have shown this.
        if opponents.len() > if variations.len() == 1 { MOST_CURVES } else { 1 } {
            blocks.push(Block::Heading(msg!("Score against each opponent", "相手ごとの得点率")));
            blocks.push(self.by_opponent());
        }
        blocks
    }

    /// A note on the values that were withdrawn, and one on each such opponent.
    fn withdrawals(&self) -> Vec<Message> {
        let mut notes = Vec::new();
        let withdrawn: Vec<_> =
            self.points().filter(|(_, point)| point.withdrawal.is_some()).collect();
        if let Some((first, _)) = withdrawn.first() {
            notes.push(msg!(
                "The player stalled too often and was withdrawn at {points}, first at {first}; there it forfeited its later games without being asked.",
                "プレイヤーは考えすぎが続いて、{points}の値で退場になりました。はじめは {first} です。その値では、あとの試合は打たずに反則負けです。",
                first = self.label(first),
                points = match withdrawn.len() as u64 {
                    1 => msg!("1 point", "1 通り"),
                    points => msg!("{points} points", "{points} 通り", points = grouped(points)),
                }
            ));
        }
        for (opponent, withdrawal) in self.plan.opponents.iter().zip(&self.result.withdrawals) {
            notes.extend(withdrawal.as_ref().map(|withdrawal| {
                msg!(
                    "{name} was withdrawn after it ran out of statements or time in {games}, so the games against it say nothing about the values.",
                    "{name} は {games}で命令数か時間を使い切ったので、退場になりました。この相手との試合では、どの値がよいかはわかりません。",
                    name = opponent.name(),
                    games = count(withdrawal.stalls, Noun::Game)
                )
            }));
        }
        notes
    }

    /// Such as `switch=40,corner=50`.
    fn label(&self, values: &[i16]) -> String {
        let settings = self.plan.variations.iter().zip(values);
        Vec::from_iter(settings.map(|(it, value)| format!("{}={value}", it.name))).join(",")
    }

    fn sentence(&self) -> Message {
        let Some(winner) = self.result.winner() else { return wording::no_game_finished() };
        let (values, candidate) = &self.plan.candidates[winner];
        let best = self.label(values);
        let Some(Retest { winner, baseline }) = &self.result.retest else {
            return msg!(
                "{best} did best so far, but it was not tested again.",
                "いまのところ {best} がいちばんよいですが、新しい試合では確かめていません。"
            );
        };
        let [new, old] = [winner, baseline].map(|results| percent(results.score()));
        if candidate.is_same_as(&self.plan.baseline) {
            return msg!(
                "{best} did best, and the player already has that. In fresh games it scored {new}.",
                "いちばんよかったのは {best} で、これはいまの値と同じです。新しい試合での得点率は {new} でした。"
            );
        }
        let reach = |results: &Results| results.interval().map(|ends| (ends.high - ends.low) / 2.0);
        let gain = winner.score() - baseline.score();
        let retest = match reach(winner).zip(reach(baseline)).map(|(a, b)| a.hypot(b)) {
            None => msg!(
                "In fresh games it scored {new} and the unchanged player {old}, but the games only repeat, so that proves little.",
                "新しい試合での得点率は {new}、もとのままでは {old} でしたが、同じ試合のくり返しなので、あまりあてになりません。"
            ),
            Some(doubt) if gain > doubt => msg!(
                "In fresh games it scored {new} and the unchanged player {old}, so it is very likely a real gain.",
                "新しい試合での得点率は {new}、もとのままでは {old} だったので、きっと本当に強くなっています。"
            ),
            Some(doubt) if gain < -doubt => msg!(
                "In fresh games it scored {new} and the unchanged player {old}, so it is better left as it was.",
                "新しい試合での得点率は {new}、もとのままでは {old} だったので、変えないほうがよいです。"
            ),
            Some(_) => msg!(
                "In fresh games it scored {new} and the unchanged player {old}, and luck alone could explain that gap.",
                "新しい試合での得点率は {new}、もとのままでは {old} でした。まぐれでも、このくらいの差はつきます。"
            ),
        };
        Message::sentences([msg!("{best} did best.", "いちばんよかったのは {best} です。"), retest])
    }

    fn retest_ranges(&self, winner: usize, retest: &Retest) -> Block {
        let best = self.label(&self.plan.candidates[winner].0);
        let rows = [
            (
                msg!("{best}, in the sweep", "{best}、値ためしの中"),
                self.result.points[winner].total(),
            ),
            (msg!("{best}, fresh games", "{best}、新しい試合"), retest.winner),
            (msg!("unchanged, fresh games", "もとのまま、新しい試合"), retest.baseline),
        ];
        Block::Ranges(
            rows.map(|(name, results)| (name, Estimate::score(&results))).into(),
            Unit::Score,
        )
    }

    /// The points that share each value of the second parameter, or all of them if there is none.
    fn series(&self) -> Vec<Vec<(&[i16], &Point)>> {
        let points: Vec<_> = self.points().collect();
        points.chunks(self.plan.variations[0].values.len()).map(<[_]>::to_vec).collect()
    }

    /// One for each value of the second parameter, or else for each opponent.
    fn curves(&self) -> Block {
        let curve = |name, series: &[(&[i16], &Point)], part: &dyn Fn(&Point) -> Results| {
            let points =
                series.iter().map(|(values, point)| (values[0], Estimate::score(&part(point))));
            Curve { name, points: points.collect() }
        };
        let all = self.series();
        let mut lines: Vec<_> = match self.plan.variations.get(1) {
            Some(second) => {
                let name = |series: &[(&[i16], _)]| {
                    Message::verbatim(format!("{}={}", second.name, series[0].0[1]))
                };
                all.iter().map(|series| curve(name(series), series, &Point::total)).collect()
            }
            None => (self.plan.opponents.iter().enumerate())
                .map(|(index, opponent)| {
                    let name = msg!("against {name}", "相手は {name}", name = opponent.name());
                    curve(name, &all[0], &|point| point.against[index])
                })
                .collect(),
        };
        let peak = |line: &Curve| line.points.iter().map(|point| point.1.value).fold(0.0, f64::max);
        if lines.len() > MOST_CURVES {
            lines.arrange_by(|a, b| peak(b).total_cmp(&peak(a)));
            lines.truncate(MOST_CURVES);
        }
        Block::Curves(Curves { parameter: self.plan.variations[0].name.clone(), lines })
    }

    fn grid(&self) -> Table {
        // The tints span the intervals too, so that differences within luck look small.
        let ends = self.result.points.iter().map(Point::total).flat_map(|total| {
            total.interval().map_or([total.score(); 2], |ends| [ends.low, ends.high])
        });
        let (low, high) = (ends.clone().fold(1.0, f64::min), ends.fold(0.0, f64::max));
        let row = |series: Vec<(&[i16], &Point)>| {
            let cells = series.iter().map(|(_, point)| point.total().score()).map(|score| Cell {
                heat: (2.0 * score - low - high) / (high - low).max(1e-4),
                ..Cell::verbatim(percent(score))
            });
            [Cell::verbatim(series[0].0[1])].into_iter().chain(cells).collect()
        };
        let values = self.plan.variations[0].values.iter().map(Message::verbatim);
        Table {
            header: [Message::default()].into_iter().chain(values).collect(),
            rows: self.series().into_iter().map(row).collect(),
        }
    }

    fn by_opponent(&self) -> Block {
        let names = self.plan.opponents.iter().map(|opponent| opponent.name());
        let row = |(values, point): (&[i16], &Point)| {
            let scores = point.against.iter().map(Estimate::score);
            let scores = scores.map(|score| Unit::Score.show_estimate(score).into());
            [Cell::verbatim(self.label(values))].into_iter().chain(scores).collect()
        };
        let header = [""].into_iter().chain(names).map(Message::verbatim).collect();
        Block::Table(Table { header, rows: self.points().map(row).collect() })
    }
}
