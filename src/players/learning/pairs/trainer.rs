//! How `pairs` learns: a policy gradient with a learnt baseline (actor-critic), and Adam.
//!
//! All the arithmetic is `+ - * /` and `sqrt`, which give the same bits on every platform.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::network::{self, Candidate, Cells, Gains, WEIGHTS};
use super::text::LARGEST_WEIGHT;
use crate::games::{Position, Scoring, Square};
use crate::machine::Random;
use crate::players::Turn;

/// The log-odds that a weight of 1 adds to a move's chance.
const SHARPNESS: f32 = 0.06;
/// The first steps are this over the square root of the number of steps, so that luck moves a
/// weight as far in a short training as in a long one.
const STRIDE: f32 = 12.6;
const LONGEST_STEP: f32 = 2.0;
const LARGEST_BATCH: u64 = 50;
const FEWEST_STEPS: u64 = 200;
/// Adam's two decay rates, as the share that each new gradient gets.
const NEWS_IN_MEAN: f32 = 0.1;
const NEWS_IN_SQUARE: f32 = 0.01;
/// The reward for keeping several moves likely, without which it settles too soon.
const CURIOSITY: f32 = 0.02;
/// The share of each weight that a step of length 1 takes away, which also keeps it from settling.
const DECAY: f32 = 0.003;
/// The λ of TD(λ), for judging moves and for teaching the critic.
const TRACES: [f32; 2] = [0.6, 0.8];
const CRITIC_RATE: f32 = 0.002;
/// The critic has weights of its own for each of these parts of a game.
const STAGES: usize = 4;
/// The share of the reward that goes by the lead in discs, up to [`FULL_LEAD`]. It still tells
/// good games from bad ones once nearly all are won.
const SHARE_OF_LEAD: f32 = 0.4;
const FULL_LEAD: f32 = 20.0;
/// A credit below this is not worth the time that it takes.
const NEGLIGIBLE: f32 = 0.001;

#[derive(Clone, Serialize, Deserialize)]
pub struct Trainer {
    weights: Vec<f32>,
    /// A second network, which guesses the reward. A move is judged by how it changes the guess.
    critic: Vec<f32>,
    /// Summed over the games of the batch so far.
    gradient: Vec<f32>,
    mean: Vec<f32>,
    mean_square: Vec<f32>,
    steps: u32,
    #[serde(skip)]
    gains: Option<Arc<Gains>>,
    #[serde(skip)]
    random: Random,
    #[serde(skip)]
    decisions: Vec<Decision>,
}

/// One turn of the game that is under way.
#[derive(Clone)]
struct Decision {
    cells: Cells,
    stage: usize,
    candidates: Vec<Candidate>,
    chances: Vec<f32>,
    chosen: usize,
}

/// Close to e to the power `x`, for `x` up to 0.
fn exp(x: f32) -> f32 {
    (0..8).fold(1.0 + x.max(-40.0) / 256.0, |power, _| power * power)
}

fn tanh(x: f32) -> f32 {
    let small = exp(-2.0 * x.abs());
    ((1.0 - small) / (1.0 + small)).copysign(x)
}

impl Trainer {
    /// With no `weights` it starts from nothing.
    pub fn new(weights: &[i8]) -> Self {
        let zeros = || vec![0.0; WEIGHTS];
        Self {
            weights: (0..WEIGHTS).map(|at| weights.get(at).map_or(0.0, |&it| it.into())).collect(),
            critic: vec![0.0; STAGES * WEIGHTS],
            gradient: zeros(),
            mean: zeros(),
            mean_square: zeros(),
            steps: 0,
            gains: None,
            random: Random::default(),
            decisions: Vec::new(),
        }
    }

    /// As a listing holds them.
    pub fn rounded(&self) -> Vec<i8> {
        self.weights.iter().map(|weight| weight.round() as i8).collect()
    }

    pub fn start_game(&mut self, random: Random) {
        self.random = random;
        self.decisions.clear();
    }

