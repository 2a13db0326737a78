//! Where a player throws discs away, over the games of a match.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::review::KeyMove;
use super::squares::SquareKind;
use super::values::{Assessment, Basis, Valuer};
use crate::arena::{GameLog, OneGame, Seat};
use crate::games::{Position, Record, Scoring};
use crate::jobs::{Context, Job, Post, Progress, Work};
use crate::players::Forfeit;
use crate::sorting::Arrange;

/// The effort for one move: less than a review's, since errors even out over many games.
const DEPTH: u32 = 6;
const BUDGET: u64 = 100_000;
const STAGES: usize = 6;
const WORST_MOVES: usize = 3;

/// Plays the game whose number is the slice, and assesses the first player's moves.
#[derive(Clone, Serialize, Deserialize)]
pub struct LossesWork(pub OneGame);

#[derive(Serialize, Deserialize)]
pub struct AssessedGame {
    log: GameLog,
    /// Each with the index of its move.
    assessments: Vec<(usize, Assessment)>,
}

impl Work for LossesWork {
    type Slice = u64;
    type Output = AssessedGame;
    type Cache = Option<Valuer>;

    fn run(&self, number: u64, cache: &mut Option<Valuer>, context: &Context, post: Post<Self>) {
        let Some(log) = OneGame { number, ..self.0.clone() }.play(context) else { return };
        let valuer = cache.get_or_insert_with(|| Valuer::new(Scoring::Tournament, context));
        let conditions = &self.0.conditions;
        let given = conditions.start.plies().len() + conditions.opening as usize;
        let plies = log.plies.iter().enumerate().skip(given).rev();
        let own = plies.filter(|(_, ply)| log.seat_of(ply.before.to_move()) == Seat::A);
        // Once a position is too hard to prove, the earlier ones are not tried.
        let mut is_in_reach = true;
        let assessments = own.map(|(index, &ply)| {
            let proof = is_in_reach.then(|| valuer.prove(&ply.before, BUDGET, context)).flatten();
            is_in_reach = proof.is_some();
            let proof = proof.and_then(|values| values.assess(ply.square));
            Some((index, proof.or_else(|| valuer.assess(ply, DEPTH, context))?))
        });
        if let Some(assessments) =
            assessments.collect::<Option<_>>().filter(|_| !context.is_stopped())
        {
            post(AssessedGame { log, assessments });
        }
    }
}

/// Some moves, and the discs that they threw away.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Cost {
    pub moves_judged: u64,
    pub moves_proven: u64,
    /// That of the proven moves, and that of the others.
    pub cost: u64,
    pub estimated_cost: u64,
}

impl Cost {
    fn add(&mut self, Assessment { loss, basis, .. }: Assessment) {
        self.moves_judged += 1;
        self.moves_proven += u64::from(basis.is_proof());
        *(if basis.is_proof() { &mut self.cost } else { &mut self.estimated_cost }) += loss as u64;
    }

    pub fn discs(self) -> u64 {
        self.cost + self.estimated_cost
    }
}

pub struct WorstMove {
    /// The number of its game in the match.
    pub game: u64,
    pub record: Record,
    pub key: KeyMove,
}

pub struct LossesJob {
    pub work: LossesWork,
    begun: u64,
    /// The games lost, drawn and won.
    pub outcomes: [u64; 3],
    pub total: Cost,
    /// By the numbers of the moves, which count from the first on the match's board.
    pub stages: Vec<(RangeInclusive<usize>, Cost)>,
    pub squares: [(SquareKind, Cost); 5],
    /// The worst first, no two on the same board.
    pub worst: Vec<WorstMove>,
    /// The weakest that any value rests on.
    pub basis: Basis,
    /// The games that either side forfeited.
    pub forfeits: u64,
    /// The earliest of those: its number, who forfeited and how.
    pub first_forfeit: Option<(u64, Seat, Forfeit)>,
}

impl LossesJob {
    /// The number of `game` does not matter.
    pub fn new(game: OneGame) -> Self {
        let moves = game.conditions.start.start().empty().len() as usize;
        let length = moves.div_ceil(STAGES).max(1);
        let stage = |first: usize| (first..=moves.min(first + length - 1), Cost::default());
        Self {
            work: LossesWork(game),
            begun: 0,
            outcomes: [0; 3],
            total: Cost::default(),
            stages: (1..=moves).step_by(length).map(stage).collect(),
            squares: SquareKind::ALL.map(|kind| (kind, Cost::default())),
            worst: Vec::new(),
            basis: Basis::Proof,
            forfeits: 0,
            first_forfeit: None,
        }
    }

    pub fn games(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    fn keep_worst(&mut self) {
        self.worst.arrange_by_key(|it| {
            (Reverse((it.key.swing(), it.key.assessment.loss)), it.game, it.key.index)
        });
        let mut seen = Vec::<Position>::new();
        self.worst.retain(|it| {
            let is_kept = seen.len() < WORST_MOVES && !seen.contains(&it.key.ply.before);
            seen.extend(is_kept.then_some(it.key.ply.before));
            is_kept
        });
    }
}

impl Job for LossesJob {
    type Work = LossesWork;

    fn work(&self) -> LossesWork {
        self.work.clone()
    }

    fn next_slice(&mut self) -> Option<u64> {
        (self.begun < self.work.0.conditions.games).then(|| {
            self.begun += 1;
            self.begun
        })
    }

    fn merge(&mut self, AssessedGame { log, assessments }: AssessedGame) {
        self.outcomes[log.outcome() as usize] += 1;
        let record = log.to_record(self.work.0.conditions.start.start());
        for (index, assessment) in assessments {
            let ply = log.plies[index];
            let stage = self.stages.iter_mut().find(|it| it.0.contains(&(index + 1)));
            stage.expect("each move fills an empty square").1.add(assessment);
            self.squares[SquareKind::of(ply.square, &ply.before) as usize].1.add(assessment);
            self.total.add(assessment);
            self.basis = self.basis.max(assessment.basis);
            if assessment.is_mistake() {
                let key = KeyMove { index, ply, assessment };
                self.worst.push(WorstMove { game: log.number, record: record.clone(), key });
            }
        }
        self.keep_worst();
        if let Some((seat, forfeit)) = log.forfeit {
            self.forfeits += 1;
            if self.first_forfeit.as_ref().is_none_or(|first| log.number < first.0) {
                self.first_forfeit = Some((log.number, seat, forfeit));
            }
        }
    }

    fn progress(&self) -> Progress {
        Progress { done: self.games(), total: Some(self.work.0.conditions.games) }
    }
}
