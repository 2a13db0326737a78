//! How each game of a contest is set up, which follows from a seed and the game's number alone.

use serde::{Deserialize, Serialize};

use super::{GameLog, Noise, NoiseDice, Openings, Seat};
use crate::games::{Bitboard, Color, Ply, Position, Record, Square};
use crate::jobs::Context;
use crate::machine::Random;
use crate::players::{Player, Seed};

/// How often an opening that ends the game is drawn again.
const OPENING_ATTEMPTS: usize = 100;
/// Which children of a game's seed are for what. The first two are the seats'.
const OPENING_SEED: u64 = 2;
const NOISE_SEED: u64 = 3;
/// The child of a match's seed that orders its list of openings. No game has this number.
const ORDER_SEED: u64 = u64::MAX;

/// What all the games of a contest have in common.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conditions {
    /// The board, and any moves already made on it.
    pub start: Record,
    /// How many each pair of players plays.
    pub games: u64,
    pub seed: Seed,
    /// What follows `start`, if there is a list.
    pub openings: Option<Openings>,
    /// The random moves made before the players take over.
    pub opening: u32,
    pub noise: Noise,
    /// Whether A is always black.
    pub fixed_colors: bool,
}

impl Conditions {
    /// Alternating colours, and no random moves.
    pub fn new(start: Position, games: u64, seed: Seed) -> Self {
        let (start, noise) = (Record::new(start), Noise::NONE);
        Self { start, games, seed, openings: None, opening: 0, noise, fixed_colors: false }
    }

    /// The games after which the list of openings starts again, if there is a list.
    pub fn round(&self) -> Option<u64> {
        Some(self.openings.as_ref()?.count() * self.games_an_opening())
    }

    /// Whether the players take over in different positions from game to game.
    pub(super) fn has_openings(&self) -> bool {
        self.opening > 0 || self.openings.is_some()
    }

    fn games_an_opening(&self) -> u64 {
        if self.fixed_colors { 1 } else { 2 }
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

    /// The game that has `index` games before it, up to where the players take over.
    pub fn opening_of(&self, index: u64) -> Record {
        let mut log = GameLog::new(self.start.position());
        self.set_up(&mut log, self.seed, index);
        log.to_record(self.start.start())
    }

    /// Sets `log` to where the players take over in the game at `index` of the match with `seed`.
    #[inline]
    pub(super) fn set_up(&self, log: &mut GameLog, seed: Seed, index: u64) -> NoiseDice {
        let swapped = !self.fixed_colors && index % 2 == 1;
        log.number = index + 1;
        log.color_of_a = if swapped { Color::White } else { Color::Black };
        (log.forfeit, log.forced) = (None, Bitboard::EMPTY);
        let line = self.openings.as_ref().map_or(&[][..], |openings| {
            openings.line(index / self.games_an_opening(), seed.child(ORDER_SEED))
        });
        self.open(log, line, seed.child(index - u64::from(swapped)).child(OPENING_SEED));
        match self.noise.is_none() {
            true => NoiseDice::default(),
            false => self.noise.dice(seed.child(index).child(NOISE_SEED)),
        }
    }

    /// Sets `log` to the start, and makes the moves of `line` and then the random opening moves.
    fn open(&self, log: &mut GameLog, line: &[Square], seed: Seed) {
        let mut random = seed.random();
        for _ in 0..OPENING_ATTEMPTS {
            log.plies.clear();
            log.plies.extend(self.start.plies());
            log.position = self.start.before_any_pass();
            for &square in line {
                let before = log.position.skip_pass();
                log.plies.push(Ply { before, square });
                log.position = before.play(square);
            }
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
