//! The targets of the fuzzer in `fuzz/`. Each function takes any bytes, and panics only on a bug.

mod archives;
mod computer;
mod course;
mod editing;
mod entries;
mod files;
mod learners;
mod listings;
mod notation;
mod real_board;
#[cfg(test)]
mod tests;

use crate::i18n::{Language, Localize};

pub type Target = fn(&[u8]);

macro_rules! targets {
    ($($module:ident: $($name:ident)*;)*) => { &[$($((stringify!($name), $module::$name)),*),*] };
}

pub const TARGETS: &[(&str, Target)] = targets! {
    archives: ggf openings quest sgf transcript wthor;
    computer: basic mml poked_program thumb;
    editing: editor rewrite;
    entries: class class_zip;
    learners: trained;
    listings: check listing minify slot;
    notation: board gtp key_script player_name record;
    real_board: game replies sending slots;
    course: progress;
};

/// Nothing in `message` can act on a terminal.
pub fn assert_harmless(message: &impl Localize) {
    let message = message.localize();
    for shown in [Language::English, Language::Japanese].map(|language| message.get(language)) {
        assert!(shown.chars().all(|c| c == '\n' || !c.is_control()), "{shown:?}");
    }
}

/// The value, or nothing if there was an error, which must be harmless.
fn accepted<T>(result: Result<T, impl Localize>) -> Option<T> {
    result.inspect_err(assert_harmless).ok()
}

/// For a target that takes several files: they are set apart by form feeds.
fn parts(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    input.split(|&byte| byte == b'\x0C')
}
