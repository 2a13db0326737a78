//! One thing that is asked of a pupil outside a training: by a person who teaches it, or looks into it.

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Culprit, Failure, Sight};
use crate::games::{Color, Position, Record, Square};
use crate::jobs::{Context, Post, Work};
use crate::players::learning::Pupil;
use crate::players::{Forfeit, Player, Seed, Turn};

#[derive(Clone, Serialize, Deserialize)]
pub struct Question {
    /// Work is shared between threads, and a listing's machine cannot be.
    pupil: Arc<Mutex<Pupil>>,
    topic: Topic,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Topic {
    /// What it knows of this position, and of those that it would play on to.
    Position(Position),
    /// Its next move in a game, or what it learns if that is over.
    ///
    /// A pupil is data only between games, so it is taken through the game again from the start,
    /// where the seed makes it choose as it did. That also lets a person take moves back.
    Game { record: Record, given_moves: usize, color: Color, seed: Seed },
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Answer {
    Sights(Vec<Sight>),
    Move(Square, Sight),
    /// What it has become, and what it now knows of the position of each of its moves.
    Learnt(Box<Pupil>, Vec<Sight>),
    Failed(Failure),
}

impl Question {
    pub fn new(pupil: Pupil, topic: Topic) -> Self {
        Self { pupil: Arc::new(pupil.into()), topic }
    }

    /// A copy of the pupil as it was when it was asked.
    pub fn pupil(&self) -> Pupil {
        self.pupil.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn answer(&self, context: &Context) -> Result<Answer, Failure> {
        let (record, given_moves, color, seed) = match &self.topic {
            &Topic::Position(position) => {
                return Ok(Answer::Sights(Sight::along(&self.pupil(), position, context)));
            }
            Topic::Game { record, given_moves, color, seed } => {
                (record, *given_moves, *color, seed)
            }
        };
        let blame = |culprit| move |forfeit: Forfeit| Failure { culprit, forfeit };
        let mut pupil = self.pupil();
        pupil.start_game(seed.random());
        let own = record.plies()[given_moves..].iter().filter(|it| it.before.to_move() == color);
        let positions = Vec::from_iter(own.map(|ply| ply.before));
        for turn in positions.iter().copied().filter_map(Turn::at) {
            pupil.choose(&turn, context).map_err(blame(Culprit::Pupil))?;
        }
        let end = record.position();
        if let Some(turn) = Turn::at(end) {
            let square = pupil.choose(&turn, context).map_err(blame(Culprit::Pupil))?;
            return Ok(Answer::Move(square, Sight::of(&self.pupil(), end, context)));
        }
        pupil.finish_game(&end, color, end.winner(), context).map_err(blame(Culprit::Learning))?;
        let sights = positions.into_iter().map(|it| Sight::of(&pupil, it, context)).collect();
        Ok(Answer::Learnt(pupil.into(), sights))
    }
}

impl Work for Question {
    type Slice = ();
    type Output = Answer;
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        let answer = self.answer(context).unwrap_or_else(Answer::Failed);
        if !context.is_stopped() {
            post(answer);
        }
    }
}
