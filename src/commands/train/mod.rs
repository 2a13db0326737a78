//! `train`: a player learns from games, and is measured on others.

mod by_hand;
mod data;
mod look;
mod pictures;
mod report;
mod wording;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::Deserialize;

use super::contest::{ContestError, ContestSetup};
use super::inputs::{InputError, load_player, read_record};
use super::{Command, Notes};
use crate::arena::Conditions;
use crate::games::{Game, Position};
use crate::host::Host;
use crate::i18n::{Localize, Message, msg, warning};
use crate::jobs::{Context, Run};
use crate::players::learning::Pupil;
use crate::players::{Entrant, Limits, PlayerName};
use crate::report::Report;
use crate::training::{Course, Training};
pub use look::LookRequest;
pub use pictures::curve;
pub use wording::progress;
#[cfg(feature = "internals")]
pub use wording::{doubts, findings};

pub const GAMES: RangeInclusive<u64> = super::contest::GAMES;
pub const TEST_GAMES: RangeInclusive<u64> = 2..=1_000_000;
const USUAL_GAMES: u64 = 5000;

/// Whom a player learns against.
#[derive(Clone, Deserialize)]
#[serde(from = "PlayerName")]
pub enum Teacher {
    Player(PlayerName),
    Itself,
    Person,
}

impl From<PlayerName> for Teacher {
    fn from(name: PlayerName) -> Self {
        match &*name.to_string().to_lowercase() {
            "self" | "itself" | "自分" => Self::Itself,
            "human" | "person" | "you" | "me" | "人" | "人間" => Self::Person,
            _ => Self::Player(name),
        }
    }
}

#[derive(Deserialize)]
pub struct Request {
    pub player: PlayerName,
    pub against: Teacher,
    /// The second opponent that it is measured against. `None` for the usual one.
    pub second: Option<PlayerName>,
    pub games: Option<u64>,
    /// The games of each measurement. `None` keeps them to a small share of the training.
    pub test_games: Option<u64>,
    /// The moves to the position whose beads or scores are shown.
    pub look: Option<PathBuf>,
    #[serde(flatten)]
    pub contest: ContestSetup,
    #[serde(default)]
    pub fixed_colors: bool,
    #[serde(default)]
    pub limits: Limits,
}

#[derive(Debug)]
pub enum Error {
    Contest(ContestError),
    /// A person teaches at the table, and not in a job.
    Person,
    SecondIsTeacher,
    /// Noise or random openings were asked for in a person's games.
    RandomMovesByHand,
    NothingToLookAt,
    Interrupted,
}

impl From<ContestError> for Error {
    fn from(error: ContestError) -> Self {
        Self::Contest(error)
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::Contest(error.into())
    }
}

impl Localize for Error {
    fn localize(&self) -> Message {
        match self {
            Self::Contest(error) => error.localize(),
            Self::Person => msg!(
                "a person teaches at the game table, one game at a time",
                "人が教えるときは、対戦画面で 1 試合ずつ教えます。"
            ),
            Self::SecondIsTeacher => msg!(
                "the second opponent is the teacher again; choose another, to see whether it learns more than its teacher",
                "2 人目の相手が先生と同じです。先生以外にも強くなったかがわかるように、別の相手を選んでください。"
            ),
            Self::RandomMovesByHand => msg!(
                "a person's games have no noise and no random opening",
                "人が教える試合では、ノイズやはじめのランダムな手は使えません。"
            ),
            Self::NothingToLookAt => msg!(
                "the game is over after those moves, so there is no move to look at",
                "その手を打つと試合が終わるので、見る手がありません。"
            ),
            Self::Interrupted => msg!("it was interrupted", "とちゅうで止められました。"),
        }
    }
}

impl Request {
    /// The pupil, and how its games begin.
    fn load(&self, context: &Context, notes: &mut Notes) -> Result<(Pupil, Conditions), Error> {
        let teacher = match &self.against {
            Teacher::Player(name) => Some(name),
            Teacher::Itself | Teacher::Person => None,
        };
        let names = [Some(&self.player), teacher, self.second.as_ref()];
        let names = Vec::from_iter(names.into_iter().flatten().cloned());
        let games = self.games.unwrap_or(USUAL_GAMES);
        let conditions = self.contest.conditions(&names, games, context.host, notes)?;
        let start = conditions.start.start();
        let pupil = load_pupil(&self.player, &start, &self.limits, context, notes)?;
        Ok((pupil, Conditions { fixed_colors: self.fixed_colors, ..conditions }))
    }
}

fn load_pupil(
    name: &PlayerName,
    start: &Position,
    limits: &Limits,
    context: &Context,
    notes: &mut Notes,
) -> Result<Pupil, InputError> {
    let pupil = Pupil::load(name, start, limits, context)
        .map_err(|error| InputError::Player(name.to_string(), error))?;
    notes.extend(pupil.warnings().iter().map(|it| warning(it.about(name))));
    Ok(pupil)
}

/// The position that `moves` lead to from `start`.
fn position_after(start: Position, moves: Option<&PathBuf>, host: Host) -> Result<Position, Error> {
    let record = moves.map(|moves| read_record(Some(start), moves, host)).transpose()?;
    let position = record.map_or(start.skip_pass(), |it| it.position());
    if position.is_over() { Err(Error::NothingToLookAt) } else { Ok(position) }
}

/// The opponents that a learner is measured against if nobody says: quick, and unlike each other.
fn usual_opponents(game: Game, has_teacher: bool) -> [&'static str; 2] {
    match (game, has_teacher) {
        (Game::Reversi, true) => ["weighted", "squares"],
        (Game::Reversi, false) => ["squares", "random"],
        (Game::TicTacToe, _) => ["random", "perfect"],
    }
}

/// Whether both play alike, as a native player and its twin do.
fn is_same(one: &Entrant, other: &Entrant) -> bool {
    let name = |it: &Entrant| it.name().trim_start_matches("basic:").to_owned();
    one.is_same_as(other) || name(one) == name(other)
}

impl Command for Request {
    type Job = Training;
    type Error = Error;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<Training, Error> {
        if self.test_games.is_some_and(|games| !TEST_GAMES.contains(&games)) {
            return Err(ContestError::Games(TEST_GAMES).into());
        }
        let (pupil, conditions) = self.load(context, notes)?;
        let start = conditions.start.start();
        let mut load = |name| load_player(name, &start, &self.limits, context, notes);
        let teacher = match &self.against {
            Teacher::Player(name) => Some(load(name)?),
            Teacher::Itself => None,
            Teacher::Person => return Err(Error::Person),
        };
        let has_teacher = teacher.is_some();
        let other_than = |taken: Option<&Entrant>| {
            let usual = usual_opponents(start.game(), has_teacher);
            let mut usual = usual.into_iter().map(|name| Entrant::bundled(name, start.game()));
            usual.find(|it| !taken.is_some_and(|taken| is_same(it, taken))).expect("they differ")
        };
        let second = self.second.as_ref().map(load).transpose()?;
        let first = teacher.unwrap_or_else(|| other_than(second.as_ref()));
        let second = second.unwrap_or_else(|| other_than(Some(&first)));
        if is_same(&first, &second) {
            return Err(Error::SecondIsTeacher);
        }
        let watched =
            position_after(conditions.start.position(), self.look.as_ref(), context.host)?;
        let course = Course { opponents: [first, second], has_teacher, conditions, watched };
        Ok(Training::new(pupil, course, self.test_games))
    }

    fn report(job: &Training, run: Run) -> Result<impl Report, Error> {
        Ok(report::TrainingReport { job, run })
    }
}
