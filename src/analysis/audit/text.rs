//! An audit for people.

use std::collections::BTreeMap;

use super::{Audit, Counts, Cut, MOST_REVERSI_GAMES, Review, Side};
use crate::analysis::{Mistake, marked_board, name_and_number};
use crate::games::Game;
use crate::text::{count, grouped, indented, printable};

/// Unless all are asked for.
const MISTAKES_SHOWN: usize = 6;
const GAMES_SHOWN_FOR_A_MISTAKE: usize = 4;

impl Audit {
    /// With `all`, no lost game is left out.
    pub fn text(&self, all: bool) -> String {
        let mut parts = vec![format!("{} {}\n", printable(&self.player), self.verdict())];
        parts.extend(self.caveats());
        parts.push(self.table());
        parts.extend(self.sides.iter().filter_map(|side| self.forfeit(side)));
        match self.game() {
            Game::TicTacToe => parts.extend(self.losing_moves(all)),
            Game::Reversi => parts.extend(self.sides.iter().filter_map(worst_game)),
        }
        parts.join("\n")
    }

    fn verdict(&self) -> String {
        let totals = self.totals();
        let games = count(totals.games(), "game");
        let given_away = self.sides.iter().filter_map(Side::discs_given_away).max().unwrap_or(0);
        match (self.game(), self.is_exhaustive()) {
            (Game::TicTacToe, true) if totals.losses == 0 => {
                format!("never loses. Proven by playing every game that it can get into: {games}.")
            }
            (Game::TicTacToe, false) if totals.losses == 0 => {
                format!("lost none of the {games} tried, but that is no proof.")
            }
            (Game::TicTacToe, true) => {
                format!("can be beaten: it loses {} of its {games}.", grouped(totals.losses))
            }
            (Game::TicTacToe, false) => {
                format!("can be beaten: it lost {} of the {games} tried.", grouped(totals.losses))
            }
            _ if totals.forfeits > 0 => {
                format!("forfeits {} of {games}.", grouped(totals.forfeits))
            }
            (_, true) if given_away == 0 => "gives no disc away against perfect play.".into(),
            _ if given_away == 0 => {
                format!("gave no disc away in the {games} tried, but that is no proof.")
            }
            (_, is_exhaustive) => format!(
                "{} up to {} against perfect play.",
                if is_exhaustive { "gives away" } else { "was seen to give away" },
                count(given_away as u64, "disc")
            ),
        }
    }

    fn caveats(&self) -> impl Iterator<Item = String> {
        let random = self.sampled.map(|(samples, seed)| {
            format!(
                "It draws random numbers, so it may have more games than these. They came from {}\n\
                 (--seed {}); each can really happen, but the counts are not odds.\n",
                count(samples, "sample"),
                seed.0
            )
        });
        let cut = self.cut_short.map(|cut| match cut {
            Cut::Interrupted => {
                "The audit was interrupted, so some games were not played.\n".into()
            }
            Cut::Stalled => "A side's audit ends when a move spends its whole --budget.\n".into(),
            Cut::TooManyGames => format!(
                "There are too many perfect opponents to try; a side stops at {} games.\n",
                grouped(MOST_REVERSI_GAMES)
            ),
        });
        random.into_iter().chain(cut)
    }

    fn table(&self) -> String {
        let row = |name: &str, cells: [String; 4]| {
            format!("  {name:20}{}\n", cells.map(|cell| format!("{cell:>8}")).concat())
        };
        let cells = |it: Counts| [it.games(), it.wins, it.draws, it.losses].map(grouped);
        let mut table = row("", ["games", "wins", "draws", "losses"].map(String::from));
        for side in &self.sides {
            let is_first = side.color == self.start.position().to_move();
            let order = if is_first { "first" } else { "second" };
            let name = format!("{order}, as {}", self.game().side_name(side.color));
            table += &row(&name, cells(side.counts));
        }
        table + &row("both", cells(self.totals()))
    }

