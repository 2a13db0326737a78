//! From a player's name to something that can make players.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::basic::Loaded;
use super::gtp::{EnginePool, GtpPlayer};
use super::ladder::{self, DEEPEST_TWIN_SEARCH, LADDER, Rung};
use super::name::{Setting, Source};
use super::strategy::Strategist;
use super::which_game::declared_game;
use super::{BasicPlayer, Forfeit, Player, PlayerName, Strategy, Turn, parameters};
use crate::basic::Computer;
use crate::games::{Game, Position, Square};
use crate::listing;
use crate::machine::{Capacity, Random};

/// Why a name gives no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PlayerError(String);

impl PlayerError {
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }
}

/// What a player is allowed.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// A listing's statements for one move; `None` for the game's usual number.
    pub budget: Option<u64>,
    /// A listing's or an outside engine's time for one move.
    pub patience: Duration,
    pub memory: Capacity,
}

impl Default for Limits {
    fn default() -> Self {
        Self { budget: None, patience: Duration::from_secs(10), memory: Capacity::STANDARD }
    }
}

impl Limits {
    fn budget_in(&self, game: Game) -> u64 {
        self.budget.unwrap_or(match game {
            Game::Reversi => 10_000_000,
            // Enough for a minimax with no pruning to search the whole game.
            Game::TicTacToe => 100_000_000,
        })
    }
}

/// A player that has been checked and loaded, and can be entered in matches. Cheap to clone.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    kind: Kind,
    warnings: Arc<[String]>,
}

#[derive(Clone)]
enum Kind {
    Native(&'static Rung, Vec<i32>),
    Strategy(Arc<dyn Fn() -> Box<dyn Player> + Send + Sync>),
    Listing { loaded: Arc<Loaded>, budget: u64, patience: Duration },
    Engine(Arc<EnginePool>),
    Withdrawn(Forfeit),
}

impl Entrant {
    /// The player that the command line calls `name`, such as `corner`, `weighted:switch=40` or
    /// `mine.bas`, ready to play `game`.
    pub fn named(name: &str, game: Game) -> Result<Self, PlayerError> {
        Self::load(&name.parse()?, &game.start(), &Limits::default())
    }

    /// A player written in Rust. Every game is played by a fresh clone of `strategy`.
    pub fn native(name: &str, strategy: impl Strategy) -> Self {
        let make = move || Box::new(Strategist::new(strategy.clone())) as Box<dyn Player>;
        Self { name: name.into(), kind: Kind::Strategy(Arc::new(make)), warnings: Arc::default() }
    }

    /// `name`, ready for games that begin at `start`.
    pub fn load(name: &PlayerName, start: &Position, limits: &Limits) -> Result<Self, PlayerError> {
        Self::load_until(name, start, limits, &Arc::default())
    }

