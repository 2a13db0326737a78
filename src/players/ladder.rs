//! The players that come with sanmoku. Most exist twice: natively, and as a twin in BASIC.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::error::Hint;
use super::monte_carlo::{Method, MonteCarlo};
use super::name::Setting;
use super::perfect::Perfect;
use super::rules_of_thumb::{Rule, RuleOfThumb, Weights};
use super::search::{Evaluation, Pruning, Searcher};
use super::{Player, PlayerError, learning, master};
use crate::games::Game::{self, Reversi, TicTacToe};
use crate::i18n::{Message, msg};

/// The boards that the BASIC searches can keep in screen memory, less the first.
pub(super) const DEEPEST_TWIN_SEARCH: i16 = 8;

pub struct BundledPlayer {
    pub name: &'static str,
    pub games: &'static [Game],
    pub about: fn() -> Message,
    pub parameters: &'static [Parameter],
    /// Takes a value for each of the parameters.
    pub(super) algorithm: fn(&[i32]) -> Algorithm,
}

/// A native player with its parameters set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Algorithm {
    Rule(Rule),
    Search(Searcher),
    MonteCarlo { method: Method, playouts: u32 },
    Perfect { nodes: u64 },
    Learner(learning::Bundled),
    Master(master::Strength),
}

impl Algorithm {
    pub fn player(self) -> Box<dyn Player> {
        match self {
            Self::Rule(rule) => Box::new(RuleOfThumb::new(rule)),
            Self::Search(searcher) => Box::new(searcher),
            Self::MonteCarlo { method, playouts } => Box::new(MonteCarlo::new(method, playouts)),
            Self::Perfect { nodes } => Box::new(Perfect::new(nodes)),
            Self::Learner(learner) => learner.player(),
            Self::Master(strength) => strength.player(),
        }
    }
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

const PLAYOUTS: RangeInclusive<i16> = 1..=30_000;

fn searcher(values: &[i32], evaluation: Evaluation, pruning: Pruning) -> Algorithm {
    Algorithm::Search(Searcher { depth: values[0] as u32, corner: values[1], evaluation, pruning })
}

fn monte_carlo(values: &[i32], method: Method) -> Algorithm {
    Algorithm::MonteCarlo { method, playouts: values[0] as u32 }
}

static LADDER: &[BundledPlayer] = &[
    BundledPlayer {
        name: "random",
        games: &[Reversi, TicTacToe],
        about: || msg!("any legal square", "打てるマスからランダムに選ぶ"),
        parameters: &[],
        algorithm: |_| Algorithm::Rule(Rule::Random),
    },
    BundledPlayer {
        name: "first",
        games: &[Reversi, TicTacToe],
        about: || msg!("the first legal square", "最初の打てるマスを選ぶ"),
        parameters: &[],
        algorithm: |_| Algorithm::Rule(Rule::First),
    },
    BundledPlayer {
        name: "greedy",
        games: &[Reversi],
        about: || msg!("the most flips", "いちばん多くひっくり返す"),
        parameters: &[],
        algorithm: |_| Algorithm::Rule(Rule::Greedy),
    },
    BundledPlayer {
        name: "corner",
        games: &[Reversi],
        about: || msg!("a corner if it can", "かどが取れたら取る"),
        parameters: &[],
        algorithm: |_| Algorithm::Rule(Rule::Corner),
    },
    BundledPlayer {
        name: "edge",
        games: &[Reversi],
        about: || msg!("an edge if it can", "辺が取れたら取る"),
        parameters: &[Parameter { name: "corners", default: 0, range: 0..=1 }],
        algorithm: |values| Algorithm::Rule(Rule::Edge { corners_too: values[0] != 0 }),
    },
    BundledPlayer {
        name: "weighted",
        games: &[Reversi],
        about: || msg!("scores each square", "マスに点数をつける"),
        parameters: &[
            Parameter { name: "corner", default: 100, range: -30_000..=30_000 },
            Parameter { name: "next", default: -50, range: -30_000..=30_000 },
            Parameter { name: "switch", default: 30, range: i16::MIN..=i16::MAX },
        ],
        algorithm: |values| {
            let (corner, next_to_corner, switch) = (values[0], values[1], values[2]);
            Algorithm::Rule(Rule::Weighted(Weights { corner, next_to_corner, switch }))
        },
    },
    BundledPlayer {
        name: "squares",
        games: &[Reversi],
        about: || msg!("the researchers' table", "研究で使われるマスの点数表"),
        parameters: &[],
        algorithm: |_| Algorithm::Rule(Rule::Squares),
    },
    BundledPlayer {
        name: "minimax",
        games: &[Reversi],
        about: || msg!("looks ahead", "先読みをする"),
        parameters: SEARCH_PARAMETERS,
        algorithm: |values| searcher(values, Evaluation::Discs, Pruning::Never),
    },
    BundledPlayer {
        name: "alphabeta",
        games: &[Reversi],
        about: || msg!("minimax with less work", "枝かりで速く先読みをする"),
        parameters: SEARCH_PARAMETERS,
        algorithm: |values| searcher(values, Evaluation::Discs, Pruning::Always),
    },
    BundledPlayer {
        name: "lines",
        games: &[TicTacToe],
        about: || msg!("the rule of 3moku", "3moku と同じ打ち方"),
        parameters: &[],
        algorithm: |_| Algorithm::Rule(Rule::Lines),
    },
    BundledPlayer {
        name: "montecarlo",
        games: &[Reversi, TicTacToe],
        about: || msg!("tries random games", "ランダムな試合でためす"),
        parameters: &[Parameter { name: "playouts", default: 100, range: PLAYOUTS }],
        algorithm: |values| monte_carlo(values, Method::Flat),
    },
    BundledPlayer {
        name: "mobility",
        games: &[Reversi],
        about: || msg!("looks ahead for the most moves", "打てるマスが増えるように先読みをする"),
        parameters: &[
            // At 3 its twin runs out of statements in the busiest positions.
            Parameter { name: "depth", default: 2, range: 1..=60 },
            Parameter { name: "corner", default: 10, range: -1000..=1000 },
        ],
        algorithm: |values| searcher(values, Evaluation::Mobility, Pruning::Always),
    },
    BundledPlayer {
        name: "uct",
        games: &[Reversi, TicTacToe],
        about: || {
            msg!("a tree of random games; native only", "よい手ほど多くためす (BASIC 版はない)")
        },
        parameters: &[Parameter { name: "playouts", default: 1000, range: PLAYOUTS }],
        algorithm: |values| monte_carlo(values, Method::Uct),
    },
    BundledPlayer {
        name: "perfect",
        games: &[Reversi],
        about: || msg!("the solver; native only", "読み切る (BASIC 版はない)"),
        parameters: &[Parameter { name: "knodes", default: 20_000, range: 1..=i16::MAX }],
        algorithm: |values| Algorithm::Perfect { nodes: values[0] as u64 * 1000 },
    },
    BundledPlayer {
        name: "perfect",
        games: &[TicTacToe],
        about: || msg!("never loses", "決して負けない"),
        parameters: &[],
        algorithm: |_| searcher(&[9, 0], Evaluation::Discs, Pruning::BelowRoot),
    },
];

impl BundledPlayer {
    /// The text of its BASIC twin for `game`, if it has one.
    pub fn twin(&self, game: Game) -> Option<&'static [u8]> {
        crate::bundled::file(&format!("players/{}/{}.bas", game.key(), self.name))
    }

