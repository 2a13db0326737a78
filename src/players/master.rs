//! The player that taught itself.

use serde::{Deserialize, Serialize};

use super::Player;
use super::ladder::BundledPlayer;

pub(super) static PLAYERS: &[BundledPlayer] = &[];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Strength {}

impl Strength {
    pub fn player(self) -> Box<dyn Player> {
        match self {}
    }
}
