//! Lesson 10: a board of the learner's own, and a game that they won on it against perfect play.

use unicode_normalization::UnicodeNormalization;

use super::{Checked, Submission, any_of, fail, pass, side, unreadable};
use crate::analysis::Oracle;
use crate::games::{Game::Reversi, Position, Record, parse_boards, shapes};
use crate::i18n::{Message, msg};
use crate::lessons::verdict::{FailingMove, NextStep};
use crate::lessons::{OwnGame, Situation, Verdict};
use crate::listing;

const FEWEST_EMPTIES: u32 = 8;

pub fn beats_the_perfect_player(submission: &Submission) -> Checked {
    let text = listing::decode_text(submission.text);
    let (text, game) = OwnGame::detach(&text);
    let board = parse_boards(&text.nfkc().collect::<String>()).map_err(|problem| {
        Box::new(Verdict { next_step: Some(NextStep::Reset), ..*unreadable(problem) })
    })?[0];
    board_problem(&board).map_or(Ok(()), |problem| Err(fail_until(NextStep::Solve, [problem])))?;
    let too_hard = |_| fail_until(NextStep::Solve, [too_large()]);
    let (mut oracle, mover) = (Oracle::new(submission.context), board.to_move());
    let value = oracle.value_for(mover, &Record::new(board)).map_err(too_hard)?;
    if value == 0 {
        let draw = msg!(
            "With perfect play this board is a draw, so it has no winning side. Move a hole or a disc.",
            "このボードは、どちらも最善の手を打つと引き分けになります。黒か白が勝てるように、あなや石の場所を変えてみましょう。",
        );
        return Err(fail_until(NextStep::Solve, [draw]));
    }

    let winner = if value > 0 { mover } else { !mover };
    let play = NextStep::Play(winner);
    let Some(game) = game.filter(|it| it.record.start() == board && it.record.position().is_over())
    else {
        let task = msg!(
            "The board is good. Now open it, take the winning side, and beat perfect. Only a game that you play to its end there counts.",
            "ボードはできています。次はボードを開いて、勝てる側になり、perfect に勝ちましょう。そこで自分で最後まで打った試合だけが、記録されます。",
        );
        return Err(fail_until(play, [task]));
    };
    let record = &game.record;
    if game.side != winner {
        let advice = msg!(
            "You played {loser}, which cannot beat perfect on this board. Take the winning side, {winner}.",
            "あなたは {loser} でした。このボードで perfect に勝てるのは {winner} です。交代して、もう一度試合をしましょう。",
            loser = side(Reversi, !winner),
            winner = side(Reversi, winner)
        );
        return Err(fail_until(play, [advice]));
    }
    let mistakes = oracle.mistakes(record, winner, 0).map_err(too_hard)?;
    if let Some(slip) = mistakes.iter().find(|slip| slip.value <= 0).filter(|_| !game.is_won()) {
        let (number, square, lead) = (slip.number, slip.ply.square, slip.best_value);
        let mut before = record.clone();
        before.truncate(number - 1);
        let why = msg!(
            "The win slipped away on move {number}, at square {taken}. {best} would still have won, by {lead}.",
            "{number} 手目に {taken} のマスに打って、勝ちがなくなりました。{best} なら、石 {lead} 個の差で勝てました。",
            taken = Reversi.number_of(square),
            best = any_of(Reversi, slip.best_moves)
        );
        let failing = FailingMove::new(Situation::of_person(before), square, slip.best_moves, why)
            .with_right_scores(oracle.values(&slip.ply.before).map_err(too_hard)?);
        let mut verdict = fail_until(play, []);
        verdict.failing_move = Some(failing);
        verdict.advice.push(msg!(
            "Play again. You may use hints, and take moves back.",
            "もう一度試合をしましょう。ヒントを見たり、手をもどしたりしてもかまいません。"
        ));
        return Err(verdict);
    }
    let (most, lead) = (value.abs(), oracle.value_for(winner, record).map_err(too_hard)?);
    pass([
        msg!(
            "On your own board, you beat the perfect player by {lead}.",
            "自分のボードで、perfect に石 {lead} 個の差で勝ちました。",
        ),
        msg!(
            "The value of the board for your side is {most}.",
            "あなたから見たこのボードの値は {most} です。"
        ),
        match game.had_help {
            true => msg!(
                "You used a hint or took a move back. Can you win without?",
                "ヒントを見るか、手をもどすかしました。使わなくても勝てるでしょうか?"
            ),
            false => msg!(
                "You used no hint, and took no move back.",
                "ヒントも見ず、手ももどしませんでした。"
            ),
        },
    ])
}

fn fail_until(step: NextStep, sentences: impl IntoIterator<Item = Message>) -> Box<Verdict> {
    Box::new(Verdict { next_step: Some(step), ..*fail(sentences) })
}

/// Why `board` will not do for lesson 10, as far as that shows without solving it.
pub fn board_problem(board: &Position) -> Option<Message> {
    let empties = board.empty().len();
    let is_bundled = shapes::of(Reversi).iter().any(|(_, shape)| shape == board);
    Some(if board.game() != Reversi || is_bundled {
        msg!(
            "That board comes with sanmoku. Make your own: fill a hole, or make a new one.",
            "これは、はじめから入っているボードです。あなをうめたり、あけたりして、自分だけのボードを作りましょう。",
        )
    } else if empties < FEWEST_EMPTIES {
        msg!(
            "The board has {empties} empty squares. Give it at least {FEWEST_EMPTIES}.",
            "空いているマスが {empties} 個です。{FEWEST_EMPTIES} 個以上にしましょう。",
        )
    } else if empties > Oracle::MOST_EMPTIES {
        too_large()
    } else if board.is_over() {
        msg!(
            "Neither side can move on this board. Put black and white discs side by side, with empty squares in line with them.",
            "このボードでは、どちらも打てません。黒と白の石をとなりどうしに置いて、その先に空いているマスを作りましょう。",
        )
    } else {
        return None;
    })
}

fn too_large() -> Message {
    msg!(
        "The board is too large to solve quickly. Cut it down to 16 empty squares or so.",
        "ボードが大きすぎて、すぐには読み切れません。空いているマスを 16 個くらいまで減らしましょう。",
    )
}