    /// The same, but an outside engine is not waited for, now or later, once `interrupt` is set.
    /// An engine that runs but fails its greeting gives an entrant that forfeits, with a warning.
    pub fn load_until(
        name: &PlayerName,
        start: &Position,
        limits: &Limits,
        interrupt: &Arc<AtomicBool>,
    ) -> Result<Self, PlayerError> {
        let game = start.game();
        let entrant = |kind| Self { name: name.to_string(), kind, warnings: Arc::default() };
        match &name.source {
            Source::Native(word) => {
                let rung = find_rung(word, game)?;
                Ok(entrant(Kind::Native(rung, parameter_values(rung, &name.settings)?)))
            }
            Source::Twin(word) => {
                let rung = find_rung(word, game)?;
                let text = rung.twin(game).ok_or_else(|| {
                    PlayerError::new(format!("{word} has no BASIC twin for {game}"))
                })?;
                parameter_values(rung, &name.settings)?;
                let is_too_deep = |setting: &Setting| {
                    setting.name.eq_ignore_ascii_case("depth")
                        && setting.value > DEEPEST_TWIN_SEARCH
                };
                if name.settings.iter().any(is_too_deep) {
                    return Err(PlayerError::new(format!(
                        "in BASIC there is memory for a depth of {DEEPEST_TWIN_SEARCH} at most"
                    )));
                }
                Self::from_text(name, text, game, limits)
            }
            Source::File(path) if !path.exists() => Err(missing_file(&path.to_string_lossy())),
            Source::File(path) => Self::from_text(
                name,
                &listing::read_bytes(path).map_err(PlayerError::new)?,
                game,
                limits,
            ),
            Source::Engine(_) if !name.settings.is_empty() => {
                Err(PlayerError::new("an outside engine has no parameters"))
            }
            Source::Engine(_) if *start != game.start() => Err(PlayerError::new(
                "GTP has no way to send a board, so an engine can only play on the standard one",
            )),
            Source::Engine(command) => {
                let pool = EnginePool::new(command, game, limits.patience, interrupt);
                let greeting = pool.start_first().map_err(|error| {
                    PlayerError::new(format!("cannot start {}: {error}", command[0]))
                })?;
                Ok(match greeting {
                    Ok(()) => entrant(Kind::Engine(Arc::new(pool))),
                    Err((reason, detail)) => Self {
                        warnings: [format!("it did not start, so it forfeits its games: {detail}")]
                            .into(),
                        ..entrant(Kind::Withdrawn(Forfeit::new(reason, detail, *start)))
                    },
                })
            }
        }
    }

    /// The listing `text`, under `name` and with its settings.
    pub fn from_text(
        name: &PlayerName,
        text: &[u8],
        game: Game,
        limits: &Limits,
    ) -> Result<Self, PlayerError> {
        if let Some(only) = declared_game(text).filter(|&only| only != game) {
            return Err(PlayerError::new(format!(
                "it says GAME={}, but the game is {game}",
                only.to_string().to_uppercase()
            )));
        }
        let listing = listing::parse(text).map_err(PlayerError::new)?;
        let mut computer = Computer::new(limits.memory);
        let more_warnings = listing.load_into(&mut computer).map_err(PlayerError::new)?;
        if computer.machine.program.lines().next().is_none() {
            return Err(PlayerError::new(
                "there is no program in it; the smallest player is `10 M=[64]`",
            ));
        }
        for setting in &name.settings {
            parameters::set(&mut computer.machine.program, setting)?;
        }
        Ok(Self {
            name: name.to_string(),
            kind: Kind::Listing {
                loaded: Arc::new(computer.machine.into()),
                budget: limits.budget_in(game),
                patience: limits.patience,
            },
            warnings: listing
                .warnings()
                .iter()
                .chain(&more_warnings)
                .map(ToString::to_string)
                .collect(),
        })
    }

    /// The native `random`, which plays either game.
    pub fn random() -> Self {
        Self {
            name: LADDER[0].name.into(),
            kind: Kind::Native(&LADDER[0], Vec::new()),
            warnings: Arc::default(),
        }
    }

    /// One that answers every turn with `forfeit`.
    pub fn forfeiting(name: &str, forfeit: Forfeit) -> Self {
        Self { name: name.into(), kind: Kind::Withdrawn(forfeit), warnings: Arc::default() }
    }

    #[must_use]
    pub fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// The user's own text: make it safe before showing it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What was skipped or guessed while its listing was read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether it is a rule of thumb, whose move takes about as long as reading the clock.
    pub fn is_instant(&self) -> bool {
        matches!(self.kind, Kind::Native(Rung { is_instant: true, .. }, _))
    }

