//! What is said about a tournament.

use serde_json::{Value, json};

use super::spreadsheet::{RESULT_COLUMNS, inert, result_cells};
use super::wording::{self, duration, percent};
use super::{ADVICE_ON_STALLS, conditions_json, joined, withdrawal_json};
use super::{Block, Cell, Document, Estimate, Report, Spreadsheet, Table, Unit};
use crate::arena::statistics::{Interval, Rating};
use crate::arena::tournament::{Exclusion, Standing};
use crate::arena::{Conditions, Standings};
use crate::text::{count, grouped};

pub struct TournamentReport<'a> {
    pub conditions: &'a Conditions,
    pub standings: &'a Standings,
    pub seconds: f64,
    pub interrupted: bool,
}

impl Report for TournamentReport<'_> {
    fn document(&self) -> Document {
        let players = &self.standings.0;
        let mut blocks = vec![Block::Verdict(self.sentence())];
        if self.interrupted {
            blocks.push(Block::Text(
                "The tournament was stopped early; these are the games so far.".into(),
            ));
        }
        let rating = |(rank, player): (usize, &Standing)| {
            let Rating { elo, margin } = player.rating;
            let interval = Some(Interval { low: elo - margin, high: elo + margin });
            (ranked(rank, player), Estimate { value: elo, interval })
        };
        blocks.extend([
            Block::Table(self.totals()),
            Block::Heading("Ratings in Elo, with 95% intervals".into()),
            Block::Ranges(players.iter().enumerate().map(rating).collect(), Unit::Elo),
            Block::Heading("Cross table: each row's score against each column, in percent".into()),
            Block::Grid(self.cross_table()),
        ]);
        if players
            .iter()
            .flat_map(|player| &player.against)
            .any(|results| results.repeats.is_some())
        {
            blocks.push(Block::Text(format!(
                "* These two only repeat the same games, and the ratings count each of those once. \
                 Try {} to vary them.",
                wording::more_variety(self.conditions)
            )));
        }
        for (player, forfeit) in
            players.iter().filter_map(|player| Some((player, player.first_forfeit.as_ref()?)))
        {
            blocks.push(Block::Heading(format!(
                "Why {} forfeited {}",
                player.name,
                count(player.forfeits, "game")
            )));
            blocks.extend(why_excluded(player).map(Block::Text));
            blocks.extend([
                Block::Text(format!("For example, {forfeit}")),
                Block::Board(forfeit.position),
            ]);
        }
        let (games, conditions) =
            (count(self.games(), "game"), wording::conditions(self.conditions));
        Document {
            title: format!("A tournament of {} players", players.len()),
            subtitle: format!("{games} of {conditions}, in {}", duration(self.seconds)),
            blocks,
        }
    }

    fn json(&self) -> Value {
        let player = |player: &Standing| {
            let total = player.total();
            let cell =
                |results: &crate::arena::Results| (results.games() > 0).then(|| results.score());
            let withdrawal = match &player.exclusion {
                Some(Exclusion::Withdrawn(withdrawal)) => Some(withdrawal),
                _ => None,
            };
            json!({
                "withdrawn": withdrawal_json(withdrawal),
                "never_moved": matches!(player.exclusion, Some(Exclusion::NeverMoved(_))),
                "name": player.name,
                "rating": player.rating.elo,
                "rating_margin": player.rating.margin,
                "games": total.games(),
                "wins": total.wins(),
                "draws": total.draws(),
                "losses": total.losses(),
                "score": cell(&total),
                "scores": Vec::from_iter(player.against.iter().map(cell)),
                "forfeits": player.forfeits,
                "first_forfeit": player.first_forfeit.as_ref().map(|forfeit| serde_json::json!(forfeit.data())),
            })
        };
        let details = json!({
            "games": self.games(),
            "players": Vec::from_iter(self.standings.0.iter().map(player)),
            "sentence": self.sentence(),
            "interrupted": self.interrupted,
            "time": { "seconds": self.seconds },
        });
        joined([conditions_json(self.conditions), details])
    }
}

