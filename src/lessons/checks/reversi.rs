//! Lessons 7, 8 and 11: reversi players, judged by their results.

use super::whole_games::{self, GameMove};
use super::{Candidate, Checked, SEED, Submission, after_steps, any_of, fail, pass};
use crate::arena::statistics::Interval;
use crate::arena::{Conditions, GameLog, Outcome};
use crate::games::{Bitboard, Game::Reversi, Ply, Position, Record, Square, parse_boards};
use crate::i18n::{Message, msg};
use crate::lessons::verdict::FailingMove;
use crate::lessons::{LADDER, Situation, Verdict};
use crate::text::grouped;

/// A short match settles a clear case, and spares a slow listing the long one.
const MATCH_LENGTHS: [u64; 2] = [200, 3000];
/// The same on the ladder, where there are several opponents and a listing may search.
const LADDER_MATCH_LENGTHS: [u64; 2] = [60, 600];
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

pub fn takes_corners(submission: &Submission) -> Checked {
    let trial = Trial::play(submission, "greedy", OPENING_MOVES, 0.5, MATCH_LENGTHS)?;
    if let Some(GameMove { situation, square }) = trial.seen.missed_corner {
        let mut verdict = submission.wrong_move(missed_corner(situation, square));
        if verdict.failing_move.as_ref().is_some_and(|it| it.printed_scores.len() == 1) {
            verdict.advice.push(msg!(
                "It gave a score to only one square. Do FOR and NEXT go round all of them?",
                "点数をつけたマスが 1 つだけです。FOR と NEXT で、全部のマスをくり返していますか?",
            ));
        }
        return Err(verdict);
    }
    resists_the_most_flips(submission)?;
    let [score, range] = trial.result("greedy");
    if trial.interval.low > 0.5 {
        return pass([
            msg!("It took every corner that it could.", "取れるかどは、全部取りました。"),
            score,
            range,
            msg!(
                "All of that is above 50%, so it is skill and not luck.",
                "いちばん低く見ても 50% より上なので、まぐれではなく、本当に強いといえます。",
            ),
        ]);
    }
    let unproven = msg!(
        "It takes its corners, but has not shown that it is stronger than greedy.",
        "かどは取れています。でも、greedy より強いとは、まだ言えません。",
    );
    Err(trial.fail_with_clue(submission, [unproven, score, range]))
}

/// Games seldom offer enough flips to show that a corner's extra points are too few.
fn resists_the_most_flips(submission: &Submission) -> Checked<()> {
    let record = Record::new(parse_boards(TEMPTATION).expect("it is a board")[0]);
    let mut candidate = Candidate::new(&submission.entrant(Reversi)?);
    // A listing may set itself up on the first move of a game.
    candidate.ask(submission, &Record::new(Reversi.start()), Some(SEED))?;
    match candidate.ask(submission, &record, None)? {
        square if Bitboard::CORNERS.contains(square) => Ok(()),
        square => Err(submission.wrong_move(missed_corner(candidate.situation(&record), square))),
    }
}

pub fn is_well_tuned(submission: &Submission) -> Checked {
    let trial = Trial::play(submission, "random", 0, TUNED_SCORE, MATCH_LENGTHS)?;
    let ([score, range], goal) = (trial.result("random"), TUNED_SCORE * 100.0);
    if trial.score >= TUNED_SCORE {
        let reached = msg!("That reaches the goal of {goal}%.", "目標の {goal}% に届いています。");
        return pass([score, range, reached]);
    }
    // Bad luck in the check's own games must not fail a player that is good enough.
    if trial.interval.high >= TUNED_SCORE {
        let nearly = msg!(
            "That is just under the goal of {goal}%, but the gap may be only luck, so it passes.",
            "目標の {goal}% には少し足りませんが、たまたまかもしれない小さな差なので、合格です。",
        );
        return pass([score, range, nearly]);
    }
    let missed = msg!("The goal is {goal}%.", "目標は {goal}% です。");
    Err(trial.fail_with_clue(submission, [score, range, missed]))
}

