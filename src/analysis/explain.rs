//! Why a player makes a move: its score for each square, and its search tree.

use serde::{Deserialize, Serialize};

use super::values::{USUAL_DEPTH, Valuer, Values};
use crate::games::{Record, Scoring};
use crate::jobs::{Context, Post, Work};
use crate::players::{Entrant, Explanation, Forfeit, Seed, Turn};

/// The most nodes spent on proving the values: a fraction of a second.
const BUDGET: u64 = 5_000_000;

/// The work of asking a player for one move, as if that were its first of a game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Question {
    pub entrant: Entrant,
    /// A listing cannot report a tree, but a bundled one searches just as its native twin does.
    pub twin: Option<Entrant>,
    /// The game so far, which must not be over.
    pub record: Record,
    pub seed: Seed,
    /// How many levels of the tree to keep.
    pub levels: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub explanation: Explanation,
    /// The native player that the tree is from, if it is not this player's own.
    pub tree_from: Option<String>,
    /// `None` for a player that is no listing.
    pub statements: Option<u64>,
    pub drew_random: bool,
    /// What each move is really worth, whatever the player thinks.
    pub values: Option<Values>,
}

impl Question {
    fn ask(&self, entrant: &Entrant, context: &Context) -> Result<Answer, Forfeit> {
        let turn = Turn::after(&self.record).expect("the game is not over");
        let mut player = entrant.player();
        player.start_game(self.seed.random());
        Ok(Answer {
            explanation: player.explain(&turn, self.levels, context)?,
            tree_from: None,
            statements: entrant.budget().is_some().then(|| player.statements()),
            drew_random: player.random().is_some(),
            values: None,
        })
    }

    fn add_tree_of_twin(&self, mut answer: Answer, context: &Context) -> Result<Answer, Forfeit> {
        let Some(twin) = &self.twin else { return Ok(answer) };
        let (own, twins) = (&mut answer.explanation, self.ask(twin, context)?.explanation);
        if twins.square == own.square && !twins.tree.is_empty() {
            // A listing that prunes reports no score for a move that it only bounded.
            if own.scores.len() < twins.scores.len() {
                own.scores = twins.scores;
            }
            (own.nodes, own.tree) = (twins.nodes, twins.tree);
            answer.tree_from = Some(twin.name().into());
        }
        Ok(answer)
    }

    fn values(&self, context: &Context) -> Option<Values> {
        let (mut valuer, position) =
            (Valuer::new(Scoring::Tournament, context), self.record.position());
        valuer
            .prove(&position, BUDGET, context)
            .or_else(|| valuer.estimate(&position, USUAL_DEPTH, context))
    }
}

impl Work for Question {
    type Slice = ();
    type Output = Result<Answer, Forfeit>;
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        let answer = self.ask(&self.entrant, context);
        let answer = answer.and_then(|answer| self.add_tree_of_twin(answer, context));
        let answer = answer.map(|answer| Answer { values: self.values(context), ..answer });
        // An answer that was cut short says nothing about the player.
        if !context.is_stopped() {
            post(answer);
        }
    }
}
