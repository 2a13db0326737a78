//! The native players that look ahead: minimax, with or without alpha-beta pruning.
//!
//! Moves are tried in reading order and nothing is cached, so that the tree is the one a learner
//! would draw and the listings can make the very same moves.

use serde::{Deserialize, Serialize};

use super::{Bound, Branch, Explanation, Forfeit, Player, Score, Turn, Walls};
use crate::games::kernel::{self, Kernel, Task};
use crate::games::{Bitboard, Game, Position, Scoring, Square};
use crate::jobs::Context;
use crate::machine::Random;

/// Beyond every value.
const INFINITY: i32 = 1_000_000;
/// What each disc of a finished game's lead is worth, against 1 for a disc along the way.
const FINAL_DISC: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pruning {
    Never,
    /// Everywhere but among the first moves, so that each of them gets its exact value.
    BelowRoot,
    Always,
}

/// What a search counts, besides corners, where it stops short of the game's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Evaluation {
    /// The discs gained on the way there.
    Discs,
    /// One side's legal moves less the other's.
    Mobility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Searcher {
    /// Moves to look ahead. A pass is not one.
    pub depth: u32,
    /// The discs or moves that a corner is worth.
    pub corner: i32,
    pub evaluation: Evaluation,
    pub pruning: Pruning,
}

impl Player for Searcher {
    fn start_game(&mut self, _random: Random) {}

    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit> {
        Ok(kernel::run(Root { searcher: self, turn, context, watcher: &mut () }))
    }

    fn explain(
        &mut self,
        turn: &Turn,
        levels: usize,
        context: &Context,
    ) -> Result<Explanation, Forfeit> {
        let mut recorder = Recorder::new(levels.max(1));
        let square = kernel::run(Root { searcher: self, turn, context, watcher: &mut recorder });
        let root = recorder.open.swap_remove(0);
        let score = |branch: &Branch| {
            let (value, bound) = branch.value?;
            Some(Score { square: branch.square?, value, bound })
        };
        let scores = root.replies.iter().filter_map(score).collect();
        Ok(Explanation { square, scores, nodes: Some(root.nodes), tree: root.replies })
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(*self)
    }
}

/// The values between which a move still matters to the side that makes it.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    const FULL: Self = Self { alpha: -INFINITY, beta: INFINITY };

    fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A position in the search.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    depth: u32,
    /// What the side to move has gained since the search began.
    gain: i32,
}

struct Root<'a, W> {
    searcher: &'a Searcher,
    context: &'a Context,
    turn: &'a Turn<'a>,
    watcher: &'a mut W,
}

impl<W: Watcher> Task for Root<'_, W> {
    type Output = Square;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Square {
        let Self { searcher, context, turn: &Turn { position, moves, .. }, watcher } = self;
        let mut search =
            Search { kernel, searcher, context, corners: Walls::of(&position).corners, watcher };
        // With the end in reach, go one further so that a full board is scored as an end.
        let reaches_end = searcher.depth >= position.empty().len();
        let root = Node { position, depth: searcher.depth + u32::from(reaches_end), gain: 0 };
        let (mut best, mut window) = ((-INFINITY, None), Window::FULL);
        for square in moves {
            let value = search.try_move(root, Some(square), window);
            if value > best.0 {
                best = (value, Some(square));
            }
            if searcher.pruning == Pruning::Always {
                window.alpha = best.0;
            }
        }
        best.1.expect("a turn has a legal move")
    }
}

struct Search<'a, K, W> {
    kernel: K,
    searcher: &'a Searcher,
    context: &'a Context,
    corners: Bitboard,
    watcher: &'a mut W,
}

