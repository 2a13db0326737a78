//! Why a player makes a move: its score for each square, and its search tree.

mod svg;
mod text;

use serde_json::{Value, json};

use super::name_and_number;
use crate::games::{Position, Square};
use crate::players::{Bound, Branch, Entrant, Explanation, Forfeit, Score, Seed, Turn};
use crate::text::count;

pub struct Explained {
    player: String,
    position: Position,
    square: Square,
    scores: Vec<Score>,
    nodes: Option<u64>,
    tree: Vec<Node>,
    /// The native player that the tree is from, if it is not this player's own.
    tree_from: Option<String>,
    /// `None` for a player that is no listing.
    statements: Option<u64>,
    /// The seed, if the player drew a random number from it.
    drew_from: Option<Seed>,
}

/// A move in the tree. Unlike a [`Branch`], it is always valued for the side that is explained.
struct Node {
    square: Option<Square>,
    /// `None` if it was pruned.
    value: Option<(i32, Bound)>,
    nodes: u64,
    /// Whether the side that makes it likes it best.
    is_best: bool,
    replies: Vec<Node>,
}

impl Node {
    fn all(branches: &[Branch], are_mine: bool) -> Vec<Self> {
        let looked_at = branches.iter().enumerate().filter_map(|(at, it)| Some((it.value?.0, at)));
        let best = looked_at.min_by_key(|&(value, _)| -value).map(|(_, index)| index);
        let for_me = |(value, bound): (i32, Bound)| match bound {
            _ if are_mine => (value, bound),
            Bound::Exact => (-value, Bound::Exact),
            Bound::AtMost => (-value, Bound::AtLeast),
            Bound::AtLeast => (-value, Bound::AtMost),
        };
        let node = |(index, branch): (usize, &Branch)| Self {
            square: branch.square,
            value: branch.value.map(for_me),
            nodes: branch.nodes,
            is_best: Some(index) == best,
            replies: Self::all(&branch.replies, !are_mine),
        };
        branches.iter().enumerate().map(node).collect()
    }

    fn name(&self) -> String {
        self.square.map_or("pass".into(), |square| square.to_string())
    }

    /// Such as `d3=5` or `d3≤5`, or just the name if it was pruned.
    fn label(&self) -> String {
        let value = self.value.map(|(value, bound)| match bound {
            Bound::Exact => format!("={value}"),
            _ => bounded(value, bound),
        });
        self.name() + &value.unwrap_or_default()
    }

    fn json(&self) -> Value {
        json!({
            "move": self.name(),
            "pruned": self.value.is_none(),
            "value": self.value.map(|(value, _)| value),
            "bound": self.value.map(|(_, bound)| bound_key(bound)),
            "nodes": self.nodes,
            "replies": self.replies.iter().map(Self::json).collect::<Value>(),
        })
    }
}

/// Whether none of `nodes` has its replies shown.
fn are_leaves(nodes: &[Node]) -> bool {
    nodes.iter().all(|node| node.replies.is_empty())
}

fn count_pruned(nodes: &[Node]) -> u64 {
    nodes.iter().map(|node| u64::from(node.value.is_none()) + count_pruned(&node.replies)).sum()
}

fn bounded(value: i32, bound: Bound) -> String {
    match bound {
        Bound::Exact => value.to_string(),
        Bound::AtMost => format!("≤{value}"),
        Bound::AtLeast => format!("≥{value}"),
    }
}

fn bound_key(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "exact",
        Bound::AtMost => "at_most",
        Bound::AtLeast => "at_least",
    }
}

impl Explained {
    /// Asks `entrant` as if `turn` were its first of a game. A tree is kept `levels` deep.
    pub fn ask(entrant: &Entrant, turn: &Turn, seed: Seed, levels: usize) -> Result<Self, Forfeit> {
        let mut player = entrant.player();
        player.start_game(seed.random());
        let Explanation { square, scores, nodes, tree } =
            player.explain(turn, levels, &crate::jobs::Context::transitional())?;
        Ok(Self {
            player: entrant.name().to_owned(),
            position: turn.position,
            square,
            scores,
            nodes,
            tree: Node::all(&tree, true),
            tree_from: None,
            statements: entrant.budget().is_some().then(|| player.statements()),
            drew_from: player.random().is_some().then_some(seed),
        })
    }

