//! What is said about a tournament.

mod data;

use serde::Serialize;

use super::one_game::command;
use super::tournament::TournamentJob;
use super::wording;
use crate::arena::statistics::{Interval, Rating};
use crate::arena::{Conditions, Exclusion, Results, Standing};
use crate::i18n::{Localize, Message, Noun, count, msg};
use crate::jobs::Run;
use crate::report::{Action, Block, Cell, Document, Estimate, Report, Table, Unit, percent};
use crate::text::grouped;

pub struct TournamentReport<'a> {
    pub job: &'a TournamentJob,
    pub conditions: &'a Conditions,
    /// Best first.
    pub players: Vec<Standing>,
    pub run: Run,
}

impl Report for TournamentReport<'_> {
    fn document(&self) -> Document {
        let players = &self.players;
        let mut blocks = vec![Block::Verdict(self.sentence())];
        if self.run.is_interrupted() {
            blocks.push(Block::Text(msg!(
                "The tournament was stopped early; these are the games so far.",
                "大会はとちゅうで止められました。これは、そこまでの試合の結果です。"
            )));
        }
        blocks.push(Block::Table(self.totals()));
        blocks.extend(self.rating_chart());
        blocks.extend([
            Block::Heading(msg!(
                "Cross table: each row's score against each column, in percent",
                "対戦表: 左のプレイヤーの、上の相手に対する得点率 (%)"
            )),
            Block::Grid(self.cross_table()),
        ]);
        let results = || players.iter().flat_map(|player| &player.against);
        blocks.extend(wording::on_replayed_games(results(), self.conditions));
        if results().any(|it| it.repeats.is_some()) {
            let problem = msg!(
                "* These two only repeat the same games, and the ratings count each of those once.",
                "* この 2 人は同じ試合をくり返しているだけなので、レーティングでは 1 回ずつしか数えません。"
            );
            blocks.push(Block::Text(wording::with_advice_on_repeats(problem, self.conditions)));
        }
        for player in players {
            let Some(forfeit) = &player.first_forfeit else { continue };
            let (name, games) = (&player.name, count(player.forfeits, Noun::Game));
            blocks.push(Block::Heading(msg!(
                "Why {name} forfeited {games}",
                "{name} が {games}で反則負けになったわけ",
                games
            )));
            if let Some(path) = self.path_of(player) {
                blocks.push(Block::Text(msg!(
                    "Its listing is {path}.",
                    "プログラムは {path} です。"
                )));
            }
            blocks.extend(why_excluded(player).map(Block::Text));
            blocks.extend([
                Block::Text(msg!(
                    "For example, {why}",
                    "たとえば、{why}",
                    why = forfeit.localize()
                )),
                Block::Board(forfeit.position),
            ]);
            blocks.extend(self.repeat(player));
        }
        blocks.extend(self.job.class.remarks());
        Document {
            title: msg!(
                "A tournament of {players} players",
                "{players} 人の大会",
                players = players.len()
            ),
            subtitle: wording::subtitle(self.games(), self.conditions, self.run),
            blocks,
        }
    }

    fn data(&self) -> impl Serialize {
        self.tournament_data()
    }

    fn table(&self) -> Option<Table> {
        Some(self.csv())
    }
}

