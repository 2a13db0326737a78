//! What a player can say about its move.

use serde::{Deserialize, Serialize};

use crate::games::Square;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    pub square: Square,
    /// In reading order; higher is better for the mover. Empty if the player keeps no scores.
    pub scores: Vec<Score>,
    /// The positions that a native search looked at, the first included.
    pub nodes: Option<u64>,
    /// A native search's first moves, each with what followed it.
    pub tree: Vec<Branch>,
}

impl Explanation {
    /// A move with no reasons.
    pub fn bare(square: Square) -> Self {
        Self { square, scores: Vec::new(), nodes: None, tree: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub square: Square,
    pub value: i32,
    pub bound: Bound,
}

/// How a value relates to what a search with no pruning would find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    Exact,
    AtMost,
    AtLeast,
    /// A guess at the final lead, from a player that proves it when it can.
    Estimate,
}

impl Bound {
    /// Whether pruning ended the search before it had a value.
    pub fn is_cut_short(self) -> bool {
        matches!(self, Self::AtMost | Self::AtLeast)
    }
}

/// One move in a search tree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    /// `None` is a pass.
    pub square: Option<Square>,
    /// Its worth to the side that makes it. `None` if it was pruned: legal, but never looked at.
    pub value: Option<(i32, Bound)>,
    /// The random games that went through it, if the search plays any. `value` is then their percent.
    pub playouts: Option<Playouts>,
    /// The positions looked at from this move on, below the levels kept as well.
    pub nodes: u64,
    pub replies: Vec<Branch>,
}

/// Some random games, from one side. More games come later in the order, and then more points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Playouts {
    pub games: u32,
    /// Two for a win and one for a draw.
    pub half_points: u32,
}

impl Playouts {
    /// The share of the points, rounded.
    pub fn percent(self) -> i32 {
        ((50 * self.half_points + self.games / 2) / self.games.max(1)) as i32
    }
}
