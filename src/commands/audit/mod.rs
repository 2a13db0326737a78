//! `audit`: what beats a player, or a proof that nothing does.

mod data;
mod document;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::inputs::{InputError, Setup, load_player};
use super::{Command, Notes};
use crate::analysis::audit::{AuditWork, Counts, Cut, Side};
use crate::analysis::{GameOver, Oracle, TooHard};
use crate::games::{Color, Game, Position, shapes};
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{Context, Job, Post, Run, Work};
use crate::players::{Limits, PlayerName, Seed, sole_game};
use crate::report::{Document, Report};
use crate::sorting::Arrange;

/// Where a reversi player is audited if no board is given.
const USUAL_SHAPE: &str = "4x4";
/// How many seeds may be tried, and how many usually are.
pub const SAMPLES: RangeInclusive<u64> = 1..=200;
pub const USUAL_SAMPLES: u64 = 20;
pub const USUAL_SEED: u64 = 1;

#[derive(Deserialize)]
pub struct Request {
    pub player: PlayerName,
    #[serde(flatten)]
    pub setup: Setup,
    /// Whether the document leaves out no lost game, however many there are.
    #[serde(default)]
    pub all: bool,
    pub samples: Option<u64>,
    pub seed: Option<u64>,
    #[serde(default)]
    pub limits: Limits,
}

#[derive(Debug)]
pub enum Error {
    Input(InputError),
    Engine,
    GameOver,
    Samples,
    /// The board has this many empty squares.
    TooLarge(u32),
    TooHard,
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl Localize for Error {
    fn localize(&self) -> Message {
        match self {
            Self::Input(error) => error.localize(),
            Self::Engine => msg!(
                "an outside engine cannot be copied in the middle of a game, so it cannot be audited",
                "外部エンジンは試合のとちゅうでコピーできないので、弱点さがしはできません。"
            ),
            Self::GameOver => GameOver.localize(),
            Self::Samples => msg!(
                "an audit can try 1 to {most} seeds",
                "ためすシードの数は、1 から {most} までにしてください。",
                most = SAMPLES.end()
            ),
            Self::TooLarge(empties) => msg!(
                "that board has {empties} empty squares, and an audit can solve {most} at most; try \
                 4x4, cross or windmill, start later with --moves, or use `losses`",
                "そのボードには空きマスが {empties} 個ありますが、読み切れるのは {most} 個までです。\
                 4x4、cross、windmill を使うか、--moves で試合のとちゅうから始めてください。\
                 `losses` なら、どの大きさのボードでも調べられます。",
                most = Oracle::MOST_EMPTIES
            ),
            Self::TooHard => TooHard.localize(),
        }
    }
}

impl Request {
    fn board(&self, host: Host, notes: &mut Notes) -> Result<Position, InputError> {
        if self.setup.board.is_some() {
            return Ok(self.setup.position(host)?.expect("a board was given"));
        }
        let game = self.setup.game.or_else(|| sole_game(&self.player, host));
        if let (None, Some(path)) = (game, self.player.path()) {
            notes.push(msg!(
                "{path} names no game, so this is tic-tac-toe. For reversi, add a BOARD such as {USUAL_SHAPE}.",
                "{path} にはゲームの名前がないので、三目ならべで調べます。リバーシなら、{USUAL_SHAPE} などのボードを指定してください。",
                path = path.display()
            ));
        }
        Ok(match game.unwrap_or(Game::TicTacToe) {
            Game::Reversi if self.setup.moves.is_none() => {
                notes.push(msg!(
                    "No BOARD was given, so this is reversi on {USUAL_SHAPE}.",
                    "ボードの指定がないので、{USUAL_SHAPE} のリバーシで調べます。"
                ));
                shapes::named(USUAL_SHAPE).expect("it is bundled")
            }
            game => game.start(),
        })
    }
}

impl Command for Request {
    type Job = AuditJob;
    type Error = Error;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<AuditJob, Error> {
        let samples = self.samples.unwrap_or(USUAL_SAMPLES);
        if self.player.is_engine() {
            return Err(Error::Engine);
        } else if !SAMPLES.contains(&samples) {
            return Err(Error::Samples);
        }
        let start = self.setup.record_from(self.board(context.host, notes)?, context.host)?;
        let position = start.position();
        if position.is_over() {
            return Err(Error::GameOver);
        } else if position.empty().len() > Oracle::MOST_EMPTIES {
            return Err(Error::TooLarge(position.empty().len()));
        }
        let entrant = load_player(&self.player, &start.start(), &self.limits, context, notes)?;
        let seed = Seed(self.seed.unwrap_or(USUAL_SEED));
        Ok(AuditJob {
            work: AuditWork { entrant, start, samples, seed },
            waiting: vec![!position.to_move(), position.to_move()],
            sides: Vec::new(),
            forfeit_seeds: [None; 2],
            is_too_hard: false,
            shows_all: self.all,
        })
    }

