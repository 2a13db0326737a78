//! What moves are worth at any point of a game: proven where that is within reach, else estimated.

use serde::{Deserialize, Serialize};

use crate::games::transcript::outcome;
use crate::games::{Game, Ply, Position, Scoring, Square};
use crate::i18n::{Message, msg};
use crate::jobs::{Context, Post, Work};
use crate::solver::master::{Effort, Master, Wanted};
use crate::solver::{Judgement, Solver};
use crate::sorting::Arrange;

/// How many moves an estimate looks ahead. Hints and reviews share it, so that they agree.
pub const USUAL_DEPTH: u32 = 12;
/// An estimate that falls by less than this may have done so by its own error.
const LEAST_ESTIMATED_MISTAKE: i32 = 4;

/// What a value rests on, from the surest to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Proof,
    /// A search with the master's weights.
    Weights,
    /// The solver's own look-ahead, on a board that the weights do not know.
    LookAhead,
    /// The same, because the weights could not be fetched.
    WeightsMissing,
}

impl Basis {
    pub fn is_proof(self) -> bool {
        self == Self::Proof
    }

    /// What goes before a figure that rests on it, where there is no room for a word.
    pub fn sign(self) -> &'static str {
        if self.is_proof() { "" } else { "~" }
    }

    /// A value as people say it.
    pub fn show(self, game: Game, value: i32) -> Message {
        let value = outcome(game, value);
        if self.is_proof() { value } else { msg!("about {value}", "約 {value}", value) }
    }

    /// A value in the little room that a square has.
    pub fn label(self, game: Game, value: i32) -> Message {
        outcome(game, value).map(|text| format!("{}{text}", self.sign()))
    }

    /// What [`Self::sign`] means, in a line or two of the game table.
    pub fn key(self) -> Option<Message> {
        Some(match self {
            Self::Proof => return None,
            Self::Weights => {
                msg!("~ is an estimate, not a proof.", "~ は、読み切っていない予想です。")
            }
            Self::LookAhead => msg!(
                "~ is a rough estimate: master's weights do not fit this board.",
                "~ は大まかな予想です。この形には master の重みを使えません。"
            ),
            Self::WeightsMissing => msg!(
                "~ is a rough estimate: master's weights could not be loaded.",
                "~ は大まかな予想です。master の重みを読みこめませんでした。"
            ),
        })
    }
}

/// Some or all of the moves of a position, each with the final lead that it gives its side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Values {
    /// Best first, and never empty.
    pub moves: Vec<(Square, i32)>,
    pub basis: Basis,
}

/// What is known of one move, for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assessment {
    /// The value before the move.
    pub value: i32,
    /// How much less it was after.
    pub loss: i32,
    /// A move that loses nothing: the one that was made, if it is such.
    pub best: Square,
    pub basis: Basis,
}

impl From<Judgement> for Assessment {
    fn from(Judgement { value, loss, best }: Judgement) -> Self {
        Self { value, loss, best, basis: Basis::Proof }
    }
}

impl Assessment {
    pub fn is_mistake(self) -> bool {
        self.loss >= if self.basis.is_proof() { 1 } else { LEAST_ESTIMATED_MISTAKE }
    }

    pub fn value_after(self) -> i32 {
        self.value - self.loss
    }
}

/// An assessment in JSON, where proven values and estimates never share a field.
#[derive(Serialize)]
pub struct AssessmentData {
    value: Option<i32>,
    cost: Option<i32>,
    best: Option<Square>,
    estimate: Option<EstimateData>,
}

#[derive(Serialize)]
struct EstimateData {
    value: i32,
    cost: i32,
    best: Square,
    basis: Basis,
}

impl From<Option<Assessment>> for AssessmentData {
    fn from(assessment: Option<Assessment>) -> Self {
        let proof = assessment.filter(|it| it.basis.is_proof());
        let estimate = assessment.filter(|_| proof.is_none());
        Self {
            value: proof.map(|it| it.value),
            cost: proof.map(|it| it.loss),
            best: proof.map(|it| it.best),
            estimate: estimate.map(|it| EstimateData {
                value: it.value,
                cost: it.loss,
                best: it.best,
                basis: it.basis,
            }),
        }
    }
}

impl Values {
    fn new(mut moves: Vec<(Square, i32)>, basis: Basis) -> Option<Self> {
        moves.arrange_by_key(|&(_, value)| -value);
        (!moves.is_empty()).then_some(Self { moves, basis })
    }

    /// From values in hundredths of a disc.
    fn in_discs(moves: Vec<(Square, i32)>, basis: Basis) -> Option<Self> {
        let mut values = Self::new(moves, basis)?;
        for (_, value) in &mut values.moves {
            *value = ((*value + 50 * value.signum()) / 100).clamp(-64, 64);
        }
        Some(values)
    }

