//! From a player's name to something that can make players.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::error::Hint;
use super::gtp::{EnginePool, GtpPlayer};
use super::ladder::{self, Algorithm, DEEPEST_TWIN_SEARCH};
use super::learning;
use super::loaded::{Loaded, Recipe};
use super::name::{Setting, Source};
use super::rules_of_thumb::Rule;
use super::{
    BasicPlayer, Cause, Forfeit, Player, PlayerError, PlayerName, RuleOfThumb, Seed, Turn,
};
use crate::games::{Game, Position, Square};
use crate::i18n::{Localize, Message, msg};
use crate::jobs::Context;
use crate::machine::{Capacity, Random};

/// What a player is allowed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Limits {
    /// A listing's statements for one move; `None` for the game's usual number.
    pub budget: Option<u64>,
    /// A listing's or an outside engine's time for one move.
    pub time_limit: Duration,
    pub memory: Capacity,
}

impl Default for Limits {
    fn default() -> Self {
        Self { budget: None, time_limit: Duration::from_secs(10), memory: Capacity::STANDARD }
    }
}

impl Limits {
    pub(super) fn budget_in(&self, game: Game) -> u64 {
        self.budget.unwrap_or(match game {
            Game::Reversi => 10_000_000,
            // Enough for a minimax with no pruning to search the whole game.
            Game::TicTacToe => 100_000_000,
        })
    }
}

/// A player that has been checked and loaded, and can be entered in matches. Cheap to clone.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entrant {
    name: String,
    kind: Kind,
    #[serde(skip)]
    warnings: Arc<[Message]>,
    #[serde(skip)]
    origin: Option<Arc<Origin>>,
}

/// What a command must be given to load an entrant again.
pub struct Origin {
    pub name: PlayerName,
    pub limits: Limits,
}

#[derive(Clone, Serialize, Deserialize)]
enum Kind {
    Native(Algorithm),
    Listing(Arc<Loaded>),
    Frozen(Arc<learning::Frozen>),
    Withdrawn(Forfeit),
    // These two exist only where there are threads, so they are never sent anywhere.
    #[serde(skip)]
    Custom(Arc<dyn Fn() -> Box<dyn Player> + Send + Sync>),
    #[serde(skip)]
    Engine(Arc<EnginePool>),
}

impl Entrant {
    fn new(name: impl ToString, kind: Kind) -> Self {
        Self { name: name.to_string(), kind, warnings: Arc::default(), origin: None }
    }

    /// A player that comes with sanmoku, such as `corner` or `basic:weighted:switch=40`.
    ///
    /// # Panics
    /// If there is none, so `name` must come from the source and not from a user.
    pub fn bundled(name: &str, game: Game) -> Self {
        let name = name.parse().expect("it is a player's name");
        let limits = Limits::default();
        let entrant = Self::from_ladder(&name, game, &limits).expect("it is on the ladder");
        entrant.with_origin(&name, &limits)
    }

    /// The native `random`, which plays either game.
    pub fn random() -> Self {
        Self::new("random", Kind::Native(Algorithm::Rule(Rule::Random)))
    }

    /// A player that a user of the library wrote in Rust.
    pub fn custom(name: &str, make: impl Fn() -> Box<dyn Player> + Send + Sync + 'static) -> Self {
        Self::new(name, Kind::Custom(Arc::new(make)))
    }

    /// A native learner that learns no more.
    pub(super) fn frozen(name: &str, frozen: learning::Frozen) -> Self {
        Self::new(name, Kind::Frozen(frozen.into()))
    }

    /// One that answers every turn with `forfeit`.
    pub fn forfeiting(name: &str, forfeit: Forfeit) -> Self {
        Self::new(name, Kind::Withdrawn(forfeit))
    }

