//! Lessons 7 and 8: reversi players, judged by their results.

use super::{Answer, SEED, Verdict, new_player, whole_games};
use crate::arena::statistics::Interval;
use crate::arena::{Conditions, GameLog, Outcome, Seat};
use crate::games::{Bitboard, Game::Reversi, Ply, Position, Square, parse_boards};
use crate::lessons::say;
use crate::players::Turn;
use crate::text::grouped;

/// A short match settles a clear case, and spares a slow listing the long one.
const MATCH_LENGTHS: [u64; 2] = [200, 3000];
/// Without random first moves, two players that draw no numbers would repeat two games.
const OPENING_MOVES: u32 = 4;
const TUNED_SCORE: f64 = 0.9;
/// d4 flips 16 discs, and the corner at h8 only one.
const TEMPTATION: &str = "
    b - - b - - b -
    - w - w - w - -
    - - w w w - - -
    b w w - w w w b
    - - w w - - - -
    - w - w - - - -
    b - - w - - - -
    - - - b - b w -";

pub fn takes_corners(answer: &Answer) -> Verdict {
    let trial = Trial::play(answer, "greedy", OPENING_MOVES, 0.5)?;
    if let Some(ply) = trial.seen.missed_corner {
        return Err(missed_corner(answer, &ply));
    }
    resists_the_most_flips(answer)?;
    let result = trial.result(answer, "greedy");
    if trial.interval.low > 0.5 {
        return Ok(say!(
            answer.language,
            "It took every corner that it could.\n{result}\nAll of that is above 50%, so it is skill and not luck.",
            "取れる角は、ぜんぶ取りました。\n{result}\nはばの全体が 50% より上なので、運ではなく実力です。",
        ));
    }
    let clue = trial.clue(answer);
    Err(say!(
        answer.language,
        "It takes its corners, but has not shown that it is stronger than greedy.\n{result}{clue}",
        "角は取れています。でも、greedy より強いとはまだ言えません。\n{result}{clue}",
    ))
}

/// Games seldom offer enough flips to show that a corner's extra points are too few.
fn resists_the_most_flips(answer: &Answer) -> Result<(), String> {
    let before = parse_boards(TEMPTATION).expect("it is a board")[0];
    let mut player = new_player(&answer.entrant(Reversi)?, SEED);
    // A listing may set itself up on the first move of a game.
    answer.ask(&mut player, &Turn::at(Reversi.start()).expect("black can move"))?;
    match answer.ask(&mut player, &Turn::at(before).expect("black can move"))? {
        square if Bitboard::CORNERS.contains(square) => Ok(()),
        square => Err(missed_corner(answer, &Ply { before, square })),
    }
}

pub fn is_well_tuned(answer: &Answer) -> Verdict {
    let trial = Trial::play(answer, "random", 0, TUNED_SCORE)?;
    let (result, goal) = (trial.result(answer, "random"), TUNED_SCORE * 100.0);
    if trial.score >= TUNED_SCORE {
        return Ok(say!(
            answer.language,
            "{result}\nThat reaches the goal of {goal}%.",
            "{result}\n目標の {goal}% にとどいています。",
        ));
    }
    // Bad luck in the check's own games must not fail a player that is good enough.
    if trial.interval.high >= TUNED_SCORE {
        return Ok(say!(
            answer.language,
            "{result}\nThat is just under the goal of {goal}%, but the gap may be only luck, so it passes.",
            "{result}\n目標の {goal}% には少し足りませんが、運のせいかもしれない差なので、合格です。",
        ));
    }
    let clue = trial.clue(answer);
    Err(say!(
        answer.language,
        "{result}\nThe goal is {goal}%.{clue}",
        "{result}\n目標は {goal}% です。{clue}",
    ))
}

/// With one decimal, or with more if rounding would make it look equal to a `goal` that it is not.
fn percent(share: f64, goal: f64) -> String {
    let shown = |share: f64, decimals: usize| format!("{:.decimals$}", share * 100.0);
    let decimals = (1..=6).find(|&decimals| shown(share, decimals) != shown(goal, decimals));
    shown(share, decimals.unwrap_or(1))
}

fn corners(position: &Position) -> Bitboard {
    position.moves() & Bitboard::CORNERS
}

fn missed_corner(answer: &Answer, ply: &Ply) -> String {
    let corner = answer.any_of(Reversi, corners(&ply.before));
    let why = say!(
        answer.language,
        "But it could have had a corner: {corner}.",
        "でも、角の {corner} が取れました。",
    );
    answer.wrong_move(&ply.before, ply.square, &why)
}

