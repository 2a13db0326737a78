//! Self-play, and the labels that it gives its positions.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use sanmoku::internals::games::{Bitboard, Color, Game, Position, Scoring, Square};
use sanmoku::internals::jobs::Context;
use sanmoku::internals::machine::Random;
use sanmoku::internals::players::Seed;
use sanmoku::internals::solver::master::model::Weights;
use sanmoku::internals::solver::master::{Effort, Master, Value, Wanted};

/// Later positions are the solver's.
const FEWEST_EMPTIES: u32 = 5;

/// A position, and the final lead that the side to move can expect.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Sample {
    pub discs: [Bitboard; 2],
    pub lead: f32,
}

impl Sample {
    pub fn empties(self) -> u32 {
        let [mine, theirs] = self.discs;
        (!(mine | theirs)).len()
    }
}

pub fn below(random: &mut Random, limit: usize) -> usize {
    ((u64::from(random.draw()) * limit as u64) >> 32) as usize
}

/// Does `work` for each number below `count` on all threads, and gives the results in order.
pub fn in_parallel<T: Send>(
    count: usize,
    weights: &Arc<Weights>,
    context: &Context,
    work: impl Fn(&mut Master, usize) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let mut master = Master::with_weights(weights.clone(), Scoring::Tournament);
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        numbers
            .take_while(|&it| it < count)
            .map(|it| (it, work(&mut master, it)))
            .collect::<Vec<_>>()
    };
    let mut results: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..context.threads).map(|_| scope.spawn(take_turns)).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("no game panics")).collect()
    });
    results.sort_unstable_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}

/// How a round's games are played and labelled.
#[derive(Clone, Copy)]
pub struct Style {
    pub effort: Effort,
    /// The share of a label that comes from the next label rather than from the search, as in
    /// TD(λ) (Sutton, 1988).
    pub lambda: f32,
}

/// Plays a game for each of `seeds`, and labels their positions.
pub fn play(
    master: &mut Master,
    style: Style,
    seeds: impl Iterator<Item = Seed>,
    context: &Context,
) -> Vec<Sample> {
    let mut games: Vec<_> = seeds.map(Practice::new).collect();
    // The games keep in step, so that the weights of their stage stay in the processor's cache.
    for empties in (FEWEST_EMPTIES..60).rev() {
        for game in games.iter_mut().filter(|game| game.position.empty().len() == empties) {
            game.advance(master, style.effort, context);
        }
    }
    games.iter().flat_map(|game| game.samples(style.lambda)).collect()
}

/// A game of self-play.
///
/// A search meets many positions that good players never would, so some moves are random. Most of
/// those fall to the side that is ahead, which keeps the game close enough to teach something.
struct Practice {
    position: Position,
    random: Random,
    /// One game in eight has a careless side, so that a rout is valued rightly too.
    careless: Option<Color>,
    visits: Vec<Visit>,
}

struct Visit {
    position: Position,
    value: Value,
    /// Whether the best move was played. What follows any other says nothing of this position.
    was_followed: bool,
}

impl Practice {
    fn new(seed: Seed) -> Self {
        let (position, random) = (Game::Reversi.start(), seed.random());
        let mut game = Self { position, random, careless: None, visits: Vec::with_capacity(60) };
        for _ in 0..1 + below(&mut game.random, 14) {
            if let Some(square) = game.any_move() {
                game.position = game.position.play(square).skip_pass();
            }
        }
        game.careless = (below(&mut game.random, 8) == 0).then_some(game.position.to_move());
        game
    }

    fn any_move(&mut self) -> Option<Square> {
        let mut moves = self.position.moves().into_iter();
        moves.nth(below(&mut self.random, moves.len()))
    }

    fn advance(&mut self, master: &mut Master, effort: Effort, context: &Context) {
        let position = self.position;
        let Some(appraisal) = master.appraise(&position, Wanted::Best, effort, context) else {
            return;
        };
        let (best, value) = appraisal.moves[0];
        let percent = match value.hundredths() {
            _ if self.careless == Some(position.to_move()) => 25,
            400.. => 20,
            _ => 5,
        };
        let strays = below(&mut self.random, 100) < percent;
        let square = self.any_move().filter(|_| strays).unwrap_or(best);
        self.visits.push(Visit { position, value, was_followed: square == best });
        self.position = position.play(square).skip_pass();
    }

    fn samples(&self, lambda: f32) -> impl Iterator<Item = Sample> {
        let mut next: Option<(Color, f32)> = None;
        self.visits.iter().rev().map(move |&Visit { position, value, was_followed }| {
            let mut lead = value.hundredths() as f32 / 100.0;
            if let Some((mover, later)) = next.filter(|_| was_followed && !value.is_proven()) {
                lead += lambda * (if mover == position.to_move() { later } else { -later } - lead);
            }
            next = Some((position.to_move(), lead));
            Sample { discs: [position.mine(), position.theirs()], lead }
        })
    }
}
