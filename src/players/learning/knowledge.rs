//! What a learner knows, as plain data for drawing.

use serde::{Deserialize, Serialize};

use crate::games::Square;
use crate::players::Score;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knowledge {
    /// What the numbers in `moves` are.
    pub unit: Unit,
    /// What it thinks of each legal move of one position. For a listing, the scores that it prints.
    pub moves: Vec<Score>,
    /// What a disc of its own is worth on each square, if it has such weights.
    pub squares: Vec<Score>,
    /// For `pairs`, one pair of each kind. The board's symmetries give the others.
    pub pairs: Vec<Pair>,
    /// For a listing, the cells and bytes that are no longer as the author left them.
    pub changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// A move's chance is its share of the beads.
    Beads,
    /// The highest is played.
    #[default]
    Value,
}

/// The weights of two neighbouring squares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pair {
    pub squares: [Square; 2],
    /// By what is on the first square and then on the second: theirs, nothing or mine.
    pub weights: [[i32; 3]; 3],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// As BASIC names it: `A`, `[9]` or `#900`.
    pub place: String,
    pub before: i16,
    pub after: i16,
}
