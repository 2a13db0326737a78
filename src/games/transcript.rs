//! A game as the table prints it, and reading that back, in either language.

use unicode_width::UnicodeWidthStr;

use super::{Color, Game, Position};
use crate::i18n::{Language, Message, msg};
use crate::text::signed;

/// Each label in English and in Japanese. Files hold them, so they can be added to but not changed.
pub const PLAYERS: [&str; 2] = ["Players:", "プレイヤー:"];
pub const BOARD: [&str; 2] = ["Board:", "ボード:"];
pub const RECORD: [&str; 2] = ["Record:", "手の記録:"];
pub const RESULT: [&str; 2] = ["Result:", "結果:"];
pub const ON_BOARD: [&str; 2] = ["On board:", "その局面:"];
pub const EDITED: [&str; 2] = ["Edited:", "編集後:"];

/// `text` after its label, lined up with that of the other lines.
pub fn line([english, japanese]: [&str; 2], text: &Message) -> Message {
    Message::from_fn(|language| {
        let (label, columns): (_, usize) = match language {
            Language::English => (english, 10),
            Language::Japanese => (japanese, 12),
        };
        format!("{label}{}{}", " ".repeat(columns - label.width()), text.get(language))
    })
}

/// A side's name as it starts a sentence. In Japanese a Latin letter brings the space after it.
pub fn subject(game: Game, color: Color) -> Message {
    match (game, color) {
        (Game::Reversi, Color::Black) => msg!("Black", "黒"),
        (Game::Reversi, Color::White) => msg!("White", "白"),
        (Game::TicTacToe, _) => msg!("{side}", "{side} ", side = game.side(color)),
    }
}

/// How the game that ends in `end` came out.
pub fn result(end: &Position) -> Message {
    let words = match end.winner() {
        Some(side) => msg!("{side} wins", "{side}の勝ち", side = subject(end.game(), side)),
        None => msg!("A draw", "引き分け"),
    };
    Message::list([words].into_iter().chain(final_count(end)))
}

/// The discs at the end of a game of reversi, the winner's first.
pub fn final_count(end: &Position) -> Option<Message> {
    let side = end.winner().unwrap_or(Color::Black);
    let [most, fewest] = [side, !side].map(|side| end.discs(side).len());
    (end.game() == Game::Reversi).then(|| match end.empty().len() {
        0 => msg!("{most}-{fewest}", "{most} 対 {fewest}"),
        // Values give these to the winner, so without them the count would seem to disagree.
        empty => msg!("{most}-{fewest} and {empty} empty", "{most} 対 {fewest}、空き {empty} マス"),
    })
}

/// An exact value as people say it: a lead in discs, or how tic-tac-toe ends.
pub fn outcome(game: Game, value: i32) -> Message {
    match (game, value) {
        (Game::Reversi, _) => Message::verbatim(signed(value)),
        (Game::TicTacToe, 0) => msg!("draw", "引き分け"),
        (Game::TicTacToe, 1..) => msg!("win", "勝ち"),
        (Game::TicTacToe, _) => msg!("loss", "負け"),
    }
}

/// What follows the label, if `line` starts with it in either language.
pub(super) fn after<'a>(labels: [&str; 2], line: &'a str) -> Option<&'a str> {
    labels.iter().find_map(|label| line.trim_start().strip_prefix(label))
}
