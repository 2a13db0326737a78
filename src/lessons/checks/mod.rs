//! The checks. Each judges what a listing does, never how it is written, and tries the smallest
//! boards first.

pub mod arrows;
pub mod cramming;
pub mod learners;
mod mishap;
pub mod monte_carlo;
pub mod own_board;
pub mod reversi;
mod schooling;
pub mod search;
#[cfg(test)]
mod tests;
pub mod tictactoe;
pub mod unbeaten;
mod whole_games;

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::situation::Question;
use super::verdict::{FailingMove, NextStep};
use super::{Lesson, Situation, Verdict};
use crate::basic::Computer;
use crate::games::{Bitboard, Color, Game, Record, Square};
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{Context, Post, Work};
use crate::listing;
use crate::machine::Capacity;
use crate::players::{BasicPlayer, Entrant, Limits, Player, PlayerName, Seed};

/// The checks draw the same numbers every time, so a listing that passes once always does.
const SEED: Seed = Seed(1);

/// The work of judging a lesson's file. It posts one verdict, or none if it is stopped.
#[derive(Clone, Serialize, Deserialize)]
pub struct Check {
    pub lesson: Lesson,
    /// The file. In lesson 10 the game follows it, as [`OwnGame::attach`](super::OwnGame::attach) puts it.
    pub text: Vec<u8>,
}

impl Work for Check {
    type Slice = ();
    type Output = Verdict;
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        let checked = self.lesson.rule()(&Submission { text: &self.text, context });
        let mut verdict = checked.unwrap_or_else(|failed| *failed);
        if let Some(listing) = listing::parse(&self.text).ok().filter(|_| self.lesson.is_listing())
        {
            verdict.warnings = listing.warnings().iter().map(Localize::localize).collect();
        }
        if !context.is_stopped() {
            post(verdict);
        }
    }
}

/// One lesson's check.
pub type Rule = fn(&Submission) -> Checked;

/// The first failure ends a check, with its verdict.
pub type Checked<T = Verdict> = Result<T, Box<Verdict>>;

fn pass(summary: impl IntoIterator<Item = Message>) -> Checked {
    Ok(Verdict { passed: true, ..*fail(summary) })
}

fn fail(summary: impl IntoIterator<Item = Message>) -> Box<Verdict> {
    Box::new(Verdict { summary: summary.into_iter().collect(), ..Verdict::default() })
}

/// `verdict`, for an answer whose first `steps` steps are right, as `news` says.
fn after_steps(
    steps: usize,
    news: impl IntoIterator<Item = Message>,
    mut verdict: Box<Verdict>,
) -> Box<Verdict> {
    verdict.steps_passed = steps;
    verdict.summary.splice(..0, news);
    verdict
}

/// Ends a check that has been stopped. It is never posted.
fn abandoned() -> Box<Verdict> {
    Box::default()
}

fn unreadable(problem: impl Localize) -> Box<Verdict> {
    fail([msg!(
        "The file cannot be used: {problem}",
        "このファイルは使えません: {problem}",
        problem = problem.localize()
    )])
}

/// What the learner handed in.
pub struct Submission<'a> {
    text: &'a [u8],
    context: &'a Context,
}

