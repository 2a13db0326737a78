//! Players' names, as typed on the command line.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use pest::Parser;
use pest::iterators::Pair;
use unicode_normalization::UnicodeNormalization;

use super::{PlayerError, ladder};

const LONGEST_NAME: usize = 4096;
/// The most values that a sweep gives one parameter.
const MOST_VALUES: usize = 1000;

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub name: String,
    pub value: i16,
}

/// A parameter and the values that a sweep gives it, in rising order.
#[derive(Clone, Debug, PartialEq, Eq)]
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

    pub fn is_engine(&self) -> bool {
        matches!(self.source, Source::Engine(_))
    }

    /// The file or folder that it names, if it does.
    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::File(path) => Some(path),
            _ => None,
        }
    }
}

impl FromStr for PlayerName {
    type Err = PlayerError;

    /// Full-width letters are taken for plain ones, unless the name means something as it is.
    fn from_str(text: &str) -> Result<Self, PlayerError> {
        let as_typed = Self::parse(text);
        if text.is_ascii() || as_typed.as_ref().is_ok_and(Self::is_known) {
            return as_typed;
        }
        Self::parse(&text.nfkc().collect::<String>())
            .ok()
            .filter(Self::is_known)
            .map_or(as_typed, Ok)
    }
}

impl PlayerName {
    fn is_known(&self) -> bool {
        match &self.source {
            Source::Native(word) | Source::Twin(word) => ladder::has(word),
            Source::File(path) => path.exists(),
            Source::Engine(_) => true,
        }
    }

    fn parse(text: &str) -> Result<Self, PlayerError> {
        let mut pairs =
            parse(Rule::player, text, "a player, such as corner, weighted:switch=40 or mine.bas")?;
        let first = pairs.next().expect("the grammar asks for a base");
        if first.as_rule() == Rule::command {
            let words = shlex::split(first.as_str()).filter(|words| !words.is_empty());
            let words = words.ok_or_else(|| {
                PlayerError::new(
                    "gtp: needs a command with its quotes closed, such as \"gtp:gtp-rhino -l 1\"",
                )
            })?;
            return Ok(Self { base: text.into(), source: Source::Engine(words), settings: vec![] });
        }
        let is_twin = first.as_rule() == Rule::twin;
        let base = if is_twin { pairs.next().expect("a base follows `basic:`") } else { first };
        let (word, path) = (base.as_str().to_ascii_lowercase(), Path::new(base.as_str()));
        let is_file = !ladder::has(&word) && (word.contains(['.', '/', '\\']) || path.exists());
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
                return Err(PlayerError::new(format!("{parameter} is set twice")));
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
    type Err = PlayerError;

    fn from_str(text: &str) -> Result<Self, PlayerError> {
        let text: String = text.nfkc().collect();
        let mut pairs = parse(
            Rule::variation,
            &text,
            "a parameter and its values, such as switch=0..60:10 or depth=1,2,4",
        )?;
        let name = pairs.next().expect("the grammar asks for a name").as_str().to_owned();
        let mut values = Vec::new();
        for span in pairs.filter(|pair| pair.as_rule() == Rule::values) {
            let numbers =
                span.into_inner().map(|pair| number(&pair)).collect::<Result<Vec<_>, _>>()?;
            let (from, to) = (numbers[0], *numbers.get(1).unwrap_or(&numbers[0]));
            let step = usize::from(numbers.get(2).unwrap_or(&1).unsigned_abs());
            if step == 0 {
                return Err(PlayerError::new("the step cannot be 0"));
            }
            if from <= to {
                values.extend((from..=to).step_by(step));
            } else {
                values.extend((to..=from).rev().step_by(step));
            }
            if values.len() > MOST_VALUES {
                let advice = "take bigger steps, as in 0..1000:50";
                return Err(PlayerError::new(format!("over {MOST_VALUES} values; {advice}")));
            }
        }
        values.sort_unstable();
        values.dedup();
        Ok(Self { name, values })
    }
}

fn parse<'a>(
    rule: Rule,
    text: &'a str,
    wanted: &str,
) -> Result<impl Iterator<Item = Pair<'a, Rule>>, PlayerError> {
    if text.len() > LONGEST_NAME {
        return Err(PlayerError::new(format!("longer than {LONGEST_NAME} bytes")));
    }
    Grammar::parse(rule, text).map_err(|error| {
        let (pest::error::InputLocation::Pos(at) | pest::error::InputLocation::Span((at, _))) =
            error.location;
        let place = match &text[at..] {
            "" => "it ends too soon".to_owned(),
            rest => format!("cannot read `{rest}`"),
        };
        PlayerError::new(format!("{place}; expected {wanted}"))
    })
}

fn number(pair: &Pair<Rule>) -> Result<i16, PlayerError> {
    let text = pair.as_str();
    text.parse().map_err(|_| PlayerError::new(format!("{text} is not between -32768 and 32767")))
}
