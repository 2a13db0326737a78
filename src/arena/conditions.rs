//! How each game of a contest is set up, which follows from a seed and the game's number alone.

use serde::{Deserialize, Serialize};

use super::{GameLog, Noise, NoiseDice, Seat};
use crate::games::{Bitboard, Color, Ply, Position, Record};
use crate::jobs::Context;
use crate::machine::Random;
use crate::players::{Player, Seed};

/// How often an opening that ends the game is drawn again.
const OPENING_ATTEMPTS: usize = 100;
/// Which children of a game's seed are for what. The first two are the seats'.
const OPENING_SEED: u64 = 2;
const NOISE_SEED: u64 = 3;

/// What all the games of a contest have in common.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conditions {
    /// The board, and any moves already made on it.
    pub start: Record,
    /// How many each pair of players plays.
    pub games: u64,
    pub seed: Seed,
    /// The random moves made before the players take over.
    pub opening: u32,
    pub noise: Noise,
    /// Whether A is always black.
    pub fixed_colors: bool,
}

impl Conditions {
    /// Alternating colours, and no random moves.
    pub fn new(start: Position, games: u64, seed: Seed) -> Self {
        let start = Record::new(start);
        Self { start, games, seed, opening: 0, noise: Noise::NONE, fixed_colors: false }
    }

    /// Plays the game that has `index` games before it, as a match would, between players that the
    /// caller keeps. With no `b`, `a` has both sides. Nothing is timed. `None` if it was stopped.
    pub fn play_game<'a>(
        &self,
        index: u64,
        a: &'a mut dyn Player,
        b: Option<&'a mut dyn Player>,
        context: &Context,
    ) -> Option<GameLog> {
        let mut log = GameLog::new(self.start.position());
        let dice = self.set_up(&mut log, self.seed, index);
        let players: &mut [&mut dyn Player] = match b {
            Some(b) => &mut [a, b],
            None => &mut [a],
        };
        for (player, seat) in players.iter_mut().zip(Seat::BOTH) {
            player.start_game(generator(self.seed, index, seat));
        }
        log.play_out(players, dice, context).then_some(log)
    }

    /// Sets `log` to where the players take over in the game at `index` of the match with `seed`.
    #[inline]
    pub(super) fn set_up(&self, log: &mut GameLog, seed: Seed, index: u64) -> NoiseDice {
        let swapped = !self.fixed_colors && index % 2 == 1;
        log.number = index + 1;
        log.color_of_a = if swapped { Color::White } else { Color::Black };
        (log.forfeit, log.forced) = (None, Bitboard::EMPTY);
        self.open(log, &self.start, seed.child(index - u64::from(swapped)).child(OPENING_SEED));
        match self.noise.is_none() {
            true => NoiseDice::default(),
            false => self.noise.dice(seed.child(index).child(NOISE_SEED)),
        }
    }

    /// Sets `log` to `start`, and makes the random opening moves.
    fn open(&self, log: &mut GameLog, start: &Record, seed: Seed) {
        let mut random = seed.random();
        for _ in 0..OPENING_ATTEMPTS {
            log.plies.clear();
            log.plies.extend(start.plies());
            log.position = start.before_any_pass();
            for _ in 0..self.opening {
                let before = log.position.skip_pass();
                let drawn = random.rnd(before.moves().len() as i16) as usize;
                let Some(square) = before.moves().into_iter().nth(drawn) else { break };
                log.plies.push(Ply { before, square });
                log.position = before.play(square);
            }
            if self.opening == 0 || !log.position.is_over() {
                return;
            }
        }
    }
}

/// The generator of the player in `seat`, for the game at `index` of the match with `seed`.
#[inline]
pub(super) fn generator(seed: Seed, index: u64, seat: Seat) -> Random {
    seed.child(index).child(seat as u64).random()
}
