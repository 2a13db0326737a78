//! Lesson 10: a board of the learner's own, its value, and a game won against perfect play.
//!
//! The value and the game are comments in the board's file, so `solve` and `play` can read it too.

use unicode_normalization::UnicodeNormalization;

use super::{Checked, Submission, fail, pass, side, unreadable};
use crate::analysis::Oracle;
use crate::games::{Color, Game::Reversi, Position, Record, parse_boards, shapes};
use crate::i18n::{Localize, Message, msg};
use crate::lessons::verdict::{FailingMove, NextStep};
use crate::lessons::{Situation, Verdict};
use crate::listing;

const FEWEST_EMPTIES: u32 = 8;

pub fn beats_the_perfect_player(submission: &Submission) -> Checked {
    let text: String = listing::decode_text(submission.text).nfkc().collect();
    let board = own_board(&text)?;
    let (mut oracle, mover) = (Oracle::new(submission.context), board.to_move());
    let value = oracle.value_for(mover, &Record::new(board)).map_err(|_| too_large())?;
    if value == 0 {
        return Err(fail([msg!(
            "With perfect play this board is a draw, so it has no winning side. Move a hole or a disc.",
            "このボードは、どちらも最善の手を打つと引き分けになります。黒か白が勝てるように、あなや石の場所を変えてみましょう。",
        )]));
    }
    if field(&text, "value").and_then(|it| it.replace(['−', 'ー'], "-").parse().ok()) != Some(value)
    {
        let sentences = [
            msg!(
                "The board is good. But the line `; value = ` does not hold its value yet.",
                "ボードはできています。でも「; value = 」の行が、このボードの値 (あたい) になっていません。",
            ),
            msg!(
                "Solve it, and write the value there, with its + or -.",
                "ボードを読み切って、出てきた値を、+ や - もつけて書きましょう。",
            ),
        ];
        return Err(fail_until(NextStep::Solve, sentences));
    }

    let winner = if value > 0 { mover } else { !mover };
    let record = game(&text, board, winner)?;
    if let Some(slip) = oracle.mistakes(&record, !winner, 0).map_err(|_| too_large())?.first() {
        let (number, ply) = (slip.number, slip.ply);
        let sentences = [
            msg!(
                "Move {number}, {ply}, is a mistake by {loser}, so the perfect player did not have that side.",
                "{number} 手目の {ply} は、{loser} のミスです。perfect はミスをしないので、この試合の相手は perfect ではありません。",
                loser = side(Reversi, !winner)
            ),
            msg!(
                "Take the winning side, {winner}, yourself.",
                "勝てるのは {winner} です。自分が {winner} になって、perfect と試合をしましょう。",
                winner = side(Reversi, winner)
            ),
        ];
        return Err(fail_until(NextStep::Play(winner), sentences));
    }
    let mistakes = oracle.mistakes(&record, winner, 0).map_err(|_| too_large())?;
    if let Some(slip) = mistakes.iter().find(|slip| slip.value <= 0) {
        let best = slip.best_moves.first().expect("some move is best");
        let (number, square, lead) = (slip.number, slip.ply.square, slip.best_value);
        let mut before = record.clone();
        before.truncate(number - 1);
        let why = msg!(
            "The win slipped away on move {number}, at {square}. {best} would still have won, by {lead}.",
            "{number} 手目の {square} で、勝ちがなくなりました。{best} なら、石 {lead} 個の差で勝てました。",
        );
        let failing = FailingMove::new(Situation::of_person(before), square, slip.best_moves, why)
            .with_right_scores(oracle.values(&slip.ply.before).map_err(|_| too_large())?);
        let mut verdict = fail_until(NextStep::Play(winner), []);
        verdict.failing_move = Some(failing);
        verdict.advice.push(msg!(
            "Play again, and paste the new game.",
            "もう一度試合をして、新しい手の記録を書きましょう。"
        ));
        return Err(verdict);
    }
    let (most, lead) = (value.abs(), oracle.value_for(winner, &record).map_err(|_| too_large())?);
    pass([
        msg!(
            "You solved your own board, and beat the perfect player by {lead}.",
            "自分のボードを読み切って、perfect に石 {lead} 個の差で勝ちました。",
        ),
        msg!(
            "The most that anyone could win by is {most}.",
            "このボードでつけられる差は、いちばん大きくて {most} 個です。",
        ),
    ])
}

