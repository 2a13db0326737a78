//! Lessons 2, 3, 4 and 6: a rule that must hold on every board of tic-tac-toe.

use std::collections::HashSet;
use std::rc::Rc;

use super::whole_games::{self, GameMove};
use super::{Candidate, Checked, SEED, Submission, any_of, best_of, pass};
use crate::analysis::Oracle;
use crate::games::{Bitboard, Game::TicTacToe, Position, Record, Square};
use crate::i18n::{Message, msg};
use crate::lessons::Situation;
use crate::lessons::verdict::{FailingMove, Response};
use crate::players::{Entrant, Player, Turn};
use crate::text::grouped;

/// How often a listing that draws random numbers is asked about one board.
const TRIES: u64 = 12;
/// A move that takes more statements than this is asked for only once.
const QUICK_MOVE: u64 = 20_000;
/// A square with one chance in a hundred would be missed on no board in a thousand checks.
const TRIES_TO_SEE_EVERY_SQUARE: u64 = 2000;
const WHOLE_GAMES: u64 = 200;

pub fn moves_at_random(submission: &Submission) -> Checked {
    // A move that breaks the rules matters more than a square that is left out.
    every_move(submission, |_, _| None)?;
    let boards = every_board(submission, |board| {
        let mut unseen = board.record.position().moves();
        for attempt in 0..TRIES_TO_SEE_EVERY_SQUARE {
            unseen &= !Bitboard::of(board.ask(attempt)?);
            if unseen.is_empty() {
                return Ok(());
            } else if !board.after.drew_random {
                break;
            }
        }
        let reasons = vec![
            msg!("Every move is legal.", "どの手も、打てるマスに打っています。"),
            msg!(
                "But here your program never takes {squares}.",
                "でもこの局面では、何回やっても {squares} には打ちません。",
                squares = any_of(TicTacToe, unseen)
            ),
            msg!(
                "Each empty square must have its chance.",
                "空いているマスは、どれでも選ばれることがあるようにしましょう。"
            ),
        ];
        Err(submission.wrong_move(FailingMove {
            right_squares: unseen.into_iter().collect(),
            ..FailingMove::bare(board.situation(), Response::LeftOut, reasons)
        }))
    })?;
    pass([msg!(
        "On all {boards} boards its moves were legal, and every empty square came up.",
        "{boards} 通りの局面すべてで、打てるマスだけを選び、どの空いているマスにも打ちました。",
    )])
}

pub fn wins_or_blocks(submission: &Submission) -> Checked {
    let winning = |position: Position| -> Bitboard {
        let wins = |&square: &Square| position.play(square).winner().is_some();
        position.moves().into_iter().filter(wins).collect()
    };
    let Coverage { boards, is_sample } = every_move(submission, |position, square| {
        let (wins, blocks) = (winning(*position), winning(position.pass()));
        let right = if wins.is_empty() { blocks } else { wins };
        if right.is_empty() || right.contains(square) {
            return None;
        }
        let there = any_of(TicTacToe, right);
        let why = if wins.is_empty() {
            msg!(
                "The other side is about to make three in a row at {there}. Block it.",
                "相手は、次に {there} で 3 つならべてしまいます。先に防ぎましょう。",
                there
            )
        } else if blocks.contains(square) {
            msg!(
                "That blocks, but {there} wins at once. Winning comes before blocking.",
                "防ぐ手ですが、{there} に打てばすぐに勝ちです。防ぐより、勝つほうが先です。",
                there
            )
        } else {
            msg!("But {there} wins at once.", "でも {there} に打てば、すぐに勝ちです。", there)
        };
        Some(Objection { right, scores: Vec::new(), why })
    })?;
    match is_sample {
        false => pass([msg!(
            "On all {boards} boards it wins if it can, and blocks if it must.",
            "{boards} 通りの局面すべてで、勝てるときは勝ち、あぶないときは防ぎました。",
        )]),
        true => pass_as_sample(msg!(
            "In every try on {boards} boards it won if it could, and blocked if it had to.",
            "{boards} 通りの局面でためすと、勝てるときは勝ち、あぶないときは防ぎました。",
        )),
    }
}

pub fn follows_line_weights(submission: &Submission) -> Checked {
    let mut rule = Entrant::bundled("lines", TicTacToe).player();
    let Coverage { boards, is_sample } = every_move(submission, |position, square| {
        let explanation = rule.explain(&Turn::at(*position)?, 1, submission.context);
        let scores = explanation.expect("a native player never forfeits").scores;
        let scores: Vec<_> = scores.iter().map(|score| (score.square, score.value)).collect();
        let right = Some(best_of(&scores)).filter(|right| !right.contains(square))?;
        let why = msg!(
            "The rule gives these scores, so it takes {best}.",
            "ルールどおりの点数は表のようになるので、打つのは {best} です。",
            best = any_of(TicTacToe, right)
        );
        Some(Objection { right, scores, why })
    })?;
    match is_sample {
        false => pass([msg!(
            "On all {boards} boards it takes a square with the highest score.",
            "{boards} 通りの局面すべてで、点数がいちばん高いマスに打ちました。",
        )]),
        true => pass_as_sample(msg!(
            "In every try on {boards} boards it took a square with the highest score.",
            "{boards} 通りの局面でためすと、点数がいちばん高いマスに打ちました。",
        )),
    }
}

