//! Lesson 9: the moves of a right minimax, from less work.
//!
//! The search is written again here with a switch for each of the starter's bugs. The set of
//! switches that makes all the listing's moves tells which bugs are left.

use std::collections::HashSet;

use super::{Answer, SEED, Verdict, best_of, new_player, value_table, whole_games};
use crate::games::{Bitboard, Color, Game::Reversi, Ply, Position, Square, shapes};
use crate::lessons::say;
use crate::players::{Player, Turn};
use crate::text::grouped;

const DEPTH: u32 = 3;
/// Each shape, and how many random games on it give their boards.
const SHAPES: [(&str, usize); 3] = [("4x4", 80), ("6x6", 2), ("standard", 1)];
/// Each shape, and how many whole games the listing plays on it.
const WHOLE_GAMES: [(&str, u64); 3] = [("4x4", 200), ("6x6", 20), ("standard", 20)];
/// The share of a plain minimax's statements that counts as pruning.
const GOAL_PERCENT: u64 = 70;
/// Under this share, something is being pruned.
const UNPRUNED_PERCENT: u64 = 95;

#[derive(Clone, Copy)]
struct Search {
    depth: u32,
    flips: bool,
    negates: bool,
    /// How many moves of the depth a pass uses up. `None` if a pass ends the search.
    pass_cost: Option<u32>,
}

impl Search {
    const RIGHT: Self = Self { depth: DEPTH, flips: true, negates: true, pass_cost: Some(0) };

    /// Right ones first. Whether a pass counts as a move is a matter of taste.
    fn all() -> impl Iterator<Item = Self> {
        let bugs = [(true, true), (true, false), (false, true), (false, false)].into_iter();
        let faulty = bugs.flat_map(|(flips, negates)| {
            [Some(0), Some(1), None].map(|pass_cost| Self {
                flips,
                negates,
                pass_cost,
                ..Self::RIGHT
            })
        });
        faulty.chain([1, 2, 4].map(|depth| Self { depth, ..Self::RIGHT }))
    }

    fn is_right(self) -> bool {
        self.depth == DEPTH && self.flips && self.negates && self.pass_cost.is_some()
    }

    /// The worth of each move to a side that has gained `gain` discs so far.
    fn values(self, position: &Position, gain: i32) -> Vec<(Square, i32)> {
        let value = |square| {
            let next = if self.flips { position.play(square) } else { put_down(position, square) };
            let gain = gain + 2 * position.flips(square).len() as i32 + 1;
            let reply = Self { depth: self.depth - 1, ..self }.best(&next, -gain);
            (square, if self.negates { -reply } else { reply })
        };
        position.moves().into_iter().map(value).collect()
    }

    fn best(self, position: &Position, gain: i32) -> i32 {
        if self.depth == 0 {
            return gain;
        }
        let best = self.values(position, gain).into_iter().map(|(_, value)| value).max();
        best.unwrap_or_else(|| match self.pass_cost.filter(|_| !position.is_over()) {
            Some(cost) => -Self { depth: self.depth - cost, ..self }.best(&position.pass(), -gain),
            None => gain,
        })
    }

    fn allows(self, &(position, square): &(Position, Square)) -> bool {
        best_of(&self.values(&position, 0)).contains(square)
    }
}

/// `position` with a disc on `square` and nothing flipped.
fn put_down(position: &Position, square: Square) -> Position {
    let added =
        |color| if color == position.to_move() { Bitboard::of(square) } else { Bitboard::EMPTY };
    let [black, white] = Color::BOTH.map(|color| position.discs(color) | added(color));
    Position::new(Reversi, black, white, position.holes(), !position.to_move())
}

fn can_end_within(position: &Position, moves: u32) -> bool {
    let position = position.skip_pass();
    let can_after = |square| can_end_within(&position.play(square), moves - 1);
    position.is_over() || moves > 0 && position.moves().into_iter().any(can_after)
}

/// The smallest first. None is near its end, so a listing may score an end as it likes.
fn boards() -> Vec<Position> {
    let (mut random, mut seen, mut boards) = (SEED.random(), HashSet::new(), Vec::new());
    for (shape, games) in SHAPES {
        for _ in 0..games {
            let mut position = shapes::named(shape).expect("it is bundled");
            while let Some(Turn { moves, .. }) = Turn::at(position) {
                if moves.len() > 1 && seen.insert(position) && !can_end_within(&position, DEPTH) {
                    boards.push(position);
                }
                let square = moves.into_iter().nth(random.rnd(moves.len() as i16) as usize);
                position = position.play(square.expect("it is one of them")).skip_pass();
            }
        }
    }
    boards.sort_by_key(|it| ((!it.holes()).len(), (it.mine() | it.theirs()).len()));
    boards
}

/// A listing's moves on some boards, up to the first on which it made none.
#[derive(Default)]
struct Sitting {
    moves: Vec<(Position, Square)>,
    statements: u64,
    forfeit: Option<String>,
}

fn sit(answer: &Answer, boards: &[Position]) -> Result<Sitting, String> {
    let (entrant, mut sitting) = (answer.entrant(Reversi)?, Sitting::default());
    for (number, &position) in (0..).zip(boards) {
        let mut player = new_player(&entrant, SEED.child(number));
        match answer.ask(&mut player, &Turn::at(position).expect("it has moves")) {
            Ok(square) => sitting.moves.push((position, square)),
            Err(why) => return Ok(Sitting { forfeit: Some(why), ..sitting }),
        }
        sitting.statements += player.statements();
    }
    Ok(sitting)
}

