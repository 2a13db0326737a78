//! Lessons 2, 3, 4 and 6: a rule that must hold on every board of tic-tac-toe.

use std::collections::HashSet;
use std::rc::Rc;

use super::{Answer, SEED, Verdict, best_of, new_player, value_table, whole_games};
use crate::analysis::Oracle;
use crate::games::{Bitboard, Game::TicTacToe, Ply, Position, Square};
use crate::lessons::say;
use crate::players::{BasicPlayer, Entrant, Player, Turn};
use crate::text::grouped;

/// How often a listing that draws random numbers is asked about one board.
const TRIES: u64 = 12;
/// A move that takes more statements than this is asked for only once.
const QUICK_MOVE: u64 = 20_000;
/// A square with one chance in a hundred would be missed on no board in a thousand checks.
const TRIES_TO_SEE_EVERY_SQUARE: u64 = 2000;
const WHOLE_GAMES: u64 = 200;

pub fn moves_at_random(answer: &Answer) -> Verdict {
    // A move that breaks the rules matters more than a square that is left out.
    every_move(answer, |_, _| Ok(()))?;
    let boards = every_board(answer, |board| {
        let mut unseen = board.turn.moves;
        for attempt in 0..TRIES_TO_SEE_EVERY_SQUARE {
            let (square, is_random) = board.ask(attempt)?;
            unseen &= !Bitboard::of(square);
            if unseen.is_empty() {
                return Ok(());
            } else if !is_random {
                break;
            }
        }
        let picture = answer.picture(&board.turn.position, None);
        let unseen = answer.any_of(TicTacToe, unseen);
        Err(say!(
            answer.language,
            "{picture}\nEvery move is legal.\nBut here your program never takes {unseen}.\n\
             Each empty square must have its chance.",
            "{picture}\n反則はありません。でもこの盤面では、何回やっても\n{unseen} には打ちません。\n\
             空いているマスには、どれもチャンスがあるようにしましょう。",
        ))
    })?;
    Ok(say!(
        answer.language,
        "On all {boards} boards its moves were legal, and every empty square came up.",
        "{boards} とおりの盤面すべてで、反則がなく、どの空きマスにも打ちました。",
    ))
}

pub fn wins_or_blocks(answer: &Answer) -> Verdict {
    let winning = |position: Position| -> Bitboard {
        let wins = |&square: &Square| position.play(square).winner().is_some();
        position.moves().into_iter().filter(wins).collect()
    };
    let boards = every_move(answer, |position, square| {
        let (wins, blocks) = (winning(*position), winning(position.pass()));
        let wanted = if wins.is_empty() { blocks } else { wins };
        if wanted.is_empty() || wanted.contains(square) {
            return Ok(());
        }
        let there = answer.any_of(TicTacToe, wanted);
        Err(if wins.is_empty() {
            say!(
                answer.language,
                "The other side is about to make three in a row at {there}. Block it.",
                "あいては、つぎに {there} で3つならべてしまいます。先にふせぎましょう。",
            )
        } else if blocks.contains(square) {
            say!(
                answer.language,
                "That blocks, but {there} wins at once. Winning comes before blocking.",
                "ふせぐ手ですが、{there} に打てばすぐ勝ちです。ふせぐより、勝つほうが先です。",
            )
        } else {
            say!(
                answer.language,
                "But {there} wins at once.",
                "でも {there} に打てば、すぐ勝ちです。"
            )
        })
    })?;
    Ok(say!(
        answer.language,
        "On all {boards} boards it wins if it can, and blocks if it must.",
        "{boards} とおりの盤面すべてで、勝てるときは勝ち、あぶないときはふせぎました。",
    ))
}

pub fn follows_line_weights(answer: &Answer) -> Verdict {
    let mut rule = Entrant::bundled("lines", TicTacToe).player();
    let boards = every_move(answer, |position, square| {
        let turn = Turn::at(*position).expect("a move was made there");
        let scores = rule
            .explain(&turn, 1, &crate::jobs::Context::transitional())
            .expect("a native player never forfeits")
            .scores;
        let values: Vec<_> = scores.iter().map(|score| (score.square, score.value)).collect();
        if best_of(&values).contains(square) {
            return Ok(());
        }
        let best = answer.any_of(TicTacToe, best_of(&values));
        let table = value_table(answer.language, TicTacToe, &values);
        Err(say!(
            answer.language,
            "The rule gives these scores, so it takes {best}:\n\n{table}",
            "ルールどおりの点数はこうなるので、打つのは {best} です。\n\n{table}",
        ))
    })?;
    Ok(say!(
        answer.language,
        "On all {boards} boards it takes a square with the highest score.",
        "{boards} とおりの盤面すべてで、点数がいちばん高いマスに打ちました。",
    ))
}

