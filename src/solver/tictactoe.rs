//! Tic-tac-toe is small enough for plain alpha-beta.

use crate::games::{Position, Scoring, Square};

/// 1, 0 or -1 for the side to move. Counts the positions visited in `nodes`.
pub fn value(position: &Position, nodes: &mut u64) -> i32 {
    search(position, -1, 1, nodes)
}

fn search(position: &Position, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    let moves = position.moves();
    if moves.is_empty() {
        return position.score(Scoring::Plain);
    }
    for square in moves {
        alpha = alpha.max(-search(&position.play(square), -beta, -alpha, nodes));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

pub fn move_values(position: &Position, nodes: &mut u64) -> Vec<(Square, i32)> {
    position
        .moves()
        .into_iter()
        .map(|square| (square, -value(&position.play(square), nodes)))
        .collect()
}
