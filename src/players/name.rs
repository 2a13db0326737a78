//! Players' names, as typed on the command line.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use pest::Parser;
use pest::iterators::Pair;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use super::ladder;
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::storage::Disk;
use crate::text::ShellSyntax;

const LONGEST_NAME: usize = 4096;
/// The most values that a sweep gives one parameter.
const MOST_VALUES: usize = 1000;
/// The bundled players that come before a file or a save of the same name. Those added since the
/// first release do not, so that no name loses the meaning that it had.
const RESERVED: [&str; 10] = [
    "random",
    "first",
    "greedy",
    "corner",
    "edge",
    "weighted",
    "minimax",
    "alphabeta",
    "perfect",
    "lines",
];

#[derive(pest_derive::Parser)]
#[grammar = "players/name.pest"]
struct Grammar;

/// Who is to play, and with what parameters. Nothing has been looked up or loaded yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerName {
    /// As typed, less the settings.
    base: String,
    pub(super) source: Source,
    pub(super) settings: Vec<Setting>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Native(String),
    /// The bundled listing of a ladder player.
    Twin(String),
    File(PathBuf),
    /// A program and its arguments.
    Engine(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    pub name: String,
    pub value: i16,
}

/// A parameter and the values that a sweep gives it, in rising order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variation {
    pub name: String,
    pub values: Vec<i16>,
}

impl PlayerName {
    /// The listing at `path`, whatever characters that holds.
    pub fn file(path: &Path) -> Self {
        let base = path.display().to_string();
        Self { base, source: Source::File(path.to_owned()), settings: Vec::new() }
    }

    /// The same player with one parameter changed.
    #[must_use]
    pub fn with(&self, name: &str, value: i16) -> Self {
        let mut changed = self.clone();
        changed.settings.retain(|setting| !setting.name.eq_ignore_ascii_case(name));
        changed.settings.push(Setting { name: name.to_owned(), value });
        changed
    }

    /// For `basic:NAME`, the native player that makes the same moves.
    pub fn native_twin(&self) -> Option<Self> {
        let Source::Twin(word) = &self.source else { return None };
        Some(Self { base: word.clone(), source: Source::Native(word.clone()), ..self.clone() })
    }

    /// The word that names it on a command line, where a file's name need not be Unicode.
    pub fn as_typed(&self) -> OsString {
        match self
            .path()
            .filter(|path| path.to_str().is_none() && path.to_string_lossy() == self.base)
        {
            Some(path) => path.into(),
            None => self.to_string().into(),
        }
    }

    pub fn is_engine(&self) -> bool {
        matches!(self.source, Source::Engine(_))
    }

    /// The file or folder that it names, if it does. A bare word may name one once it is resolved.
    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::File(path) => Some(path),
            _ => None,
        }
    }
}

impl FromStr for PlayerName {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        Self::parse(text).or_else(|error| Self::parse(&plain(text)).map_err(|_| error))
    }
}

impl Serialize for PlayerName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for PlayerName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?.parse();
        name.map_err(|error: NameError| serde::de::Error::custom(error.localize().english()))
    }
}

/// `text` with plain letters for full-width ones.
fn plain(text: &str) -> String {
    text.nfkc().collect()
}

impl PlayerName {
    /// What the name means among the host's files. A bare word that is not reserved may be a
    /// file, and full-width letters are taken for plain ones unless the name means something as it is.
    /// What means nothing else may be a named save.
    #[must_use]
    pub fn resolved(&self, host: Host) -> Self {
        let in_plain_letters = || Self::parse(&plain(&self.to_string())).ok()?.known(host);
        let found = self.known(host).or_else(in_plain_letters).or_else(|| self.saved(host));
        let bundled = || Self::parse(&plain(&self.to_string())).ok().filter(Self::is_bundled);
        found.or_else(bundled).unwrap_or_else(|| self.clone())
    }

    fn is_bundled(&self) -> bool {
        matches!(&self.source, Source::Native(word) | Source::Twin(word) if ladder::has(word))
    }

    fn saved(&self, host: Host) -> Option<Self> {
        let path = Disk::in_data_folder(host)?.file_named(&self.base)?;
        Some(Self { source: Source::File(path), ..self.clone() })
    }

    fn known(&self, host: Host) -> Option<Self> {
        let path = match &self.source {
            Source::Native(word) | Source::Twin(word) if RESERVED.contains(&word.as_str()) => {
                return Some(self.clone());
            }
            Source::Engine(_) => return Some(self.clone()),
            Source::Native(word) | Source::Twin(word) => {
                PathBuf::from(&self.base[self.base.len() - word.len()..])
            }
            Source::File(path) => path.clone(),
        };
        host.exists(&path).then(|| Self { source: Source::File(path), ..self.clone() })
    }

