//! The native players that do not search. Each draws random numbers exactly as its listing does.

use super::{Bound, Explanation, Forfeit, Player, Score, Turn, Walls};
use crate::games::kernel::{self, Kernel, Task};
use crate::games::{Bitboard, Position, Square};
use crate::machine::Random;

#[derive(Clone, Copy, Debug)]
pub enum Rule {
    Random,
    First,
    Greedy,
    Corner,
    Edge { corners_too: bool },
    Weighted(Weights),
    Lines,
}

#[derive(Clone, Copy, Debug)]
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

    fn any_of(&mut self, squares: Bitboard) -> Square {
        struct Draw<'a>(Bitboard, &'a mut Random);
        impl Task for Draw<'_> {
            type Output = Square;

            #[inline(always)]
            fn run<K: Kernel>(self, kernel: K) -> Square {
                kernel.nth(self.0, self.1.rnd(self.0.len() as i16) as u32)
            }
        }
        self.drew_random = true;
        kernel::run(Draw(squares, &mut self.random))
    }
}

impl Player for RuleOfThumb {
    fn start_game(&mut self, random: Random) {
        (self.random, self.drew_random) = (random, false);
    }

    fn choose(&mut self, &Turn { position, moves, .. }: &Turn) -> Result<Square, Forfeit> {
        let rule = self.rule;
        let score = |&square: &Square| rule.score(&position, square);
        let square = match rule {
            Rule::Random => Some(self.any_of(moves)),
            Rule::First => moves.first(),
            Rule::Corner => {
                let fallback = self.any_of(moves);
                (moves & Walls::of(&position).corners).into_iter().last().or(Some(fallback))
            }
            Rule::Edge { corners_too } => {
                let wanted = moves & edge_squares(&position, corners_too);
                Some(self.any_of(if wanted.is_empty() { moves } else { wanted }))
            }
            // Of equals, `min_by_key` takes the first and `max_by_key` the last.
            Rule::Greedy | Rule::Lines => moves.into_iter().min_by_key(|square| -score(square)),
            Rule::Weighted(_) => moves.into_iter().max_by_key(score),
        };
        Ok(square.expect("a turn has a legal move"))
    }

    fn explain(&mut self, turn: &Turn, _levels: usize) -> Result<Explanation, Forfeit> {
        let mut explanation = Explanation::bare(self.choose(turn)?);
        if !matches!(self.rule, Rule::Random | Rule::First) {
            explanation.scores.extend(turn.moves.into_iter().map(|square| Score {
                square,
                value: self.rule.score(&turn.position, square),
                bound: Bound::Exact,
            }));
        }
        Ok(explanation)
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }

    fn drew_random(&self) -> bool {
        self.drew_random
    }
}

impl Rule {
    fn score(self, position: &Position, square: Square) -> i32 {
        match self {
            Self::Random | Self::First => 0,
            Self::Greedy => position.flips(square).len() as i32,
            Self::Corner => Walls::of(position).corners.contains(square).into(),
            Self::Edge { corners_too } => {
                edge_squares(position, corners_too).contains(square).into()
            }
            Self::Weighted(weights) => weights.score(position, square),
            Self::Lines => lines_score(position, square),
        }
    }
}

fn edge_squares(position: &Position, corners_too: bool) -> Bitboard {
    let walls = Walls::of(position);
    if corners_too { walls.edges | walls.corners } else { walls.edges }
}

impl Weights {
    fn score(self, position: &Position, square: Square) -> i32 {
        let discs = position.mine() | position.theirs();
        let (corners, around) = (Walls::of(position).corners, Bitboard::of(square).neighbors());
        let move_number = discs.len() as i32 - 3;
        let counted =
            if move_number <= self.switch { around & discs } else { position.flips(square) };
        let place = match corners.contains(square) {
            true => self.corner,
            false if (around & corners).is_empty() => 0,
            false => self.next_to_corner,
        };
        place + counted.len() as i32
    }
}

/// The rule of 3moku: the square's lines as a bit mask, and the fullest of them for each side.
fn lines_score(position: &Position, square: Square) -> i32 {
    let row = 0x07 << (8 * square.row());
    let column = 0x01_0101 << square.column();
    let (mut mask, mut mine, mut theirs) = (0, 0, 0);
    for (bit, line) in [row, column, 0x04_0201, 0x01_0204].map(Bitboard).into_iter().enumerate() {
        if line.contains(square) {
            mask |= 1 << bit;
            mine = mine.max((line & position.mine()).len());
            theirs = theirs.max((line & position.theirs()).len());
        }
    }
    (mask + 20 * mine * mine + 10 * theirs * theirs) as i32
}
