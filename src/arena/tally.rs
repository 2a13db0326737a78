//! Everything counted about a match, in memory that does not grow with its length.
//!
//! All counts are whole numbers, so the order in which tallies merge cannot show.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::real_board::RealBoardTime;
use super::results::add_each;
use super::{Conditions, GameLog, Outcome, Results, Seat};
use crate::games::{Bitboard, Color};
use crate::players::{Forfeit, Seed, Walls};

/// More different games than this are never taken for mere repetition.
const FEW_GAMES: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally {
    /// Indexed by A's colour, then by [`Outcome`].
    outcomes: [[u64; 3]; 2],
    pairs: [u64; 5],
    pub sides: [Side; 2],
    /// The games that ended with empty squares. This and the tables leave out forfeits.
    pub early_endings: u64,
    /// Indexed by [`Outcome`], then by A's final discs.
    pub discs_by_outcome: [ByDiscs; 3],
    /// Indexed by the corners that A ended with, then by B's.
    pub corners: Vec<Vec<u64>>,
    /// The earliest game that A played to its end and lost.
    pub first_loss: Option<Box<GameLog>>,
    corner_squares: Bitboard,
    /// A fingerprint of each different game, until there are more than a few.
    different: Vec<u64>,
    /// Whether games can differ though no player draws a number: by openings, or outside engines.
    varies_otherwise: bool,
    has_noise: bool,
    first_round: Option<FirstRound>,
}

/// The games before a list of openings starts again. Unless chance has a part in them, the later
/// ones are the same games and no more evidence.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct FirstRound {
    games: u64,
    fixed_colors: bool,
    /// As in [`Results`]. With fixed colours an opening has one game, which counts as both.
    pairs: [u64; 5],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    /// Indexed by its final discs.
    pub discs: ByDiscs,
    /// The games in which it left the other side no disc.
    pub wipeouts: u64,
    /// Indexed by [`crate::players::Reason`].
    pub forfeits: [u64; 5],
    /// The earliest forfeit for each reason, with its game's number.
    first_forfeits: [Option<(u64, Forfeit)>; 5],
    moves: u64,
    statements: u64,
    /// In statements.
    longest_move: u64,
    timed_moves: u64,
    time: Duration,
    drew_random: bool,
}

/// Games, indexed by a number of discs. Serde takes no array this long, so it is sent as a list.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "Vec<u64>", from = "Vec<u64>")]
pub struct ByDiscs(pub [u64; 65]);

impl From<ByDiscs> for Vec<u64> {
    fn from(games: ByDiscs) -> Self {
        games.0.into()
    }
}

impl From<Vec<u64>> for ByDiscs {
    fn from(games: Vec<u64>) -> Self {
        Self(std::array::from_fn(|discs| games.get(discs).copied().unwrap_or(0)))
    }
}

impl Tally {
    /// `may_vary` is whether either player may vary its moves without drawing a number.
    pub(super) fn new(conditions: &Conditions, may_vary: bool) -> Self {
        let corner_squares = Walls::of(&conditions.start.position()).corners;
        let size = corner_squares.len() as usize + 1;
        Self {
            outcomes: Default::default(),
            pairs: [0; 5],
            sides: [Side::new(), Side::new()],
            early_endings: 0,
            discs_by_outcome: [ByDiscs([0; 65]); 3],
            corners: vec![vec![0; size]; size],
            first_loss: None,
            corner_squares,
            different: Vec::new(),
            varies_otherwise: conditions.has_openings() || may_vary,
            has_noise: !conditions.noise.is_none(),
            first_round: conditions.round().filter(|_| conditions.opening == 0).map(|games| {
                FirstRound { games, fixed_colors: conditions.fixed_colors, pairs: [0; 5] }
            }),
        }
    }

    pub fn results(&self) -> Results {
        let all: Results = Color::BOTH.into_iter().map(|color| self.results_as(color)).sum();
        let different = self.different.len() as u64;
        let has_chance = self.has_noise || self.sides.iter().any(|side| side.drew_random);
        // A few games that chance picked among are still a fair sample; the same one or two are not.
        let repeats = match has_chance {
            true => different <= 2 && all.games() > 2,
            false if !self.varies_otherwise => different > 0,
            false => different <= FEW_GAMES as u64 && all.games() >= 2 * different.max(1),
        };
        let (pairs, replayed) = match &self.first_round {
            Some(round) if !has_chance && all.games() > round.games => {
                (round.pairs, all.games() - round.games)
            }
            _ => (self.pairs, 0),
        };
        Results { pairs, replayed, repeats: repeats.then_some(different), ..all }
    }

    /// The games in which A had `color`.
    pub fn results_as(&self, color: Color) -> Results {
        Results { outcomes: self.outcomes[color as usize], ..Results::default() }
    }

    /// The games that were not forfeited.
    pub fn finished(&self) -> u64 {
        self.sides[0].discs.0.iter().sum()
    }

