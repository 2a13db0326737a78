//! Reading the values of options. Each reader says what is wrong in the user's language.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{
    OsStringValueParser, PossibleValue, StringValueParser, TypedValueParser, ValueParser,
    ValueParserFactory,
};

use crate::arena::{BadNoise, Noise};
use crate::basic::Pace;
use crate::cli::language::{text, tr};
use crate::games::Game;
use crate::i18n::{Language, Localize, msg};
use crate::machine::Capacity;
use crate::players::{NameError, PlayerName};

pub fn speed(word: &str) -> Result<Pace, &'static str> {
    word.parse().map_err(|_| {
        tr(
            "a speed is `max` or a number from 0.001 to 100000",
            "速さは、max か、0.001 から 100000 までの数にしてください。",
        )
    })
}

pub fn noise(word: &str) -> Result<Noise, String> {
    word.parse().map_err(|error: BadNoise| text(error.localize()))
}

/// A whole number within `range`, which may be written `5000`, `5,000` or `5_000`.
pub fn number<T>(
    range: std::ops::RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone + Send + Sync + 'static
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display + Clone + Send + Sync + 'static,
{
    move |word| {
        let number = word.replace([',', '_'], "").parse().ok().filter(|it| range.contains(it));
        number.ok_or_else(|| {
            text(msg!(
                "give a whole number from {low} to {high}",
                "{low} から {high} までの整数にしてください。",
                low = range.start(),
                high = range.end()
            ))
        })
    }
}

/// `10`, `0.5` or `10s`.
pub fn seconds(word: &str) -> Result<Duration, String> {
    /// Over eleven days, and little enough that no deadline overflows.
    const MOST: f64 = 1e6;
    let number = word.trim().trim_end_matches('s').parse().ok();
    number.filter(|&it| it > 0.0 && it <= MOST).map(Duration::from_secs_f64).ok_or_else(|| {
        text(msg!(
            "give a number of seconds, above 0 and up to {MOST}",
            "0 より大きく、{MOST} 以下の秒数にしてください。"
        ))
    })
}

/// `4K`, `4KB`, `4096`, or `4`, which can only mean kilobytes.
pub fn memory_size(word: &str) -> Result<Capacity, &'static str> {
    let word = word.to_ascii_uppercase();
    let (digits, unit) =
        word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
    let bytes = match (digits.parse::<usize>(), unit.trim()) {
        (Ok(count @ ..=16), "" | "K" | "KB" | "KIB") => count * 1024,
        (Ok(count), "" | "B") => count,
        _ => 0,
    };
    Capacity::new(bytes).ok_or(tr(
        "a size is from 1K to 16K, or from 1024 to 16384 bytes",
        "大きさは 1K から 16K まで (1024 から 16384 バイトまで) です。",
    ))
}

pub fn language(word: &str) -> Result<Language, &'static str> {
    Language::named(word).ok_or(tr("give en or ja", "en か ja にしてください。"))
}

/// A board or a record, which unlike a path may be empty.
pub fn any_text() -> impl TypedValueParser<Value = PathBuf> {
    OsStringValueParser::new().map(PathBuf::from)
}

pub fn game() -> impl TypedValueParser<Value = Game> {
    /// Takes every name of a game, and offers the usual ones to a shell's completion.
    #[derive(Clone)]
    struct Parser;

    impl TypedValueParser for Parser {
        type Value = Game;

        fn parse_ref(
            &self,
            command: &clap::Command,
            argument: Option<&clap::Arg>,
            word: &OsStr,
        ) -> Result<Game, clap::Error> {
            let advice = tr("give reversi or tictactoe", "reversi か tictactoe にしてください。");
            let named = move |word: String| Game::named(&word).ok_or(advice);
            StringValueParser::new().try_map(named).parse_ref(command, argument, word)
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
            Some(Box::new(Game::ALL.into_iter().map(|game| game.key().into())))
        }
    }
    Parser
}

/// A word that is not UTF-8 can only name a file, such as one from a Japanese Windows archive.
fn player_named(word: OsString) -> Result<PlayerName, NameError> {
    word.to_str().map_or_else(|| Ok(PlayerName::file(Path::new(&word))), str::parse)
}

impl ValueParserFactory for PlayerName {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        let named = |word| player_named(word).map_err(|error| text(error.localize()));
        OsStringValueParser::new().try_map(named).into()
    }
}
