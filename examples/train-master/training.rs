//! The whole training: rounds of self-play, each with the weights that the earlier ones taught.

use std::sync::Arc;

use sanmoku::internals::jobs::Context;
use sanmoku::internals::players::Seed;
use sanmoku::internals::solver::master::Effort;
use sanmoku::internals::solver::master::model::{Model, Weights};

use crate::margins;
use crate::play::{Sample, Style, below, in_parallel, play};
use crate::regression::{Regression, curves};

/// The games that one thread plays in step.
const GAMES_IN_BATCH: usize = 1000;
/// See [`Regression::rounded`]. It sets the size of the file.
const BIT_COST: f32 = 2.0;

/// Some rounds that are alike.
struct Phase {
    rounds: usize,
    /// In each round.
    games: usize,
    style: Style,
    /// The rate of learning goes evenly from one to the other.
    rates: [f32; 2],
}

const fn style(depth: u32, proven_empties: u32, lambda: f32) -> Style {
    Style { effort: Effort { depth, proven_empties }, lambda }
}

/// Quick games teach the most at first. Deeper ones, with truer labels, have the last word. Their
/// depth is odd so that a search's optimism for the side that moves last cannot build up.
const PHASES: [Phase; 5] = [
    Phase { rounds: 8, games: 4000, style: style(1, 5, 1.0), rates: [0.3, 0.3] },
    Phase { rounds: 20, games: 12_000, style: style(1, 6, 0.85), rates: [0.5, 0.9] },
    Phase { rounds: 12, games: 24_000, style: style(2, 8, 0.75), rates: [1.0, 1.2] },
    Phase { rounds: 12, games: 24_000, style: style(3, 8, 0.7), rates: [1.2, 1.2] },
    Phase { rounds: 14, games: 24_000, style: style(3, 10, 0.65), rates: [1.1, 0.05] },
];

/// Plays `scale` times the usual number of games, and tells `report` of each round. The result does
/// not depend on the number of threads.
pub fn learn(seed: Seed, scale: f64, context: &Context, report: impl Fn(&str)) -> Regression {
    let mut regression = Regression::new();
    let (mut samples, mut rate, mut round) = (Vec::new(), 0.0, 0);
    for Phase { rounds, games, style, rates: [first_rate, last_rate] } in PHASES {
        let (rounds, games) = (scaled(rounds, scale.sqrt()), scaled(games, scale.sqrt()));
        for index in 1..=rounds {
            round += 1;
            let model = Model {
                curves: curves(),
                margins: margins::rough(),
                terms: regression.rounded(0.0),
            };
            let weights = Arc::new(Weights::new(model));
            // One thread learns from the last round while the others play this one.
            let (error, fresh) = std::thread::scope(|scope| {
                let learning = scope.spawn(|| regression.learn(&samples, rate));
                let fresh = play_round(&weights, style, games, seed.child(round), context);
                (learning.join().expect("learning does not panic"), fresh)
            });
            samples = fresh;
            rate = first_rate + (last_rate - first_rate) * index as f32 / rounds as f32;
            let depth = style.effort.depth;
            report(&format!(
                "round {round}: {games} games at depth {depth}, error {error:.3} discs"
            ));
        }
    }
    regression.learn(&samples, rate);
    regression
}

/// Rounds the terms for the file, and measures the margins of a search with them.
pub fn finish(regression: &Regression, seed: Seed, scale: f64, context: &Context) -> Model {
    let mut model =
        Model { curves: curves(), margins: margins::rough(), terms: regression.rounded(BIT_COST) };
    let weights = Arc::new(Weights::new(model.clone()));
    let samples =
        play_round(&weights, style(2, 0, 0.0), scaled(2000, scale), seed.child(0), context);
    margins::measure(&mut model, &samples, context);
    model
}

fn scaled(count: usize, scale: f64) -> usize {
    ((count as f64 * scale).round() as usize).max(1)
}

/// The labelled positions of so many games, shuffled.
fn play_round(
    weights: &Arc<Weights>,
    style: Style,
    games: usize,
    seed: Seed,
    context: &Context,
) -> Vec<Sample> {
    let batches = in_parallel(games.div_ceil(GAMES_IN_BATCH), weights, context, |master, batch| {
        let numbers = (batch * GAMES_IN_BATCH..games).take(GAMES_IN_BATCH);
        play(master, style, numbers.map(|number| seed.child(number as u64)), context)
    });
    let (mut samples, mut random) = (batches.concat(), seed.random());
    for index in 1..samples.len() {
        samples.swap(index, below(&mut random, index + 1));
    }
    samples
}
