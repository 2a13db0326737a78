//! Monte Carlo tree search, with the UCB1 rule for choosing where to look next (UCT).
//!
//! The tree is grown afresh for each move. A playout adds the children of at most one node, so the
//! number of playouts bounds its memory.

use std::cmp::Reverse;
use std::ops::Range;

use crate::games::kernel::Kernel;
use crate::games::{Color, Position, Square};
use crate::jobs::Context;
use crate::machine::Random;
use crate::players::explanation::Playouts;
use crate::players::{Bound, Branch, Explanation, Score, Turn};

/// The playouts that are made side by side. Each step of one waits for the step before, which
/// leaves the processor time for the others. A playout counts as lost until it has ended, so that
/// they do not all take one path.
const LANES: usize = 4;
/// The square of UCB1's constant for results from 0 to 1. More makes the tree wider and shallower.
const EXPLORATION: f32 = 0.5;
const ROOT: usize = 0;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The move that leads here. `None` is a pass, so the sides alternate at every level.
    square: Option<Square>,
    /// No children until its second visit, and none ever if the game is over.
    child_count: u8,
    first_child: u32,
    /// For the side that made the move.
    playouts: Playouts,
}

impl Node {
    #[inline(always)]
    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }
}

pub struct Tree(Vec<Node>);

impl Tree {
    #[inline(always)]
    pub fn grow(
        kernel: impl Kernel,
        turn: &Turn,
        playouts: u32,
        random: &mut Random,
        context: &Context,
    ) -> Self {
        let mut tree = Self(Vec::with_capacity(4 * playouts as usize));
        tree.0.push(Node::default());
        tree.expand(kernel, ROOT, &turn.position);
        let mut paths: [Vec<usize>; LANES] = Default::default();
        let mut left = playouts as usize;
        while left > 0 && !context.is_stopped() {
            let lanes = left.min(LANES);
            let mut games = [turn.position; LANES];
            for (game, path) in games.iter_mut().zip(&mut paths).take(lanes) {
                *game = tree.descend(kernel, turn.position, path);
            }
            play_out(kernel, &mut games[..lanes], random);
            for (game, path) in games.iter().zip(&paths).take(lanes) {
                tree.back_up(path, half_points(game, turn.position.to_move()));
            }
            left -= lanes;
        }
        tree
    }

    /// Visits the nodes from the root to a new one, or to the game's end, and gives its position.
    #[inline(always)]
    fn descend(
        &mut self,
        kernel: impl Kernel,
        mut position: Position,
        path: &mut Vec<usize>,
    ) -> Position {
        path.clear();
        self.0[ROOT].playouts.games += 1;
        let mut at = ROOT;
        while self.0[at].child_count > 0 {
            at = self.most_promising_child(at);
            path.push(at);
            let node = &mut self.0[at];
            node.playouts.games += 1;
            position = match node.square {
                Some(square) => position.play_with(kernel, square),
                None => position.pass(),
            };
            if node.playouts.games == 2 {
                self.expand(kernel, at, &position);
            }
        }
        position
    }

    #[inline(always)]
    fn expand(&mut self, kernel: impl Kernel, parent: usize, position: &Position) {
        let (first, moves) = (self.0.len(), position.moves_with(kernel));
        self.0.extend(moves.into_iter().map(|it| Node { square: Some(it), ..Node::default() }));
        if moves.is_empty() && !position.pass().moves_with(kernel).is_empty() {
            self.0.push(Node::default());
        }
        self.0[parent].child_count = (self.0.len() - first) as u8;
        self.0[parent].first_child = first as u32;
    }

    /// The first child not yet visited, or else the one with the highest upper confidence bound.
    #[inline(always)]
    fn most_promising_child(&self, parent: usize) -> usize {
        let (children, visits) = (self.0[parent].children(), self.0[parent].playouts.games);
        // Every visit goes on to a child, except the first to any node but the root.
        let earlier_visits = visits as usize - 1 - usize::from(parent != ROOT);
        if earlier_visits < children.len() {
            return children.start + earlier_visits;
        }
        let reach = EXPLORATION * logarithm(visits);
        // Positive floats are in the order of their bits, so the best is found with no branches.
        let mut best = 0;
        for (index, child) in (children.start as u64..).zip(&self.0[children]) {
            let games = child.playouts.games as f32;
            let bound = (0.5 * child.playouts.half_points as f32 + (reach * games).sqrt()) / games;
            best = best.max(u64::from(bound.to_bits()) << 32 | index);
        }
        best as u32 as usize
    }

    /// `half_points` are those of the side that makes the first move of `path`.
    #[inline(always)]
    fn back_up(&mut self, path: &[usize], mut half_points: u32) {
        for &node in path {
            self.0[node].playouts.half_points += half_points;
            half_points = 2 - half_points;
        }
    }

    /// The most visited move, with `levels` of the tree. A move's score is its visits.
    pub fn explanation(&self, levels: usize) -> Explanation {
        let moves = &self.0[self.0[ROOT].children()];
        let best = moves.iter().min_by_key(|node| Reverse(node.playouts));
        let square = best.and_then(|node| node.square).expect("a turn has a legal move");
        if levels == 0 {
            return Explanation::bare(square);
        }
        let score = |node: &Node| {
            let value = node.playouts.games as i32;
            Some(Score { square: node.square?, value, bound: Bound::Exact })
        };
        let root = self.branch(ROOT, levels);
        Explanation {
            scores: moves.iter().filter_map(score).collect(),
            nodes: Some(root.nodes),
            tree: root.replies,
            ..Explanation::bare(square)
        }
    }

    fn branch(&self, at: usize, levels: usize) -> Branch {
        let Node { square, playouts, .. } = self.0[at];
        let visited = self.0[at].children().filter(|&child| self.0[child].playouts.games > 0);
        let mut replies = Vec::from_iter(visited.map(|it| self.branch(it, levels.max(1) - 1)));
        let nodes = 1 + replies.iter().map(|reply| reply.nodes).sum::<u64>();
        if levels == 0 {
            replies.clear();
        }
        let value = Some((playouts.percent(), Bound::Exact));
        Branch { square, value, playouts: Some(playouts), nodes, replies }
    }
}

/// Plays each of `games` to its end at random, a move of each in turn.
#[inline(always)]
fn play_out(kernel: impl Kernel, games: &mut [Position], random: &mut Random) {
    let mut goes_on = true;
    while std::mem::take(&mut goes_on) {
        for game in &mut *games {
            let moves = game.moves_with(kernel);
            if !moves.is_empty() {
                // No listing has to draw alike, so this can do without the division of `RND`.
                let drawn = (u64::from(random.draw()) * u64::from(moves.len())) >> 32;
                (*game, goes_on) = (game.play_with(kernel, kernel.nth(moves, drawn as u32)), true);
            } else if !game.pass().moves_with(kernel).is_empty() {
                (*game, goes_on) = (game.pass(), true);
            }
        }
    }
}

#[inline(always)]
fn half_points(end: &Position, side: Color) -> u32 {
    end.winner().map_or(1, |winner| 2 * u32::from(winner == side))
}

/// The natural logarithm to within 0.06, in straight lines between the powers of two. `f32::ln`
/// differs between platforms, and so would the moves.
#[inline(always)]
fn logarithm(number: u32) -> f32 {
    let power = number.ilog2();
    (power as f32 + number as f32 / (1_u32 << power) as f32 - 1.0) * std::f32::consts::LN_2
}
