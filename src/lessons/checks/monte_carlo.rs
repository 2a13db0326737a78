//! Lesson 12: a player that chooses by random games.
//!
//! What a random game brings on average can be worked out exactly in tic-tac-toe, so each move is
//! held against that.

use std::collections::HashMap;

use super::tictactoe::{every_board, pass_as_sample};
use super::{Candidate, Checked, SEED, Submission, any_of, best_of, fail, whole_games};
use crate::games::{Game::TicTacToe, Position, Record, Square, parse_boards};
use crate::i18n::{Message, msg};
use crate::lessons::verdict::FailingMove;
use crate::lessons::{Situation, Verdict};

/// A move is poor if 100 random games after it bring this much less than after the best.
const POOR: i32 = 30;
/// Even a right player is sometimes unlucky, so one move in this many may be poor.
const POOR_ONE_IN: usize = 20;
/// A poor move is asked for again so many times. If no more than a quarter of those are better, it
/// is a habit.
const SECOND_CHANCES: u64 = 12;
/// Of the boards that have a poor move, one in this many is tried.
const TRIED_ONE_IN: usize = 15;
/// No more boards are tried after this many statements.
const ENOUGH_STATEMENTS: u64 = 100_000_000;
/// Random games favour 2 and 8 here, which lose. A search or a rule takes another square.
const BLIND_SPOT: &str = "-x-x-o---";
const BLIND_SPOT_TRIES: u64 = 30;
const WHOLE_GAMES: u64 = 10;

pub fn guesses_by_playing(submission: &Submission) -> Checked {
    let fresh = Candidate::new(&submission.entrant(TicTacToe)?);
    let (mut first, start) = (fresh.clone(), Record::new(TicTacToe.start()));
    first.ask(submission, &start, Some(SEED))?;
    if !first.drew_random {
        return Err(fail([
            msg!(
                "Your program chose its first move without RND, so it played no random game.",
                "はじめの手を選ぶまでに、RND を 1 回も使いませんでした。ランダムな試合になっていません。",
            ),
            msg!(
                "If each game takes the same squares, a hundred games say no more than one.",
                "毎回同じマスに打つのでは、100 試合しても、1 試合と同じことしかわかりません。",
            ),
        ]));
    }
    let mut averages = Averages::default();
    let tried = avoids_poor_moves(submission, &mut averages)?;
    has_the_blind_spot(submission, &fresh, &mut averages)?;
    whole_games::moves(submission, TicTacToe.start(), WHOLE_GAMES)?;
    pass_as_sample(tried)
}

fn avoids_poor_moves(submission: &Submission, averages: &mut Averages) -> Checked<Message> {
    let (mut met, mut tried, mut statements, mut poor) = (0, 0, 0, Vec::new());
    let mut habit = None;
    every_board(submission, |board| {
        let totals = averages.totals(board.record.position());
        if totals.iter().all(|&(square, _)| shortfall(&totals, square) < POOR) {
            return Ok(());
        }
        if met % TRIED_ONE_IN == 0 && statements < ENOUGH_STATEMENTS {
            let square = board.ask(0)?;
            (tried, statements) = (tried + 1, statements + board.statements());
            if shortfall(&totals, square) >= POOR {
                let (situation, mut better) = (board.situation(), 0);
                for attempt in (1..=SECOND_CHANCES).filter(|_| habit.is_none()) {
                    better += u64::from(shortfall(&totals, board.ask(attempt)?) < POOR);
                    statements += board.statements();
                }
                habit = habit.or((4 * better <= SECOND_CHANCES).then_some(poor.len()));
                poor.push((situation, square, totals));
            }
        }
        met += 1;
        Ok(())
    })?;
    let good = tried - poor.len();
    let count = msg!(
        "On {good} of {tried} boards it took a square after which random games go well.",
        "{tried} の局面のうち {good} で、ランダムな試合の成績がよいマスを選びました。",
    );
    let why = match habit {
        _ if poor.len() * POOR_ONE_IN > tried => {
            msg!("That is too few to be bad luck.", "まぐれにしては、少なすぎます。")
        }
        Some(_) => msg!(
            "But on this board it goes wrong nearly every time, which is more than bad luck.",
            "でも、この局面では、ほとんど毎回まちがえます。まぐれではなさそうです。",
        ),
        None => return Ok(count),
    };
    let (situation, square, totals) = poor.swap_remove(habit.unwrap_or(0));
    let mut verdict = wrong_move(submission, situation, square, &totals);
    verdict.summary.extend([count, why]);
    let printed = verdict.failing_move.as_ref().map_or(&[][..], |it| &it.printed_scores);
    verdict.advice.push(match printed.iter().map(|it| it.value.abs()).max() {
        _ if printed.len() == 1 => msg!(
            "It gave a score to only one square. Does your loop count with a letter that the program uses already?",
            "点数をつけたマスが 1 つだけです。ほかのところで使っている文字で、ループを数えていませんか?",
        ),
        Some(..=1) => msg!(
            "Each of your scores is the result of one game at most, and that is mostly luck. Play many, and add every result to the score.",
            "どの点数も、1 試合分の結果しか入っていません。1 試合では、ほとんどまぐれです。何試合もして、結果を全部たしましょう。",
        ),
        _ => msg!(
            "Does each square's score start at 0? Does a loss take 1 away? Does a random game choose among just the squares that are still empty in that game?",
            "点数は、マスごとに 0 から始めていますか? 負けたら 1 へりますか? ランダムな試合では、その試合でまだ空いているマスの中から選んでいますか?",
        ),
    });
    Err(verdict)
}

