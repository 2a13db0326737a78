//! Lesson 9, in three steps: a minimax that flips and changes signs, that passes, and that prunes.
//!
//! The search is written again here with a switch for each of the starter's bugs. The set of
//! switches that makes all the listing's moves tells which bugs are left.

use std::collections::HashSet;

use super::whole_games::{self, GameMove};
use super::{Candidate, Checked, SEED, Submission, after_steps, any_of, best_of, fail, pass};
use crate::games::{Bitboard, Color, Game::Reversi, Position, Record, Square, shapes};
use crate::i18n::{Message, msg};
use crate::lessons::verdict::FailingMove;
use crate::lessons::{Situation, Verdict};
use crate::players::{Player, Turn};
use crate::sorting::Arrange;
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

    fn is_right_but_for_passes(self) -> bool {
        self.depth == DEPTH && self.flips && self.negates
    }

    fn is_right(self) -> bool {
        self.is_right_but_for_passes() && self.pass_cost.is_some()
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

    fn allows(self, GameMove { situation, square }: &GameMove) -> bool {
        best_of(&self.values(&situation.position(), 0)).contains(*square)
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
    boards.arrange_by_key(|it| ((!it.holes()).len(), (it.mine() | it.theirs()).len()));
    boards
}

/// A listing's moves on some boards, up to the first on which it made none.
#[derive(Default)]
struct Moves {
    moves: Vec<GameMove>,
    statements: u64,
    forfeit: Option<Box<Verdict>>,
}

fn moves_on(submission: &Submission, boards: &[Position]) -> Checked<Moves> {
    let (entrant, mut made) = (submission.entrant(Reversi)?, Moves::default());
    for (number, &position) in (0..).zip(boards) {
        let (mut candidate, record) = (Candidate::new(&entrant), Record::new(position));
        match candidate.ask(submission, &record, Some(SEED.child(number))) {
            Ok(square) => {
                made.moves.push(GameMove { situation: candidate.situation(&record), square });
            }
            Err(forfeit) => return Ok(Moves { forfeit: Some(forfeit), ..made }),
        }
        made.statements += candidate.player.statements();
    }
    Ok(made)
}

pub fn searches_rightly_and_prunes(submission: &Submission) -> Checked {
    let boards = boards();
    let Moves { moves, statements, forfeit } = moves_on(submission, &boards)?;
    let likeness = Search::all().find(|search| moves.iter().all(|it| search.allows(it)));
    if !likeness.is_some_and(Search::is_right) {
        // A board on which passes make no difference is the easier one to understand.
        let without_passes = Search { pass_cost: None, ..Search::RIGHT };
        let wrong = moves.into_iter().filter(|it| !Search::RIGHT.allows(it));
        let wrong = wrong.min_by_key(|it| without_passes.allows(it));
        let GameMove { situation, square } = wrong.expect("or it would be like the right search");
        let mut verdict = submission.wrong_move(not_the_best(situation, square));
        let likeness = likeness.filter(|_| forfeit.is_none());
        verdict.advice = diagnosis(likeness);
        let is_half_right = likeness.is_some_and(Search::is_right_but_for_passes);
        return Err(if is_half_right { after_first_step(verdict) } else { verdict });
    }
    forfeit.map_or(Ok(()), Err)?;
    plays_whole_games(submission).map_err(after_first_step)?;

    let text = crate::bundled::file("lessons/9-minimax.bas").expect("it is bundled");
    let plain = moves_on(&Submission { text, ..*submission }, &boards)?;
    plain.forfeit.map_or(Ok(()), Err)?;
    let percent = (statements * 100).div_ceil(plain.statements);
    let (count, statements, plain) = (boards.len(), grouped(statements), grouped(plain.statements));
    let result = [
        msg!(
            "It makes a best move on all {count} boards, and plays whole games to the end.",
            "{count} 通りの局面すべてで、正しい手を打ちました。試合も、最後までできました。",
        ),
        msg!(
            "It ran {statements} statements, {percent}% of a plain minimax's {plain}.",
            "実行した命令は {statements} 回で、ふつうのミニマックス ({plain} 回) の {percent}% です。",
        ),
    ];
    if percent <= GOAL_PERCENT {
        return pass(result);
    }
    let mut verdict = fail(result);
    verdict.advice = match percent < UNPRUNED_PERCENT {
        true => vec![
            msg!(
                "That is less work, but the goal is {GOAL_PERCENT}%. Does it stop as soon as A reaches Z?",
                "命令は減りましたが、目標は {GOAL_PERCENT}% です。A が Z に届いたら、すぐにやめていますか?",
            ),
            msg!(
                "Equal is enough: a move that is only as good need not be looked into.",
                "同じ数でもやめてかまいません。点数が同じ手は、くわしく調べなくてよいのです。",
            ),
        ],
        false => vec![msg!(
            "Now for alpha-beta: make the same moves with {GOAL_PERCENT}% of the work, or less.",
            "次はアルファベータです。枝かりをして、同じ手を {GOAL_PERCENT}% 以下の命令で見つけましょう。",
        )],
    };
    let news = msg!("Steps 1 and 2 are right.", "ステップ 1 と 2 は、できています。");
    Err(after_steps(2, [news], verdict))
}

fn after_first_step(verdict: Box<Verdict>) -> Box<Verdict> {
    let news = msg!(
        "Step 1 is right: it flips the discs, and changes the sign. Step 2 is about passing.",
        "ステップ 1 は、できています。石をひっくり返し、プラスとマイナスも入れかえています。ステップ 2 は、パスです。",
    );
    after_steps(1, [news], verdict)
}

/// Only here does the search meet the end of a game, where it may choose as it likes but must move.
fn plays_whole_games(submission: &Submission) -> Checked<()> {
    for (shape, games) in WHOLE_GAMES {
        let start = shapes::named(shape).expect("it is bundled");
        for made in whole_games::moves(submission, start, games)? {
            let is_best = Search::all().any(|it| it.is_right() && it.allows(&made));
            if !is_best && !can_end_within(&made.situation.position(), DEPTH) {
                let failing = not_the_best(made.situation, made.square);
                return Err(whole_games::wrong_move(submission, failing));
            }
        }
    }
    Ok(())
}

fn not_the_best(situation: Situation, square: Square) -> FailingMove {
    let values = Search::RIGHT.values(&situation.position(), 0);
    let why = msg!(
        "Looking {DEPTH} moves ahead gives these scores, so the move is {best}.",
        "{DEPTH} 手先まで正しく先読みすると、点数は表のようになるので、打つのは {best} です。",
        best = any_of(Reversi, best_of(&values))
    );
    FailingMove::new(situation, square, best_of(&values), why).with_right_scores(&values)
}

/// A sentence for each bug, in its first step that is wrong, of the search that the listing plays like.
fn diagnosis(likeness: Option<Search>) -> Vec<Message> {
    let Some(Search { depth, flips, negates, pass_cost }) = likeness else {
        return vec![
            msg!(
                "These are not the moves of the starter's bugs, so look at your last change.",
                "はじめの 3 つのバグとは、ちがう動きです。最後に変えたところを見直しましょう。",
            ),
            msg!(
                "Does a sign, or a value that must be put back after a GSB, go astray?",
                "プラスとマイナスや、GSB のあとで元にもどす数は、合っていますか?",
            ),
        ];
    };
    let symptoms = [
        (depth != DEPTH).then(|| {
            msg!(
                "It plays just like a search that looks {depth} ahead, not {DEPTH}.",
                "{DEPTH} 手先ではなく、{depth} 手先まで先読みしているようです。",
            )
        }),
        (!flips).then(|| {
            msg!(
                "It plays just like a search that does not flip the discs as it looks ahead.",
                "先読みの中で、石をひっくり返していないようです。",
            )
        }),
        (!negates).then(|| {
            msg!(
                "It plays just like a search that counts the other side's gain as its own.",
                "相手の点数を、自分の点数として数えているようです。",
            )
        }),
        (pass_cost.is_none() && flips && negates).then(|| {
            msg!(
                "It plays just like a search that stops looking when a side has to pass.",
                "パスになると、そこで先読みをやめているようです。",
            )
        }),
    ];
    symptoms.into_iter().flatten().collect()
}
