//! Another try at a move of a reviewed game.

use serde::{Deserialize, Serialize};

use crate::analysis::values::{Assessment, Basis, USUAL_DEPTH, Valuer};
use crate::games::{Ply, Scoring, Square};
use crate::i18n::{Message, msg};
use crate::jobs::{Context, Post, Work};

/// Two estimates that differ by no more than this cannot be told apart.
const ESTIMATED_TIE: i32 = 1;

/// The work of comparing a new move with the one that was played. It is done as a `jobs::Single`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Attempt {
    pub played: Ply,
    pub square: Square,
    /// What the review knows of the move that was played. If that is proven, so is the answer.
    pub known: Option<Assessment>,
    pub scoring: Scoring,
}

/// The values of the best move, the move that was played and the new one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tried {
    best: i32,
    played: i32,
    new: i32,
    basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    Best,
    Better,
    Same,
    Worse,
}

impl Attempt {
    fn answer(&self, context: &Context) -> Option<Tried> {
        let (mut valuer, before) = (Valuer::new(self.scoring, context), self.played.before);
        if let Some(known) = self.known.filter(|it| it.basis.is_proof()) {
            let new = match self.square {
                square if square == known.best => known.value,
                square if square == self.played.square => known.value_after(),
                square => valuer.prove_move(Ply { before, square }, context)?,
            };
            return Some(Tried {
                best: known.value,
                played: known.value_after(),
                new,
                basis: known.basis,
            });
        }
        let values = valuer.estimate(&before, USUAL_DEPTH, context)?;
        let (played, new) = (values.assess(self.played.square)?, values.assess(self.square)?);
        Some(Tried {
            best: played.value,
            played: played.value_after(),
            new: new.value_after(),
            basis: values.basis,
        })
    }
}

impl Work for Attempt {
    type Slice = ();
    type Output = Tried;
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        self.answer(context).map(post);
    }
}

impl Tried {
    pub fn comparison(self) -> Comparison {
        let tie = if self.basis.is_proof() { 0 } else { ESTIMATED_TIE };
        match self.new - self.played {
            _ if self.new == self.best => Comparison::Best,
            gain if gain > tie => Comparison::Better,
            gain if gain < -tie => Comparison::Worse,
            _ => Comparison::Same,
        }
    }

    /// A word on the new move, and then the values that it rests on.
    pub fn verdict(self, attempt: &Attempt) -> Message {
        let (old, new) = (attempt.played, Ply { square: attempt.square, ..attempt.played });
        let word = match (self.comparison(), self.basis.is_proof()) {
            (Comparison::Best, true) => {
                msg!("Yes! {new} is a best move.", "正解です! {new} は最善の手です。")
            }
            (Comparison::Best, false) => {
                msg!("Yes! {new} looks best.", "正解です! {new} がいちばんよさそうです。")
            }
            _ if old == new => {
                msg!("{new} is the move that was played.", "{new} は、試合で打った手です。")
            }
            (Comparison::Better, true) => msg!(
                "{new} is better! Another is better still.",
                "{new} のほうがよい手です! もっとよい手もあります。"
            ),
            (Comparison::Better, false) => msg!(
                "{new} looks better! Another looks better still.",
                "{new} のほうがよさそうです! もっとよい手もありそうです。"
            ),
            (Comparison::Same, true) => {
                msg!("{new} is no better than {old}.", "{new} は、{old} と同じ値です。")
            }
            (Comparison::Same, false) => msg!(
                "{new} looks much the same as {old}.",
                "{new} は、{old} と同じくらいのようです。"
            ),
            (Comparison::Worse, true) => {
                msg!("{new} is worse than {old}.", "{new} は、{old} より悪い手です。")
            }
            (Comparison::Worse, false) => {
                msg!("{new} looks worse than {old}.", "{new} は、{old} より悪そうです。")
            }
        };
        let [now, then] = [self.new, self.played].map(|it| self.basis.show(old.before.game(), it));
        let values =
            msg!("Now: {now}. In the game: {then}.", "今の手: {now}、試合の手: {then}", now, then);
        Message::lines([word, values])
    }
}