/// Whether the move opens a corner to the other side when another would not.
fn gives_corner(&Ply { before, square }: &Ply) -> bool {
    let opens = |square: Square| !corners(&before.play(square)).is_empty();
    opens(square) && !before.moves().into_iter().all(opens)
}

/// The earliest that each bad thing happened in any game of a match.
#[derive(Default)]
struct Sightings {
    missed_corner: Option<Ply>,
    /// In a game that was then lost.
    given_corner: Option<Ply>,
}

impl Sightings {
    fn look_at(&mut self, log: &GameLog, opening: u32) {
        let keep_earlier = |kept: &mut Option<Ply>, ply: &Ply| {
            if kept.is_none_or(|kept| kept.before.empty().len() < ply.before.empty().len()) {
                *kept = Some(*ply);
            }
        };
        let chosen = log.plies.iter().skip(opening as usize);
        for ply in chosen.filter(|ply| log.seat_of(ply.before.to_move()) == Seat::A) {
            if !corners(&ply.before).is_empty() && !Bitboard::CORNERS.contains(ply.square) {
                keep_earlier(&mut self.missed_corner, ply);
            } else if log.outcome() == Outcome::Loss && gives_corner(ply) {
                keep_earlier(&mut self.given_corner, ply);
            }
        }
    }
}

struct Trial {
    games: u64,
    goal: f64,
    score: f64,
    interval: Interval,
    seen: Sightings,
}

impl Trial {
    /// Plays until the score is clearly on one side of `goal`, or the longest match is over.
    fn play(answer: &Answer, opponent: &str, opening: u32, goal: f64) -> Result<Self, String> {
        let (start, learner) = (Reversi.start(), answer.entrant(Reversi)?);
        // Most mistakes show on the first move, and are best told on that board.
        answer.ask(&mut new_player(&learner, SEED), &Turn::at(start).expect("black can move"))?;
        let play = |games| -> Result<Self, String> {
            let conditions = Conditions { opening, ..Conditions::new(start, games, SEED) };
            let mut seen = Sightings::default();
            let results =
                whole_games::play(answer, opponent, &conditions, |log| seen.look_at(log, opening))?;
            let score = results.score();
            let interval = results.interval().unwrap_or(Interval { low: score, high: score });
            Ok(Self { games, goal, score, interval, seen })
        };
        let short = play(MATCH_LENGTHS[0])?;
        // The true score is outside its interval one time in twenty, so a near miss plays on too.
        let is_near = (short.score - goal).abs() < short.interval.high - short.interval.low;
        if is_near { play(MATCH_LENGTHS[1]) } else { Ok(short) }
    }

    fn result(&self, answer: &Answer, opponent: &str) -> String {
        let games = grouped(self.games);
        let [score, low, high] =
            [self.score, self.interval.low, self.interval.high].map(|it| percent(it, self.goal));
        say!(
            answer.language,
            "In {games} games against {opponent} it scored {score}%.\n\
             Allowing for luck, its true score is very likely from {low}% to {high}%.",
            "{opponent} と {games} 回対戦して、得点率は {score}% でした。\n\
             運のぶんを考えると、本当の力はおそらく {low}% から {high}% のあいだです。",
        )
    }

    /// No one move is to blame for a low score, but the earliest slip at a corner points the way.
    fn clue(&self, answer: &Answer) -> String {
        let given = |ply: Ply| {
            let corner = answer.any_of(Reversi, corners(&ply.before.play(ply.square)));
            let why = say!(
                answer.language,
                "That lets the other side take the corner at {corner}, and this game was lost.",
                "すると、あいてが角の {corner} を取れます。この対局は負けました。",
            );
            answer.wrong_move(&ply.before, ply.square, &why)
        };
        let slip = self.seen.missed_corner.map(|ply| missed_corner(answer, &ply));
        slip.or_else(|| self.seen.given_corner.map(given)).map_or(String::new(), |slip| {
            say!(
                answer.language,
                "\n\nHere is a clue.\n{slip}",
                "\n\n手がかりを1つ見せます。\n{slip}"
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::percent;

    #[test]
    fn rounding_never_carries_a_score_to_the_goal() {
        let shown = [0.898, 0.89983, 0.9, 0.90004].map(|share| percent(share, 0.9));
        assert_eq!(shown, ["89.8", "89.98", "90.0", "90.004"]);
    }
}
