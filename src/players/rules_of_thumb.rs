//! The native players that do not search. Each draws random numbers exactly as its listing does.

use serde::{Deserialize, Serialize};

use super::{Bound, Explanation, Forfeit, Player, Score, Turn, Walls};
use crate::games::kernel::{self, Kernel, Portable, Task};
use crate::games::{Bitboard, Position, Square, tictactoe};
use crate::jobs::Context;
use crate::machine::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rule {
    Random,
    First,
    Greedy,
    Corner,
    Edge { corners_too: bool },
    Weighted(Weights),
    Squares,
    Lines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weights {
    pub corner: i32,
    pub next_to_corner: i32,
    /// The last move on which neighbours count rather than flips.
    pub switch: i32,
}

#[derive(Clone)]
pub struct RuleOfThumb {
    rule: Rule,
    random: Random,
    drew_random: bool,
}

impl RuleOfThumb {
    pub fn new(rule: Rule) -> Self {
        Self { rule, random: Random::default(), drew_random: false }
    }

    #[inline(always)]
    fn any_of(&mut self, kernel: impl Kernel, squares: Bitboard) -> Square {
        self.drew_random = true;
        kernel.nth(squares, self.random.rnd(squares.len() as i16) as u32)
    }

    /// [`Player::choose`] for a loop that is itself compiled for `kernel`.
    #[inline(always)]
    pub fn choose_with(
        &mut self,
        kernel: impl Kernel,
        position: &Position,
        moves: Bitboard,
    ) -> Square {
        match self.rule {
            Rule::Random => self.any_of(kernel, moves),
            Rule::First => moves.first().expect("a turn has a legal move"),
            Rule::Corner => {
                let fallback = self.any_of(kernel, moves);
                (moves & Walls::of(position).corners).into_iter().last().unwrap_or(fallback)
            }
            Rule::Edge { corners_too } => {
                let wanted = moves & edge_squares(position, corners_too);
                self.any_of(kernel, if wanted.is_empty() { moves } else { wanted })
            }
            Rule::Squares => {
                let table = SquareTable::of(position);
                let (mut highest, mut best) = (i32::MIN, 0);
                for square in moves {
                    let gain = table.gain(kernel, position, square);
                    // No branches, since nothing could predict them.
                    best *= u64::from(gain <= highest);
                    best |= u64::from(gain >= highest) << square.index();
                    highest = highest.max(gain);
                }
                self.any_of(kernel, Bitboard(best))
            }
            rule @ (Rule::Greedy | Rule::Lines | Rule::Weighted(_)) => {
                let last_wins_tie = matches!(rule, Rule::Weighted(_));
                let mut best = (i32::MIN, Square::from_index(0));
                for square in moves {
                    let score = rule.score(kernel, position, square);
                    if score + i32::from(last_wins_tie) > best.0 {
                        best = (score, square);
                    }
                }
                best.1
            }
        }
    }
}

struct Choose<'a>(&'a mut RuleOfThumb, &'a Turn<'a>);

impl Task for Choose<'_> {
    type Output = Square;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Square {
        let Self(player, turn) = self;
        player.choose_with(kernel, &turn.position, turn.moves)
    }
}

impl Player for RuleOfThumb {
    fn start_game(&mut self, random: Random) {
        (self.random, self.drew_random) = (random, false);
    }

    fn choose(&mut self, turn: &Turn, _context: &Context) -> Result<Square, Forfeit> {
        Ok(kernel::run(Choose(self, turn)))
    }

    fn explain(
        &mut self,
        turn: &Turn,
        _levels: usize,
        context: &Context,
    ) -> Result<Explanation, Forfeit> {
        let mut explanation = Explanation::bare(self.choose(turn, context)?);
        if !matches!(self.rule, Rule::Random | Rule::First) {
            explanation.scores.extend(turn.moves.into_iter().map(|square| Score {
                square,
                value: self.rule.score(Portable, &turn.position, square),
                bound: Bound::Exact,
            }));
        }
        Ok(explanation)
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }

