//! What a learner knows, as it is shown on a board.

use serde::{Deserialize, Serialize};

use crate::games::{Position, Square};
use crate::i18n::{Message, msg};
use crate::jobs::Context;
use crate::players::Score;
use crate::players::learning::{Knowledge, Pupil, Unit};
use crate::report::{Diagram, Heat, Label};

/// How many positions of its favourite game are looked into.
const POSITIONS_FOLLOWED: usize = 4;

/// What a learner knew, and what it thought of one position.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sight {
    pub position: Position,
    pub knowledge: Knowledge,
}

impl Sight {
    /// This runs the learner's listing, so it belongs in a job's slice.
    pub fn of(pupil: &Pupil, position: Position, context: &Context) -> Self {
        Self { position, knowledge: pupil.knowledge(&position, context) }
    }

    /// That of `position`, and those that follow it while both sides play the learner's favourite.
    pub fn along(pupil: &Pupil, position: Position, context: &Context) -> Vec<Self> {
        let mut sights = vec![Self::of(pupil, position, context)];
        while let Some(last) = sights.last().filter(|_| sights.len() < POSITIONS_FOLLOWED)
            && let Some(square) = last.favourite().filter(|_| !last.has_weights())
            && let Some(next) = Some(last.position.play(square)).filter(|it| !it.is_over())
        {
            sights.push(Self::of(pupil, next.skip_pass(), context));
        }
        sights
    }

    /// The first of the moves that it thinks most of.
    pub fn favourite(&self) -> Option<Square> {
        self.knowledge.moves.iter().rev().max_by_key(|it| it.value).map(|it| it.square)
    }

    /// Whether its numbers are one for each square of the board, whatever the position.
    pub fn has_weights(&self) -> bool {
        !self.knowledge.squares.is_empty()
    }

    pub fn has_beads(&self) -> bool {
        !self.has_weights() && self.knowledge.unit == Unit::Beads
    }

    /// The weights if it has any, or else the numbers of the moves.
    pub fn numbers(&self) -> impl Iterator<Item = &Score> {
        let Knowledge { squares, moves, .. } = &self.knowledge;
        let all = if self.has_weights() { squares } else { moves };
        all.iter().filter(|it| !self.position.holes().contains(it.square))
    }

    pub fn number_at(&self, square: Square) -> Option<i32> {
        self.numbers().find(|it| it.square == square).map(|it| it.value)
    }

    /// Where `value` lies among its numbers. A weight of 0 is always in the middle.
    pub fn heat(&self, value: i32) -> Heat {
        let values = || self.numbers().map(|it| f64::from(it.value));
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let value = f64::from(value);
        Heat(match self.has_weights() {
            // The corners dwarf the rest, which the root keeps from all looking alike.
            true => 0.5 + (value.abs() / high.max(-low).max(1.0)).sqrt().copysign(value) / 2.0,
            false if low < high => (value - low) / (high - low),
            false => 0.5,
        })
    }

    /// A few words for what its numbers are.
    pub fn title(&self) -> Message {
        match (self.has_weights(), self.has_beads()) {
            (true, _) => msg!("Weights of the squares", "マスの重み"),
            (_, true) => msg!("Beads in the box", "箱の中のビーズ"),
            _ => msg!("Scores of the moves", "手の点数"),
        }
    }

    /// How to read its numbers.
    pub fn key(&self) -> Message {
        match (self.has_weights(), self.has_beads()) {
            _ if self.numbers().next().is_none() && !self.position.is_over() => msg!(
                "It shows no numbers here. A listing gives square S the number V with PRINT S,V.",
                "ここでは数を出しません。プログラムで PRINT S,V とすると、マス S に数 V が出ます。"
            ),
            (true, _) => msg!(
                "Each number is what it thinks a disc of its own is worth on that square.",
                "数は、そのマスに自分の石があると、どれだけよいと考えているかを表します。"
            ),
            (_, true) => msg!(
                "The more beads a square has, the more it likes to play there.",
                "ビーズが多いマスほど、そこに打ちたいと考えています。"
            ),
            _ => msg!(
                "The higher a square's score, the more it likes to play there.",
                "点数が高いマスほど、そこに打ちたいと考えています。"
            ),
        }
    }

    pub fn diagram(&self) -> Diagram {
        let label = |&Score { square, value, .. }: &Score| match self.has_beads() {
            true => (square, Label::Beads(value.max(0).unsigned_abs())),
            false => (square, Label::Score(Message::verbatim(value), Some(self.heat(value)))),
        };
        Diagram {
            labels: self.numbers().map(label).collect(),
            ..Diagram::marked(self.position, None)
        }
    }
}