pub fn searches_rightly_and_prunes(answer: &Answer) -> Verdict {
    let (language, boards) = (answer.language, boards());
    let Sitting { moves, statements, forfeit } = sit(answer, &boards)?;
    let likeness = Search::all().find(|search| moves.iter().all(|it| search.allows(it)));
    if !likeness.is_some_and(Search::is_right) {
        let wrong = moves.iter().find(|it| !Search::RIGHT.allows(it));
        let (position, square) = wrong.expect("or it would be like the right search");
        let diagnosis = diagnosis(answer, likeness.filter(|_| forfeit.is_none()));
        return Err(not_the_best(answer, position, *square, &format!("\n\n{diagnosis}")));
    }
    if let Some(why) = forfeit {
        return Err(why);
    }
    plays_whole_games(answer)?;

    let text = crate::bundled::file("lessons/9-minimax.bas").expect("it is bundled");
    let plain_statements = sit(&Answer { text, ..*answer }, &boards)?.statements;
    let percent = (statements * 100).div_ceil(plain_statements);
    let (count, statements, plain) = (boards.len(), grouped(statements), grouped(plain_statements));
    let result = say!(
        language,
        "It makes a best move on all {count} boards, and plays whole games to the end.\n\
         It ran {statements} statements, {percent}% of a plain minimax's {plain}.",
        "{count} とおりの盤面すべてで、正しい手を打ちました。\n\
         対局も、さいごまでできました。\n\
         実行した命令は {statements} 回です。\n\
         ふつうのミニマックス ({plain} 回) の {percent}% にあたります。",
    );
    if percent <= GOAL_PERCENT {
        return Ok(result);
    } else if percent < UNPRUNED_PERCENT {
        return Err(say!(
            language,
            "{result}\nThat is less work, but the goal is {GOAL_PERCENT}%. Does it stop as soon as A reaches Z?\n\
             Equal is enough: a move that is only as good need not be looked into.",
            "{result}\n手間はへりましたが、目標は {GOAL_PERCENT}% です。A が Z にとどいたら、すぐやめていますか?\n\
             同じ数でもやめてかまいません。同点の手は、くわしく読まなくてよいのです。",
        ));
    }
    Err(say!(
        language,
        "{result}\nNow for alpha-beta: make the same moves with {GOAL_PERCENT}% of the work, or less.",
        "{result}\nつぎはアルファベータです。同じ手を、{GOAL_PERCENT}% 以下の手間で見つけましょう。",
    ))
}

/// Only here does the search meet the end of a game, where it may choose as it likes but must move.
fn plays_whole_games(answer: &Answer) -> Result<(), String> {
    for (shape, games) in WHOLE_GAMES {
        let start = shapes::named(shape).expect("it is bundled");
        for Ply { before, square } in whole_games::moves(answer, start, games)? {
            let is_best = Search::all().any(|it| it.is_right() && it.allows(&(before, square)));
            if !is_best && !can_end_within(&before, DEPTH) {
                let complaint = not_the_best(answer, &before, square, "");
                return Err(whole_games::after_earlier_moves(answer, &complaint));
            }
        }
    }
    Ok(())
}

fn not_the_best(answer: &Answer, position: &Position, chosen: Square, advice: &str) -> String {
    let values = Search::RIGHT.values(position, 0);
    let best = answer.any_of(Reversi, best_of(&values));
    let table = value_table(answer.language, Reversi, &values);
    let why = say!(
        answer.language,
        "Looking {DEPTH} moves ahead gives these scores, so the move is {best}:\n\n{table}{advice}",
        "{DEPTH} 手先まで正しく読むと点数はこうなるので、打つのは {best} です。\n\n{table}{advice}",
    );
    answer.wrong_move(position, chosen, &why)
}

fn diagnosis(answer: &Answer, likeness: Option<Search>) -> String {
    let language = answer.language;
    let Some(Search { depth, flips, negates, pass_cost }) = likeness else {
        return say!(
            language,
            "These are not the moves of the starter's bugs, so look at your last change.\n\
             Does a sign, or a value that must be put back after a GSB, go astray?",
            "はじめの3つのバグとは、ちがう動きです。さいごに変えたところを見直しましょう。\n\
             プラスとマイナスや、GSB のあとでもどす値は合っていますか?",
        );
    };
    let symptoms = [
        (
            depth != DEPTH,
            say!(
                language,
                "looks {depth} ahead, not {DEPTH}",
                "{DEPTH} 手ではなく {depth} 手先を読んでいる"
            ),
        ),
        (
            !flips,
            say!(
                language,
                "does not flip the discs as it looks ahead",
                "読んでいるとき、石を返していない"
            ),
        ),
        (
            !negates,
            say!(
                language,
                "counts the other side's gain as its own",
                "あいての得を、自分の得として数えている"
            ),
        ),
        (
            pass_cost.is_none(),
            say!(
                language,
                "stops looking when a side has to pass",
                "パスになると、読むのをやめてしまう"
            ),
        ),
    ];
    let list: String =
        symptoms.iter().filter(|it| it.0).map(|it| format!("\n  - {}", it.1)).collect();
    say!(
        language,
        "It plays just like a search that{list}",
        "プログラムは、こんな動きをしています。{list}"
    )
}