    /// `name`, ready for games that begin at `start`.
    pub fn load(
        name: &PlayerName,
        start: &Position,
        limits: &Limits,
        context: &Context,
    ) -> Result<Self, PlayerError> {
        let (host, game) = (context.host, start.game());
        let name = &name.resolved(host);
        let entrant = match &name.source {
            Source::Native(word)
                if !ladder::has(word) && host.exists(Path::new(&listing(word))) =>
            {
                Err(PlayerError::Unknown { game, hint: Hint::Similar(listing(word)) })
            }
            Source::Native(_) | Source::Twin(_) => Self::from_ladder(name, game, limits),
            Source::File(path) if !host.exists(path) => {
                Err(PlayerError::NoSuchFile { has_colon: path.to_string_lossy().contains(':') })
            }
            Source::File(path) => {
                let text = host.read_file(path).map_err(PlayerError::File)?;
                Self::from_text(name, &text, game, limits)
            }
            Source::Engine(_) if !name.settings.is_empty() => {
                Err(PlayerError::EngineHasNoParameters)
            }
            Source::Engine(_) if *start != game.start() => {
                Err(PlayerError::EngineNeedsStandardBoard)
            }
            Source::Engine(command) => Self::start_engine(name, command, game, limits, context),
        };
        let mut entrant = entrant?;
        if let Kind::Native(Algorithm::Master(strength)) = entrant.kind {
            entrant.warnings = strength.note(start).into_iter().collect();
        }
        Ok(entrant.with_origin(name, limits))
    }

    #[must_use]
    pub fn with_origin(self, name: &PlayerName, limits: &Limits) -> Self {
        Self { origin: Some(Origin { name: name.clone(), limits: *limits }.into()), ..self }
    }

