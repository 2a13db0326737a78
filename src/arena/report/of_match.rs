//! What is said about a match.

use serde_json::{Map, Value, json};

use super::wording::{self, duration, percent};
use super::{ADVICE_ON_STALLS, conditions_json, joined, results_json, withdrawal_json};
use super::{Block, Cell, Document, Report, Table, Unit};

use crate::arena::statistics::{Finding, Interval, elo, wilson};
use crate::arena::{GameLog, Match, Outcome, Played, Seat, Verdict};
use crate::games::{Color, Game};
use crate::players::Reason;
use crate::text::{count, grouped};

/// A board with more corners than this has too wide a table.
const MOST_CORNERS_SHOWN: usize = 12;

pub struct MatchReport<'a> {
    pub contest: Match<'a>,
    pub played: &'a Played,
    pub seconds: f64,
    pub interrupted: bool,
}

impl Report for MatchReport<'_> {
    fn document(&self) -> Document {
        let (tally, [a, b]) = (&self.played.tally, self.names());
        let results = tally.results();
        let mut blocks = vec![Block::Verdict(self.sentence())];
        if self.interrupted {
            blocks.push(Block::Text(
                "The match was stopped early; these are the games so far.".into(),
            ));
        }
        if results.games() > 0 {
            blocks.extend([Block::Shares(results), self.results_table()]);
            if self.is_reversi() && tally.finished() > 0 {
                blocks.push(Block::Heading(format!("Final discs of {a}")));
                blocks.push(Block::Histogram(Box::new(tally.discs_by_outcome)));
                blocks.extend(self.corner_table());
            }
            blocks.extend(self.details());
            blocks.extend(self.forfeits());
        }
        let conditions = wording::conditions(self.contest.conditions);
        let subtitle = format!(
            "{} of {conditions}, in {}",
            count(results.games(), "game"),
            duration(self.seconds)
        );
        Document { title: format!("{a} v {b}"), subtitle, blocks }
    }

    fn json(&self) -> Value {
        let tally = &self.played.tally;
        let side = |seat: Seat| {
            let side = &tally.sides[seat as usize];
            let forfeits = Reason::ALL
                .map(|reason| (reason.key().to_owned(), json!(side.forfeits[reason as usize])));
            let examples = side.first_forfeits().map(|(game, forfeit)| {
                joined([serde_json::json!(forfeit.data()), json!({ "number": game })])
            });
            json!({
                "name": self.names()[seat as usize],
                "games_by_discs": side.discs[..],
                "wipeouts": side.wipeouts,
                "forfeits": side.forfeited(),
                "withdrawn": withdrawal_json(self.played.withdrawals[seat as usize].as_ref()),
                "forfeits_by_reason": Map::from_iter(forfeits),
                "first_forfeits": examples.collect::<Value>(),
                "statements_per_move": side.statements_per_move(),
            })
        };
        let as_color = |color| {
            let results = tally.results_as(color);
            json!({ "wins": results.wins(), "draws": results.draws(), "losses": results.losses() })
        };
        let verdict = match (self.verdict(), self.played.finding) {
            (Verdict::Better, _) => "better",
            (Verdict::Worse, _) => "worse",
            (Verdict::Repeated, _) => "repeated",
            (Verdict::Unclear, Some(Finding::Alike)) => "alike",
            (Verdict::Unclear, _) => "unclear",
        };
        let details = json!({
            "players": Seat::BOTH.map(side),
            "verdict": verdict,
            "sentence": self.sentence(),
            "as_black": as_color(Color::Black),
            "as_white": as_color(Color::White),
            "corners": tally.corners,
            "early_endings": tally.early_endings,
            "interrupted": self.interrupted,
            "time": {
                "seconds": self.seconds,
                "seconds_per_move": tally.sides.each_ref().map(|side| side.seconds_per_move()),
            },
        });
        joined([conditions_json(self.contest.conditions), results_json(&tally.results()), details])
    }
}

