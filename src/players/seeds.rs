//! From the one number that the user gives to a generator for every player of every game.

use serde::{Deserialize, Serialize};

use crate::host::Host;
use crate::machine::{Random, split_mix};

/// A seed that splits into unrelated seeds, so that no game depends on which were played before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed that was given, or a new one that is short enough to type in again.
    pub fn given_or_fresh(given: Option<u64>, host: Host) -> Self {
        Self(given.unwrap_or_else(|| host.entropy() % 1_000_000))
    }

    /// The `index`th of those seeds.
    #[must_use]
    #[inline]
    pub fn child(self, index: u64) -> Self {
        Self(split_mix(self.0, index))
    }

    /// The machine's generator with all 128 bits of its state filled.
    #[inline]
    pub fn random(self) -> Random {
        Random::from_seed(self.0)
    }
}