impl<K: Kernel, W: Watcher> Search<'_, K, W> {
    /// What playing `square`, or passing, is worth to the side to move.
    #[inline(always)]
    fn try_move(&mut self, node: Node, square: Option<Square>, window: Window) -> i32 {
        let next = match square {
            None => Node { position: node.position.pass(), gain: -node.gain, ..node },
            Some(square) => {
                let position = node.position.play_with(self.kernel, square);
                let flips = (node.position.theirs().len() - position.mine().len()) as i32;
                let bonus = if self.corners.contains(square) { self.searcher.corner } else { 0 };
                let discs = match self.searcher.evaluation {
                    Evaluation::Discs => 2 * flips + 1,
                    Evaluation::Mobility => 0,
                };
                Node { position, depth: node.depth - 1, gain: -(node.gain + discs + bonus) }
            }
        };
        self.watcher.enter(square);
        let is_leaf = next.depth == 0 || self.context.is_stopped();
        let value =
            if is_leaf { -self.estimate(next) } else { -self.best(next, window.for_opponent()) };
        self.watcher.leave(value, window);
        value
    }

    /// What a position at the search's end is worth to the side to move.
    #[inline(always)]
    fn estimate(&self, Node { position, gain, .. }: Node) -> i32 {
        if self.searcher.evaluation == Evaluation::Discs {
            return gain;
        }
        let mine = position.moves_with(self.kernel).len() as i32;
        let theirs = position.pass().moves_with(self.kernel).len() as i32;
        if mine + theirs == 0 { final_value(&position) } else { gain + mine - theirs }
    }

    fn best(&mut self, node: Node, mut window: Window) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            || {
                let mut untried = node.position.moves_with(self.kernel);
                if untried.is_empty() {
                    return match node.position.pass().moves_with(self.kernel).is_empty() {
                        true => final_value(&node.position),
                        false => self.try_move(node, None, window),
                    };
                }
                let mut best = -INFINITY;
                while let Some(square) = untried.first() {
                    untried ^= Bitboard::of(square);
                    best = best.max(self.try_move(node, Some(square), window));
                    if self.searcher.pruning != Pruning::Never {
                        window.alpha = window.alpha.max(best);
                        if window.alpha >= window.beta {
                            self.watcher.prune(untried);
                            break;
                        }
                    }
                }
                best
            },
        )
    }
}

fn final_value(position: &Position) -> i32 {
    position.score(Scoring::Plain)
        * match position.game() {
            Game::Reversi => FINAL_DISC,
            // An early win is worth more.
            Game::TicTacToe => position.empty().len() as i32 + 1,
        }
}

/// Told of every step. `()` ignores them, and so compiles to nothing.
trait Watcher {
    fn enter(&mut self, _square: Option<Square>) {}
    fn leave(&mut self, _value: i32, _window: Window) {}
    fn prune(&mut self, _untried: Bitboard) {}
}

impl Watcher for () {}

/// Keeps the top of the tree, and counts all of it.
struct Recorder {
    levels: usize,
    /// The root, and the moves from it to the position being searched.
    open: Vec<Branch>,
}

impl Recorder {
    fn new(levels: usize) -> Self {
        let mut recorder = Self { levels, open: Vec::new() };
        recorder.enter(None);
        recorder
    }

    fn attach(&mut self, branch: Branch) {
        let kept = self.open.len() <= self.levels;
        let parent = self.open.last_mut().expect("the root stays open");
        parent.nodes += branch.nodes;
        if kept {
            parent.replies.push(branch);
        }
    }
}

impl Watcher for Recorder {
    fn enter(&mut self, square: Option<Square>) {
        self.open.push(Branch {
            square,
            value: None,
            playouts: None,
            nodes: 1,
            replies: Vec::new(),
        });
    }

    fn leave(&mut self, value: i32, window: Window) {
        let branch = self.open.pop().expect("every leave follows an enter");
        let bound = match value {
            _ if branch.nodes == 1 => Bound::Exact,
            _ if value <= window.alpha => Bound::AtMost,
            _ if value >= window.beta => Bound::AtLeast,
            _ => Bound::Exact,
        };
        self.attach(Branch { value: Some((value, bound)), ..branch });
    }

    fn prune(&mut self, untried: Bitboard) {
        for square in untried {
            self.attach(Branch {
                square: Some(square),
                value: None,
                playouts: None,
                nodes: 0,
                replies: Vec::new(),
            });
        }
    }
}