impl MatchReport<'_> {
    fn names(&self) -> [String; 2] {
        match self.contest.entrants.map(|entrant| entrant.name()) {
            [a, b] if a == b => [format!("{a} (A)"), format!("{b} (B)")],
            names => names.map(String::from),
        }
    }

    fn game(&self) -> Game {
        self.contest.conditions.start.start().game()
    }

    fn is_reversi(&self) -> bool {
        self.game() == Game::Reversi
    }

    /// Where a test chose when to stop, its finding counts and the interval, which assumes a fixed
    /// number of games, does not.
    fn verdict(&self) -> Verdict {
        match (self.played.tally.results().verdict(), self.played.finding) {
            (verdict, _) if verdict == Verdict::Repeated || self.contest.sprt.is_none() => verdict,
            (_, Some(Finding::Better)) => Verdict::Better,
            (_, Some(Finding::Worse)) => Verdict::Worse,
            _ => Verdict::Unclear,
        }
    }

    fn sentence(&self) -> String {
        let (tally, names) = (&self.played.tally, self.names());
        let (results, conditions) = (tally.results(), self.contest.conditions);
        let games = results.games();
        if games == 0 {
            return "No game was finished.".into();
        }
        if tally.sides.iter().all(|side| side.forfeited() > 0 && !side.has_moved()) {
            let [a, b] = &names;
            return format!(
                "Neither {a} nor {b} made a move, so mend them before you ask who is better."
            );
        }
        if let Some(seat) = self.played.withdrawals.iter().position(Option::is_some) {
            let (name, lost) = (&names[seat], grouped(tally.sides[seat].forfeited()));
            return format!(
                "{name} stalled too often and forfeited {lost} of {}, so mend it before you ask who is better.",
                count(games, "game")
            );
        }
        if tally.finished() * 2 <= games {
            let seat = usize::from(tally.sides[1].forfeited() > tally.sides[0].forfeited());
            let (name, lost, games) =
                (&names[seat], grouped(tally.sides[seat].forfeited()), count(games, "game"));
            return format!(
                "{name} forfeited {lost} of {games}, so mend it before you ask who is better."
            );
        }
        let better = |seat: Seat, won: u64, lost: u64| {
            let [winner, loser] = [seat, seat.other()].map(|seat| &names[seat as usize]);
            let side =
                self.game().side_name(if seat == Seat::A { Color::Black } else { Color::White });
            let claim = match conditions.fixed_colors {
                true => format!("As {side}, {winner} does better than {loser}"),
                false => format!("{winner} is better than {loser}"),
            };
            let (won, lost) = (count(won, "game"), grouped(lost));
            format!("{claim}: it won {won} and lost {lost}, which is very unlikely to be luck.")
        };
        match (self.verdict(), self.played.finding, self.contest.sprt) {
            (Verdict::Better, ..) => better(Seat::A, results.wins(), results.losses()),
            (Verdict::Worse, ..) => better(Seat::B, results.losses(), results.wins()),
            (Verdict::Repeated, ..) => format!(
                "These players only repeat the same {}, so this cannot show who is better; try {} to vary them.",
                match results.repeats {
                    Some(different @ 2..) => count(different, "game"),
                    _ => "game".into(),
                },
                wording::more_variety(conditions),
            ),
            (_, Some(Finding::Alike), Some(sprt)) => format!(
                "{} and {} are about as good as each other: any gap is very likely under {} Elo.",
                names[0], names[1], sprt.margin,
            ),
            _ if results.draws() == games => "Every game was a draw, so neither player looks better.".into(),
            _ => "It is too close to call: luck alone could explain this result, and more games might settle it.".into(),
        }
    }

    fn results_table(&self) -> Block {
        let (tally, [a, _]) = (&self.played.tally, self.names());
        let results = tally.results();
        let (score, interval) = (results.score(), results.interval());
        let colors = if self.contest.conditions.fixed_colors { &[][..] } else { &Color::BOTH };
        let mut header = vec![a, "games".into(), "share".into(), "95% interval".into()];
        header.extend(colors.iter().map(|&color| format!("as {}", self.game().side_name(color))));

        let mut rows = Vec::new();
        for (name, outcome) in
            [("won", Outcome::Win), ("drawn", Outcome::Draw), ("lost", Outcome::Loss)]
        {
            let games = results.outcomes[outcome as usize];
            let range = Unit::Score.show_interval(interval.map(|_| wilson(games, results.games())));
            let mut row = vec![name.into(), grouped(games), percent(results.rate(games)), range];
            row.extend(
                colors
                    .iter()
                    .map(|&color| grouped(tally.results_as(color).outcomes[outcome as usize])),
            );
            rows.push(row);
        }
        rows.push(vec![
            "score".into(),
            "".into(),
            percent(score),
            Unit::Score.show_interval(interval),
        ]);
        if let Some(Interval { low, high }) = interval {
            let range = Unit::Elo.show_interval(Some(Interval { low: elo(low), high: elo(high) }));
            rows.push(vec!["Elo difference".into(), "".into(), Unit::Elo.show(elo(score)), range]);
        }
        rows.iter_mut().for_each(|row| row.resize(header.len(), String::new()));
        Block::Table(Table { header, rows: plain(rows) })
    }

    fn corner_table(&self) -> Vec<Block> {
        let (tally, [a, b]) = (&self.played.tally, self.names());
        let corners = tally.corners.len() - 1;
        if !(1..=MOST_CORNERS_SHOWN).contains(&corners) {
            return Vec::new();
        }
        let most = tally.corners.iter().flatten().copied().max().unwrap_or(1) as f64;
        let row = |(mine, counts): (usize, &Vec<u64>)| {
            let cell = |theirs: usize| Cell {
                text: format!("{:.1}%", 100.0 * counts[theirs] as f64 / tally.finished() as f64),
                heat: counts[theirs] as f64 / most * if mine >= theirs { 1.0 } else { -1.0 },
            };
            [mine.to_string().into()].into_iter().chain((0..=corners - mine).map(cell)).collect()
        };
        let header =
            [String::new()].into_iter().chain((0..=corners).map(|n| n.to_string())).collect();
        let rows = tally.corners.iter().enumerate().map(row).collect();
        vec![
            Block::Heading(format!("Corners taken by {a} (down) and {b} (across)")),
            Block::Table(Table { header, rows }),
        ]
    }

    fn details(&self) -> Vec<Block> {
        let tally = &self.played.tally;
        let mut rows = Vec::new();
        let mut row = |name: String, cells: [Option<String>; 2]| {
            if cells.iter().any(Option::is_some) {
                let [a, b] = cells.map(|cell| cell.unwrap_or("-".into()));
                rows.push(vec![name, a, b]);
            }
        };
        let sides = tally.sides.each_ref();
        row(
            "wipe-outs won".into(),
            sides.map(|side| self.is_reversi().then(|| grouped(side.wipeouts))),
        );
        row("forfeits".into(), sides.map(|side| Some(grouped(side.forfeited()))));
        for reason in Reason::ALL {
            let forfeits = sides.map(|side| side.forfeits[reason as usize]);
            row(format!("  {reason}"), forfeits.map(|games| (games > 0).then(|| grouped(games))));
        }
        let statements =
            sides.map(|side| Some(grouped(side.statements_per_move()?.round() as u64)));
        row("statements a move".into(), statements);
        row("time a move".into(), sides.map(|side| side.seconds_per_move().map(duration)));

        let header = [String::new()].into_iter().chain(self.names()).collect();
        let mut blocks = vec![
            Block::Heading("Details".into()),
            Block::Table(Table { header, rows: plain(rows) }),
        ];
        if self.is_reversi() {
            let early = count(tally.early_endings, "game");
            blocks.push(Block::Text(format!("{early} ended before the board was full.")));
        }
        blocks
    }

    fn forfeits(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for (seat, name) in Seat::BOTH.into_iter().zip(self.names()) {
            for (game, forfeit) in self.played.tally.sides[seat as usize].first_forfeits() {
                let side = self.game().side_name(forfeit.position.to_move());
                blocks.push(Block::Heading(format!("Why {name} forfeited game {game}")));
                blocks.push(Block::Verdict(forfeit.to_string()));
                blocks.push(Block::Text(format!("It was to play {side} on this board:")));
                blocks.push(Block::Board(forfeit.position));
            }
            if let Some(withdrawal) = &self.played.withdrawals[seat as usize] {
                blocks.push(Block::Text(format!(
                    "{name} was withdrawn after it ran out of statements or time in {}, and \
                     forfeited any later games without being asked. {ADVICE_ON_STALLS}",
                    count(withdrawal.stalls, "game")
                )));
            }
        }
        blocks
    }
}

