//! Players that learn.

mod knowledge;
mod listing;
mod memory;
mod pupil;

use serde::{Deserialize, Serialize};

use super::ladder::BundledPlayer;
use super::{Forfeit, Player};
use crate::i18n::{Localize, Message, msg};
pub use knowledge::{Change, Knowledge, Pair, Unit};
pub use pupil::Pupil;

/// Whether `train` wrote the listing `text`.
pub fn is_trained(text: &[u8]) -> bool {
    games_learnt(text).is_some()
}

fn games_learnt(text: &[u8]) -> Option<u64> {
    crate::listing::parse(text).ok()?.games_learnt()
}

/// Says that a listing's run from `@LEARN` did not end well, and where.
pub fn failure(forfeit: &Forfeit) -> Message {
    msg!(
        "the run from @LEARN at the end of a game failed: {why}",
        "対局の終わりに @LEARN から実行しましたが、うまく終わりませんでした。{why}",
        why = forfeit.localize()
    )
}

pub(super) static PLAYERS: &[BundledPlayer] = &[];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Bundled {}

impl Bundled {
    pub fn player(self) -> Box<dyn Player> {
        match self {}
    }
}
