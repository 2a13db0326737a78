//! Random boards for the property tests of this and higher layers.

use proptest::prelude::*;

use super::{Bitboard, Color, Game, Position, Square};

/// Any scatter of discs and holes, with at most `most_empties` empty squares.
pub fn scattered_board(most_empties: usize) -> impl Strategy<Value = Position> {
    let empties = prop::collection::vec(0..64usize, 0..=most_empties);
    (any::<[u64; 4]>(), 0..4usize, empties, any::<bool>()).prop_map(
        |([black, a, b, c], density, empties, black_moves)| {
            let empty: Bitboard = empties.into_iter().map(Square::from_index).collect();
            let holes = Bitboard([0, a & b & c, a & b, a][density]) & !empty;
            let side = if black_moves { Color::Black } else { Color::White };
            Position::new(Game::Reversi, Bitboard(black) & !empty, !empty, holes, side)
        },
    )
}
