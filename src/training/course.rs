//! The slices of a training: a trial, a run of games to learn from, or a measurement.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Sight;
use super::plan::Counted;
use crate::arena::{Conditions, GameLog, MatchJob, Seat, Tally};
use crate::games::Position;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{self, Context, Post, Work};
use crate::players::learning::{self, Pupil};
use crate::players::{Entrant, Forfeit, Player, Seed};

/// How often the pupil is sent back as it stands. A worker that is ended loses no more than this.
const TIME_BETWEEN_SNAPSHOTS: Duration = Duration::from_millis(100);
/// Looking into a slow learner may take one part in this many of the time.
const LOOKING_DIVISOR: u32 = 20;

/// What a pupil is taught and measured by.
#[derive(Clone, Serialize, Deserialize)]
pub struct Course {
    /// Those that it is measured against.
    pub opponents: [Entrant; 2],
    /// Whether it learns against the first of them, and not against itself.
    pub has_teacher: bool,
    /// Its `games` are those to learn from.
    pub conditions: Conditions,
    /// The position whose beads or scores are shown.
    pub watched: Position,
}

#[derive(Serialize, Deserialize)]
pub enum Slice {
    /// One game against each opponent, to find what they cost.
    Try(Pupil),
    /// Until it has learnt from this many games in its whole life.
    Learn(Pupil, u64),
    Measure {
        pupil: Pupil,
        stage: usize,
        opponent: usize,
        games: u64,
    },
    /// The teacher against the second opponent.
    Yardstick {
        games: u64,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Output {
    /// For each opponent, what a game cost the pupil and what it cost that opponent.
    Costs([[u64; 2]; 2]),
    /// With no sights if there was no time to look.
    Snapshot(Box<Pupil>, Vec<Sight>),
    Measured {
        stage: usize,
        opponent: usize,
        tally: Box<Tally>,
    },
    Yardstick(Box<Tally>),
    Failed(Failure),
}

/// The forfeit that ended a training.
#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    pub culprit: Culprit,
    pub forfeit: Forfeit,
}

impl Failure {
    /// What went wrong, given the culprit's `name`.
    pub fn message(&self, name: &str) -> Message {
        match self.culprit {
            Culprit::Learning => learning::failure(&self.forfeit).about(name),
            _ => msg!(
                "{name} forfeits: {why}",
                "{name} の反則負けです。{why}",
                why = self.forfeit.localize()
            ),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Culprit {
    /// The pupil, in a move.
    Pupil,
    /// The pupil, as it learnt from the result.
    Learning,
    Opponent(usize),
}

/// The games of each purpose come from a seed of their own, so no measurement is on one that was learnt from.
#[derive(Clone, Copy)]
enum Purpose {
    Learning,
    Trial,
    Measuring,
}

impl Course {
    fn conditions_for(&self, purpose: Purpose, games: u64) -> Conditions {
        let seed: Seed = self.conditions.seed.child(purpose as u64);
        Conditions { seed, games, ..self.conditions.clone() }
    }

    fn try_out(&self, pupil: &Pupil, context: &Context) -> Option<Output> {
        let (conditions, frozen) = (self.conditions_for(Purpose::Trial, 1), pupil.frozen());
        let mut costs = [[0; 2]; 2];
        for (index, opponent) in self.opponents.iter().enumerate() {
            let [mut own, mut other] = [&frozen, opponent].map(Counted::new);
            let log = conditions.play_game(0, &mut own, Some(&mut other), context)?;
            if let Some(failure) = failure_in(log, Culprit::Opponent(index)) {
                return Some(Output::Failed(failure));
            }
            costs[index] = [own.cost(), other.cost()];
        }
        Some(Output::Costs(costs))
    }

    fn learn(
        &self,
        mut pupil: Pupil,
        until: u64,
        teacher: &mut Option<Box<dyn Player>>,
        context: &Context,
        post: Post<Self>,
    ) {
        let conditions = self.conditions_for(Purpose::Learning, self.conditions.games);
        let culprit = if self.has_teacher { Culprit::Opponent(0) } else { Culprit::Pupil };
        let (host, mut failure) = (context.host, None);
        let mut snapshot_due = host.now() + TIME_BETWEEN_SNAPSHOTS;
        let mut look_due = snapshot_due;
        while pupil.games() < until && failure.is_none() {
            let now = host.now();
            if now >= snapshot_due {
                let sights = (now >= look_due).then(|| self.look(&pupil, context));
                if sights.is_some() {
                    look_due = now + (host.now() - now) * LOOKING_DIVISOR;
                }
                post(Output::Snapshot(pupil.clone().into(), sights.unwrap_or_default()));
                snapshot_due = host.now() + TIME_BETWEEN_SNAPSHOTS;
            }
            let opponent = match self.has_teacher {
                true => teacher.get_or_insert_with(|| self.opponents[0].player()),
                false => teacher.insert(pupil.opponent()),
            };
            // Games are numbered through its whole life, so one that goes on with the same seed
            // meets new ones.
            let index = pupil.games();
            let Some(log) = conditions.play_game(index, &mut pupil, Some(&mut **opponent), context)
            else {
                break;
            };
            failure = match log.forfeit {
                Some(_) => failure_in(log, culprit),
                None => (pupil.finish_game(&log.position, log.color_of_a, log.winner(), context))
                    .err()
                    .map(|forfeit| Failure { culprit: Culprit::Learning, forfeit }),
            };
        }
        let sights = self.look(&pupil, context);
        post(Output::Snapshot(pupil.into(), sights));
        // A player that was stopped in mid-thought has not really forfeited.
        if let Some(failure) = failure.filter(|_| !context.is_stopped()) {
            post(Output::Failed(failure));
        }
    }

    fn look(&self, pupil: &Pupil, context: &Context) -> Vec<Sight> {
        let sights = Sight::along(pupil, self.watched, context);
        if context.is_stopped() { Vec::new() } else { sights }
    }

    /// Every stage plays the same games, so that luck moves the whole curve and does not bend it.
    fn measure(&self, entrants: [Entrant; 2], games: u64, context: &Context) -> Option<Box<Tally>> {
        let job = MatchJob::new(entrants, self.conditions_for(Purpose::Measuring, games), None);
        let job = jobs::run(job, &context.clone().with_threads(1));
        (!context.is_stopped()).then(|| job.tally().clone().into())
    }
}

fn failure_in(log: GameLog, opponent: Culprit) -> Option<Failure> {
    let (seat, forfeit) = log.forfeit?;
    Some(Failure { culprit: if seat == Seat::A { Culprit::Pupil } else { opponent }, forfeit })
}

impl Work for Course {
    type Slice = Slice;
    type Output = Output;
    /// The pupil's last opponent.
    type Cache = Option<Box<dyn Player>>;

    fn run(&self, slice: Slice, teacher: &mut Self::Cache, context: &Context, post: Post<Self>) {
        let output = match slice {
            Slice::Try(pupil) => self.try_out(&pupil, context),
            Slice::Learn(pupil, until) => return self.learn(pupil, until, teacher, context, post),
            Slice::Measure { pupil, stage, opponent, games } => {
                let entrants = [pupil.frozen(), self.opponents[opponent].clone()];
                let tally = self.measure(entrants, games, context);
                tally.map(|tally| Output::Measured { stage, opponent, tally })
            }
            Slice::Yardstick { games } => {
                self.measure(self.opponents.clone(), games, context).map(Output::Yardstick)
            }
        };
        output.into_iter().for_each(post);
    }
}
