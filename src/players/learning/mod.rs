//! Players that learn. docs/learners.md explains each, and docs/players.md how a listing joins in.
//!
//! A [`Pupil`] is a learner in training. `menace` and `td` keep what they learn in the same bytes
//! as their twins in BASIC do, so either gives the same trained listing.

mod boxes;
mod knowledge;
mod listing;
mod memory;
mod pairs;
mod pupil;
#[cfg(test)]
mod tests;
mod twin;
mod weights;

use serde::{Deserialize, Serialize};

use super::ladder::{Algorithm, BundledPlayer};
use super::{Forfeit, Player};
use crate::games::Game::{Reversi, TicTacToe};
use crate::i18n::{Localize, Message, msg};
pub use knowledge::{Change, Knowledge, Pair, Unit};
pub use pupil::Pupil;
use twin::Rule;

pub(super) static PLAYERS: &[BundledPlayer] = &[
    BundledPlayer {
        name: "menace",
        games: &[TicTacToe],
        about: || msg!("matchboxes; needs training", "マッチ箱 (学習させて使う)"),
        parameters: &[],
        algorithm: |_| Algorithm::Learner(Bundled::Twin(Rule::Beads)),
    },
    BundledPlayer {
        name: "td",
        games: &[TicTacToe],
        about: || msg!("values; needs training", "局面の点数 (学習させて使う)"),
        parameters: &[],
        algorithm: |_| Algorithm::Learner(Bundled::Twin(Rule::Values)),
    },
    BundledPlayer {
        name: "td",
        games: &[Reversi],
        about: || msg!("ten weights; needs training", "10 個の重み (学習させて使う)"),
        parameters: &[],
        algorithm: |_| Algorithm::Learner(Bundled::Twin(Rule::Weights)),
    },
    BundledPlayer {
        name: "pairs",
        games: &[Reversi],
        about: || msg!("trained to beat squares", "squares に勝つように学習した"),
        parameters: &[],
        algorithm: |_| Algorithm::Learner(Bundled::Pairs),
    },
];

/// A bundled learner as it comes: untaught, except for `pairs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Bundled {
    Twin(Rule),
    Pairs,
}

impl Bundled {
    pub fn player(self) -> Box<dyn Player> {
        match self {
            Self::Twin(rule) => Box::new(twin::Twin::untaught(rule)),
            Self::Pairs => Box::new(pairs::bundled()),
        }
    }
}

/// What a native learner knew at some moment.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Frozen {
    /// With the bytes of its twin's screen.
    Twin(Rule, Vec<u8>),
    Pairs(Vec<i8>),
}

impl Frozen {
    pub fn player(&self) -> Box<dyn Player> {
        match self {
            Self::Twin(rule, bytes) => Box::new(twin::Twin::new(*rule, bytes, 0)),
            Self::Pairs(weights) => Box::new(pairs::Greedy::new(weights)),
        }
    }
}

/// Whether `train` wrote the listing `text`.
pub fn is_trained(text: &[u8]) -> bool {
    games_learnt(text).is_some()
}

/// Whether `train` wrote the listing `text`, and nobody has changed the program since.
pub fn is_untouched(text: &[u8]) -> bool {
    crate::listing::parse(text).is_ok_and(|it| it.is_as_trained())
}

fn games_learnt(text: &[u8]) -> Option<u64> {
    crate::listing::parse(text).ok()?.games_learnt()
}

/// Says that a listing's run from `@LEARN` did not end well, and where.
pub fn failure(forfeit: &Forfeit) -> Message {
    msg!(
        "the run from @LEARN at the end of a game failed: {why}",
        "試合の終わりに @LEARN から実行しましたが、うまく終わりませんでした。{why}",
        why = forfeit.localize()
    )
}
