//! The two languages of the course.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Language {
    #[value(name = "en", alias = "english")]
    #[serde(rename = "en")]
    English,
    #[value(name = "ja", aliases = ["jp", "japanese", "日本語"])]
    #[serde(rename = "ja")]
    Japanese,
}

impl Language {
    pub fn of_locale() -> Self {
        let locale = sys_locale::get_locale().unwrap_or_default();
        if locale.split(['-', '_', '.']).next() == Some("ja") {
            Self::Japanese
        } else {
            Self::English
        }
    }
}

/// Formats the English or the Japanese. Keeping the two side by side means neither can be missing.
macro_rules! say {
    ($language:expr, $english:literal, $japanese:literal $(,)?) => {
        match $language {
            $crate::lessons::Language::English => format!($english),
            $crate::lessons::Language::Japanese => format!($japanese),
        }
    };
}
pub(crate) use say;
