//! Plain Monte Carlo, which draws its random numbers exactly as its listings do.

use std::cmp::Reverse;

use crate::games::kernel::Kernel;
use crate::games::{Game, Position, Scoring, Square};
use crate::jobs::Context;
use crate::machine::Random;
use crate::players::{Bound, Explanation, Score, Turn};

/// Gives each move an equal share of `playouts`, rounded up, and scores it by wins less losses.
#[inline(always)]
pub fn think(
    kernel: impl Kernel,
    turn: &Turn,
    playouts: u32,
    random: &mut Random,
    context: &Context,
) -> Explanation {
    let (mut scores, mut empties, mut nodes) = (Vec::new(), Vec::new(), 1);
    for square in turn.moves {
        let (after, mut value) = (turn.position.play_with(kernel, square), 0);
        for _ in 0..playouts.div_ceil(turn.moves.len()) {
            if context.is_stopped() {
                break;
            }
            let end = play_out(kernel, after, &mut empties, random);
            nodes += u64::from(turn.position.empty().len() - end.empty().len());
            let lead = end.score(Scoring::Plain).signum();
            value += if end.to_move() == turn.position.to_move() { lead } else { -lead };
        }
        scores.push(Score { square, value, bound: Bound::Exact });
    }
    let best = scores.iter().min_by_key(|score| Reverse(score.value));
    let square = best.expect("a turn has a legal move").square;
    Explanation { scores, nodes: Some(nodes), ..Explanation::bare(square) }
}

/// The end of a random game from `position`. `empties` is only room to work in.
///
/// Finding every legal move would take a listing several times as long as this, which tries the
/// empty squares in a random order and plays the first that is legal. Each is still equally likely.
#[inline(always)]
fn play_out(
    kernel: impl Kernel,
    mut position: Position,
    empties: &mut Vec<Square>,
    random: &mut Random,
) -> Position {
    empties.clear();
    empties.extend(position.empty());
    let mut passes = 0;
    while passes < 2 {
        let moves = position.moves_with(kernel);
        if moves.is_empty() && position.game() == Game::TicTacToe {
            break;
        }
        let legal = (0..empties.len()).rev().find(|&last| {
            empties.swap(random.rnd(last as i16 + 1) as usize, last);
            moves.contains(empties[last])
        });
        (position, passes) = match legal {
            Some(index) => (position.play_with(kernel, empties.swap_remove(index)), 0),
            None => (position.pass(), passes + 1),
        };
    }
    position
}