    fn report(job: &AuditJob, run: Run) -> Result<impl Report, Error> {
        if job.is_too_hard { Err(Error::TooHard) } else { Ok(Audit { job, run }) }
    }
}

pub struct AuditJob {
    work: AuditWork,
    /// The colours that have not been begun, the next one last.
    waiting: Vec<Color>,
    /// Those that are done, in the order in which they move.
    sides: Vec<Side>,
    /// For each colour, a seed with which one move repeats its soonest forfeit.
    forfeit_seeds: [Option<Seed>; 2],
    is_too_hard: bool,
    shows_all: bool,
}

/// An audit that also looks for a short way to repeat its forfeits.
#[derive(Clone, Serialize, Deserialize)]
pub struct AuditAndRepeat(AuditWork);

impl Work for AuditAndRepeat {
    type Slice = Color;
    type Output = Result<(Side, Option<Seed>), TooHard>;
    type Cache = <AuditWork as Work>::Cache;

    fn run(&self, color: Color, cache: &mut Self::Cache, context: &Context, post: Post<Self>) {
        self.0.run(color, cache, context, &|side: Result<Side, TooHard>| {
            post(side.map(|side| {
                let seed =
                    side.forfeit.as_ref().and_then(|it| self.0.entrant.seed_for(&it.1, context));
                (side, seed)
            }));
        });
    }
}

impl Job for AuditJob {
    type Work = AuditAndRepeat;

    fn work(&self) -> AuditAndRepeat {
        AuditAndRepeat(self.work.clone())
    }

    fn next_slice(&mut self) -> Option<Color> {
        self.waiting.pop().filter(|_| !self.is_too_hard)
    }

    fn merge(&mut self, side: Result<(Side, Option<Seed>), TooHard>) {
        self.is_too_hard |= side.is_err();
        let Ok((side, seed)) = side else { return };
        self.forfeit_seeds[side.color as usize] = seed;
        self.sides.push(side);
        let first = self.work.start.position().to_move();
        self.sides.arrange_by_key(|side| side.color != first);
    }
}

struct Audit<'a> {
    job: &'a AuditJob,
    run: Run,
}

impl Audit<'_> {
    fn game(&self) -> Game {
        self.job.work.start.start().game()
    }

    fn totals(&self) -> Counts {
        let sum = |of: fn(&Counts) -> u64| self.job.sides.iter().map(|side| of(&side.counts)).sum();
        Counts {
            games: sum(|counts| counts.games),
            wins: sum(|counts| counts.wins),
            draws: sum(|counts| counts.draws),
            losses: sum(|counts| counts.losses),
            forfeits: sum(|counts| counts.forfeits),
        }
    }

    fn drew_random(&self) -> bool {
        self.job.sides.iter().any(|side| side.drew_random)
    }

    fn cut_short(&self) -> Option<Cut> {
        match &self.job.sides[..] {
            [first, second] => first.cut_short.or(second.cut_short),
            _ => Some(Cut::Interrupted),
        }
    }

    /// Whether the games played are all that there can be.
    fn is_exhaustive(&self) -> bool {
        !self.drew_random() && self.cut_short().is_none()
    }

    fn discs_given_away(&self) -> Option<i32> {
        self.job.sides.iter().filter_map(Side::discs_given_away).max()
    }
}

impl Report for Audit<'_> {
    fn document(&self) -> Document {
        Document { blocks: self.blocks(), ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        data::Data::of(self)
    }

    fn passed(&self) -> bool {
        self.totals().forfeits == 0
    }
}
