//! Lesson 10: a board of the learner's own, its value, and a game won against perfect play.
//!
//! The value and the game are comments in the board's file, so `solve` and `play` can read it too.

use unicode_normalization::UnicodeNormalization;

use super::{Answer, Verdict};
use crate::analysis::{Oracle, TooHard};
use crate::games::{Color, Game::Reversi, Position, Record, Square, parse_boards, shapes};
use crate::lessons::say;
use crate::listing;

const FEWEST_EMPTIES: u32 = 8;

/// The file for a new `board`, laid out as the starter is, with the comments of the `old` file
/// but not its value and game.
pub fn board_file(board: &Position, old: &[u8]) -> String {
    let end = |square: Square| if square.column() + 1 == board.game().size() { '\n' } else { ' ' };
    let rows: String = board.game().squares().flat_map(|it| [board.symbol(it), end(it)]).collect();
    let text = listing::decode_text(old);
    let is_answer = |comment: &str| {
        let comment: String = comment.nfkc().collect();
        field(&comment, "value").or(field(&comment, "game")).is_some()
    };
    let comment = |row: &str| {
        let is_heading = row.starts_with("# ")
            && row.chars().filter(|c| c.is_alphabetic() && !"bwxoBWXO".contains(*c)).count() > 1;
        let marked = [";", "；", "%", "//"].iter().filter_map(|mark| row.find(mark)).min();
        let comment = &row[is_heading.then_some(0).or(marked)?..];
        (!is_answer(comment)).then(|| format!("{comment}\n"))
    };
    let comments: String = text.lines().filter_map(comment).collect();
    let file = format!("{comments}{rows}{} to move\n; value = ?\n; game = ?\n", board.to_move());
    if old.contains(&b'\r') { file.replace('\n', "\r\n") } else { file }
}

pub fn beats_the_perfect_player(answer: &Answer) -> Verdict {
    let (language, path) = (answer.language, answer.quoted_path());
    let text: String = listing::decode_text(answer.text).nfkc().collect();
    let board = own_board(answer, &text)?;
    let too_hard = |TooHard| too_large(answer);
    let mut oracle = Oracle::new(&crate::jobs::Context::transitional());
    let mover = board.to_move();
    let value = oracle.value_for(mover, &Record::new(board)).map_err(too_hard)?;
    if value == 0 {
        return Err(say!(
            language,
            "With perfect play this board is a draw, so it has no winning side.\nMove a hole or a disc.",
            "この盤は、おたがいに最善をつくすと引き分けです。勝てる側がありません。\n穴や石の場所を変えてみましょう。",
        ));
    }
    if field(&text, "value").and_then(|it| it.replace(['−', 'ー'], "-").parse().ok()) != Some(value)
    {
        return Err(say!(
            language,
            "The board is good. But the line `; value = ` does not hold its value yet.\n\
             Solve it, and write the value there, with its + or -:\n    sanmoku solve {path}",
            "盤はできています。でも「; value = 」の行が、この盤の値になっていません。\n\
             盤を解いて、出てきた値を + や - もつけて書きましょう。\n    sanmoku solve {path}",
        ));
    }

    let winner = if value > 0 { mover } else { !mover };
    let record = game(answer, &text, board, winner)?;
    if let Some(slip) = oracle.mistakes(&record, !winner, 0).map_err(too_hard)?.first() {
        let (number, ply, side) = (slip.number, slip.ply, answer.side(&slip.ply.before));
        let command = play_command(answer, winner);
        return Err(say!(
            language,
            "Move {number}, {ply}, is a mistake by {side}, so the perfect player did not have that side.\n\
             Take the winning side yourself:\n    {command}",
            "{number} 手目の {ply} は、{side} の悪い手です。そちらは完全なプレイヤーではありませんね。\n\
             自分が勝てる側を持って、対戦しましょう。\n    {command}",
        ));
    }
    let mistakes = oracle.mistakes(&record, winner, 0).map_err(too_hard)?;
    if let Some(slip) = mistakes.iter().find(|slip| slip.value <= 0) {
        let picture = answer.picture(&slip.ply.before, Some(slip.ply.square));
        let best = slip.best_moves.first().expect("some move is best");
        let (number, square, lead) = (slip.number, slip.ply.square, slip.best_value);
        return Err(say!(
            language,
            "{picture}\nThe win slipped away on move {number}, at {square}. {best} would still have won, by {lead}.\n\
             Play again, and paste the new game.",
            "{picture}\n{number} 手目の {square} で、勝ちがなくなりました。{best} なら {lead} 石差で勝てました。\n\
             もう一度対戦して、新しい棋譜を書きましょう。",
        ));
    }
    let (most, lead) = (value.abs(), oracle.value_for(winner, &record).map_err(too_hard)?);
    Ok(say!(
        language,
        "You solved your own board, and beat the perfect player by {lead}.\nThe most that anyone could win by is {most}.",
        "自分の盤を解いて、完全なプレイヤーに {lead} 石差で勝ちました。\nこの盤でつけられる差は、最大で {most} です。",
    ))
}