    /// Its algorithm with `settings`, and the defaults of its other parameters.
    pub(super) fn with(&self, settings: &[Setting]) -> Result<Algorithm, PlayerError> {
        let mut values = Vec::from_iter(self.parameters.iter().map(|it| i32::from(it.default)));
        for Setting { name, value } in settings.iter().cloned() {
            let names = || self.parameters.iter().map(|parameter| parameter.name);
            let Some(index) = names().position(|it| it.eq_ignore_ascii_case(&name)) else {
                let known = names().collect();
                return Err(PlayerError::NoSuchParameter { player: self.name, name, known });
            };
            let range = self.parameters[index].range.clone();
            if !range.contains(&value) {
                return Err(PlayerError::OutOfRange { name, range });
            }
            values[index] = value.into();
        }
        Ok((self.algorithm)(&values))
    }
}

fn all() -> impl Iterator<Item = &'static BundledPlayer> {
    [LADDER, master::PLAYERS, learning::PLAYERS].into_iter().flatten()
}

pub fn players(game: Game) -> impl Iterator<Item = &'static BundledPlayer> {
    all().filter(move |player| player.games.contains(&game))
}

pub(super) fn has(name: &str) -> bool {
    all().any(|player| player.name == name)
}

pub(super) fn find(word: &str, game: Game) -> Result<&'static BundledPlayer, PlayerError> {
    players(game).find(|player| player.name == word).ok_or_else(|| {
        let likeness = |name: &&str| strsim::jaro(name, word);
        let names = all().map(|player| player.name);
        let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let hint = match nearest.filter(|name| likeness(name) > 0.8) {
            _ if has(word) => Hint::OtherGame,
            _ if word == "human" => Hint::Person,
            _ if word == "3moku" => Hint::WholeGame,
            _ if word.contains(':') => Hint::Parameter,
            Some(name) => Hint::Similar(name.into()),
            None => Hint::None,
        };
        PlayerError::Unknown { game, hint }
    })
}
