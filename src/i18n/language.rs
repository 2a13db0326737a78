//! The two languages.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ja")]
    Japanese,
}

impl Language {
    /// The language with this code or name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        match &*name.to_lowercase() {
            "en" | "english" => Some(Self::English),
            "ja" | "jp" | "japanese" | "日本語" => Some(Self::Japanese),
            _ => None,
        }
    }

    /// The language for a locale such as `ja_JP.UTF-8` or `en-GB`.
    pub fn of_locale(locale: &str) -> Self {
        match locale.split(['-', '_', '.']).next() {
            Some("ja") => Self::Japanese,
            _ => Self::English,
        }
    }

    /// Its code in ISO 639-1.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
        }
    }
}