impl Spreadsheet for TournamentReport<'_> {
    fn rows(&self) -> Vec<Vec<String>> {
        let players = &self.standings.0;
        let columns = ["rank", "player", "rating", "rating_margin", "forfeits"]
            .into_iter()
            .chain(RESULT_COLUMNS);
        let header =
            columns.map(String::from).chain(players.iter().map(|player| inert(&player.name)));
        let row = |(rank, player): (usize, &Standing)| {
            let Rating { elo, margin } = player.rating;
            let start = [
                (rank + 1).to_string(),
                inert(&player.name),
                format!("{elo:.1}"),
                format!("{margin:.1}"),
                player.forfeits.to_string(),
            ];
            let scores = player.against.iter().map(|results| match results.games() {
                0 => String::new(),
                _ => format!("{:.5}", results.score()),
            });
            start.into_iter().chain(result_cells(&player.total())).chain(scores).collect()
        };
        [header.collect()].into_iter().chain(players.iter().enumerate().map(row)).collect()
    }
}

impl TournamentReport<'_> {
    fn games(&self) -> u64 {
        self.standings.0.iter().map(|player| player.total().games()).sum::<u64>() / 2
    }

    fn sentence(&self) -> String {
        let [first, second, ..] = &self.standings.0[..] else { return String::new() };
        let lead = first.rating.elo - second.rating.elo;
        let (winner, runner_up) = (&first.name, &second.name);
        let met = |player: &Standing| player.against.iter().filter(|it| it.games() > 0).count();
        let have_all_met =
            self.standings.0.iter().all(|player| met(player) + 1 == player.against.len());
        // The margins are added because the two share games, which ties their errors together.
        match () {
            _ if self.games() == 0 => "No game was finished.".into(),
            _ if !have_all_met => format!("{winner} leads so far, but not everyone has met yet."),
            _ if first.exclusion.is_some() => {
                "No entry could play its games, so there is no winner.".into()
            }
            _ if second.exclusion.is_some() => {
                format!("{winner} came first, as the only entry that could play its games.")
            }
            _ if lead < 0.01 => format!("{winner} and {runner_up} share first place."),
            _ if lead > first.rating.margin + second.rating.margin => {
                format!("{winner} came first, too far ahead of {runner_up} for that to be luck.")
            }
            _ => format!("{winner} came first, but its lead over {runner_up} could be luck."),
        }
    }

    fn totals(&self) -> Table {
        let row = |(rank, player): (usize, &Standing)| {
            let total = player.total();
            let counts =
                [total.wins(), total.draws(), total.losses(), player.forfeits].map(grouped);
            let score = if total.games() > 0 { percent(total.score()) } else { "-".into() };
            let start = [ranked(rank, player), Unit::Elo.show(player.rating.elo), score];
            start.into_iter().chain(counts).map(Cell::from).collect()
        };
        Table {
            header: ["", "rating", "score", "won", "drawn", "lost", "forfeits"]
                .map(String::from)
                .into(),
            rows: self.standings.0.iter().enumerate().map(row).collect(),
        }
    }

    fn cross_table(&self) -> Table {
        let players = &self.standings.0;
        let row = |(rank, player): (usize, &Standing)| {
            let cells = player.against.iter().map(|results| match results.games() {
                0 => "-".into(),
                _ => Cell {
                    text: format!(
                        "{}{:.0}",
                        if results.repeats.is_some() { "*" } else { "" },
                        results.score() * 100.0
                    ),
                    heat: results.score() * 2.0 - 1.0,
                },
            });
            [ranked(rank, player).into()].into_iter().chain(cells).collect()
        };
        Table {
            header: [String::new()]
                .into_iter()
                .chain((1..=players.len()).map(|rank| rank.to_string()))
                .collect(),
            rows: players.iter().enumerate().map(row).collect(),
        }
    }
}

fn why_excluded(Standing { name, exclusion, .. }: &Standing) -> Option<String> {
    Some(match exclusion.as_ref()? {
        Exclusion::NeverMoved(_) => format!("{name} never made a move, so it loses all its games."),
        Exclusion::Withdrawn(withdrawal) => format!(
            "{name} was withdrawn after it ran out of statements or time in {}, so it loses all \
             its games. {ADVICE_ON_STALLS}",
            count(withdrawal.stalls, "game")
        ),
    })
}

fn ranked(rank: usize, player: &Standing) -> String {
    format!("{}. {}", rank + 1, player.name)
}