fn has_the_blind_spot(
    submission: &Submission,
    fresh: &Candidate,
    averages: &mut Averages,
) -> Checked<()> {
    let record = Record::new(parse_boards(BLIND_SPOT).expect("it is a board")[0]);
    let (totals, mut others) = (averages.totals(record.position()), Vec::new());
    for attempt in 0..BLIND_SPOT_TRIES {
        let mut candidate = fresh.clone();
        let square = candidate.ask(submission, &record, Some(SEED.child(attempt)))?;
        if shortfall(&totals, square) > POOR / 2 {
            others.push((candidate, square));
        }
        if 3 * others.len() as u64 > 2 * BLIND_SPOT_TRIES {
            let (candidate, square) = &others[0];
            let mut verdict =
                wrong_move(submission, candidate.situation(&record), *square, &totals);
            verdict.summary.push(msg!(
                "It plays well, but it does not seem to choose by random games. In this lesson, let them decide, even where they are wrong.",
                "強いプレイヤーですが、ランダムな試合の結果で選んではいないようです。このレッスンでは、まちがえることがあっても、ランダムな試合にまかせましょう。",
            ));
            return Err(verdict);
        }
    }
    Ok(())
}

fn wrong_move(
    submission: &Submission,
    situation: Situation,
    square: Square,
    totals: &[(Square, i32)],
) -> Box<Verdict> {
    let best = best_of(totals);
    let why = msg!(
        "On average, 100 random games add up to these scores, so {best} does best.",
        "ランダムな試合を 100 回したときの合計は、平均すると表のようになります。いちばんよいのは {best} です。",
        best = any_of(TicTacToe, best)
    );
    submission.wrong_move(FailingMove::new(situation, square, best, why).with_right_scores(totals))
}

/// How far the total of `square` is below the best.
fn shortfall(totals: &[(Square, i32)], square: Square) -> i32 {
    let own = totals.iter().find(|it| it.0 == square).map_or(0, |it| it.1);
    totals.iter().map(|it| it.1 - own).max().unwrap_or(0)
}

/// The average result of a random game from each position, for the side that has just moved.
#[derive(Default)]
struct Averages(HashMap<Position, f64>);

impl Averages {
    /// What 100 random games after each move add up to, on average.
    fn totals(&mut self, position: Position) -> Vec<(Square, i32)> {
        let total = |square| (square, (100.0 * self.of(position.play(square))).round() as i32);
        position.moves().into_iter().map(total).collect()
    }

    fn of(&mut self, position: Position) -> f64 {
        if position.is_over() {
            return if position.winner().is_some() { 1.0 } else { 0.0 };
        } else if let Some(&known) = self.0.get(&position) {
            return known;
        }
        let moves = position.moves();
        let sum: f64 = moves.into_iter().map(|square| self.of(position.play(square))).sum();
        let average = -sum / moves.len() as f64;
        self.0.insert(position, average);
        average
    }
}
