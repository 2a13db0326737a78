//! The language of this process.

use std::sync::{LazyLock, OnceLock};

use crate::i18n::{Language, Message};

/// The language that `--lang` names. It is found before the command line is parsed, since the help
/// and the parser's own errors need it.
pub fn requested() -> Option<Language> {
    static REQUESTED: LazyLock<Option<Language>> = LazyLock::new(|| {
        let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
        let words: Vec<_> = words.take_while(|word| word != "--").collect();
        let name = words.iter().enumerate().rev().find_map(|(index, word)| match &**word {
            "--lang" => words.get(index + 1).map(String::as_str),
            _ => word.strip_prefix("--lang="),
        });
        Language::named(name?)
    });
    *REQUESTED
}

static REMEMBERED: OnceLock<Language> = OnceLock::new();

/// Puts the language that a learner's folder remembers before the locale's.
pub fn remember(language: Language) {
    _ = REMEMBERED.set(language);
}

pub fn language() -> Language {
    requested().or(REMEMBERED.get().copied()).unwrap_or_else(of_computer)
}

/// `SANMOKU_LANG` stands in for the locale, which Windows and macOS do not take from the environment.
fn of_computer() -> Language {
    if cfg!(test) {
        return Language::English;
    }
    let named = std::env::var("SANMOKU_LANG").ok().filter(|name| !name.is_empty());
    Language::of_locale(&named.or_else(sys_locale::get_locale).unwrap_or_default())
}

/// For the help and the other text that clap is given.
pub fn tr(english: &'static str, japanese: &'static str) -> &'static str {
    match language() {
        Language::English => english,
        Language::Japanese => japanese,
    }
}

/// `message` in this process's language.
pub fn text(message: Message) -> String {
    message.get(language()).into()
}
