//! Random moves that are forced on both players, as researchers do to vary their games.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};

use crate::games::kernel::Kernel;
use crate::games::{Bitboard, Square};
use crate::i18n::{Localize, Message, msg};
use crate::machine::Random;
use crate::players::Seed;

/// The probability that a move is a random legal one, for which the player is not asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Noise(f64);

impl Noise {
    pub const NONE: Self = Self(0.0);
    /// One move in ten, at which published reversi players are compared.
    pub const LEAGUE: Self = Self(0.1);

    pub fn new(probability: f64) -> Result<Self, BadNoise> {
        // The absolute value is for -0, which would be printed with its sign.
        (0.0..=1.0).contains(&probability).then_some(Self(probability.abs())).ok_or(BadNoise)
    }

    pub fn is_none(&self) -> bool {
        *self == Self::NONE
    }

    /// The dice for one game. They are its own, so the players draw what they would without noise.
    #[inline]
    pub fn dice(self, seed: Seed) -> NoiseDice {
        NoiseDice { threshold: (self.0 * (1_u64 << 32) as f64) as u64, random: seed.random() }
    }
}

/// What decides, turn by turn, whether a move is forced.
#[derive(Clone, Debug, Default)]
pub struct NoiseDice {
    /// A move is forced if a draw of 32 bits is below this.
    threshold: u64,
    random: Random,
}

impl NoiseDice {
    /// One of `moves` if this turn's move is forced, and `None` if the player is to choose.
    #[inline(always)]
    pub fn forced_move(&mut self, kernel: impl Kernel, moves: Bitboard) -> Option<Square> {
        if self.threshold == 0 || u64::from(self.random.draw()) >= self.threshold {
            return None;
        }
        Some(kernel.nth(moves, self.random.rnd(moves.len() as i16) as u32))
    }
}

impl fmt::Display for Noise {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Noise {
    type Err = BadNoise;

    fn from_str(word: &str) -> Result<Self, BadNoise> {
        Self::new(word.trim().parse().map_err(|_| BadNoise)?)
    }
}

impl<'de> Deserialize<'de> for Noise {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(f64::deserialize(deserializer)?)
            .map_err(|error| serde::de::Error::custom(error.localize().english()))
    }
}

/// What was given is no probability.
#[derive(Clone, Copy, Debug)]
pub struct BadNoise;

impl Localize for BadNoise {
    fn localize(&self) -> Message {
        msg!(
            "give a number from 0 to 1, such as 0.1 for one move in ten",
            "0 から 1 までの数にしてください。10 手に 1 手なら 0.1 です。"
        )
    }
}