    /// `None` if no name leads to it, and on a worker.
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_deref()
    }

    /// A seed with which a listing makes `forfeit` as its first move of a game. There is none if
    /// that takes what it remembers of earlier moves, or rare luck.
    pub fn seed_for(&self, forfeit: &Forfeit, context: &Context) -> Option<Seed> {
        const SEEDS_TRIED: u64 = 50;
        // Nobody should wait for the clock to run out twice.
        let is_slow = matches!(forfeit.cause, Cause::Timeout(_));
        let (mut player, turn) =
            (self.basic_player().filter(|_| !is_slow)?, Turn::at(forfeit.position)?);
        let mut spent = 0;
        for seed in (1..=SEEDS_TRIED).map(Seed) {
            player.start_game(seed.random());
            if player.choose(&turn, context).as_ref() == Err(forfeit) {
                return Some(seed);
            }
            spent += player.statements();
            if player.random().is_none() || Some(spent) >= self.budget() {
                break;
            }
        }
        None
    }

    fn from_ladder(name: &PlayerName, game: Game, limits: &Limits) -> Result<Self, PlayerError> {
        let (Source::Native(word) | Source::Twin(word)) = &name.source else {
            return Err(PlayerError::Unknown { game, hint: Hint::None });
        };
        let bundled = ladder::find(word, game)?;
        let algorithm = bundled.with(&name.settings)?;
        if let Source::Native(_) = name.source {
            return Ok(Self::new(name, Kind::Native(algorithm)));
        }
        let text = bundled.twin(game).ok_or(PlayerError::NoTwin { name: word.clone(), game })?;
        let is_too_deep = |Setting { name, value }: &Setting| {
            name.eq_ignore_ascii_case("depth") && *value > DEEPEST_TWIN_SEARCH
        };
        match name.settings.iter().any(is_too_deep) {
            true => Err(PlayerError::TwinTooDeep),
            false => Self::from_text(name, text, game, limits),
        }
    }

    /// The listing `text`, under `name` and with its settings.
    pub fn from_text(
        name: &PlayerName,
        text: &[u8],
        game: Game,
        limits: &Limits,
    ) -> Result<Self, PlayerError> {
        let settings = name.settings.clone();
        Self::from_recipe(name, Recipe { text: text.into(), settings, game, limits: *limits })
    }

    pub(super) fn from_recipe(name: impl ToString, recipe: Recipe) -> Result<Self, PlayerError> {
        let (loaded, warnings) = recipe.load()?;
        Ok(Self { warnings: warnings.into(), ..Self::new(name, Kind::Listing(loaded.into())) })
    }

    /// An engine that runs but fails its greeting gives an entrant that forfeits, with a warning.
    fn start_engine(
        name: &PlayerName,
        command: &[String],
        game: Game,
        limits: &Limits,
        context: &Context,
    ) -> Result<Self, PlayerError> {
        let pool = EnginePool::new(command, game, limits.time_limit);
        match pool.start_first(context) {
            _ if context.is_stopped() => Err(PlayerError::Interrupted),
            Err(cause) => Err(PlayerError::CannotStart { program: command[0].clone(), cause }),
            Ok(Ok(())) => Ok(Self::new(name, Kind::Engine(pool.into()))),
            Ok(Err(error)) => {
                let warning = msg!(
                    "it did not start, so it forfeits its games: {why}",
                    "動き出さなかったので、全部の試合が反則負けになります: {why}",
                    why = error.localize()
                );
                let forfeit = Forfeit::new(Cause::Engine(error.into()), game.start());
                Ok(Self { warnings: [warning].into(), ..Self::new(name, Kind::Withdrawn(forfeit)) })
            }
        }
    }

    #[must_use]
    pub fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// The user's own text: make it safe before showing it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What was skipped or guessed while it was loaded.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Whether both are the same rule or program with the same parameters, whatever their names.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Native(a), Kind::Native(b)) => a == b,
            (Kind::Listing(a), Kind::Listing(b)) => a.program().bytes() == b.program().bytes(),
            _ => false,
        }
    }

    /// Whether its moves may vary without a draw from the generator that it is given.
    pub fn may_vary_unseen(&self) -> bool {
        matches!(self.kind, Kind::Custom(_) | Kind::Engine(_))
    }

    /// Whether it might use up all that a move is allowed.
    pub fn can_stall(&self) -> bool {
        matches!(self.kind, Kind::Listing(_) | Kind::Engine(_))
    }

    /// A listing's statements for one move.
    pub fn budget(&self) -> Option<u64> {
        match &self.kind {
            Kind::Listing(loaded) => Some(loaded.budget()),
            _ => None,
        }
    }

    /// The forfeit with which it answers every turn, if it is known not to play.
    pub fn standing_forfeit(&self) -> Option<&Forfeit> {
        match &self.kind {
            Kind::Withdrawn(forfeit) => Some(forfeit),
            _ => None,
        }
    }

    /// A new player. Call [`Player::start_game`] before each game.
    pub fn player(&self) -> Box<dyn Player> {
        match &self.kind {
            Kind::Native(algorithm) => algorithm.player(),
            Kind::Frozen(frozen) => frozen.player(),
            Kind::Custom(make) => make(),
            Kind::Listing(loaded) => Box::new(BasicPlayer::new(loaded.clone())),
            Kind::Engine(pool) => Box::new(GtpPlayer::new(pool.clone())),
            Kind::Withdrawn(forfeit) => Box::new(Withdrawn(forfeit.clone())),
        }
    }

    /// A new player if it is a listing, for a caller that wants to step through its moves.
    pub fn basic_player(&self) -> Option<BasicPlayer> {
        match &self.kind {
            Kind::Listing(loaded) => Some(BasicPlayer::new(loaded.clone())),
            _ => None,
        }
    }

    pub(super) fn bundled_learner(&self) -> Option<learning::Bundled> {
        match self.kind {
            Kind::Native(Algorithm::Learner(learner)) => Some(learner),
            _ => None,
        }
    }

    /// A new player if it is a rule of thumb. Such a move costs little more than a call through
    /// [`Player`] or a look at the clock, so the referee inlines it and seldom times it.
    pub fn rule_of_thumb(&self) -> Option<RuleOfThumb> {
        match self.kind {
            Kind::Native(Algorithm::Rule(rule)) => Some(RuleOfThumb::new(rule)),
            _ => None,
        }
    }
}

/// The file that a bare word may have been meant for.
fn listing(word: &str) -> String {
    format!("{word}.bas")
}

#[derive(Clone)]
struct Withdrawn(Forfeit);

impl Player for Withdrawn {
    fn start_game(&mut self, _random: Random) {}

    fn choose(&mut self, _turn: &Turn, _context: &Context) -> Result<Square, Forfeit> {
        Err(self.0.clone())
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }
}