    pub(super) fn add(&mut self, log: &GameLog) -> Outcome {
        let outcome = log.outcome();
        self.outcomes[log.color_of_a as usize][outcome as usize] += 1;
        if let Some(round) = self.first_round.as_mut().filter(|round| round.fixed_colors) {
            round.add(log.number, [outcome; 2]);
        }
        if self.different.len() <= FEW_GAMES {
            let mix = |seed: Seed, ply: &crate::games::Ply| seed.child(ply.square.index() as u64);
            self.note_game(log.plies.iter().fold(Seed(log.color_of_a as u64), mix).0);
        }
        for (side, effort) in self.sides.iter_mut().zip(log.efforts) {
            side.moves += effort.moves;
            side.statements += effort.statements;
            side.longest_move = side.longest_move.max(effort.longest_move);
            side.drew_random |= effort.drew_random;
            if let Some(time) = effort.time {
                side.timed_moves += effort.moves;
                side.time += time;
            }
        }
        if let Some((seat, forfeit)) = &log.forfeit {
            let side = &mut self.sides[*seat as usize];
            side.forfeits[forfeit.reason() as usize] += 1;
            side.note_forfeit(log.number, forfeit);
            return outcome;
        }
        if self.first_loss.is_none() && outcome == Outcome::Loss {
            self.note_loss(log);
        }
        let discs = Seat::BOTH.map(|seat| log.position.discs(log.color_of(seat)));
        for (side, (own, other)) in self.sides.iter_mut().zip([(0, 1), (1, 0)]) {
            side.discs.0[discs[own].len() as usize] += 1;
            side.wipeouts += u64::from(discs[other].is_empty() && !discs[own].is_empty());
        }
        self.early_endings += u64::from(!log.position.empty().is_empty());
        self.discs_by_outcome[outcome as usize].0[discs[0].len() as usize] += 1;
        let [a, b] = discs.map(|discs| (discs & self.corner_squares).len() as usize);
        self.corners[a][b] += 1;
        outcome
    }

    /// Counts game `number` and the next, which share an opening, as a pair too.
    pub(super) fn add_pair(&mut self, number: u64, [first, second]: [Outcome; 2]) {
        self.pairs[first as usize + second as usize] += 1;
        self.first_round.iter_mut().for_each(|round| round.add(number, [first, second]));
    }

    pub(super) fn merge(&mut self, other: &Self) {
        add_each(self.outcomes.as_flattened_mut(), other.outcomes.as_flattened());
        add_each(&mut self.pairs, &other.pairs);
        if let (Some(round), Some(more)) = (&mut self.first_round, &other.first_round) {
            add_each(&mut round.pairs, &more.pairs);
        }
        for (games, more) in self.discs_by_outcome.iter_mut().zip(&other.discs_by_outcome) {
            add_each(&mut games.0, &more.0);
        }
        self.corners.iter_mut().zip(&other.corners).for_each(|(row, more)| add_each(row, more));
        self.early_endings += other.early_endings;
        other.first_loss.iter().for_each(|log| self.note_loss(log));
        other.different.iter().for_each(|&game| self.note_game(game));
        self.sides.iter_mut().zip(&other.sides).for_each(|(side, more)| side.merge(more));
    }

    #[cold]
    fn note_loss(&mut self, log: &GameLog) {
        if self.first_loss.as_ref().is_none_or(|earliest| log.number < earliest.number) {
            self.first_loss = Some(log.clone().into());
        }
    }

    fn note_game(&mut self, fingerprint: u64) {
        if self.different.len() <= FEW_GAMES && !self.different.contains(&fingerprint) {
            self.different.push(fingerprint);
        }
    }
}

impl FirstRound {
    fn add(&mut self, number: u64, [first, second]: [Outcome; 2]) {
        self.pairs[first as usize + second as usize] += u64::from(number <= self.games);
    }
}

impl Side {
    fn new() -> Self {
        Self {
            discs: ByDiscs([0; 65]),
            wipeouts: 0,
            forfeits: [0; 5],
            first_forfeits: Default::default(),
            moves: 0,
            statements: 0,
            longest_move: 0,
            timed_moves: 0,
            time: Duration::ZERO,
            drew_random: false,
        }
    }

    pub fn forfeited(&self) -> u64 {
        self.forfeits.iter().sum()
    }

    /// The earliest forfeit for each reason that occurred, with its game's number.
    pub fn first_forfeits(&self) -> impl Iterator<Item = &(u64, Forfeit)> {
        self.first_forfeits.iter().flatten()
    }

    /// Whether it has answered any turn with a move.
    pub fn has_moved(&self) -> bool {
        self.moves > self.forfeited()
    }

    /// `None` for a player that ran no BASIC.
    pub fn statements_per_move(&self) -> Option<f64> {
        (self.statements > 0).then(|| self.statements as f64 / self.moves as f64)
    }

    /// `None` for a player that ran no BASIC, or never came to a move.
    pub fn real_board_time(&self) -> Option<RealBoardTime> {
        let mean = self.statements_per_move().filter(|_| self.has_moved())?;
        Some(RealBoardTime::of_statements(mean, self.longest_move))
    }

    pub fn seconds_per_move(&self) -> Option<f64> {
        (self.timed_moves > 0).then(|| self.time.as_secs_f64() / self.timed_moves as f64)
    }

    fn note_forfeit(&mut self, game: u64, forfeit: &Forfeit) {
        let first = &mut self.first_forfeits[forfeit.reason() as usize];
        if first.as_ref().is_none_or(|&(earliest, _)| game < earliest) {
            *first = Some((game, forfeit.clone()));
        }
    }

    fn merge(&mut self, other: &Self) {
        add_each(&mut self.discs.0, &other.discs.0);
        add_each(&mut self.forfeits, &other.forfeits);
        other.first_forfeits().for_each(|(game, forfeit)| self.note_forfeit(*game, forfeit));
        self.wipeouts += other.wipeouts;
        self.moves += other.moves;
        self.statements += other.statements;
        self.longest_move = self.longest_move.max(other.longest_move);
        self.timed_moves += other.timed_moves;
        self.time += other.time;
        self.drew_random |= other.drew_random;
    }
}