impl Submission<'_> {
    /// A machine that has loaded the listing.
    fn computer(&self) -> Checked<Computer> {
        let listing = listing::parse(self.text).map_err(unreadable)?;
        let mut computer = Computer::new(Capacity::STANDARD);
        listing.load_into(&mut computer).map_err(|problem| match listing.size() {
            size if size > Capacity::STANDARD.bytes() => fail([
                msg!(
                    "The program takes {size} bytes, and the machine has 1024.",
                    "プログラムが {size} バイトあります。入るのは 1024 バイトまでです。",
                ),
                msg!(
                    "Leave out some comments, spaces or THENs.",
                    "コメントや空白、THEN を減らしましょう。"
                ),
            ]),
            _ => unreadable(problem),
        })?;
        if computer.machine.program.used() == 0 {
            let mut verdict = fail([msg!(
                "There is no program in the file.",
                "ファイルにプログラムがありません。"
            )]);
            verdict.next_step = Some(NextStep::Reset);
            return Err(verdict);
        }
        Ok(computer)
    }

    fn entrant(&self, game: Game) -> Checked<Entrant> {
        self.computer()?;
        let name = PlayerName::file(Path::new("lesson.bas"));
        Entrant::from_text(&name, self.text, game, &Limits::default()).map_err(unreadable)
    }

    /// The verdict on a legal move that is wrong. The move is made once more, to hear its scores.
    fn wrong_move(&self, mut failing: FailingMove) -> Box<Verdict> {
        let game = failing.situation.position().game();
        let explain = |entrant| {
            let (mut player, turn) = failing.situation.restore(&entrant, self.context)?;
            player.explain(&turn, 1, self.context).ok()
        };
        let explanation = self.entrant(game).ok().and_then(explain);
        failing.printed_scores = explanation.map(|it| it.scores).unwrap_or_default();
        if let Some(number) = failing.taken().map(|square| game.number_of(square)) {
            let took = msg!(
                "Your program took square {number}.",
                "プログラムは {number} のマスに打ちました。"
            );
            failing.reasons.insert(0, took);
        }
        Box::new(Verdict { failing_move: Some(failing), ..Verdict::default() })
    }
}

/// The learner's listing as a player, with all that it has been asked.
#[derive(Clone)]
struct Candidate {
    player: BasicPlayer,
    questions: Vec<Question>,
    /// Whether it drew a random number in its last move.
    drew_random: bool,
}

impl Candidate {
    fn new(entrant: &Entrant) -> Self {
        let player = entrant.basic_player().expect("it was made from a listing");
        Self { player, questions: Vec::new(), drew_random: false }
    }

    /// Its move at the end of `record`. The first question must bring a `seed`.
    fn ask(
        &mut self,
        submission: &Submission,
        record: &Record,
        seed: Option<Seed>,
    ) -> Checked<Square> {
        if submission.context.is_stopped() {
            return Err(abandoned());
        }
        let question = Question { position: record.position(), seed };
        self.questions.push(question);
        let turn = question.prepare(&mut self.player);
        let random = self.player.computer().machine.random.clone();
        let chosen = self.player.choose(&turn, submission.context);
        self.drew_random = self.player.computer().machine.random != random;
        chosen.map_err(|forfeit| mishap::of_player(submission, self.situation(record), forfeit))
    }

    /// That of its last move, which was at the end of `record`.
    fn situation(&self, record: &Record) -> Situation {
        Situation { record: record.clone(), questions: self.questions.clone() }
    }
}

/// A side, by the character that pictures use for it.
pub fn side(game: Game, color: Color) -> Message {
    match (game, color) {
        (Game::TicTacToe, Color::Black) => Message::verbatim('x'),
        (Game::TicTacToe, Color::White) => Message::verbatim('o'),
        (Game::Reversi, Color::Black) => msg!("black (b)", "黒 (b)"),
        (Game::Reversi, Color::White) => msg!("white (w)", "白 (w)"),
    }
}

/// Such as `2, 4 or 6`.
fn any_of(game: Game, squares: Bitboard) -> Message {
    let numbers = squares.into_iter().map(|square| Message::verbatim(game.number_of(square)));
    let mut others: Vec<_> = numbers.collect();
    let last = others.pop().unwrap_or_default();
    match others.is_empty() {
        true => last,
        false => msg!("{list} or {last}", "{list} か {last}", list = Message::list(others), last),
    }
}

/// The squares that have the highest value.
fn best_of(values: &[(Square, i32)]) -> Bitboard {
    let top = values.iter().map(|&(_, value)| value).max();
    values.iter().filter(|&&(_, value)| Some(value) == top).map(|&(square, _)| square).collect()
}
