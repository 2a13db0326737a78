//! ProbCut's margins: how far a search's value strays from that of its shallow probe.

use std::sync::Arc;

use sanmoku::internals::games::{Bitboard, Color, Game, Position};
use sanmoku::internals::jobs::Context;
use sanmoku::internals::solver::master::model::{
    DISC, MEASURED_DEPTH, Model, STAGES, Weights, evaluate, probe_depth, stage_of,
};
use sanmoku::internals::solver::master::{Effort, Wanted};

use crate::play::{Sample, in_parallel};

/// A margin is this many standard deviations.
const DEVIATIONS: f64 = 1.3;

type Margins = Vec<[i16; MEASURED_DEPTH + 1]>;

/// Margins that serve while the weights are still changing.
pub fn rough() -> Margins {
    let discs = |stage: usize| if stage < 16 { 6 } else { 4 };
    (0..STAGES).map(|stage| [discs(stage) * DISC as i16; MEASURED_DEPTH + 1]).collect()
}

/// Sets the margins depth by depth, so that each search is pruned as it will be in play.
pub fn measure(model: &mut Model, samples: &[Sample], context: &Context) {
    for depth in 2..=MEASURED_DEPTH {
        // In a rout no margin matters.
        let telling =
            samples.iter().filter(|it| it.lead.abs() < 24.0 && it.empties() >= depth as u32 + 4);
        let mut chosen: Vec<_> =
            telling.take(samples.len() / (depth * depth / 2)).copied().collect();
        chosen.sort_by_key(|sample| sample.empties());
        let weights = Arc::new(Weights::new(model.clone()));
        let strays = in_parallel(chosen.len(), &weights, context, |master, index| {
            let [mine, theirs] = chosen[index].discs;
            let position =
                Position::new(Game::Reversi, mine, theirs, Bitboard::EMPTY, Color::Black);
            let [deep, shallow] = [depth as u32, probe_depth(depth as u32)].map(|depth| {
                if depth == 0 {
                    return evaluate(&weights, &position);
                }
                let best = master.appraise(
                    &position,
                    Wanted::Best,
                    Effort { depth, proven_empties: 0 },
                    context,
                );
                best.expect("a sample has a move").moves[0].1.hundredths() * DISC / 100
            });
            (stage_of(chosen[index].empties()), f64::from(deep - shallow))
        });
        for (stage, margins) in model.margins.iter_mut().enumerate() {
            let (mut squares, mut total) = (0.0, 0.0);
            for &(other, stray) in &strays {
                // The stages nearby count too, which smooths the margins.
                let nearness = 1.0 / (1 + (stage / 2).abs_diff(other / 2).pow(4)) as f64;
                (squares, total) = (squares + nearness * stray * stray, total + nearness);
            }
            if total > 0.0 {
                margins[depth] = (DEVIATIONS * (squares / total).sqrt()) as i16;
            }
        }
    }
}
