//! Listing files, and the tools that work on them.

use crate::basic::{Computer, Error, Stop};
use crate::commands::check::CheckReport;
use crate::i18n::{Localize, Message};
use crate::listing::{self, Listing};
use crate::machine::{Address, Capacity};

/// Loads a file. What `pack --unicode` writes from it must load as the same program.
pub fn listing(file: &[u8]) {
    listing::keystrokes(&listing::decode_text(file));
    let Ok(listing) = listing::parse(file) else { return };
    let Ok(program) = listing.program_bytes(Capacity::STANDARD) else { return };
    let (packed, warnings) = listing.to_machine_bytes();
    if warnings.is_empty() {
        let again = listing::parse(&packed).and_then(|it| it.program_bytes(Capacity::STANDARD));
        assert!(again == Ok(program), "packing changed the program without a warning");
    }
}

/// Saves any bytes as a program area, which must load unchanged.
pub fn slot(image: &[u8]) {
    let mut image = image.to_vec();
    image.resize(Capacity::STANDARD.bytes(), 0);
    let text = listing::to_slot_text(&image);
    let loaded = listing::parse(text.as_bytes()).unwrap().program_bytes(Capacity::STANDARD);
    assert!(loaded == Ok(image), "{text}");
}

/// Checks a file. The report must be safe to show on a terminal.
pub fn check(file: &[u8]) {
    let message = match CheckReport::of("file", file, Capacity::STANDARD) {
        Ok(report) => Message::from_fn(|language| report.render(language, false)),
        Err(problem) => problem.localize(),
    };
    super::assert_harmless(&message);
}

/// Minifies a listing, which must then do what it did.
pub fn minify(file: &[u8]) {
    let Ok(listing) = listing::parse(file) else { return };
    let (smaller, _) = listing.minified();
    assert!(smaller.size() <= listing.size());
    if let Some(before) = outcome(&listing, 300) {
        assert!(outcome(&smaller, 1000) == Some(before), "{}", smaller.to_unicode());
    }
}

/// The patterns, variables and screen after a run that ends in time, and its error.
pub(super) fn outcome(listing: &Listing, statements: u64) -> Option<(Vec<u8>, Option<Error>)> {
    let mut computer = Computer::new(Capacity::STANDARD);
    listing.load_into(&mut computer).ok()?;
    computer.machine.clear_screen();
    // An error message shows its line, which is rightly different.
    computer.quiet = true;
    computer.start();
    let Stop::Ended(ended) = computer.run_alone(statements) else { return None };
    let seen = Address::PATTERNS.0.into()..Address::PROGRAM.0.into();
    let memory = if computer.quiet { computer.machine.dump()[seen].to_vec() } else { Vec::new() };
    Some((memory, ended.err().map(|fault| fault.error)))
}
