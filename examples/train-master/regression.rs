//! Fitting the terms to labelled positions, by stochastic gradient descent on one thread.
//!
//! Only the four operations and square roots are used, which every processor rounds alike.

use arrayvec::ArrayVec;
use sanmoku::internals::games::kernel::{self, Kernel, Task};
use sanmoku::internals::solver::master::model::{
    CURVE_SCALE, CURVES, DISC, Layout, STAGES, each_entry, stage_of,
};

use crate::play::Sample;

/// A term's amount of each curve and then these two, which together make one vector.
const LANES: usize = 8;
/// What its steps are multiplied by: less, the more it has been used.
const PACE: usize = CURVES;
/// How often it has been used. The count stops at 2^24, where adding 1 no longer changes it.
const USES: usize = CURVES + 1;

/// No position has more terms.
const MOST_TERMS: usize = 96;
/// The terms of this many samples are fetched from memory together.
const FETCHED_TOGETHER: usize = 8;
/// An error counts as at most this many discs (Huber, 1964).
const LARGEST_ERROR: f32 = 12.0;
/// The file counts in this part of a disc.
const STEPS_IN_DISC: f32 = 8.0;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Term(pub [f32; LANES]);

/// The curves at a stage: four of Legendre's polynomials, and two that swing with the side that
/// will move last. The later ones are lower, so that it takes more evidence to use them.
fn heights(stage: usize) -> [f32; CURVES] {
    let x = (stage / 2) as f32 / 6.5 - 1.0;
    let swing = [1.0, -1.0][stage % 2];
    let (bow, wave) = (1.5 * x * x - 0.5, (2.5 * x * x - 1.5) * x);
    [1.0, 1.2 * x, 0.7 * bow, 0.4 * wave, 0.3 * swing, 0.3 * swing * x]
}

/// The curves as the file holds them.
pub fn curves() -> Vec<[i16; CURVES]> {
    let scale = (DISC * CURVE_SCALE) as f32 / STEPS_IN_DISC;
    (0..STAGES).map(|stage| heights(stage).map(|height| (height * scale).round() as i16)).collect()
}

pub struct Regression {
    pub terms: Vec<Term>,
}

impl Regression {
    pub fn new() -> Self {
        Self { terms: vec![Term::default(); Layout::get().terms] }
    }

    /// Learns from each of `samples` once, and returns the root mean square error that it met.
    pub fn learn(&mut self, samples: &[Sample], rate: f32) -> f64 {
        let mut squares = 0.0;
        for samples in samples.chunks(50_000) {
            // A rare term takes longer steps, much as in AdaGrad (Duchi and others, 2011).
            for Term(lanes) in &mut self.terms {
                lanes[PACE] = rate / (8000.0 + lanes[USES]).sqrt();
            }
            squares += kernel::run(Pass { terms: &mut self.terms, samples });
        }
        (squares / samples.len().max(1) as f64).sqrt()
    }

    /// The terms as the file holds them. Each amount is rounded toward zero as far as pays, if a
    /// bit of the packed file is worth `bit_cost` in squared discs, summed over the term's uses.
    pub fn rounded(&self, bit_cost: f32) -> Vec<[i16; CURVES]> {
        let mean_square = |curve: usize| {
            (0..STAGES).map(|stage| heights(stage)[curve] * heights(stage)[curve]).sum::<f32>()
                / STAGES as f32
        };
        let importance: [f32; CURVES] = std::array::from_fn(mean_square);
        let round = |Term(lanes): &Term, curve: usize| {
            let steps = lanes[curve] * STEPS_IN_DISC;
            let cost = |&amount: &i16| {
                let error = (steps - f32::from(amount)) / STEPS_IN_DISC;
                let bits =
                    if amount == 0 { 0.0 } else { 1.0 + 2.0 * f32::from(amount.abs()).sqrt() };
                error * error * importance[curve] * lanes[USES] + bit_cost * bits
            };
            let choices = [steps.round() as i16, steps as i16, 0].into_iter();
            choices.min_by(|a, b| cost(a).total_cmp(&cost(b))).expect("there are three")
        };
        self.terms.iter().map(|term| std::array::from_fn(|curve| round(term, curve))).collect()
    }
}

struct Pass<'a> {
    terms: &'a mut [Term],
    samples: &'a [Sample],
}

impl Task for Pass<'_> {
    /// The sum of the squared errors.
    type Output = f64;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> f64 {
        let Self { terms, samples } = self;
        let entries = &Layout::get().entries[..];
        let mut stages = [[0.0; LANES]; STAGES];
        for (stage, lanes) in stages.iter_mut().enumerate() {
            lanes[..CURVES].copy_from_slice(&heights(stage));
        }
        let mut squares = 0.0;
        let mut chosen = [const { ArrayVec::<u32, MOST_TERMS>::new_const() }; FETCHED_TOGETHER];
        for samples in samples.chunks(FETCHED_TOGETHER) {
            for (sample, chosen) in samples.iter().zip(&mut chosen) {
                chosen.clear();
                each_entry(
                    kernel,
                    sample.discs,
                    #[inline(always)]
                    |entry| {
                        let [own, shared] = entries[entry];
                        chosen.push(own);
                        if shared != 0 {
                            chosen.push(shared);
                        }
                    },
                );
                for &term in chosen.iter() {
                    kernel.prefetch(&terms[term as usize]);
                }
            }
            for (sample, chosen) in samples.iter().zip(&chosen) {
                let error = descend(terms, chosen, stages[stage_of(sample.empties())], sample.lead);
                squares += f64::from(error * error);
            }
        }
        squares
    }
}

/// Moves the `chosen` terms so that their sum comes nearer to `lead`, and returns the error before.
#[inline(always)]
fn descend(terms: &mut [Term], chosen: &[u32], heights: [f32; LANES], lead: f32) -> f32 {
    let mut sum = [0.0; LANES];
    for &term in chosen {
        let Term(lanes) = terms[term as usize];
        for lane in 0..LANES {
            sum[lane] += lanes[lane];
        }
    }
    let guess: f32 = (0..CURVES).map(|curve| sum[curve] * heights[curve]).sum();
    let error = lead - guess.clamp(-64.0, 64.0);
    let step = heights.map(|height| height * error.clamp(-LARGEST_ERROR, LARGEST_ERROR));
    let mut one_use = [0.0; LANES];
    one_use[USES] = 1.0;
    // Seeing the zeros, the compiler would split the vector up.
    let (step, one_use) = std::hint::black_box((step, one_use));
    for &term in chosen {
        let Term(lanes) = &mut terms[term as usize];
        let pace = lanes[PACE];
        for lane in 0..LANES {
            lanes[lane] += step[lane] * pace + one_use[lane];
        }
    }
    error
}
