//! The tables, charts and examples of a match.

use super::MatchReport;
use crate::arena::statistics::{Interval, elo};
use crate::arena::{Outcome, Verdict};
use crate::commands::contest::one_game::forced_moves;
use crate::commands::contest::{game_of_match, wording};
use crate::games::Color;
use crate::i18n::{Localize, Message, Noun, count, msg};
use crate::players::Reason;
use crate::report::{Block, Cell, Document, Invocation, Table, Unit, duration, percent};
use crate::text::grouped;

/// A board with more corners than this has too wide a table.
const MOST_CORNERS_SHOWN: usize = 12;

impl MatchReport<'_> {
    pub(super) fn text(&self) -> Document {
        let (tally, [a, b], results) = (self.job.tally(), self.names(), self.job.results());
        let mut blocks = vec![Block::Verdict(self.sentence())];
        if self.verdict() == Verdict::Repeated && self.complaint().is_none() {
            blocks.push(Block::Text(wording::advice_on_repeats(self.job.conditions())));
        }
        if self.run.is_interrupted() {
            blocks.push(Block::Text(msg!(
                "The match was stopped early; these are the games so far.",
                "対戦はとちゅうで止められました。これは、そこまでの試合の結果です。"
            )));
        }
        blocks.extend(wording::on_replayed_games([&results], self.job.conditions()));
        if results.games() > 0 {
            // Whoever is asked first forfeits first, which is no win for the other.
            if !self.neither_moved() {
                blocks.extend([Block::Shares(results.outcomes), self.results_table()]);
            }
            if self.is_reversi() && tally.finished() > 0 {
                blocks.push(Block::Heading(msg!(
                    "Final discs of {a}",
                    "終わったときの {a} の石の数"
                )));
                blocks.push(Block::Histogram(tally.discs_by_outcome.map(|games| games.0).into()));
                blocks.extend(self.corner_table());
            }
            blocks.extend(self.details());
            blocks.extend(self.lost_game().into_iter().flatten());
            blocks.extend(self.forfeits());
        }
        let subtitle = wording::subtitle(results.games(), self.job.conditions(), self.run);
        Document { title: msg!("{a} v {b}", "{a} 対 {b}"), subtitle, blocks }
    }

    fn results_table(&self) -> Block {
        let (tally, [a, _], results) = (self.job.tally(), self.names(), self.job.results());
        let (score, interval) = (results.score(), results.interval());
        let colors = if self.job.conditions().fixed_colors { &[][..] } else { &Color::BOTH };
        let mut header = vec![
            Message::verbatim(a),
            msg!("games", "試合"),
            msg!("share", "割合"),
            msg!("95% interval", "95% のはんい"),
        ];
        header.extend(
            colors
                .iter()
                .map(|&color| msg!("as {side}", "{side}のとき", side = self.game().side(color))),
        );

        let row = |name: Message, games: String, value: String, interval: Message| -> Vec<Cell> {
            vec![name.into(), Cell::verbatim(games), Cell::verbatim(value), interval.into()]
        };
        let mut rows = Vec::new();
        for (name, outcome) in [
            (msg!("won", "勝ち"), Outcome::Win),
            (msg!("drawn", "引き分け"), Outcome::Draw),
            (msg!("lost", "負け"), Outcome::Loss),
        ] {
            let games = results.outcomes[outcome as usize];
            let range = Unit::Score.show_interval(results.share_interval(games));
            let mut row = row(name, grouped(games), percent(results.rate(games)), range);
            let by_color = colors.iter().map(|&it| tally.results_as(it).outcomes[outcome as usize]);
            row.extend(by_color.map(grouped).map(Cell::verbatim));
            rows.push(row);
        }
        rows.push(row(
            msg!("score", "得点率"),
            String::new(),
            percent(score),
            Unit::Score.show_interval(interval),
        ));
        if let Some(Interval { low, high }) = interval {
            let range = Unit::Elo.show_interval(Some(Interval { low: elo(low), high: elo(high) }));
            rows.push(row(
                msg!("Elo difference", "レーティングの差"),
                String::new(),
                Unit::Elo.show(elo(score)),
                range,
            ));
        }
        rows.iter_mut().for_each(|row| row.resize(header.len(), Cell::default()));
        Block::Table(Table { header, rows })
    }

    fn corner_table(&self) -> Vec<Block> {
        let (tally, [a, b]) = (self.job.tally(), self.names());
        let corners = tally.corners.len() - 1;
        if !(1..=MOST_CORNERS_SHOWN).contains(&corners) {
            return Vec::new();
        }
        let most = tally.corners.iter().flatten().copied().max().unwrap_or(1) as f64;
        let row = |(mine, counts): (usize, &Vec<u64>)| {
            let cell = |theirs: usize| Cell {
                heat: counts[theirs] as f64 / most * if mine >= theirs { 1.0 } else { -1.0 },
                ..Cell::verbatim(format!(
                    "{:.1}%",
                    100.0 * counts[theirs] as f64 / tally.finished() as f64
                ))
            };
            [Cell::verbatim(mine)].into_iter().chain((0..=corners - mine).map(cell)).collect()
        };
        let header = [Message::default()].into_iter().chain((0..=corners).map(Message::verbatim));
        let rows = tally.corners.iter().enumerate().map(row).collect();
        vec![
            Block::Heading(msg!(
                "Corners taken by {a} (down) and {b} (across)",
                "取ったかどの数 (たては {a}、横は {b})"
            )),
            Block::Table(Table { header: header.collect(), rows }),
        ]
    }

    fn details(&self) -> Vec<Block> {
        let tally = self.job.tally();
        let mut rows = Vec::new();
        let mut row = |name: Message, cells: [Option<Message>; 2]| {
            if cells.iter().any(Option::is_some) {
                let [a, b] = cells.map(|cell| cell.map_or(Cell::verbatim("-"), Cell::from));
                rows.push(vec![name.into(), a, b]);
            }
        };
        let (sides, number) = (tally.sides.each_ref(), |it: u64| Message::verbatim(grouped(it)));
        row(
            msg!("wipe-outs won", "石を全部取った勝ち"),
            sides.map(|side| self.is_reversi().then(|| number(side.wipeouts))),
        );
        row(msg!("forfeits", "反則負け"), sides.map(|side| Some(number(side.forfeited()))));
        for reason in Reason::ALL {
            let forfeits = sides.map(|side| side.forfeits[reason as usize]);
            row(
                reason.localize().map(|it| format!("  {it}")),
                forfeits.map(|games| (games > 0).then(|| number(games))),
            );
        }
        let statements = sides.map(|side| Some(number(side.statements_per_move()?.round() as u64)));
        row(msg!("statements a move", "1 手の命令数"), statements);
        row(
            msg!("time a move", "1 手の時間"),
            sides.map(|side| side.seconds_per_move().map(duration)),
        );

        let header =
            [String::new()].into_iter().chain(self.names()).map(Message::verbatim).collect();
        let mut blocks = vec![
            Block::Heading(msg!("Details", "くわしい結果")),
            Block::Table(Table { header, rows }),
        ];
        for (side, name) in sides.into_iter().zip(self.names()) {
            blocks.extend(side.real_board_time().map(|time| Block::Text(time.sentence(&name))));
        }
        if self.is_reversi() {
            let games = count(tally.early_endings, Noun::Game);
            blocks.push(Block::Text(msg!(
                "{games} ended before the board was full.",
                "ボードがうまる前に終わったのは {games}です。",
                games
            )));
        }
        blocks
    }

    fn lost_game(&self) -> Option<Vec<Block>> {
        let (log, [a, _]) = (self.job.tally().first_loss.as_ref()?, self.names());
        let record = log.to_record(self.job.conditions().start.start());
        let mut blocks = vec![
            Block::Heading(msg!(
                "A game that {a} lost: game {number}, as {side}",
                "{a} が負けた試合: {number} 試合目 ({side})",
                number = log.number,
                side = self.game().side(log.color_of_a)
            )),
            Block::Board(log.position),
            Block::Records(vec![record.clone()]),
        ];
        blocks.extend(forced_moves(log).map(Block::Text));
        blocks.push(Block::Command(Invocation::replay(&record).into()));
        Some(blocks)
    }

    fn forfeits(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        let sides = self.job.tally().sides.iter().zip(self.names());
        for ((side, name), withdrawal) in sides.zip(self.job.withdrawals()) {
            for (game, forfeit) in side.first_forfeits() {
                let side = self.game().side(forfeit.position.to_move());
                blocks.extend([
                    Block::Heading(msg!(
                        "Why {name} forfeited game {game}",
                        "{name} が {game} 試合目で反則負けになったわけ"
                    )),
                    Block::Verdict(forfeit.localize()),
                    Block::Text(msg!(
                        "It was to play {side} on this board:",
                        "この局面で、{side}の番でした。",
                        side
                    )),
                    Block::Board(forfeit.position),
                ]);
                blocks.extend(game_of_match(self.job.entrants(), self.job.conditions(), *game));
            }
            if let Some(withdrawal) = withdrawal {
                blocks.push(Block::Text(wording::with_advice_on_stalls(msg!(
                    "{name} was withdrawn after it ran out of statements or time in {games}, and forfeited any later games without being asked.",
                    "{name} は {games}で命令数か時間を使い切ったので、退場になりました。そのあとの試合は、打たずに反則負けです。",
                    games = count(withdrawal.stalls, Noun::Game)
                ))));
            }
        }
        blocks
    }
}