/// Plays each opponent in turn, up to the first that it does not beat by more than luck.
pub fn climbs_the_ladder(submission: &Submission) -> Checked {
    let mut wins = Vec::new();
    for (beaten, opponent) in LADDER.into_iter().enumerate() {
        let trial = Trial::play(submission, opponent, OPENING_MOVES, 0.5, LADDER_MATCH_LENGTHS);
        let trial = trial.map_err(|verdict| after_steps(beaten, wins.clone(), verdict))?;
        if trial.interval.low <= 0.5 {
            let [score, range] = trial.result(opponent);
            let goal = msg!(
                "To beat {opponent}, all of that range must be above 50%.",
                "このはんいが全部 50% より上になれば、{opponent} に勝ったことになります。",
            );
            let verdict = trial.fail_with_clue(submission, [score, range, goal]);
            return Err(after_steps(beaten, wins, verdict));
        }
        wins.push(msg!(
            "It beat {opponent}, with a score of {score}%.",
            "{opponent} に勝ちました。得点率は {score}% です。",
            score = percent(trial.score, 0.5)
        ));
    }
    wins.push(msg!("That is the top of the ladder.", "これで、全員に勝ちました。"));
    pass(wins)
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

fn missed_corner(situation: Situation, square: Square) -> FailingMove {
    let corners = corners(&situation.position());
    let why = msg!(
        "But it could have had a corner: {corner}.",
        "でも、かどの {corner} が取れました。",
        corner = any_of(Reversi, corners)
    );
    FailingMove::new(situation, square, corners, why)
}

fn given_corner(situation: Situation, square: Square) -> FailingMove {
    let before = situation.position();
    let why = msg!(
        "That lets the other side take the corner at {corner}, and this game was lost.",
        "すると、相手がかどの {corner} を取れます。この試合は負けました。",
        corner = any_of(Reversi, corners(&before.play(square)))
    );
    let safe = before.moves().into_iter().filter(|&it| corners(&before.play(it)).is_empty());
    FailingMove::new(situation, square, safe.collect(), why)
}

/// Whether the move opens a corner to the other side when another would not.
fn gives_corner(&Ply { before, square }: &Ply) -> bool {
    let opens = |square: Square| !corners(&before.play(square)).is_empty();
    opens(square) && !before.moves().into_iter().all(opens)
}

/// The earliest that each bad thing happened in any game of a match.
#[derive(Default)]
struct Sightings {
    missed_corner: Option<GameMove>,
    /// In a game that was then lost.
    given_corner: Option<GameMove>,
}

impl Sightings {
    fn look_at(&mut self, log: &GameLog, opening: u32) {
        for (index, ply) in whole_games::own_plies(log, opening) {
            let kept =
                if !corners(&ply.before).is_empty() && !Bitboard::CORNERS.contains(ply.square) {
                    &mut self.missed_corner
                } else if log.outcome() == Outcome::Loss && gives_corner(ply) {
                    &mut self.given_corner
                } else {
                    continue;
                };
            if kept.as_ref().is_none_or(|kept| index < kept.situation.record.plies().len()) {
                *kept = Some(GameMove::of(log, index, opening));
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
    fn play(
        submission: &Submission,
        opponent: &str,
        opening: u32,
        goal: f64,
        lengths: [u64; 2],
    ) -> Checked<Self> {
        let (start, learner) = (Reversi.start(), submission.entrant(Reversi)?);
        // Most mistakes show on the first move, and are best told on that board.
        Candidate::new(&learner).ask(submission, &Record::new(start), Some(SEED))?;
        let play = |games| -> Checked<Self> {
            let conditions = Conditions { opening, ..Conditions::new(start, games, SEED) };
            let mut seen = Sightings::default();
            let results = whole_games::play(submission, opponent, &conditions, |log| {
                seen.look_at(log, opening)
            })?;
            let score = results.score();
            let interval = results.interval().unwrap_or(Interval { low: score, high: score });
            Ok(Self { games, goal, score, interval, seen })
        };
        let short = play(lengths[0])?;
        // The true score is outside its interval one time in twenty, so a near miss plays on too.
        let is_near = (short.score - goal).abs() < short.interval.high - short.interval.low;
        if is_near { play(lengths[1]) } else { Ok(short) }
    }

    fn result(&self, opponent: &str) -> [Message; 2] {
        let games = grouped(self.games);
        let [score, low, high] =
            [self.score, self.interval.low, self.interval.high].map(|it| percent(it, self.goal));
        [
            msg!(
                "In {games} games against {opponent} it scored {score}%.",
                "{opponent} と {games} 試合をして、得点率は {score}% でした。",
            ),
            msg!(
                "Allowing for luck, its true score is very likely from {low}% to {high}%.",
                "まぐれもあるので、本当の得点率は、たぶん {low}% から {high}% の間です。",
            ),
        ]
    }

    /// No one move is to blame for a low score, but the earliest slip at a corner points the way.
    fn fail_with_clue(self, submission: &Submission, summary: [Message; 3]) -> Box<Verdict> {
        let missed = self.seen.missed_corner.map(|it| missed_corner(it.situation, it.square));
        let given = || self.seen.given_corner.map(|it| given_corner(it.situation, it.square));
        let Some(clue) = missed.or_else(given) else { return fail(summary) };
        let mut verdict = submission.wrong_move(clue);
        verdict.summary.extend(summary);
        verdict.summary.push(msg!("Here is a clue.", "手がかりを 1 つ見せます。"));
        verdict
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
