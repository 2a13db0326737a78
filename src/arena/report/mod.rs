//! Reports. Each contest describes itself once, as a [`Document`] that is then drawn for the
//! terminal or as a web page, and once more as JSON and CSV.

mod html;
mod of_match;
mod of_sweep;
mod of_tournament;
mod of_verify;
mod plots;
mod spreadsheet;
mod terminal;
mod wording;

pub use html::escaped;
pub use of_match::{MatchReport, describe_game};
pub use of_sweep::SweepReport;
pub use of_tournament::TournamentReport;
pub use of_verify::VerifyReport;
pub use spreadsheet::{GamesCsv, Spreadsheet};

use serde_json::{Value, json};

use super::statistics::{Interval, elo};
use super::{Conditions, Results, Withdrawal};
use crate::games::Position;

pub trait Report {
    fn document(&self) -> Document;
    fn json(&self) -> Value;
}

pub struct Document {
    title: String,
    subtitle: String,
    blocks: Vec<Block>,
}

enum Block {
    /// The answer, in one sentence.
    Verdict(String),
    /// Starts a section.
    Heading(String),
    Text(String),
    /// Wins, draws and losses as one bar.
    Shares(Results),
    Table(Table),
    /// A table that can grow both ways, of which a terminal shows only the top left.
    Grid(Table),
    /// The games that ended with each number of discs: lost, drawn and won.
    Histogram(Box<[[u64; 65]; 3]>),
    /// Named values with error bars, one under another.
    Ranges(Vec<(String, Estimate)>, Unit),
    Curves(Curves),
    Board(Position),
}

/// Rows whose first cell names them.
struct Table {
    /// Empty for a table with no header.
    header: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

struct Cell {
    text: String,
    /// A tint for the web page, from -1 (bad) to 1 (good).
    heat: f64,
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), heat: 0.0 }
    }
}

#[derive(Clone, Copy)]
struct Estimate {
    value: f64,
    interval: Option<Interval>,
}

impl Estimate {
    fn score(results: &Results) -> Self {
        Self { value: results.score(), interval: results.interval() }
    }

    fn span(self) -> Interval {
        let Interval { low, high } =
            self.interval.unwrap_or(Interval { low: self.value, high: self.value });
        Interval { low: low.min(self.value), high: high.max(self.value) }
    }

    /// A little more than the range that all of `estimates` cover.
    fn extent(estimates: impl Iterator<Item = Self>) -> Interval {
        let widen =
            |a: Interval, b: Interval| Interval { low: a.low.min(b.low), high: a.high.max(b.high) };
        let Interval { low, high } =
            estimates.map(Self::span).reduce(widen).unwrap_or(Interval { low: 0.0, high: 1.0 });
        let margin = ((high - low) * 0.04).max(1e-4);
        Interval { low: low - margin, high: high + margin }
    }
}

#[derive(Clone, Copy)]
enum Unit {
    Score,
    Elo,
}

/// Scores against the value of a parameter.
struct Curves {
    parameter: String,
    lines: Vec<Curve>,
}

struct Curve {
    name: String,
    points: Vec<(i16, Estimate)>,
}

fn conditions_json(conditions: &Conditions) -> Value {
    let start = conditions.start.start();
    json!({
        "game": start.game().to_string(),
        "board": start.to_string(),
        "first_moves": conditions.start.to_string(),
        "seed": conditions.seed.0,
        "opening": conditions.opening,
        "fixed_colors": conditions.fixed_colors,
    })
}

/// `null` for a player that was not withdrawn.
fn withdrawal_json(withdrawal: Option<&Withdrawal>) -> Value {
    json!(withdrawal.map(|it| json!({ "stalls": it.stalls, "forfeit": it.forfeit.data() })))
}

/// What to do about a withdrawal.
const ADVICE_ON_STALLS: &str =
    "Look for an endless loop; if it is only slow, raise --budget or --time-limit.";

/// An infinite Elo difference becomes `null`.
fn results_json(results: &Results) -> Value {
    let interval = results.interval();
    json!({
        "games": results.games(),
        "wins": results.wins(),
        "draws": results.draws(),
        "losses": results.losses(),
        "score": results.score(),
        "score_interval": interval.map(|interval| [interval.low, interval.high]),
        "elo": interval.map(|_| elo(results.score())),
        "elo_interval": interval.map(|interval| [elo(interval.low), elo(interval.high)]),
        "repeated": results.repeats.is_some(),
    })
}

/// One object with the fields of all the `parts`.
fn joined<const N: usize>(parts: [Value; N]) -> Value {
    let fields = |part| if let Value::Object(fields) = part { Some(fields) } else { None };
    Value::Object(parts.into_iter().filter_map(fields).flatten().collect())
}