impl TournamentReport<'_> {
    fn games(&self) -> u64 {
        self.players.iter().map(|player| player.total().games()).sum::<u64>() / 2
    }

    fn path_of(&self, player: &Standing) -> Option<&str> {
        let entry = self.job.class.entries.iter().find(|entry| entry.name == player.name)?;
        Some(&*entry.path).filter(|&path| path != player.name)
    }

    /// The command that shows the game of its first forfeit.
    fn repeat(&self, player: &Standing) -> Option<Block> {
        let (opponent, number) = player.forfeited_game?;
        let TournamentJob { tournament, request, .. } = self.job;
        let pair = [player.name.clone(), tournament.entrants()[opponent].name().into()];
        let (players, games) = (request.players.clone(), self.conditions.games);
        let action = Action::Tournament { players, games, pair, number };
        Some(command(action, self.conditions, request.limits))
    }

    /// Broken entries are rated so low that they would squash all the others into a corner.
    fn rating_chart(&self) -> Vec<Block> {
        let is_broken = |player: &Standing| {
            player.exclusion.is_some() || player.forfeits * 2 > player.total().games()
        };
        let (broken, sound): (Vec<_>, Vec<_>) =
            self.players.iter().enumerate().partition(|(_, player)| is_broken(player));
        if sound.is_empty() {
            return Vec::new();
        }
        let rating = |(rank, player): (usize, &Standing)| {
            let Rating { elo, margin } = player.rating;
            let interval = Some(Interval { low: elo - margin, high: elo + margin });
            (Message::verbatim(ranked(rank, player)), Estimate { value: elo, interval })
        };
        let mut blocks = vec![
            Block::Heading(msg!(
                "Ratings in Elo, with 95% intervals",
                "レーティングと、その 95% のはんい"
            )),
            Block::Ranges(sound.into_iter().map(rating).collect(), Unit::Elo),
        ];
        if !broken.is_empty() {
            blocks.push(Block::Text(msg!(
                "Those that forfeited most of their games are not in the chart:",
                "半分より多くの試合が反則負けだったプレイヤーは、グラフに入れていません。"
            )));
            blocks.push(Block::Names(broken.iter().map(|(_, it)| it.name.clone()).collect()));
        }
        blocks
    }

    fn sentence(&self) -> Message {
        let [first, second, ..] = &self.players[..] else { return Message::default() };
        let lead = first.rating.elo - second.rating.elo;
        let (winner, runner_up) = (&first.name, &second.name);
        let met = |player: &Standing| player.against.iter().filter(|it| it.games() > 0).count();
        let have_all_met = self.players.iter().all(|it| met(it) + 1 == it.against.len());
        // The margins are added because the two share games, which ties their errors together.
        match () {
            _ if self.games() == 0 => wording::no_game_finished(),
            _ if !have_all_met => msg!(
                "{winner} leads so far, but not everyone has met yet.",
                "いまのところ {winner} が 1 位ですが、まだ対戦していない組があります。"
            ),
            _ if first.exclusion.is_some() => msg!(
                "No entry could play its games, so there is no winner.",
                "試合ができたプレイヤーがいないので、優勝はありません。"
            ),
            _ if second.exclusion.is_some() => msg!(
                "{winner} came first, as the only entry that could play its games.",
                "試合ができたのは {winner} だけなので、{winner} が 1 位です。"
            ),
            _ if lead < 0.01 => msg!(
                "{winner} and {runner_up} share first place.",
                "{winner} と {runner_up} が、ならんで 1 位です。"
            ),
            _ if lead > first.rating.margin + second.rating.margin => msg!(
                "{winner} came first, too far ahead of {runner_up} for that to be luck.",
                "{winner} が 1 位です。{runner_up} との差は大きく、まぐれではありません。"
            ),
            _ => msg!(
                "{winner} came first, but its lead over {runner_up} could be luck.",
                "{winner} が 1 位ですが、{runner_up} との差はまぐれかもしれません。"
            ),
        }
    }

    fn totals(&self) -> Table {
        let row = |(rank, player): (usize, &Standing)| {
            let total = player.total();
            let counts =
                [total.wins(), total.draws(), total.losses(), player.forfeits].map(grouped);
            let score = score(&total).map_or("-".into(), percent);
            let start = [ranked(rank, player), Unit::Elo.show(player.rating.elo), score];
            start.into_iter().chain(counts).map(Cell::verbatim).collect()
        };
        let header = vec![
            Message::default(),
            msg!("rating", "レーティング"),
            msg!("score", "得点率"),
            msg!("won", "勝ち"),
            msg!("drawn", "引き分け"),
            msg!("lost", "負け"),
            msg!("forfeits", "反則負け"),
        ];
        Table { header, rows: self.players.iter().enumerate().map(row).collect() }
    }

    fn cross_table(&self) -> Table {
        let cell = |results: &Results| {
            let Some(score) = score(results) else { return Cell::verbatim("-") };
            let mark = if results.repeats.is_some() { "*" } else { "" };
            Cell {
                heat: score * 2.0 - 1.0,
                ..Cell::verbatim(format!("{mark}{:.0}", score * 100.0))
            }
        };
        let row = |(rank, player): (usize, &Standing)| {
            [Cell::verbatim(ranked(rank, player))]
                .into_iter()
                .chain(player.against.iter().map(cell))
                .collect()
        };
        let ranks = (1..=self.players.len()).map(Message::verbatim);
        Table {
            header: [Message::default()].into_iter().chain(ranks).collect(),
            rows: self.players.iter().enumerate().map(row).collect(),
        }
    }
}

/// `None` if nothing was played.
fn score(results: &Results) -> Option<f64> {
    (results.games() > 0).then(|| results.score())
}

fn why_excluded(Standing { name, exclusion, .. }: &Standing) -> Option<Message> {
    Some(match exclusion.as_ref()? {
        Exclusion::NeverMoved(_) => msg!(
            "{name} never made a move, so it loses all its games.",
            "{name} は 1 手も打てなかったので、全部の試合が負けになります。"
        ),
        Exclusion::Withdrawn(withdrawal) => wording::with_advice_on_stalls(msg!(
            "{name} was withdrawn after it ran out of statements or time in {games}, so it loses all its games.",
            "{name} は {games}で命令数か時間を使い切ったので、退場になりました。全部の試合が負けになります。",
            games = count(withdrawal.stalls, Noun::Game)
        )),
    })
}

fn ranked(rank: usize, player: &Standing) -> String {
    format!("{}. {}", rank + 1, player.name)
}
