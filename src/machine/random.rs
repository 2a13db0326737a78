//! `RND`: Marsaglia's xorshift128, with shifts 11, 8 and 19.

/// The machine's random number generator.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Random([u32; 4]);

impl Default for Random {
    /// The state at power-on.
    fn default() -> Self {
        Self::with_first_word(123_456_789)
    }
}

/// The `index`th output of SplitMix64 (Steele, Lea and Flood, 2014) started from `seed`.
#[inline]
pub fn split_mix(seed: u64, index: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let mut bits = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(GOLDEN_RATIO));
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

impl Random {
    fn with_first_word(x: u32) -> Self {
        Self([x, 362_436_069, 521_288_629, 88_675_123])
    }

    /// The state after `SRND seed`.
    pub fn srnd(seed: i16) -> Self {
        Self::with_first_word(i32::from(seed) as u32)
    }

    /// All 128 bits from one number, by SplitMix64, so that near seeds give unrelated streams.
    #[inline]
    pub fn from_seed(seed: u64) -> Self {
        let (low, high) = (split_mix(seed, 0), split_mix(seed, 1));
        // The mix is one-to-one, so the two halves are never both zero.
        Self([low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32])
    }

    /// The next 32 bits.
    #[inline]
    pub fn draw(&mut self) -> u32 {
        let [x, y, z, w] = self.0;
        let t = x ^ (x << 11);
        let next = w ^ (w >> 19) ^ t ^ (t >> 8);
        self.0 = [y, z, w, next];
        next
    }

    /// `RND(limit)`: from 0 to `limit - 1`, or 0 if there is no such number. It always draws.
    #[inline]
    pub fn rnd(&mut self, limit: i16) -> i16 {
        let drawn = self.draw() >> 1;
        if limit > 0 { (drawn % limit as u32) as i16 } else { 0 }
    }
}
