//! The random moves that a game may begin with.

use crate::games::Record;
use crate::players::Seed;

/// How often an opening that ends the game is drawn again.
const ATTEMPTS: usize = 100;

/// `start` and then `moves` random ones, drawn as a match draws them from the same seed.
pub fn random_opening(start: &Record, moves: u32, seed: Seed) -> Record {
    let (mut random, mut record) = (seed.random(), start.clone());
    for _ in 0..ATTEMPTS {
        record.truncate(start.plies().len());
        for _ in 0..moves {
            let legal = record.position().moves();
            let drawn = random.rnd(legal.len() as i16) as usize;
            let Some(square) = legal.into_iter().nth(drawn) else { break };
            record.play(square).expect("it is one of the legal squares");
        }
        if !record.position().is_over() {
            break;
        }
    }
    record
}