    /// Draws a move, by a softmax over their values.
    pub fn choose(&mut self, turn: &Turn) -> Square {
        let gains = self.gains.get_or_insert_with(|| Gains::of(&self.weights).into());
        let candidates = gains.of_moves(turn);
        let best = candidates.iter().fold(f32::MIN, |best, it| best.max(it.gain));
        let mut chances =
            Vec::from_iter(candidates.iter().map(|it| exp((it.gain - best) * SHARPNESS)));
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        let mut left = (self.random.draw() >> 8) as f32 / (1 << 24) as f32;
        let chosen = chances.iter().position(|chance| {
            left -= chance;
            left < 0.0
        });
        let chosen = chosen.unwrap_or(chances.len() - 1);
        let square = candidates[chosen].square;
        let played = 60_usize.saturating_sub(turn.position.empty().len() as usize);
        let (cells, stage) = (network::cells(&turn.position), played * STAGES / 60);
        self.decisions.push(Decision { cells, stage, candidates, chances, chosen });
        square
    }

    /// Learns from game `number` of `all`, counted from 1, which ended in `position` as it sees it.
    pub fn finish_game(&mut self, position: &Position, result: i16, number: u64, all: u64) {
        // A forfeit may go against the discs.
        let lead = position.score(Scoring::Plain).abs() * i32::from(result);
        let reward = (1.0 - SHARE_OF_LEAD) * f32::from(result)
            + SHARE_OF_LEAD * (lead as f32 / FULL_LEAD).clamp(-1.0, 1.0);
        let left = (all.saturating_sub(number) + 1) as f32 / all as f32;
        self.judge_moves(reward, left);
        let batch = (all / FEWEST_STEPS).clamp(1, LARGEST_BATCH);
        if number.is_multiple_of(batch) {
            self.step((STRIDE * (batch as f32 / all as f32).sqrt()).min(LONGEST_STEP) * left);
        }
    }

    /// Adds this game to the gradient and teaches the critic, from the last move back.
    fn judge_moves(&mut self, reward: f32, left: f32) {
        let mut returns = [reward; 2];
        let mut lookups = Vec::new();
        while let Some(Decision { cells, stage, candidates, chances, chosen }) =
            self.decisions.pop()
        {
            let critic = &mut self.critic[stage * WEIGHTS..][..WEIGHTS];
            lookups.clear();
            lookups.extend(network::lookups(&cells));
            let guess = tanh(lookups.iter().map(|&index| critic[index]).sum());
            let [advantage, error] = returns.map(|it| it - guess);
            let correction = error * CRITIC_RATE * (0.2 + left) * (1.05 - guess * guess);
            lookups.iter().for_each(|&index| critic[index] += correction);

            let sameness: f32 = chances.iter().map(|chance| chance * chance).sum();
            for (index, (candidate, chance)) in candidates.iter().zip(chances).enumerate() {
                let credit = advantage * (f32::from(index == chosen) - chance)
                    + CURIOSITY * left * chance * (sameness - chance);
                if credit.abs() > NEGLIGIBLE {
                    network::credit(cells, candidate.taken, credit, &mut self.gradient);
                }
            }
            for (later, trace) in returns.iter_mut().zip(TRACES) {
                *later = trace * *later + (1.0 - trace) * guess;
            }
        }
    }

    fn step(&mut self, length: f32) {
        self.steps = self.steps.saturating_add(1);
        let news_in_square = NEWS_IN_SQUARE.max(1.0 / self.steps as f32);
        let largest = f32::from(LARGEST_WEIGHT);
        for index in 0..WEIGHTS {
            let gradient = std::mem::take(&mut self.gradient[index]);
            let (mean, square) = (&mut self.mean[index], &mut self.mean_square[index]);
            *mean += NEWS_IN_MEAN * (gradient - *mean);
            *square += news_in_square * (gradient * gradient - *square);
            let weight = self.weights[index];
            let weight = weight + length * (*mean / (square.sqrt() + 1e-6) - DECAY * weight);
            self.weights[index] = weight.clamp(-largest, largest);
        }
        self.gains = None;
    }
}