    /// `None` if `square` is not among the moves.
    pub fn assess(&self, square: Square) -> Option<Assessment> {
        let (best, value) = self.moves[0];
        let loss = value - self.moves.iter().find(|it| it.0 == square)?.1;
        let best = if loss == 0 { square } else { best };
        Some(Assessment { value, loss, best, basis: self.basis })
    }
}

/// The solver and the master, on one thread. Its answers depend on the question alone. They are
/// `None` if there is no move or the context is stopped. Since it may fetch the weights, it belongs
/// in a job's slices.
pub struct Valuer {
    scoring: Scoring,
    solver: Solver,
    /// Made for the first estimate that can use it, and then `None` inside if that failed.
    master: Option<Option<Master>>,
}

impl Valuer {
    /// The solver's table, which is large enough for some seconds of search.
    const TABLE_BYTES: usize = 64 << 20;

    pub fn new(scoring: Scoring, context: &Context) -> Self {
        let solver = Solver::new(Self::TABLE_BYTES, context.host).with_scoring(scoring);
        Self { scoring, solver, master: None }
    }

    /// A best move and its exact value, if that takes at most `budget` nodes, which it spends.
    pub fn prove_best(
        &mut self,
        position: &Position,
        budget: &mut u64,
        context: &Context,
    ) -> Option<(Square, i32)> {
        // Nothing beats the whole board, and the solver would not try a position so early.
        let size = (!position.holes()).len() as i32;
        let takes_all = |&square: &Square| {
            let next = position.play(square);
            next.is_over() && next.score(self.scoring) == -size
        };
        if let Some(square) = position.moves().into_iter().find(takes_all) {
            return Some((square, size));
        }
        let best = self.solver.best_move(position, *budget, context);
        *budget = budget.saturating_sub(self.solver.nodes());
        best
    }

    /// The exact value of every move, if that takes at most `budget` nodes.
    pub fn prove(&mut self, position: &Position, budget: u64, context: &Context) -> Option<Values> {
        Values::new(self.solver.move_values(position, budget, context)?, Basis::Proof)
    }

    /// The exact value of one move, however long that takes.
    pub fn prove_move(&mut self, Ply { before, square }: Ply, context: &Context) -> Option<i32> {
        let next = before.play(square).skip_pass();
        let value = match next.is_over() {
            true => next.score(self.scoring),
            false => self.solver.best_move(&next, u64::MAX, context)?.1,
        };
        Some(if next.to_move() == before.to_move() { value } else { -value })
    }

    /// An estimate of every move. Tic-tac-toe needs none, and is proven.
    pub fn estimate(
        &mut self,
        position: &Position,
        depth: u32,
        context: &Context,
    ) -> Option<Values> {
        self.estimate_some(position, Wanted::Every, depth, context)
    }

    /// An estimate of one move against the best.
    pub fn assess(&mut self, ply: Ply, depth: u32, context: &Context) -> Option<Assessment> {
        self.estimate_some(&ply.before, Wanted::BestAnd(ply.square), depth, context)?
            .assess(ply.square)
    }

    fn estimate_some(
        &mut self,
        position: &Position,
        wanted: Wanted,
        depth: u32,
        context: &Context,
    ) -> Option<Values> {
        if position.game() == Game::TicTacToe {
            return self.prove(position, 0, context);
        }
        // With nothing to prune by, the solver's look-ahead is given half the depth, but an even one.
        let mut look_ahead = |basis| {
            let values = self.solver.guess_move_values(
                position,
                (depth / 2).next_multiple_of(2),
                context,
            )?;
            Values::in_discs(values, basis)
        };
        if !Master::applies_to(position) {
            return look_ahead(Basis::LookAhead);
        }
        let load = || Master::new(self.scoring, context.host).ok();
        let Some(master) = self.master.get_or_insert_with(load) else {
            return look_ahead(Basis::WeightsMissing);
        };
        let moves =
            master.appraise(position, wanted, Effort { depth, proven_empties: 0 }, context)?.moves;
        Values::in_discs(
            moves.into_iter().map(|it| (it.0, it.1.hundredths())).collect(),
            Basis::Weights,
        )
    }
}

/// The work of a hint, done as a `jobs::Single`. It posts an estimate of every move at once, and
/// then their exact values if those are within reach.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hint {
    pub position: Position,
    pub scoring: Scoring,
}

impl Hint {
    /// As large a budget as a person will wait for: some seconds' worth.
    const BUDGET: u64 = 500_000_000;
    /// A proof this cheap comes before an estimate could be read.
    const INSTANT: u64 = 200_000;
}

impl Work for Hint {
    type Slice = ();
    type Output = Values;
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        let mut valuer = Valuer::new(self.scoring, context);
        if let Some(values) = valuer.prove(&self.position, Self::INSTANT, context) {
            return post(values);
        }
        valuer.estimate(&self.position, USUAL_DEPTH, context).map(post);
        valuer.prove(&self.position, Self::BUDGET, context).map(post);
    }
}