    /// A listing cannot report a tree, but a bundled one searches just as its native twin does.
    pub fn take_tree_of(&mut self, twin: Self) {
        if twin.square == self.square && !twin.tree.is_empty() {
            // One that prunes reports no score for a move that it only bounded.
            if self.scores.len() < twin.scores.len() {
                self.scores = twin.scores;
            }
            (self.nodes, self.tree, self.tree_from) = (twin.nodes, twin.tree, Some(twin.player));
        }
    }

    fn score_of(&self, square: Square) -> Option<&Score> {
        self.scores.iter().find(|score| score.square == square)
    }

    /// From 0 for the lowest score to 1 for the highest.
    fn heat(&self, value: i32) -> f64 {
        let values = || self.scores.iter().map(|score| f64::from(score.value));
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        if low < high { (f64::from(value) - low) / (high - low) } else { 1.0 }
    }

    fn side_name(&self, is_mine: bool) -> &'static str {
        let mover = self.position.to_move();
        self.position.game().side_name(if is_mine { mover } else { !mover })
    }

    fn headline(&self) -> String {
        let square = name_and_number(self.position.game(), self.square);
        format!("{}, as {}, plays {square}.", self.player, self.side_name(true))
    }

    /// The reason for the move, as far as the scores tell, and what it cost.
    fn remarks(&self) -> Vec<String> {
        let chosen = self.score_of(self.square).map(|score| score.value);
        let top = self.scores.iter().map(|score| score.value).max();
        let is_tied = |score: &&Score| Some(score.value) == top && score.bound == Bound::Exact;
        let mut remarks = vec![match (chosen, self.scores.iter().filter(is_tied).count()) {
            _ if self.position.moves().len() == 1 => "That is its only legal move.".into(),
            _ if top.is_none() && self.statements.is_some() => {
                "It reports no scores. A listing gives square S the score V with PRINT S,V.".into()
            }
            _ if top.is_none() => "It reports no scores for this board.".into(),
            (Some(value), ..=1) if chosen == top => format!("That has its highest score, {value}."),
            (Some(value), tied) if chosen == top => {
                format!("That is one of {tied} squares with its highest score, {value}.")
            }
            _ => "That is not the square to which it gave its highest score.".into(),
        }];
        remarks.extend(self.drew_from.map(|Seed(seed)| {
            format!("It drew a random number (--seed {seed}), so it may not always play there.")
        }));
        remarks.extend(self.statements.map(|it| format!("It ran {}.", count(it, "statement"))));
        remarks.extend(self.nodes.map(|nodes| {
            let searcher = match &self.tree_from {
                Some(twin) => format!("Its native twin, {twin},"),
                None => "It".into(),
            };
            format!("{searcher} looked at {} (positions).", count(nodes, "node"))
        }));
        remarks
    }

    /// How to read the tree.
    fn tree_key(&self) -> Vec<String> {
        let (me, them) = (self.side_name(true), self.side_name(false));
        let mut key =
            vec![format!("Values are for {me}, who picks the highest; {them} picks the lowest.")];
        match count_pruned(&self.tree) {
            0 => key.push("Nothing was pruned at the levels shown.".into()),
            pruned => key.push(format!(
                "Pruned at the levels shown: {}, never looked at.",
                count(pruned, "move")
            )),
        }
        key
    }

    pub fn json(&self) -> Value {
        let game = self.position.game();
        let score = |&Score { square, value, bound }: &Score| {
            json!({
                "move": square.to_string(),
                "square": game.number_of(square),
                "value": value,
                "bound": bound_key(bound),
            })
        };
        json!({
            "player": self.player,
            "game": game.to_string(),
            "board": self.position.to_string(),
            "move": self.square.to_string(),
            "moves": self.scores.iter().map(score).collect::<Value>(),
            "nodes": self.nodes,
            "statements": self.statements,
            "random": self.drew_from.is_some(),
            "seed": self.drew_from.map(|seed| seed.0),
            "tree": self.tree.iter().map(Node::json).collect::<Value>(),
        })
    }
}

/// From cold blue through cream to hot orange. All are light enough to carry black figures.
fn heat_color(heat: f64) -> [u8; 3] {
    const COLD: [f64; 3] = [125.0, 175.0, 235.0];
    const MIDDLE: [f64; 3] = [250.0, 240.0, 200.0];
    const HOT: [f64; 3] = [255.0, 140.0, 70.0];
    let (from, to, share) =
        if heat < 0.5 { (COLD, MIDDLE, heat * 2.0) } else { (MIDDLE, HOT, heat * 2.0 - 1.0) };
    std::array::from_fn(|part| (from[part] + (to[part] - from[part]) * share).round() as u8)
}