    fn random(&self) -> Option<&Random> {
        self.drew_random.then_some(&self.random)
    }
}

impl Rule {
    #[inline(always)]
    fn score(self, kernel: impl Kernel, position: &Position, square: Square) -> i32 {
        match self {
            Self::Random | Self::First => 0,
            Self::Greedy => position.flips_with(kernel, square).len() as i32,
            Self::Corner => Walls::of(position).corners.contains(square).into(),
            Self::Edge { corners_too } => {
                edge_squares(position, corners_too).contains(square).into()
            }
            Self::Weighted(weights) => weights.score(kernel, position, square),
            Self::Squares => SquareTable::of(position).gain(kernel, position, square),
            Self::Lines => lines_score(position, square),
        }
    }
}

#[inline(always)]
fn edge_squares(position: &Position, corners_too: bool) -> Bitboard {
    let walls = Walls::of(position);
    if corners_too { walls.edges | walls.corners } else { walls.edges }
}

impl Weights {
    #[inline(always)]
    fn score(self, kernel: impl Kernel, position: &Position, square: Square) -> i32 {
        let discs = position.mine() | position.theirs();
        let (corners, around) = (Walls::of(position).corners, Bitboard::of(square).neighbors());
        let move_number = discs.len() as i32 - 3;
        let counted = if move_number <= self.switch {
            around & discs
        } else {
            position.flips_with(kernel, square)
        };
        let place = match corners.contains(square) {
            true => self.corner,
            false if (around & corners).is_empty() => 0,
            false => self.next_to_corner,
        };
        place + counted.len() as i32
    }
}

/// The standard weights of reversi research, as the squares that have each weight.
///
/// A square is placed in the table by its steps to the nearest wall across and down, so that the
/// table fits a board with holes too.
struct SquareTable([(i32, u64); 6]);

impl SquareTable {
    #[inline(always)]
    fn of(position: &Position) -> Self {
        /// The squares that are 0, 1, 2, and 3 or more steps from a wall.
        #[inline(always)]
        fn rings(open: u64, step: u32, inner: u64) -> [u64; 4] {
            let shrink = |squares: u64| squares & squares << step & squares >> step & inner;
            let one = shrink(open);
            let two = shrink(one);
            let three = shrink(two);
            [open ^ one, one ^ two, two ^ three, three]
        }
        let open = !position.holes().0;
        let (across, down) = (rings(open, 1, 0x7E7E_7E7E_7E7E_7E7E), rings(open, 8, !0));
        let at = |a: usize, b: usize| across[a] & down[b] | across[b] & down[a];
        Self([
            (100, at(0, 0)),
            (-25, at(0, 1) | at(1, 1)),
            (10, at(0, 2)),
            (5, at(0, 3) | at(2, 2)),
            (2, at(2, 3)),
            (1, at(1, 2) | at(1, 3) | at(3, 3)),
        ])
    }

    /// What a move adds to the mover's weights less the other side's, for which a flip counts twice.
    #[inline(always)]
    fn gain(&self, kernel: impl Kernel, position: &Position, square: Square) -> i32 {
        let (flips, mut gain) = (position.flips_with(kernel, square).0, 0);
        for (weight, squares) in self.0 {
            let count = 2 * (flips & squares).count_ones() + (squares >> square.index() & 1) as u32;
            gain += weight * count as i32;
        }
        gain
    }
}

/// The rule of 3moku: the square's lines as a bit mask, and the fullest of them for each side.
fn lines_score(position: &Position, square: Square) -> i32 {
    let lines = [square.row(), 3 + square.column(), 6, 7].map(|index| tictactoe::LINES[index]);
    let (mut mask, mut mine, mut theirs) = (0, 0, 0);
    for (bit, line) in lines.into_iter().enumerate() {
        if line.contains(square) {
            mask |= 1 << bit;
            mine = mine.max((line & position.mine()).len());
            theirs = theirs.max((line & position.theirs()).len());
        }
    }
    (mask + 20 * mine * mine + 10 * theirs * theirs) as i32
}