fn fail_until(step: NextStep, sentences: impl IntoIterator<Item = Message>) -> Box<Verdict> {
    Box::new(Verdict { next_step: Some(step), ..*fail(sentences) })
}

fn own_board(text: &str) -> Checked<Position> {
    let board = parse_boards(text).map_err(unreadable)?[0];
    let empties = board.empty().len();
    let is_bundled = shapes::of(Reversi).iter().any(|&(_, shape)| shape == board);
    let problem = if board.game() != Reversi || is_bundled {
        msg!(
            "That board comes with sanmoku. Make a reversi board of your own: turn some # into -, or some - into #.",
            "これは sanmoku にはじめから入っているボードです。# を - にしたり、- を # にしたりして、自分だけのリバーシのボードを作りましょう。",
        )
    } else if empties < FEWEST_EMPTIES {
        msg!(
            "The board has {empties} empty squares. Give it at least {FEWEST_EMPTIES}.",
            "空いているマスが {empties} 個です。{FEWEST_EMPTIES} 個以上にしましょう。",
        )
    } else if empties > Oracle::MOST_EMPTIES {
        return Err(too_large());
    } else if board.is_over() {
        msg!(
            "Neither side can move on this board. Put black and white discs side by side, with empty squares in line with them.",
            "このボードでは、どちらも打てません。黒と白の石をとなりどうしに置いて、その先に空いているマスを作りましょう。",
        )
    } else {
        return Ok(board);
    };
    Err(fail([problem]))
}

fn too_large() -> Box<Verdict> {
    fail([msg!(
        "The board is too large to solve quickly. Cut it down to 16 empty squares or so.",
        "ボードが大きすぎて、すぐには読み切れません。空いているマスを 16 個くらいまで減らしましょう。",
    )])
}

/// The finished game that the file holds.
fn game(text: &str, board: Position, winner: Color) -> Checked<Record> {
    let Some(moves) = field(text, "game").filter(|it| !it.is_empty()) else {
        let task = msg!(
            "The value is right. Now win a game, and write its moves after `; game = `.",
            "値は合っています。次は試合に勝って、その手の記録を「; game = 」のあとに書きましょう。",
        );
        return Err(fail_until(NextStep::Play(winner), [task]));
    };
    // The whole of the line that `play` prints may have been pasted, with its label in any language.
    let moves = moves.split_once(':').map_or(moves, |(_label, moves)| moves).trim_start();
    let record = Record::parse(board, moves).map_err(|problem| {
        fail([
            msg!(
                "That game cannot be played on this board: {problem}",
                "この手の記録は、このボードでは打てません: {problem}",
                problem = problem.localize()
            ),
            msg!(
                "If you changed the board, play it again.",
                "ボードを変えたときは、試合もやり直しましょう。"
            ),
        ])
    })?;
    if !record.position().is_over() {
        let moves = record.plies().len();
        return Err(fail([msg!(
            "The game is not over after move {moves}. Play to the end, and write every move.",
            "{moves} 手目では、まだ試合が終わっていません。最後まで打って、全部の手を書きましょう。",
        )]));
    }
    Ok(record)
}

/// What follows `; name =` on the last line that starts so, less the starter's `?`.
pub fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.rsplit(['\n', '\r']).find_map(|line| {
        let (key, value) = line.trim_start().strip_prefix(';')?.split_once(['=', ':'])?;
        key.trim().eq_ignore_ascii_case(name).then(|| value.trim_matches([' ', '\t', '?']))
    })
}