pub fn plays_perfectly(answer: &Answer) -> Verdict {
    let mut oracle = Oracle::new(&crate::jobs::Context::transitional());
    let boards = every_move(answer, |position, square| {
        let values = oracle.values(position).expect("tic-tac-toe is always solved");
        let value_of = |square| values.iter().find(|it| it.0 == square).map(|it| it.1);
        let best = best_of(values);
        if best.contains(square) {
            return Ok(());
        }
        let [got, could] = [Some(square), best.first()].map(|it| match it.and_then(value_of) {
            Some(1..) => say!(answer.language, "a win", "勝ち"),
            Some(0) => say!(answer.language, "a draw", "引き分け"),
            _ => say!(answer.language, "a loss", "負け"),
        });
        let best = answer.any_of(TicTacToe, best);
        let table = value_table(answer.language, TicTacToe, values);
        Err(say!(
            answer.language,
            "If both sides do their best, that ends in {got}, while {best} ends in {could}.\n\n{table}",
            "おたがいに最善をつくすと、それでは{got}です。{best} なら{could}です。\n\n{table}",
        ))
    })?;
    Ok(say!(
        answer.language,
        "On all {boards} boards it made a best move: it wins what can be won, and never\n\
         turns a draw into a loss.",
        "{boards} とおりの盤面すべてで、最善の手を打ちました。勝てる勝負はのがさず、\n\
         引き分けを負けにすることもありません。",
    ))
}

/// Puts the listing's move on every board, and then in whole games, to `judge`, which says what is
/// wrong with it.
fn every_move(
    answer: &Answer,
    mut judge: impl FnMut(&Position, Square) -> Result<(), String>,
) -> Result<String, String> {
    let boards = every_board(answer, |board| {
        let position = board.turn.position;
        for attempt in 0..TRIES {
            let (square, is_random) = board.ask(attempt)?;
            judge(&position, square).map_err(|why| answer.wrong_move(&position, square, &why))?;
            if !is_random || board.statements() > QUICK_MOVE {
                break;
            }
        }
        Ok(())
    })?;
    for Ply { before, square } in whole_games::moves(answer, TicTacToe.start(), WHOLE_GAMES)? {
        judge(&before, square).map_err(|why| {
            whole_games::after_earlier_moves(answer, &answer.wrong_move(&before, square, &why))
        })?;
    }
    Ok(boards)
}

/// One board, and the player as earlier moves of a game left it.
struct Board<'a> {
    answer: &'a Answer<'a>,
    turn: Turn<'static>,
    /// Tells this board's random numbers from the others'.
    number: u64,
    before: Rc<BasicPlayer>,
    after: Rc<BasicPlayer>,
}

impl Board<'_> {
    /// The move with one more set of random numbers, and whether any was drawn.
    fn ask(&mut self, attempt: u64) -> Result<(Square, bool), String> {
        let random = SEED.child(self.number).child(attempt).random();
        let mut player = BasicPlayer::clone(&self.before);
        player.computer_mut().machine.random = random.clone();
        let square = self.answer.ask(&mut player, &self.turn)?;
        self.after = Rc::new(player);
        Ok((square, self.after.computer().machine.random != random))
    }

    fn statements(&self) -> u64 {
        self.after.statements() - self.before.statements()
    }
}

/// Visits the boards that can come up, emptiest first, and gives their number. Each is reached
/// through a game, so a listing may set things up on its first move.
fn every_board(
    answer: &Answer,
    mut visit: impl FnMut(&mut Board) -> Result<(), String>,
) -> Result<String, String> {
    let fresh = Rc::new(new_player(&answer.entrant(TicTacToe)?, SEED));
    let (mut level, mut number) = (vec![(TicTacToe.start(), fresh.clone(), fresh)], 0);
    let mut seen = HashSet::new();
    while !level.is_empty() {
        for (position, mover, other) in std::mem::take(&mut level) {
            let Some(turn) = Turn::at(position) else { continue };
            let mut board = Board { answer, turn, number, before: mover.clone(), after: mover };
            visit(&mut board)?;
            number += 1;
            let next = turn.moves.into_iter().map(|square| position.play(square));
            let new = next.filter(|&next| seen.insert(next));
            level.extend(new.map(|next| (next, other.clone(), board.after.clone())));
        }
    }
    Ok(grouped(number))
}
