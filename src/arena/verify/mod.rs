//! Holding BASIC against Rust: players against their twins, and games against the rules.

pub mod games;
mod learners;
mod twins;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::games::{Color, Game, Position};
use crate::i18n::Message;
use crate::jobs::{Context, Job, Post, Progress, Work};
use crate::players::{Entrant, Forfeit, Seed, ladder};
use games::{StandaloneCheck, ThroughKeys};

/// The games in a slice if both players are rules of thumb. Any others get one.
const QUICK_GAMES: u64 = 512;

/// Parameters other than the defaults that are checked too, and the share of the games that each
/// gets: a deep search in BASIC costs as much as hundreds of games without one.
const VARIANTS: [(&str, u64); 14] = [
    ("edge:corners=1", 1),
    ("weighted:switch=40,corner=-7,next=3", 1),
    ("minimax:depth=1", 1),
    ("minimax:depth=2,corner=0", 1),
    ("minimax", 10),
    ("alphabeta:depth=2", 1),
    ("alphabeta", 10),
    ("alphabeta:depth=4,corner=5", 25),
    ("mobility:depth=2,corner=3", 20),
    ("mobility", 50),
    ("montecarlo:playouts=7", 10),
    ("montecarlo", 50),
    ("td", 10),
    ("pairs", 10),
];

/// What is compared with what.
#[derive(Clone, Serialize, Deserialize)]
pub struct Check {
    pub game: Game,
    method: Method,
    /// How many random games. Tic-tac-toe is instead checked everywhere, in a part for each colour.
    parts: u64,
}

#[derive(Clone, Serialize, Deserialize)]
enum Method {
    /// The subject and the reference, on one board or else on boards of all kinds.
    Players(Box<[Entrant; 2]>, Option<Position>),
    /// The same two in training. Each part trains them afresh.
    Learners(Box<[Entrant; 2]>, Position),
    /// An index into [`ThroughKeys::ALL`].
    Program(usize),
    /// A game that was made of a player.
    Standalone(Box<StandaloneCheck>),
}

/// What a comparison found.
#[derive(Default, Serialize, Deserialize)]
pub struct Agreement {
    /// The games and the moves that agreed, as far as the first game that did not.
    pub games: u64,
    pub moves: u64,
    pub mismatch: Option<Mismatch>,
}

/// The first place where the two differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mismatch {
    pub position: Position,
    /// The moves that led there.
    pub record: String,
    /// What the subject did, such as `mine.bas plays d3 (M=19)`, and what it should have.
    pub found: Message,
    pub expected: Message,
    pub forfeits: Vec<TwinForfeit>,
}

/// What the subject (0) or the reference (1) answered instead of a move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TwinForfeit {
    pub twin: usize,
    pub forfeit: Forfeit,
    /// From [`Entrant::seed_for`].
    pub seed: Option<Seed>,
}

impl Agreement {
    fn of_game(moves: Result<u64, Mismatch>) -> Self {
        match moves {
            Ok(moves) => Self { games: 1, moves, mismatch: None },
            Err(mismatch) => Self { mismatch: Some(mismatch), ..Self::default() },
        }
    }

    fn add(&mut self, later: Self) {
        if self.mismatch.is_none() {
            self.games += later.games;
            self.moves += later.moves;
            self.mismatch = later.mismatch;
        }
    }
}

impl Check {
    fn new(game: Game, method: Method, games: u64) -> Self {
        Self { game, method, parts: if game == Game::TicTacToe { 2 } else { games } }
    }

    /// Whether the first of `entrants` makes the moves of the second. With no `board`, reversi is
    /// played on boards of all kinds.
    pub fn of_players(
        entrants: [Entrant; 2],
        game: Game,
        board: Option<Position>,
        games: u64,
    ) -> Self {
        Self::new(game, Method::Players(entrants.into(), board), games)
    }

    /// Whether both make the same moves in training and remember the same, if both can learn.
    pub fn of_learners(entrants: &[Entrant; 2], start: Position, games: u64) -> Option<Self> {
        let game = start.game();
        learners::pupils(entrants, game)?;
        let method = Method::Learners(entrants.clone().into(), start);
        Some(Self::new(game, method, games.div_ceil(learners::games_a_training(game))))
    }

    pub fn of_standalone(check: StandaloneCheck, games: u64) -> Self {
        Self::new(check.game, Method::Standalone(check.into()), games)
    }

    /// Every bundled player and game, or `only` those of one game.
    pub fn of_everything(only: Option<Game>, games: u64) -> Vec<Self> {
        let mut checks = Vec::new();
        let wanted = |game: Game| only.is_none_or(|only| only == game);
        for game in [Game::TicTacToe, Game::Reversi].into_iter().filter(|&game| wanted(game)) {
            for player in ladder::players(game).filter(|player| player.twin(game).is_some()) {
                let is_its_own =
                    |(name, _): &(&str, u64)| name.split(':').next() == Some(player.name);
                let mut variants: Vec<_> = VARIANTS.into_iter().filter(is_its_own).collect();
                if !variants.iter().any(|&(name, _)| name == player.name) {
                    variants.insert(0, (player.name, 1));
                }
                for (name, share) in variants {
                    let twins =
                        [&format!("basic:{name}"), name].map(|it| Entrant::bundled(it, game));
                    let games = games.div_ceil(share);
                    let in_training = Self::of_learners(&twins, game.start(), games);
                    checks.push(Self::of_players(twins, game, None, games));
                    checks.extend(in_training);
                }
            }
        }
        let programs = ThroughKeys::ALL.into_iter().enumerate().filter(|(_, it)| wanted(it.game));
        let check = |(index, program): (usize, ThroughKeys)| {
            Self::new(program.game, Method::Program(index), games.div_ceil(5))
        };
        checks.into_iter().chain(programs.map(check)).collect()
    }

