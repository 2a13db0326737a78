//! One piece of text in both languages.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::Language;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    english: String,
    japanese: String,
}

/// A value, such as an error, that can be put into words.
pub trait Localize {
    fn localize(&self) -> Message;
}

impl Localize for Message {
    fn localize(&self) -> Message {
        self.clone()
    }
}

impl<T: Localize + ?Sized> Localize for &T {
    fn localize(&self) -> Message {
        (**self).localize()
    }
}

impl Message {
    /// For text that is laid out differently in each language. Sentences use [`msg!`].
    pub fn from_fn(text: impl Fn(Language) -> String) -> Self {
        Self { english: text(Language::English), japanese: text(Language::Japanese) }
    }

    /// For [`msg!`]. There are thousands of those, so each must compile to no more than this call.
    #[inline(never)]
    pub fn formatted(english: fmt::Arguments, japanese: fmt::Arguments) -> Self {
        Self { english: fmt::format(english), japanese: fmt::format(japanese) }
    }

    /// Text that is in no language: a name, a number, a record or a line of BASIC.
    pub fn verbatim(text: impl Display) -> Self {
        let text = text.to_string();
        Self { english: text.clone(), japanese: text }
    }

    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::English => &self.english,
            Language::Japanese => &self.japanese,
        }
    }

    /// For JSON and the library, which are always in English.
    pub fn english(&self) -> &str {
        &self.english
    }

    pub fn is_empty(&self) -> bool {
        self.english.is_empty() && self.japanese.is_empty()
    }

    /// The same change made to both languages.
    #[must_use]
    pub fn map(&self, change: impl Fn(&str) -> String) -> Self {
        Self::from_fn(|language| change(self.get(language)))
    }

    /// This, after the name of the file or player that it is about.
    #[must_use]
    pub fn about(&self, name: impl Display) -> Self {
        self.map(|text| format!("{name}: {text}"))
    }

    /// Whole sentences as one paragraph.
    pub fn sentences(sentences: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(sentences, " ", "")
    }

    /// Items with commas between them.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(items, ", ", "、")
    }

    /// Each on a line of its own.
    pub fn lines(lines: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(lines, "\n", "\n")
    }

    fn joined(parts: impl IntoIterator<Item = Self>, in_english: &str, in_japanese: &str) -> Self {
        let (english, japanese): (Vec<_>, Vec<_>) =
            parts.into_iter().map(|part| (part.english, part.japanese)).unzip();
        Self { english: english.join(in_english), japanese: japanese.join(in_japanese) }
    }
}

/// What [`msg!`] can put into a sentence: another message, or anything that displays.
pub trait Argument {
    fn in_language(&self, language: Language) -> impl Display;
}

impl<T: Display> Argument for T {
    fn in_language(&self, _language: Language) -> impl Display {
        self
    }
}

impl Argument for Message {
    fn in_language(&self, language: Language) -> impl Display {
        self.get(language)
    }
}

/// A [`Message`] from an English and a Japanese format string.
///
/// Both capture variables as `format!` does. A variable that is itself a `Message` must be named
/// after the strings, alone or as `name = value`, and so may any other value:
/// `msg!("{name} won {games}.", "{name} が {games}勝ちました。", games = count(3, Noun::Game))`.
/// Write each sentence whole: put in names and numbers, never a verb or half a clause.
#[cfg_attr(feature = "internals", macro_export, doc(hidden))]
macro_rules! msg {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($english:literal, $japanese:literal $(,)?) => {
        $crate::i18n::Message::formatted(format_args!($english), format_args!($japanese))
    };
    ($english:literal, $japanese:literal $(, $name:ident $(= $value:expr)?)+ $(,)?) => {{
        $(let $name = &$crate::i18n::msg!(@value $name $($value)?);)*
        let ($($name,)*) = ($({
            use $crate::i18n::{Argument as _, Language};
            ($name.in_language(Language::English), $name.in_language(Language::Japanese))
        },)*);
        let in_japanese = ($(&$name.1,)*);
        // A value may be needed in one language only.
        #[allow(unused_variables)]
        let ($($name,)*) = ($(&$name.0,)*);
        let english = format_args!($english);
        #[allow(unused_variables)]
        let ($($name,)*) = in_japanese;
        $crate::i18n::Message::formatted(english, format_args!($japanese))
    }};
}
#[cfg(not(feature = "internals"))]
pub(crate) use msg;
