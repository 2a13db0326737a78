//! The native `menace` and `td`, which do in Rust just what their listings do in BASIC.

use serde::{Deserialize, Serialize};

use super::boxes::Boxes;
use super::weights::{self, Guess};
use crate::games::{Game, Position, Square};
use crate::jobs::Context;
use crate::machine::{Random, Screen};
use crate::players::{Bound, Explanation, Forfeit, Player, Score, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rule {
    /// `menace`.
    Beads,
    /// `td` in tic-tac-toe.
    Values,
    /// `td` in reversi.
    Weights,
}

impl Rule {
    pub fn game(self) -> Game {
        if self == Self::Weights { Game::Reversi } else { Game::TicTacToe }
    }

    /// The text of its twin in BASIC.
    pub fn listing(self) -> &'static [u8] {
        let name = if self == Self::Beads { "menace" } else { "td" };
        crate::bundled::file(&format!("players/{}/{name}.bas", self.game().key()))
            .expect("it is bundled")
    }
}

#[derive(Clone)]
pub struct Twin {
    rule: Rule,
    /// The screen's bytes as each game finds them, and as they are now.
    learnt: Vec<u8>,
    bytes: Vec<u8>,
    /// What `VER(101)` would give.
    training_left: i16,
    random: Random,
    first_random: Random,
    /// In training, the boxes of this game's moves, or the guess at its last move.
    played: Vec<usize>,
    guess: Option<Guess>,
}

impl Twin {
    pub fn new(rule: Rule, bytes: &[u8], training_left: i16) -> Self {
        let (learnt, bytes) = (bytes.to_vec(), bytes.to_vec());
        let (random, first_random, played, guess) = Default::default();
        Self { rule, learnt, bytes, training_left, random, first_random, played, guess }
    }

    pub fn untaught(rule: Rule) -> Self {
        Self::new(rule, &[0; Screen::COLUMNS * Screen::ROWS], 0)
    }

    /// Learns from `result`, which is 1, 0 or -1, and gives the bytes of its twin's screen.
    pub fn finish_game(&mut self, result: i16) -> &[u8] {
        let (played, left) = (std::mem::take(&mut self.played), self.training_left);
        match self.rule {
            Rule::Beads => Boxes(&mut self.bytes).give_beads(&played, result),
            Rule::Values => Boxes(&mut self.bytes).back_up(&played, result),
            Rule::Weights => {
                weights::correct(&mut self.bytes, self.guess.take(), result * weights::SURE, left)
            }
        }
        &self.bytes
    }

    fn scores(&mut self, turn: &Turn) -> Vec<Score> {
        let score = |square| {
            let value = match self.rule {
                Rule::Beads => Boxes(&mut self.bytes).beads(turn, square),
                Rule::Values => Boxes(&mut self.bytes).value(turn, square),
                Rule::Weights => weights::sum(&self.bytes, &turn.position, square),
            };
            Score { square, value: value.into(), bound: Bound::Exact }
        };
        turn.moves.into_iter().map(score).collect()
    }

    fn pick(&mut self, scores: &[Score]) -> Square {
        const ONE_RANDOM_MOVE_IN: i16 = 10;
        let beads = || scores.iter().map(|it| it.value).sum::<i32>() as i16;
        let is_random = match self.rule {
            Rule::Beads => beads() == 0,
            Rule::Values => false,
            Rule::Weights => self.training_left > 0 && self.random.rnd(ONE_RANDOM_MOVE_IN) == 0,
        };
        let picked = if is_random {
            scores.get(self.random.rnd(scores.len() as i16) as usize)
        } else if self.rule == Rule::Beads {
            let mut bead = i32::from(self.random.rnd(beads()));
            scores.iter().find(|it| {
                bead -= it.value;
                bead < 0
            })
        } else {
            scores.iter().rev().max_by_key(|it| it.value)
        };
        picked.expect("a turn has a move").square
    }

    fn note(&mut self, position: &Position, square: Square) {
        if self.rule == Rule::Weights {
            let guess = Guess::of(&self.bytes, position, square);
            let last = self.guess.replace(guess);
            weights::correct(&mut self.bytes, last, guess.value, self.training_left);
        } else {
            self.played.push(Boxes::after(position, square));
        }
    }
}

impl Player for Twin {
    fn start_game(&mut self, random: Random) {
        self.bytes.clone_from(&self.learnt);
        (self.random, self.first_random) = (random.clone(), random);
        (self.played, self.guess) = Default::default();
    }

    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit> {
        self.explain(turn, 0, context).map(|it| it.square)
    }

    fn explain(&mut self, turn: &Turn, _: usize, _: &Context) -> Result<Explanation, Forfeit> {
        let scores = self.scores(turn);
        let square = self.pick(&scores);
        if self.training_left > 0 {
            self.note(&turn.position, square);
        }
        Ok(Explanation { scores, ..Explanation::bare(square) })
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }

    fn random(&self) -> Option<&Random> {
        Some(&self.random).filter(|&random| *random != self.first_random)
    }
}
