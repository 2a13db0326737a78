//! What the property tests share.

use proptest::test_runner::{Config, RngSeed};

/// `cases` cases, the same ones on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

/// The operating system, and no request to stop.
pub fn context() -> crate::jobs::Context {
    crate::jobs::Context::new(crate::host::Host::usual())
}

/// A context that has been stopped already.
pub fn stopped() -> crate::jobs::Context {
    let context = context();
    context.stop();
    context
}
