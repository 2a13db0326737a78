//! A byte for each position of tic-tac-toe: the beads of `menace`, or the values of `td`.

use crate::games::{Game, Position, Square};
use crate::players::Turn;

/// Of the numbers that fit the screen, one at which few of the positions that share a box matter.
const BOXES: usize = 757;
/// The order in which the squares are read, for each way to turn or mirror the board.
const READINGS: [&[u8; 9]; 8] = [
    b"012345678",
    b"210543876",
    b"678345012",
    b"876543210",
    b"036147258",
    b"630741852",
    b"258147036",
    b"852741630",
];
/// What a loss, a draw and a win are worth to `td`, and the beads that they bring `menace`.
const VALUES: [i16; 3] = [0, 190, 250];
const BEADS: [i16; 3] = [-1, 1, 3];

/// A box that holds 0 has never been opened.
pub struct Boxes<'a>(pub &'a mut [u8]);

impl Boxes<'_> {
    /// The box for the board after a move on `square`.
    pub fn after(position: &Position, square: Square) -> usize {
        let mut digits = [1; 9];
        for (digit, at) in digits.iter_mut().zip(Game::TicTacToe.squares()) {
            *digit += usize::from(at == square || position.mine().contains(at));
            *digit -= usize::from(position.theirs().contains(at));
        }
        let read = |order: &[u8; 9]| {
            order.iter().fold(0, |number, at| number * 3 + digits[usize::from(at - b'0')])
        };
        READINGS.into_iter().map(read).fold(0, usize::max) % BOXES
    }

    fn open(&mut self, turn: &Turn, square: Square, first: i16) -> i16 {
        let byte = &mut self.0[Self::after(&turn.position, square)];
        if *byte == 0 {
            *byte = first as u8;
        }
        (*byte).into()
    }

    /// A box holds one more than its beads.
    pub fn beads(&mut self, turn: &Turn, square: Square) -> i16 {
        self.open(turn, square, 1 + turn.moves.len() as i16 / 2) - 1
    }

    /// A new position counts as a win, which is all the exploring that `td` needs.
    pub fn value(&mut self, turn: &Turn, square: Square) -> i16 {
        self.open(turn, square, VALUES[2])
    }

    pub fn give_beads(&mut self, played: &[usize], result: i16) {
        for &index in played.iter().rev() {
            let byte = i16::from(self.0[index]) + BEADS[(result + 1) as usize];
            if let Ok(byte @ 1..) = u8::try_from(byte) {
                self.0[index] = byte;
            }
        }
    }

    /// Moves each value a quarter of the way to the one that came next, from the last move back.
    pub fn back_up(&mut self, played: &[usize], result: i16) {
        let mut next = VALUES[(result + 1) as usize];
        for &index in played.iter().rev() {
            let value = i16::from(self.0[index]);
            next = value + (next - value) / 4;
            self.0[index] = next as u8;
        }
    }
}
