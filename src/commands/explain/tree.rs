//! A search tree with every value given for the side that is explained.

use std::cmp::Reverse;

use serde::Serialize;

use crate::i18n::{Message, msg};
use crate::players::{Bound, Branch};
use crate::report::{MoveKind, TreeMove};

#[derive(Serialize)]
pub struct Node {
    r#move: String,
    pruned: bool,
    /// These two are `None` if it was pruned.
    pub value: Option<i32>,
    bound: Option<Bound>,
    /// The random games through it, in a Monte Carlo tree. `value` is then the percent of their points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visits: Option<u32>,
    nodes: u64,
    replies: Vec<Node>,
    /// Whether the side that makes it likes it best.
    #[serde(skip)]
    is_picked: bool,
}

impl Node {
    pub fn all(branches: &[Branch], are_mine: bool) -> Vec<Self> {
        let liking = |(at, it): (usize, &Branch)| Some(((it.playouts, it.value?.0), at));
        let looked_at = branches.iter().enumerate().filter_map(liking);
        let picked = looked_at.min_by_key(|&(liking, _)| Reverse(liking)).map(|(_, index)| index);
        let for_me = |(value, bound): (i32, Bound)| match bound {
            _ if are_mine => (value, bound),
            Bound::Exact | Bound::Estimate => (-value, bound),
            Bound::AtMost => (-value, Bound::AtLeast),
            Bound::AtLeast => (-value, Bound::AtMost),
        };
        let node = |(index, branch): (usize, &Branch)| {
            let (value, bound) = match branch.playouts {
                Some(theirs) if !are_mine => (Some(100 - theirs.percent()), Some(Bound::Exact)),
                _ => branch.value.map(for_me).unzip(),
            };
            Self {
                r#move: branch.square.map_or("pass".into(), |square| square.to_string()),
                pruned: value.is_none(),
                value,
                bound,
                visits: branch.playouts.map(|it| it.games),
                nodes: branch.nodes,
                replies: Self::all(&branch.replies, !are_mine),
                is_picked: Some(index) == picked,
            }
        };
        branches.iter().enumerate().map(node).collect()
    }

    /// How many of `nodes`, and of all that follow them, `test` holds for.
    fn count(nodes: &[Self], test: fn(&Self) -> bool) -> u64 {
        nodes.iter().map(|node| u64::from(test(node)) + Self::count(&node.replies, test)).sum()
    }

    pub fn count_pruned(nodes: &[Self]) -> u64 {
        Self::count(nodes, |node| node.pruned)
    }

    pub fn has_bounds(nodes: &[Self]) -> bool {
        Self::count(nodes, |node| node.bound.is_some_and(|bound| bound != Bound::Exact)) > 0
    }

    pub fn drawn(&self) -> TreeMove {
        let name = match &*self.r#move {
            "pass" => msg!("pass", "パス"),
            square => Message::verbatim(square),
        };
        let (value, kind) = match self.value.zip(self.bound) {
            None => (Message::default(), MoveKind::Pruned),
            Some((value, bound)) => (
                match (bound, self.visits) {
                    (_, Some(visits)) => Message::verbatim(format!("={value}%/{visits}")),
                    (Bound::Exact, None) => Message::verbatim(format!("={value}")),
                    _ => bounded(value, bound),
                },
                if self.is_picked { MoveKind::Picked } else { MoveKind::Searched },
            ),
        };
        TreeMove {
            label: msg!("{name}{value}", "{name}{value}", name, value),
            kind,
            heat: None,
            nodes: self.nodes,
            replies: self.replies.iter().map(Self::drawn).collect(),
        }
    }
}

/// Japanese has BASIC's signs, since its terminals disagree about how wide `≤` is.
pub fn bounded(value: i32, bound: Bound) -> Message {
    match bound {
        Bound::Exact => Message::verbatim(value),
        Bound::AtMost => msg!("≤{value}", "<={value}"),
        Bound::AtLeast => msg!("≥{value}", ">={value}"),
        Bound::Estimate => Message::verbatim(format!("~{value}")),
    }
}
