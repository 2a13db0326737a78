//! The players that come with sanmoku. Most exist twice: natively, and as a twin in BASIC.

use std::ops::RangeInclusive;

use super::Player;
use super::perfect::Perfect;
use super::rules_of_thumb::{Rule, RuleOfThumb, Weights};
use super::search::{Pruning, Searcher};
use crate::games::Game::{self, Reversi, TicTacToe};

/// The boards that the BASIC searches can keep in screen memory, less the first.
pub(super) const DEEPEST_TWIN_SEARCH: i16 = 8;

pub struct Rung {
    pub name: &'static str,
    pub games: &'static [Game],
    pub about: &'static str,
    pub parameters: &'static [Parameter],
    /// Whether it is a [`RuleOfThumb`].
    pub(super) is_instant: bool,
    /// Takes a value for each of the parameters.
    pub(super) make: fn(&[i32]) -> Box<dyn Player>,
}

pub struct Parameter {
    pub name: &'static str,
    pub default: i16,
    /// Narrow enough that a twin's 16-bit sums cannot wrap.
    pub range: RangeInclusive<i16>,
}

const SEARCH_PARAMETERS: &[Parameter] = &[
    Parameter { name: "depth", default: 3, range: 1..=60 },
    Parameter { name: "corner", default: 20, range: -1000..=1000 },
];

fn by(rule: Rule) -> Box<dyn Player> {
    Box::new(RuleOfThumb::new(rule))
}

fn searcher(values: &[i32], pruning: Pruning) -> Box<dyn Player> {
    Box::new(Searcher {
        depth: values[0] as u32,
        corner: values[1],
        pruning,
        stop: Default::default(),
    })
}

const fn simple(
    name: &'static str,
    games: &'static [Game],
    about: &'static str,
    make: fn(&[i32]) -> Box<dyn Player>,
) -> Rung {
    Rung { name, games, about, parameters: &[], is_instant: true, make }
}

pub static LADDER: [Rung; 11] = [
    simple("random", &[Reversi, TicTacToe], "any legal square", |_| by(Rule::Random)),
    simple("first", &[Reversi, TicTacToe], "the first legal square", |_| by(Rule::First)),
    simple("greedy", &[Reversi], "the most flips", |_| by(Rule::Greedy)),
    simple("corner", &[Reversi], "a corner if it can", |_| by(Rule::Corner)),
    Rung {
        parameters: &[Parameter { name: "corners", default: 0, range: 0..=1 }],
        ..simple("edge", &[Reversi], "an edge if it can", |values| {
            by(Rule::Edge { corners_too: values[0] != 0 })
        })
    },
    Rung {
        parameters: &[
            Parameter { name: "corner", default: 100, range: -30_000..=30_000 },
            Parameter { name: "next", default: -50, range: -30_000..=30_000 },
            Parameter { name: "switch", default: 30, range: i16::MIN..=i16::MAX },
        ],
        ..simple("weighted", &[Reversi], "scores each square", |values| {
            by(Rule::Weighted(Weights {
                corner: values[0],
                next_to_corner: values[1],
                switch: values[2],
            }))
        })
    },
    Rung {
        parameters: SEARCH_PARAMETERS,
        is_instant: false,
        ..simple("minimax", &[Reversi], "looks ahead", |values| searcher(values, Pruning::Never))
    },
    Rung {
        parameters: SEARCH_PARAMETERS,
        is_instant: false,
        ..simple("alphabeta", &[Reversi], "minimax with less work", |values| {
            searcher(values, Pruning::Always)
        })
    },
    Rung {
        parameters: &[Parameter { name: "knodes", default: 20_000, range: 1..=i16::MAX }],
        is_instant: false,
        ..simple("perfect", &[Reversi], "the solver; native only", |values| {
            Box::new(Perfect::new(values[0] as u64 * 1000))
        })
    },
    simple("lines", &[TicTacToe], "the rule of 3moku", |_| by(Rule::Lines)),
    Rung {
        is_instant: false,
        ..simple("perfect", &[TicTacToe], "never loses", |_| searcher(&[9, 0], Pruning::BelowRoot))
    },
];

impl Rung {
    /// The text of its BASIC twin for `game`, if it has one.
    pub fn twin(&self, game: Game) -> Option<&'static [u8]> {
        crate::bundled::file(&format!("players/{game}/{}.bas", self.name))
    }
}

pub fn rungs(game: Game) -> impl Iterator<Item = &'static Rung> {
    LADDER.iter().filter(move |rung| rung.games.contains(&game))
}

pub(super) fn has(name: &str) -> bool {
    LADDER.iter().any(|rung| rung.name == name)
}
