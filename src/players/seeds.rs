//! From the one number that the user gives to a generator for every player of every game.

use crate::machine::Random;

/// A seed that splits into unrelated seeds, so that no game depends on which were played before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// The `index`th output of SplitMix64 (Steele, Lea and Flood, 2014) started from this seed.
    #[must_use]
    #[inline]
    pub fn child(self, index: u64) -> Self {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let mut bits = self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(GOLDEN_RATIO));
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ bits >> 31)
    }

    /// The machine's generator with all 128 bits of its state filled.
    #[inline]
    pub fn random(self) -> Random {
        Random::from_seed(self.0)
    }
}