pub fn plays_perfectly(submission: &Submission) -> Checked {
    let mut oracle = Oracle::new(submission.context);
    let Coverage { boards, is_sample } = every_move(submission, |position, square| {
        // Tic-tac-toe is always solved, unless the check has been stopped.
        let scores = oracle.values(position).ok()?;
        let right = Some(best_of(scores)).filter(|right| !right.contains(square))?;
        let value_of = |square| scores.iter().find(|it| Some(it.0) == square).map(|it| it.1);
        let [got, could] = [Some(square), right.first()].map(|it| match value_of(it) {
            Some(1..) => msg!("a win", "勝ち"),
            Some(0) => msg!("a draw", "引き分け"),
            _ => msg!("a loss", "負け"),
        });
        let why = msg!(
            "If both sides do their best, that ends in {got}, while {best} ends in {could}.",
            "このあと、どちらも最善の手を打つと、その手では{got}です。{best} なら{could}です。",
            got,
            could,
            best = any_of(TicTacToe, right)
        );
        Some(Objection { right, scores: scores.into(), why })
    })?;
    match is_sample {
        false => pass([msg!(
            "On all {boards} boards it made a best move: it wins what can be won, and never turns a draw into a loss.",
            "{boards} 通りの局面すべてで、最善の手を打ちました。勝てる試合には必ず勝ち、引き分けを負けにすることもありません。",
        )]),
        true => pass_as_sample(msg!(
            "In every try on {boards} boards it made a best move.",
            "{boards} 通りの局面でためすと、いつも最善の手を打ちました。",
        )),
    }
}

/// Passes a listing that other random numbers might still lead astray.
pub fn pass_as_sample(result: Message) -> Checked {
    let caveat = msg!(
        "It uses RND, so that is strong evidence, not proof.",
        "RND を使っているので、たぶん正しいといえますが、証明にはなりません。",
    );
    pass([result, caveat])
}

/// What is wrong with a move.
struct Objection {
    right: Bitboard,
    scores: Vec<(Square, i32)>,
    why: Message,
}

impl Objection {
    fn to(self, situation: Situation, square: Square) -> FailingMove {
        FailingMove::new(situation, square, self.right, self.why).with_right_scores(&self.scores)
    }
}

/// What a listing was tried on.
struct Coverage {
    boards: String,
    /// It drew random numbers, so only some of the moves that it can make were seen.
    is_sample: bool,
}

/// Puts the listing's move on every board, and then in whole games, to `judge`.
fn every_move(
    submission: &Submission,
    mut judge: impl FnMut(&Position, Square) -> Option<Objection>,
) -> Checked<Coverage> {
    let mut is_sample = false;
    let boards = every_board(submission, |board| {
        for attempt in 0..TRIES {
            let square = board.ask(attempt)?;
            if let Some(objection) = judge(&board.record.position(), square) {
                return Err(submission.wrong_move(objection.to(board.situation(), square)));
            }
            is_sample |= board.after.drew_random;
            if !board.after.drew_random || board.statements() > QUICK_MOVE {
                break;
            }
        }
        Ok(())
    })?;
    for GameMove { situation, square } in
        whole_games::moves(submission, TicTacToe.start(), WHOLE_GAMES)?
    {
        if let Some(objection) = judge(&situation.position(), square) {
            return Err(whole_games::wrong_move(submission, objection.to(situation, square)));
        }
    }
    Ok(Coverage { boards, is_sample })
}

/// One board, and the player as earlier moves of a game left it.
pub struct Board<'a> {
    submission: &'a Submission<'a>,
    pub record: Record,
    /// Tells this board's random numbers from the others'.
    number: u64,
    before: Rc<Candidate>,
    after: Rc<Candidate>,
}

impl Board<'_> {
    /// The move with one more set of random numbers.
    pub fn ask(&mut self, attempt: u64) -> Checked<Square> {
        let mut candidate = Candidate::clone(&self.before);
        let seed = SEED.child(self.number).child(attempt);
        let square = candidate.ask(self.submission, &self.record, Some(seed))?;
        self.after = Rc::new(candidate);
        Ok(square)
    }

    pub fn situation(&self) -> Situation {
        self.after.situation(&self.record)
    }

    pub fn statements(&self) -> u64 {
        self.after.player.statements() - self.before.player.statements()
    }
}

/// Visits the boards that can come up, emptiest first, and gives their number. Each is reached
/// through a game, so a listing may set things up on its first move.
pub fn every_board(
    submission: &Submission,
    mut visit: impl FnMut(&mut Board) -> Checked<()>,
) -> Checked<String> {
    let fresh = Rc::new(Candidate::new(&submission.entrant(TicTacToe)?));
    let mut level = vec![(Record::new(TicTacToe.start()), fresh.clone(), fresh)];
    let (mut seen, mut number) = (HashSet::new(), 0);
    while !level.is_empty() {
        for (record, mover, other) in std::mem::take(&mut level) {
            let Some(Turn { position, moves, .. }) = Turn::at(record.position()) else { continue };
            let mut board =
                Board { submission, record, number, before: mover.clone(), after: mover };
            visit(&mut board)?;
            number += 1;
            for square in moves.into_iter().filter(|&square| seen.insert(position.play(square))) {
                let mut next = board.record.clone();
                next.play(square).expect("it is legal");
                level.push((next, other.clone(), board.after.clone()));
            }
        }
    }
    Ok(grouped(number))
}
