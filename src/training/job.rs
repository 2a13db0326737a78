//! Scheduling a training, and keeping what it finds.

use std::collections::VecDeque;

use super::course::{Output, Slice};
use super::{Course, Failure, Judgement, Sight, plan};
use crate::arena::{Results, Tally};
use crate::jobs::{Job, Progress};
use crate::players::Forfeit;
use crate::players::learning::Pupil;

/// All that it holds is a few things for each stage, however many games there are.
pub struct Training {
    course: Course,
    pupil: Pupil,
    /// The games that the pupil had learnt from before this training.
    earlier_games: u64,
    /// The games of a measurement, if the user chose that.
    test_games: Option<u64>,
    stages: Vec<Stage>,
    /// How many of the stages the pupil has come to.
    reached: usize,
    sights: Vec<Sight>,
    yardstick: Option<Results>,
    failure: Option<Failure>,
    waiting: VecDeque<Slice>,
}

/// A pause in the training.
#[derive(Default)]
struct Stage {
    games: u64,
    /// How many games it is to play there against each opponent, and what came of them.
    planned: [u64; 2],
    measures: [Option<Measure>; 2],
    sight: Option<Sight>,
}

/// How the frozen pupil did against one opponent.
pub struct Measure {
    /// The games of this training that it had learnt from.
    pub trained: u64,
    pub results: Results,
    /// For the pupil and then its opponent, how many games it forfeited, and one of those.
    pub forfeits: [Option<(u64, Forfeit)>; 2],
}

impl Measure {
    fn new(trained: u64, tally: &Tally) -> Self {
        let forfeits = tally.sides.each_ref().map(|side| {
            side.first_forfeits().next().map(|(_, forfeit)| (side.forfeited(), forfeit.clone()))
        });
        Self { trained, results: tally.results(), forfeits }
    }
}

impl Training {
    /// With no `test_games`, measuring is kept to a small share of the cost.
    pub fn new(mut pupil: Pupil, course: Course, test_games: Option<u64>) -> Self {
        let games = course.conditions.games;
        pupil.plan(games);
        let stage = |games| Stage { games, ..Stage::default() };
        Self {
            earlier_games: pupil.games(),
            waiting: [Slice::Try(pupil.clone())].into(),
            stages: plan::stages(games).into_iter().map(stage).collect(),
            course,
            pupil,
            test_games,
            reached: 0,
            sights: Vec::new(),
            yardstick: None,
            failure: None,
        }
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    /// As it was after the last whole game.
    pub fn pupil(&self) -> &Pupil {
        &self.pupil
    }

    /// The games learnt from in this training.
    pub fn games(&self) -> u64 {
        self.pupil.games() - self.earlier_games
    }

    /// What the pupil knows now, or knew a moment ago: first of the watched position.
    pub fn sights(&self) -> &[Sight] {
        &self.sights
    }

    /// The watched position at each stage so far, with the games learnt from by then.
    pub fn history(&self) -> impl Iterator<Item = (u64, &Sight)> {
        self.stages.iter().filter_map(|stage| Some((stage.games, stage.sight.as_ref()?)))
    }

    /// The measurements against one of the opponents, in the order of the games.
    pub fn curve(&self, opponent: usize) -> impl DoubleEndedIterator<Item = &Measure> {
        self.stages.iter().filter_map(move |stage| stage.measures[opponent].as_ref())
    }

    /// How the teacher did against the second opponent.
    pub fn yardstick(&self) -> Option<Results> {
        self.yardstick
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// For each opponent, the first measurement and the latest, once there are two.
    pub fn ends(&self) -> Option<[[&Measure; 2]; 2]> {
        let ends = |opponent| {
            let mut curve = self.curve(opponent);
            Some([curve.next()?, curve.next_back()?])
        };
        Some([ends(0)?, ends(1)?])
    }

    pub fn judgement(&self) -> Option<Judgement> {
        Some(Judgement::of(self.ends()?.map(|ends| ends.map(|it| it.results)), self.yardstick))
    }

    fn plan(&mut self, costs: [[u64; 2]; 2]) {
        let [own, teacher] = costs[0];
        let game = own.saturating_add(if self.course.has_teacher { teacher } else { own });
        let training = game.saturating_mul(self.course.conditions.games);
        let count = self.stages.len();
        let planned = costs.map(|[own, other]| match self.test_games {
            Some(games) => vec![games; count],
            None => plan::share_out(plan::allowance(training, own.saturating_add(other)), count),
        });
        for (index, stage) in self.stages.iter_mut().enumerate() {
            stage.planned = planned.each_ref().map(|games| games[index]);
        }
        self.waiting.push_back(Slice::Learn(self.pupil.clone(), self.earlier_games));
    }

    /// Sends a copy of the pupil to be measured, and the pupil itself on to the next stage.
    fn reach_stage(&mut self) {
        let (stage, last) = (self.reached, self.stages.len() - 1);
        self.reached += 1;
        self.stages[stage].sight = self.sights.first().cloned();
        for (opponent, games) in self.stages[stage].planned.into_iter().enumerate() {
            let measure = || Slice::Measure { pupil: self.pupil.clone(), stage, opponent, games };
            self.waiting.extend((games > 0).then(measure));
        }
        // It comes early, so that a training which is stopped can be judged too.
        if stage == last.min(2) && self.course.has_teacher {
            let [first, second] = self.stages[last].planned;
            self.waiting.push_back(Slice::Yardstick { games: first.min(second).min(1000) });
        }
        if let Some(next) = self.stages.get(self.reached) {
            self.waiting
                .push_back(Slice::Learn(self.pupil.clone(), self.earlier_games + next.games));
        }
    }
}

impl Job for Training {
    type Work = Course;

    fn work(&self) -> Course {
        self.course.clone()
    }

    fn next_slice(&mut self) -> Option<Slice> {
        self.waiting.pop_front()
    }

    fn merge(&mut self, output: Output) {
        match output {
            Output::Costs(costs) => self.plan(costs),
            Output::Snapshot(pupil, sights) => {
                self.pupil = *pupil;
                if !sights.is_empty() {
                    self.sights = sights;
                }
                if self.stages.get(self.reached).is_some_and(|it| it.games == self.games()) {
                    self.reach_stage();
                }
            }
            Output::Measured { stage, opponent, tally } => {
                let stage = &mut self.stages[stage];
                stage.measures[opponent] = Some(Measure::new(stage.games, &tally));
            }
            Output::Yardstick(tally) => self.yardstick = Some(tally.results()),
            Output::Failed(failure) => self.failure = Some(failure),
        }
    }

    fn progress(&self) -> Progress {
        Progress { done: self.games(), total: Some(self.course.conditions.games) }
    }
}
