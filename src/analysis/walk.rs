//! Leading a player through every game that an opponent could give it.

use crate::games::{Bitboard, Color, Position, Record, Square};
use crate::players::{Entrant, Player, Seed, Turn};

/// Plays the opponent in a [`walk`], and sees all that happens.
pub trait Explorer {
    /// The opponent's moves to try in `position`: by default, all.
    fn replies(&mut self, position: &Position) -> Bitboard {
        position.moves()
    }

    /// Gets the player's move, or gives `None` to follow this game no further.
    fn ask(&mut self, record: &Record, turn: &Turn, player: &mut dyn Player) -> Option<Square>;

    fn game_over(&mut self, _record: &Record) {}
}

/// What the player did to find its moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub statements: u64,
    pub drew_random: bool,
}

impl std::ops::AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.statements += more.statements;
        self.drew_random |= more.drew_random;
    }
}

/// Plays `entrant` as `color` from `start`. The player is copied wherever the opponent has a
/// choice, so each game goes just as it would if it were played alone with `seed`.
pub fn walk(
    entrant: &Entrant,
    start: &Record,
    color: Color,
    seed: Seed,
    explorer: &mut impl Explorer,
) -> Work {
    let mut player = entrant.player();
    player.start_game(seed.random());
    let mut walk = Walk { record: start.clone(), color, explorer, work: Work::default() };
    walk.go_on(&mut *player);
    walk.work
}

struct Walk<'a, E> {
    record: Record,
    color: Color,
    explorer: &'a mut E,
    work: Work,
}

impl<E: Explorer> Walk<'_, E> {
    fn go_on(&mut self, player: &mut dyn Player) {
        let Some(turn) = Turn::after(&self.record) else {
            return self.explorer.game_over(&self.record);
        };
        if turn.position.to_move() == self.color {
            let before = player.statements();
            let answer = self.explorer.ask(&self.record, &turn, player);
            self.work += Work {
                statements: player.statements() - before,
                drew_random: player.random().is_some(),
            };
            answer.into_iter().for_each(|square| self.try_move(square, player));
            return;
        }
        let mut replies = self.explorer.replies(&turn.position).into_iter().peekable();
        while let Some(square) = replies.next() {
            match replies.peek() {
                Some(_) => self.try_move(square, &mut *player.fork()),
                None => self.try_move(square, player),
            }
        }
    }

    fn try_move(&mut self, square: Square, player: &mut dyn Player) {
        self.record.play(square).expect("explorers give legal squares");
        self.go_on(player);
        self.record.undo();
    }
}