fn plain(rows: Vec<Vec<String>>) -> Vec<Vec<Cell>> {
    rows.into_iter().map(|row| row.into_iter().map(Cell::from).collect()).collect()
}

/// One game of `contest`, as text and as JSON.
pub fn describe_game(contest: &Match, log: &GameLog) -> (String, Value) {
    let start = contest.conditions.start.start();
    let (game, record) = (start.game(), log.record());
    let name = |seat: Seat| crate::text::printable(contest.entrants[seat as usize].name());
    let title = |color| format!("{} ({})", name(log.seat_of(color)), game.side_name(color));
    let winner = log.winner();
    let discs = Color::BOTH.map(|color| log.position.discs(color).len());
    let mut result = winner.map_or("A draw".into(), |color| format!("{} won", title(color)));
    match &log.forfeit {
        Some((_, forfeit)) => {
            result += &format!(" by forfeit ({})", crate::text::printable(&forfeit.to_string()))
        }
        None if game == Game::Reversi => result += &format!(", {}-{}", discs[0], discs[1]),
        None => {}
    }
    let board = match game {
        _ if start != game.start() => format!("--board='{start}' "),
        Game::TicTacToe => format!("--game {game} "),
        Game::Reversi => String::new(),
    };
    let replay = if record.is_empty() {
        String::new()
    } else {
        format!("\nTo step through it:\n  sanmoku replay {board}{record}\n")
    };
    let [black, white] = Color::BOTH.map(title);
    let (number, diagram) = (log.number, log.position.diagram());
    let text =
        format!("Game {number}: {black} v {white}\n{record}\n\n{diagram}\n{result}.\n{replay}");
    let details = json!({
        "number": number,
        "black": name(log.seat_of(Color::Black)),
        "white": name(log.seat_of(Color::White)),
        "record": record,
        "result": winner.map_or("draw".into(), |color| color.to_string()),
        "discs": discs,
        "forfeit": log.forfeit.as_ref().map(|(_, forfeit)| serde_json::json!(forfeit.data())),
    });
    (text, joined([conditions_json(contest.conditions), details]))
}
