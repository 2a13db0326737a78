//! All that a move may depend on, so that it can be made again.

use serde::{Deserialize, Serialize};

use crate::games::{Position, Record};
use crate::jobs::Context;
use crate::players::{BasicPlayer, Entrant, Player, Seed, Turn};

/// A position, and how the learner's program came to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Situation {
    /// The game that led to the position. It has no moves if the check set the board up.
    pub record: Record,
    /// Each move that the program had been asked for since it was loaded, this one last. Its
    /// variables and its random numbers follow from them. Empty if a person made the move.
    pub questions: Vec<Question>,
}

/// One request for a move.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Question {
    pub position: Position,
    /// Where the random numbers start. `None` if they go on from the move before.
    pub seed: Option<Seed>,
}

impl Question {
    /// Gives `player` its random numbers, and the turn to put to it.
    pub(super) fn prepare(self, player: &mut BasicPlayer) -> Turn<'static> {
        if let Some(seed) = self.seed {
            player.computer_mut().machine.random = seed.random();
        }
        Turn::at(self.position).expect("only a side that can move is asked")
    }
}

impl Situation {
    pub(super) fn of_person(record: Record) -> Self {
        Self { record, questions: Vec::new() }
    }

    /// The end of `record`, for a program that was given `seed` and has made every move of the side
    /// to move but those among the first `opening`.
    pub(super) fn in_game(record: Record, opening: usize, seed: Seed) -> Self {
        let color = record.position().to_move();
        let earlier = record.plies().iter().skip(opening).map(|ply| ply.before);
        let own = earlier.filter(|it| it.to_move() == color).chain([record.position()]);
        let mut seed = Some(seed);
        let questions = own.map(|position| Question { position, seed: seed.take() }).collect();
        Self { record, questions }
    }

    pub fn position(&self) -> Position {
        self.record.position()
    }

    /// The listing of `entrant` just as it was before the move, and its turn, ready to be stepped
    /// through. `None` if a person made the move, or the listing no longer gets this far.
    pub fn restore(
        &self,
        entrant: &Entrant,
        context: &Context,
    ) -> Option<(BasicPlayer, Turn<'static>)> {
        let (mut player, (last, earlier)) = (entrant.basic_player()?, self.questions.split_last()?);
        for question in earlier {
            let turn = question.prepare(&mut player);
            player.choose(&turn, context).ok()?;
        }
        let turn = last.prepare(&mut player);
        Some((player, turn))
    }
}