    fn forfeit(&self, side: &Side) -> Option<String> {
        let (record, forfeit) = side.forfeit.as_ref()?;
        let moment = match record.plies() {
            [] => "on the first move".into(),
            _ => format!("after {record}"),
        };
        Some(format!(
            "As {} it forfeits {}, soonest {moment}:\n{}\n{}",
            self.game().side_name(side.color),
            count(side.counts.forfeits, "game"),
            printable(&forfeit.to_string()),
            indented(&marked_board(&forfeit.position, None), 2)
        ))
    }

    /// The lost games, gathered under the move that lost them, the emptiest board first.
    fn losing_moves(&self, all: bool) -> Vec<String> {
        let mut groups = BTreeMap::<_, Vec<&Review>>::new();
        for review in self.sides.iter().flat_map(|side| &side.reviews) {
            let key = review.losing_move().map(|mistake| {
                (mistake.number, mistake.ply.before.to_string(), mistake.ply.square)
            });
            groups.entry(key).or_default().push(review);
        }
        let limit = |usual| if all { usize::MAX } else { usual };
        let describe = |(index, reviews): (usize, &Vec<&Review>)| {
            let records = reviews.iter().take(limit(GAMES_SHOWN_FOR_A_MISTAKE));
            let mut games: String = records.map(|it| format!("  {}\n", it.record)).collect();
            if reviews.len() > limit(GAMES_SHOWN_FOR_A_MISTAKE) {
                games += "  ... (--all shows the rest)\n";
            }
            let cause = match reviews[0].losing_move() {
                Some(mistake) => format!("Mistake {}. {}", index + 1, losing_move(mistake)),
                None => "The board was lost from the start.\n".into(),
            };
            format!(
                "{cause}  It loses {} from there:\n{games}",
                count(reviews.len() as u64, "game")
            )
        };
        let shown = groups.values().enumerate().take(limit(MISTAKES_SHOWN));
        let mut parts: Vec<_> = shown.map(describe).collect();
        if groups.len() > parts.len() {
            let more = count((groups.len() - parts.len()) as u64, "more mistake");
            parts.push(format!("--all shows {more}.\n"));
        }
        parts
    }
}

fn best_moves(mistake: &Mistake) -> String {
    let game = mistake.ply.before.game();
    let names = mistake.best_moves.into_iter().map(|square| name_and_number(game, square));
    names.collect::<Vec<_>>().join(", ")
}

fn losing_move(mistake: &Mistake) -> String {
    let (before, square) = (mistake.ply.before, mistake.ply.square);
    format!(
        "On move {}, as {}, it plays {}.\n{}  To {}: {}.\n",
        mistake.number,
        before.game().side_name(before.to_move()),
        name_and_number(before.game(), square),
        indented(&marked_board(&before.play(square), Some(square)), 4),
        if mistake.best_value > 0 { "win" } else { "draw" },
        best_moves(mistake),
    )
}

fn worst_game(side: &Side) -> Option<String> {
    let (worst, best_score) = (side.reviews.first()?, side.best_score?);
    let (most, least) = (side.value - worst.score, side.value - best_score);
    let range = if least == most { String::new() } else { format!("{least} to ") };
    let mut text = format!(
        "As {}, perfect play ends {:+}. It gives away {range}{}.\n  Its worst game ends {:+}: {}\n",
        side.color,
        side.value,
        count(most as u64, "disc"),
        worst.score,
        worst.record
    );
    for mistake in &worst.mistakes {
        text += &format!(
            "  Move {}, {}, gives away {}. Best: {}.\n",
            mistake.number,
            name_and_number(Game::Reversi, mistake.ply.square),
            mistake.cost(),
            best_moves(mistake)
        );
    }
    if let Some(dearest) = worst.mistakes.iter().min_by_key(|mistake| -mistake.cost()) {
        let board = marked_board(&dearest.ply.before, Some(dearest.ply.square));
        text += &format!("  The board before move {}:\n{}", dearest.number, indented(&board, 4));
    }
    Some(text)
}