fn own_board(answer: &Answer, text: &str) -> Result<Position, String> {
    let language = answer.language;
    let board = parse_boards(text).map_err(|problem| answer.unreadable(problem))?[0];
    let empties = board.empty().len();

    if board.game() != Reversi || shapes::of(Reversi).iter().any(|&(_, shape)| shape == board) {
        Err(say!(
            language,
            "That board comes with sanmoku. Make a reversi board of your own:\nturn some # into -, or some - into #.",
            "これは sanmoku にはじめから入っている盤です。自分だけのリバーシの盤を作りましょう。\n# を - にしたり、- を # にしたりします。",
        ))
    } else if empties < FEWEST_EMPTIES {
        Err(say!(
            language,
            "The board has {empties} empty squares. Give it at least {FEWEST_EMPTIES}.",
            "空きマスが {empties} 個です。{FEWEST_EMPTIES} 個以上にしましょう。",
        ))
    } else if empties > Oracle::MOST_EMPTIES {
        Err(too_large(answer))
    } else if board.is_over() {
        Err(say!(
            language,
            "Neither side can move on this board. Put black and white discs side by side,\nwith empty squares in line with them.",
            "この盤では、どちらも打てません。黒と白の石をとなりどうしに置いて、\nその先に空きマスを作りましょう。",
        ))
    } else {
        Ok(board)
    }
}

fn too_large(answer: &Answer) -> String {
    say!(
        answer.language,
        "The board is too large to solve quickly. Cut it down to 16 empty squares or so.",
        "盤が大きすぎて、すぐには解けません。空きマスを 16 個くらいまでへらしましょう。",
    )
}

/// The finished game that the file holds.
fn game(answer: &Answer, text: &str, board: Position, winner: Color) -> Result<Record, String> {
    let (language, command) = (answer.language, play_command(answer, winner));
    let Some(moves) = field(text, "game").filter(|it| !it.is_empty()) else {
        return Err(say!(
            language,
            "The value is right. Now win a game, and write its moves after `; game = `:\n    {command}",
            "値は合っています。つぎは対戦して勝ちましょう。\nその棋譜を「; game = 」のあとに書きます。\n    {command}",
        ));
    };
    // The whole of the line that `play` prints may have been pasted.
    let moves = moves.trim_start_matches("Record:").trim_start();
    let record = Record::parse(board, moves).map_err(|problem| {
        let problem = crate::text::printable(&problem.to_string());
        say!(
            language,
            "That game cannot be played on this board: {problem}\nIf you changed the board, play it again.",
            "この棋譜は、この盤では打てません: {problem}\n盤を変えたときは、対戦もやり直しましょう。",
        )
    })?;
    if !record.position().is_over() {
        let moves = record.plies().len();
        return Err(say!(
            language,
            "The game is not over after move {moves}. Play to the end, and write every move.",
            "{moves} 手目では、まだ対局が終わっていません。さいごまで打って、ぜんぶの手を書きましょう。",
        ));
    }
    Ok(record)
}

fn play_command(answer: &Answer, winner: Color) -> String {
    let players = if winner == Color::Black { "human perfect" } else { "perfect human" };
    format!("sanmoku play {players} --board {}", answer.quoted_path())
}

/// What follows `; name =` on the last line that starts so, less the starter's `?`.
fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.rsplit(['\n', '\r']).find_map(|line| {
        let (key, value) = line.trim_start().strip_prefix(';')?.split_once(['=', ':'])?;
        key.trim().eq_ignore_ascii_case(name).then(|| value.trim_matches([' ', '\t', '?']))
    })
}