    fn parse(text: &str) -> Result<Self, NameError> {
        let mut pairs = parse(Rule::player, text)?;
        let first = pairs.next().expect("the grammar asks for a base");
        if first.as_rule() == Rule::command {
            let words = ShellSyntax::OURS.split(first.as_str()).filter(|words| !words.is_empty());
            let words = words.ok_or(NameError::NoCommand)?;
            return Ok(Self { base: text.into(), source: Source::Engine(words), settings: vec![] });
        }
        let is_twin = first.as_rule() == Rule::twin;
        let base = if is_twin { pairs.next().expect("a base follows `basic:`") } else { first };
        let (word, path) = (base.as_str().to_ascii_lowercase(), Path::new(base.as_str()));
        let is_file = word.contains(['.', '/', '\\']);
        let source = match (is_file, is_twin) {
            (true, _) => Source::File(path.to_owned()),
            (false, true) => Source::Twin(word),
            (false, false) => Source::Native(word),
        };
        let mut name = Self { base: text[..base.as_span().end()].into(), source, settings: vec![] };
        for setting in pairs.filter(|pair| pair.as_rule() == Rule::setting) {
            let parts: Vec<_> = setting.into_inner().collect();
            let parameter = parts[0].as_str();
            if name.settings.iter().any(|given| given.name.eq_ignore_ascii_case(parameter)) {
                return Err(NameError::SetTwice(parameter.into()));
            }
            name = name.with(parameter, number(&parts[1])?);
        }
        Ok(name)
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.base)?;
        for (index, Setting { name, value }) in self.settings.iter().enumerate() {
            write!(f, "{}{name}={value}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

impl FromStr for Variation {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let text = plain(text);
        let mut pairs = parse(Rule::variation, &text)?;
        let name = pairs.next().expect("the grammar asks for a name").as_str().to_owned();
        let mut values = Vec::new();
        for span in pairs.filter(|pair| pair.as_rule() == Rule::values) {
            let numbers =
                span.into_inner().map(|pair| number(&pair)).collect::<Result<Vec<_>, _>>()?;
            let (from, to) = (numbers[0], *numbers.get(1).unwrap_or(&numbers[0]));
            let step = usize::from(numbers.get(2).unwrap_or(&1).unsigned_abs());
            if step == 0 {
                return Err(NameError::ZeroStep);
            }
            if from <= to {
                values.extend((from..=to).step_by(step));
            } else {
                values.extend((to..=from).rev().step_by(step));
            }
            if values.len() > MOST_VALUES {
                return Err(NameError::TooManyValues);
            }
        }
        values.sort_unstable();
        values.dedup();
        Ok(Self { name, values })
    }
}

fn parse(rule: Rule, text: &str) -> Result<impl Iterator<Item = Pair<'_, Rule>>, NameError> {
    if text.len() > LONGEST_NAME {
        return Err(NameError::TooLong);
    }
    Grammar::parse(rule, text).map_err(|error| {
        let (pest::error::InputLocation::Pos(at) | pest::error::InputLocation::Span((at, _))) =
            error.location;
        NameError::Unreadable { rest: text[at..].into(), is_player: rule == Rule::player }
    })
}

fn number(pair: &Pair<Rule>) -> Result<i16, NameError> {
    pair.as_str().parse().map_err(|_| NameError::NumberTooLarge(pair.as_str().into()))
}

/// Why some text is not a player's name, or not the values of a sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NameError {
    TooLong,
    Unreadable { rest: String, is_player: bool },
    NoCommand,
    SetTwice(String),
    NumberTooLarge(String),
    ZeroStep,
    TooManyValues,
}

impl Localize for NameError {
    fn localize(&self) -> Message {
        match self {
            Self::TooLong => msg!(
                "longer than {LONGEST_NAME} bytes",
                "{LONGEST_NAME} バイトより長いので、読めません。"
            ),
            Self::Unreadable { rest, is_player } => Message::sentences([
                match rest.as_str() {
                    "" => msg!("it ends too soon.", "とちゅうで終わっています。"),
                    rest => msg!("cannot read `{rest}`.", "`{rest}` のところが読めません。"),
                },
                match is_player {
                    true => msg!(
                        "Give a player, such as corner, weighted:switch=40 or mine.bas",
                        "プレイヤーは corner、weighted:switch=40、mine.bas のように書きます。"
                    ),
                    false => msg!(
                        "Give a parameter and its values, such as depth=1,2,4, or switch=0..60:10 for 0 to 60 in steps of 10",
                        "パラメーターと値は depth=1,2,4 や switch=0..60:10 (0 から 60 まで 10 ずつ) のように書きます。"
                    ),
                },
            ]),
            Self::NoCommand => msg!(
                "gtp: needs a command with its quotes closed, such as \"gtp:gtp-rhino -l 1\"",
                "gtp: のあとにコマンドを書き、引用の記号を閉じてください。例: \"gtp:gtp-rhino -l 1\""
            ),
            Self::SetTwice(parameter) => {
                msg!("{parameter} is set twice", "{parameter} が 2 回書いてあります。")
            }
            Self::NumberTooLarge(number) => msg!(
                "{number} is not between -32768 and 32767",
                "{number} は使えません。-32768 から 32767 までの数にしてください。"
            ),
            Self::ZeroStep => msg!("the step cannot be 0", "ふやす数を 0 にはできません。"),
            Self::TooManyValues => msg!(
                "over {MOST_VALUES} values; take bigger steps, as in 0..1000:50",
                "値が {MOST_VALUES} 個をこえます。0..1000:50 のように、ふやす数を大きくしてください。"
            ),
        }
    }
}
