//! All the targets in one program, so that there is only one to link. `FUZZ_TARGET` chooses among them.

#![no_main]

mod links;
mod master;
#[path = "../../web/src/sharing.rs"]
mod sharing;

use std::sync::LazyLock;

use links::{Result, to_json};
use sanmoku::fuzzing::{TARGETS, Target};

/// Those that need more than the core has in its own tests.
const OWN_TARGETS: &[(&str, Target)] =
    &[("link", links::link), ("link_contents", links::link_contents), ("weights", master::weights)];

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let mut all = TARGETS.iter().chain(OWN_TARGETS);
    let Ok(wanted) = std::env::var("FUZZ_TARGET") else {
        all.for_each(|(name, _)| println!("{name}"));
        std::process::exit(0);
    };
    all.find(|(name, _)| *name == wanted).expect("FUZZ_TARGET names a target").1
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&TARGET), |input: &[u8]| TARGET(input));
