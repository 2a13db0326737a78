//! The master's weights, which a browser fetches apart from the program.

use sanmoku::internals::games::Game;
use sanmoku::internals::host::Host;
use sanmoku::internals::solver::master::model::{Model, Weights, evaluate};

/// Each four bytes are a place in the master's file and the byte to put there. What is accepted must
/// evaluate a position, and read back as written.
pub fn weights(input: &[u8]) {
    let mut file = Host::usual().master_weights().unwrap().to_vec();
    let (changes, rest) = input.as_chunks::<4>();
    for &[a, b, c, byte] in changes {
        let place = u32::from_le_bytes([a, b, c, 0]) as usize % file.len();
        file[place] = byte;
    }
    file.truncate(file.len() - rest.len());
    let Some(model) = Model::from_bytes(&file) else { return };
    assert!(Model::from_bytes(&model.to_bytes()).as_ref() == Some(&model));
    evaluate(&Weights::new(model), &Game::Reversi.start());
}
