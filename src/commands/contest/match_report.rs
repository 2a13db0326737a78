//! What is said about a match.

use std::collections::BTreeMap;

use serde::Serialize;

use super::data::{ConditionsData, Counts, ResultsData, WithdrawalData};
use super::{game_of_match, wording};
use crate::arena::statistics::{Finding, Interval, elo, wilson};
use crate::arena::{MatchJob, Outcome, Seat, Verdict};
use crate::games::{Color, Game};
use crate::i18n::{Localize, Message, Noun, count, msg};
use crate::jobs::Run;
use crate::players::{ForfeitData, Reason};
use crate::report::{Block, Cell, Document, Invocation, Report, Table, Unit, duration, percent};
use crate::text::grouped;

/// A board with more corners than this has too wide a table.
const MOST_CORNERS_SHOWN: usize = 12;

pub struct MatchReport<'a> {
    pub job: &'a MatchJob,
    pub run: Run,
}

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

impl Report for MatchReport<'_> {
    fn document(&self) -> Document {
        let (tally, [a, b], results) = (self.job.tally(), self.names(), self.job.results());
        let mut blocks = vec![Block::Verdict(self.sentence())];
        if self.run.is_interrupted() {
            blocks.push(Block::Text(msg!(
                "The match was stopped early; these are the games so far.",
                "対戦はとちゅうで止められました。これは、そこまでの試合の結果です。"
            )));
        }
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

    fn data(&self) -> impl Serialize {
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

impl MatchReport<'_> {
    fn names(&self) -> [String; 2] {
        match self.job.entrants().map(|entrant| entrant.name()) {
            [a, b] if a == b => [format!("{a} (A)"), format!("{b} (B)")],
            names => names.map(String::from),
        }
    }

    fn game(&self) -> Game {
        self.job.conditions().start.start().game()
    }

    fn is_reversi(&self) -> bool {
        self.game() == Game::Reversi
    }

    fn neither_moved(&self) -> bool {
        self.job.tally().sides.iter().all(|side| side.forfeited() > 0 && !side.has_moved())
    }

    /// Where a test chose when to stop, its finding counts and the interval, which assumes a fixed
    /// number of games, does not.
    fn verdict(&self) -> Verdict {
        match (self.job.results().verdict(), self.job.finding()) {
            (verdict, _) if verdict == Verdict::Repeated || self.job.sprt().is_none() => verdict,
            (_, Some(Finding::Better)) => Verdict::Better,
            (_, Some(Finding::Worse)) => Verdict::Worse,
            _ => Verdict::Unclear,
        }
    }

    /// The sentence for a match that forfeits have spoilt.
    fn complaint(&self) -> Option<Message> {
        let (tally, names, played) = (self.job.tally(), self.names(), self.job.results().games());
        let withdrawn = self.job.withdrawals().iter().position(Option::is_some);
        let worse = usize::from(tally.sides[1].forfeited() > tally.sides[0].forfeited());
        let seat = withdrawn.unwrap_or(worse);
        let ([a, b], name) = (&names, &names[seat]);
        let (lost, games) = (grouped(tally.sides[seat].forfeited()), count(played, Noun::Game));
        Some(match () {
            _ if self.neither_moved() => msg!(
                "Neither {a} nor {b} made a move, so mend them before you ask who is better.",
                "{a} も {b} も、1 手も打てませんでした。強さを比べる前に、直してください。"
            ),
            _ if withdrawn.is_some() => msg!(
                "{name} stalled too often and forfeited {lost} of {games}, so mend it before you ask who is better.",
                "{name} は考えすぎが続いて、{games}のうち {lost} 試合が反則負けでした。強さを比べる前に、直してください。",
                games
            ),
            _ if tally.finished() * 2 <= played => msg!(
                "{name} forfeited {lost} of {games}, so mend it before you ask who is better.",
                "{name} は、{games}のうち {lost} 試合が反則負けでした。強さを比べる前に、直してください。",
                games
            ),
            _ => return None,
        })
    }

    fn sentence(&self) -> Message {
        let (results, [a, b]) = (self.job.results(), self.names());
        if results.games() == 0 {
            return wording::no_game_finished();
        } else if let Some(complaint) = self.complaint() {
            return complaint;
        }
        let opening = wording::longer_opening(self.job.conditions());
        match (self.verdict(), self.job.finding(), self.job.sprt(), results.repeats) {
            (Verdict::Better, ..) => self.victory(Seat::A, results.wins(), results.losses()),
            (Verdict::Worse, ..) => self.victory(Seat::B, results.losses(), results.wins()),
            (Verdict::Repeated, .., Some(different @ 2..)) => msg!(
                "These players only repeat the same {games}, so this cannot show who is better; try --opening {opening} to vary them.",
                "同じ {games}をくり返しているだけなので、どちらが強いかはわかりません。--opening {opening} を付けると、いろいろな試合になります。",
                games = count(different, Noun::Game)
            ),
            (Verdict::Repeated, ..) => msg!(
                "These players only repeat the same game, so this cannot show who is better; try --opening {opening} to vary them.",
                "同じ試合をくり返しているだけなので、どちらが強いかはわかりません。--opening {opening} を付けると、いろいろな試合になります。"
            ),
            (_, Some(Finding::Alike), Some(sprt), _) => msg!(
                "{a} and {b} are about as good as each other: any gap is very likely under {margin} Elo.",
                "{a} と {b} は、同じくらいの強さです。レーティングの差は、あってもきっと {margin} より小さいです。",
                margin = sprt.margin
            ),
            _ if results.draws() == results.games() => msg!(
                "Every game was a draw, so neither player looks better.",
                "全部の試合が引き分けだったので、どちらが強いともいえません。"
            ),
            _ => msg!(
                "It is too close to call: luck alone could explain this result, and more games might settle it.",
                "差が小さくて、どちらが強いかはわかりません。まぐれでも、このくらいの差はつきます。試合を増やすと、わかるかもしれません。"
            ),
        }
    }

    fn victory(&self, seat: Seat, won: u64, lost: u64) -> Message {
        let names = self.names();
        let [winner, loser] = [seat, seat.other()].map(|seat| &names[seat as usize]);
        let (won, lost) = (count(won, Noun::Game), grouped(lost));
        match self.job.conditions().fixed_colors {
            true => msg!(
                "As {side}, {winner} does better than {loser}: it won {won} and lost {lost}, which is very unlikely to be luck.",
                "{winner} ({side}) は、{loser} より成績がよいです。勝ちが {won}、負けが {lost} 試合で、まぐれとはまず考えられません。",
                won,
                side = self.game().side(Color::BOTH[seat as usize])
            ),
            false => msg!(
                "{winner} is better than {loser}: it won {won} and lost {lost}, which is very unlikely to be luck.",
                "{winner} は {loser} より強いです。勝ちが {won}、負けが {lost} 試合で、まぐれとはまず考えられません。",
                won
            ),
        }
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
            let range = Unit::Score.show_interval(interval.map(|_| wilson(games, results.games())));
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

    fn lost_game(&self) -> Option<[Block; 4]> {
        let (log, [a, _]) = (self.job.tally().first_loss.as_ref()?, self.names());
        let record = log.to_record(self.job.conditions().start.start());
        Some([
            Block::Heading(msg!(
                "A game that {a} lost: game {number}, as {side}",
                "{a} が負けた試合: {number} 試合目 ({side})",
                number = log.number,
                side = self.game().side(log.color_of_a)
            )),
            Block::Board(log.position),
            Block::Records(vec![record.clone()]),
            Block::Command(Invocation::replay(&record).into()),
        ])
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