    /// The subject, and the player whose moves it should make.
    pub fn names(&self) -> [&str; 2] {
        match &self.method {
            Method::Players(entrants, _) | Method::Learners(entrants, _) => {
                entrants.each_ref().map(Entrant::name)
            }
            Method::Standalone(check) => [&check.name, check.player.name()],
            &Method::Program(index) => {
                [ThroughKeys::ALL[index].name, ThroughKeys::ALL[index].opponent]
            }
        }
    }

    /// The subject and the reference, and the one board on which they are compared if there is one.
    pub fn players(&self) -> Option<(&[Entrant; 2], Option<Position>)> {
        match &self.method {
            Method::Players(entrants, board) => Some((entrants, *board)),
            Method::Learners(..) | Method::Program(_) | Method::Standalone(_) => None,
        }
    }

    /// Whether the subject is a whole game, which is held against the rules too.
    pub fn is_of_program(&self) -> bool {
        matches!(self.method, Method::Program(_) | Method::Standalone(_))
    }

    /// Whether the two are compared while they learn.
    pub fn is_of_training(&self) -> bool {
        matches!(self.method, Method::Learners(..))
    }

    /// False where every position is put instead.
    pub fn plays_games(&self) -> bool {
        self.game == Game::Reversi || !matches!(self.method, Method::Players(..))
    }

    fn slice_size(&self) -> u64 {
        match &self.method {
            Method::Players(entrants, _)
                if entrants.iter().all(|it| it.rule_of_thumb().is_some()) =>
            {
                QUICK_GAMES
            }
            _ => 1,
        }
    }

    fn compare(&self, part: u64, seed: Seed, context: &Context) -> Agreement {
        match &self.method {
            Method::Players(entrants, board) if self.plays_games() => {
                twins::compare_in_game(entrants, *board, part, seed, context)
            }
            Method::Players(entrants, board) => {
                let start = board.unwrap_or(self.game.start());
                twins::compare_everywhere(
                    entrants,
                    start,
                    Color::BOTH[part as usize],
                    seed,
                    context,
                )
            }
            Method::Learners(entrants, start) => {
                learners::compare_in_training(entrants, *start, seed.child(part), context)
            }
            Method::Standalone(check) => check.play(part, seed, context),
            &Method::Program(index) => {
                let program = ThroughKeys::ALL[index];
                program.play(program.text(), part, seed, context)
            }
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Checks {
    checks: Vec<Check>,
    seed: Seed,
}

/// Some parts of one check.
#[derive(Serialize, Deserialize)]
pub struct Parts {
    check: usize,
    parts: Range<u64>,
}

impl Work for Checks {
    type Slice = Parts;
    type Output = (Parts, Agreement);
    type Cache = ();

    fn run(&self, slice: Parts, (): &mut (), context: &Context, post: Post<Self>) {
        let (mut agreement, mut end) = (Agreement::default(), slice.parts.start);
        while end < slice.parts.end && agreement.mismatch.is_none() {
            let part = self.checks[slice.check].compare(end, self.seed, context);
            // A player that was stopped in mid-thought has not really differed.
            if context.is_stopped() {
                break;
            }
            agreement.add(part);
            end += 1;
        }
        post((Parts { parts: slice.parts.start..end, ..slice }, agreement));
    }
}

pub struct Verification {
    work: Checks,
    /// One for each check.
    states: Vec<State>,
}

/// Parts are counted in order, so that the mismatch shown is the earliest.
#[derive(Default)]
struct State {
    agreement: Agreement,
    counted: u64,
    assigned: u64,
    /// Once any part has differed, later ones are not worth doing.
    has_differed: bool,
    /// By their start, the end and the outcome of parts that came before their turn.
    waiting: BTreeMap<u64, (u64, Agreement)>,
}

impl Verification {
    pub fn new(checks: Vec<Check>, seed: Seed) -> Self {
        let states = checks.iter().map(|_| State::default()).collect();
        Self { work: Checks { checks, seed }, states }
    }

    pub fn seed(&self) -> Seed {
        self.work.seed
    }

    /// Each check, with what it has found so far.
    pub fn findings(&self) -> impl Iterator<Item = (&Check, &Agreement)> {
        self.work.checks.iter().zip(self.states.iter().map(|state| &state.agreement))
    }
}

impl Job for Verification {
    type Work = Checks;

    fn work(&self) -> Checks {
        self.work.clone()
    }

    fn next_slice(&mut self) -> Option<Parts> {
        let mut all = self.work.checks.iter().zip(&mut self.states).enumerate();
        let (index, (check, state)) =
            all.find(|(_, (check, state))| state.assigned < check.parts && !state.has_differed)?;
        let parts = state.assigned..check.parts.min(state.assigned + check.slice_size());
        state.assigned = parts.end;
        Some(Parts { check: index, parts })
    }

    fn merge(&mut self, (Parts { check, parts }, agreement): (Parts, Agreement)) {
        let state = &mut self.states[check];
        state.has_differed |= agreement.mismatch.is_some();
        state.waiting.insert(parts.start, (parts.end, agreement));
        while let Some((end, agreement)) = state.waiting.remove(&state.counted) {
            state.counted = end;
            state.agreement.add(agreement);
        }
    }

    fn progress(&self) -> Progress {
        let played = self.findings().filter(|(check, _)| check.plays_games());
        Progress { done: played.map(|(_, agreement)| agreement.games).sum(), total: None }
    }
}
