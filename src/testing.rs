//! What the property tests share.

use proptest::test_runner::{Config, RngSeed};

/// `cases` cases, the same ones on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}
