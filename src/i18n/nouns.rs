//! Numbers of things, which take a plural in English and a counter in Japanese.

use super::{Message, msg};
use crate::text::grouped;

#[derive(Clone, Copy, Debug)]
pub enum Noun {
    Disc,
    Game,
    Move,
    Node,
    Statement,
}

/// Such as `1 game`, `2,000 games` or `2,000 試合`.
pub fn count(number: u64, noun: Noun) -> Message {
    let (english, counter) = match noun {
        Noun::Disc => ("disc", "石"),
        Noun::Game => ("game", "試合"),
        Noun::Move => ("move", "手"),
        Noun::Node => ("node", "局面"),
        Noun::Statement => ("statement", "命令"),
    };
    let (plural, number) = (if number == 1 { "" } else { "s" }, grouped(number));
    msg!("{number} {english}{plural}", "{number} {counter}")
}