    /// Whether both are the same rule or program with the same parameters, whatever their names.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Native(a, a_values), Kind::Native(b, b_values)) => {
                std::ptr::eq(*a, *b) && a_values == b_values
            }
            (Kind::Listing { loaded: a, .. }, Kind::Listing { loaded: b, .. }) => {
                a.program.bytes() == b.program.bytes()
            }
            _ => false,
        }
    }

    /// Whether its moves may vary without a draw from the generator that it is given.
    pub fn may_vary_unseen(&self) -> bool {
        matches!(self.kind, Kind::Strategy(_) | Kind::Engine(..))
    }

    /// Whether it might use up all that a move is allowed.
    pub fn can_stall(&self) -> bool {
        matches!(self.kind, Kind::Listing { .. } | Kind::Engine(..))
    }

    /// A listing's statements for one move.
    pub fn budget(&self) -> Option<u64> {
        match self.kind {
            Kind::Listing { budget, .. } => Some(budget),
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
            Kind::Native(rung, values) => (rung.make)(values),
            Kind::Strategy(make) => make(),
            Kind::Listing { loaded, budget, patience } => {
                Box::new(BasicPlayer::new(loaded.clone(), *budget, *patience))
            }
            Kind::Engine(pool) => Box::new(GtpPlayer::new(pool.clone())),
            Kind::Withdrawn(forfeit) => Box::new(Withdrawn(forfeit.clone())),
        }
    }
}

#[derive(Clone)]
struct Withdrawn(Forfeit);

impl Player for Withdrawn {
    fn start_game(&mut self, _random: Random) {}

    fn choose(&mut self, _turn: &Turn) -> Result<Square, Forfeit> {
        Err(self.0.clone())
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }
}

fn find_rung(word: &str, game: Game) -> Result<&'static Rung, PlayerError> {
    ladder::rungs(game).find(|rung| rung.name == word).ok_or_else(|| {
        let names: Vec<_> = ladder::rungs(game).map(|rung| rung.name).collect();
        let listing = format!("{word}.bas");
        let likeness = |name: &&str| strsim::jaro(name, word);
        let nearest =
            LADDER.iter().map(|rung| rung.name).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let problem = match nearest.filter(|name| likeness(name) > 0.8) {
            _ if ladder::has(word) => format!("it does not play {game}."),
            _ if word == "human" => "a person can play only with `sanmoku play`.".into(),
            _ if word == "3moku" => "that is a whole game; its rule is the player lines.".into(),
            _ if word.contains(':') => "a parameter is written as in weighted:switch=40.".into(),
            _ if std::path::Path::new(&listing).exists() => {
                format!("there is no such player. Did you mean {listing}?")
            }
            Some(name) => format!("there is no such player. Did you mean {name}?"),
            None => "there is no such player.".into(),
        };
        PlayerError::new(format!(
            "{problem}\nThe {game} players are {}; also basic:NAME, FILE.bas and gtp:COMMAND.",
            names.join(", ")
        ))
    })
}

fn missing_file(path: &str) -> PlayerError {
    let hint =
        if path.contains(':') { "; a parameter is written as in mine.bas:depth=4" } else { "" };
    PlayerError::new(format!("there is no such file{hint}"))
}

/// A value for each of the rung's parameters: from `settings`, or its default.
fn parameter_values(rung: &Rung, settings: &[Setting]) -> Result<Vec<i32>, PlayerError> {
    let mut values: Vec<i32> =
        rung.parameters.iter().map(|parameter| parameter.default.into()).collect();
    for Setting { name, value } in settings {
        let Some(index) =
            rung.parameters.iter().position(|parameter| parameter.name.eq_ignore_ascii_case(name))
        else {
            let names: Vec<_> = rung.parameters.iter().map(|parameter| parameter.name).collect();
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            return Err(PlayerError::new(format!(
                "{} has no parameter `{name}`; it has {known}",
                rung.name
            )));
        };
        let range = &rung.parameters[index].range;
        if !range.contains(value) {
            return Err(PlayerError::new(format!(
                "{name} must be from {} to {}",
                range.start(),
                range.end()
            )));
        }
        values[index] = (*value).into();
    }
    Ok(values)
}
