//! A command that a report offers: its facts, and the one place that spells them for a shell.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use serde::Serialize;

use crate::arena::Noise;
use crate::games::{Game, Position, Record};
use crate::i18n::{Message, msg};
use crate::machine::Capacity;
use crate::players::{Entrant, Forfeit, Limits, Origin, PlayerName, Seed};
use crate::text::ShellSyntax;

/// Its JSON has the command's name in `command`, and otherwise the fields of that one's request.
#[derive(Clone, Serialize)]
pub struct Invocation {
    #[serde(flatten)]
    pub action: Action,
    pub game: Game,
    /// `None` for whichever the command uses unasked.
    pub board: Option<Position>,
    /// The moves to play first, or the game to replay.
    pub moves: Option<String>,
    pub opening: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub openings: Option<PathBuf>,
    #[serde(skip_serializing_if = "Noise::is_none")]
    pub noise: Noise,
    pub seed: Option<Seed>,
    pub limits: Limits,
}

#[derive(Clone, Serialize)]
#[serde(tag = "command", rename_all = "lowercase")]
pub enum Action {
    /// One game of a match.
    Match {
        players: [PlayerName; 2],
        fixed_colors: bool,
        number: u64,
    },
    /// One game between the two who are named in `pair`.
    Tournament {
        players: Vec<PlayerName>,
        games: u64,
        pair: [String; 2],
        number: u64,
    },
    Explain {
        player: PlayerName,
    },
    Audit {
        player: PlayerName,
        samples: u64,
    },
    Verify {
        player: PlayerName,
        against: PlayerName,
        games: u64,
    },
    Replay,
}

impl Invocation {
    /// `action` once the moves of `start` are played.
    pub fn new(action: Action, start: &Record, seed: Option<Seed>, limits: Limits) -> Self {
        let (board, game) = (start.start(), start.start().game());
        // An audit of reversi is on a small board unless it is told otherwise.
        let names_board = board != game.start() || matches!(action, Action::Audit { .. });
        let moves = (!start.plies().is_empty()).then(|| start.to_string());
        let (board, openings, noise) = (names_board.then_some(board), None, Noise::NONE);
        Self { action, game, board, moves, opening: 0, openings, noise, seed, limits }
    }

    pub fn replay(record: &Record) -> Self {
        Self::new(Action::Replay, record, None, Limits::default())
    }

    /// The one move in which `entrant` makes `forfeit`, given a seed from [`Entrant::seed_for`].
    pub fn explain(entrant: &Entrant, forfeit: &Forfeit, seed: Seed) -> Option<Self> {
        let Origin { name, limits } = entrant.origin()?;
        let action = Action::Explain { player: name.clone() };
        Some(Self::new(action, &Record::new(forfeit.position), Some(seed), *limits))
    }

    pub(super) fn caption(&self) -> Message {
        match self.action {
            Action::Replay => msg!("To step through it:", "1 手ずつ見るには、こう入力します。"),
            _ => msg!("To see it again:", "もう一度見るには、こう入力します。"),
        }
    }

    /// As it is typed.
    pub fn command_line(&self) -> String {
        let mut line = CommandLine("sanmoku".into());
        match &self.action {
            Action::Match { players, .. } => line.start("match", players),
            Action::Tournament { players, .. } => line.start("tournament", players),
            Action::Explain { player } => line.start("explain", [player]),
            Action::Audit { player, .. } => line.start("audit", [player]),
            Action::Verify { player, .. } => line.start("verify", [player]),
            Action::Replay => line.start("replay", []),
        }
        match (self.board, self.game, &self.action) {
            // A board may start with a hyphen.
            (Some(board), ..) => line.0 += &format!(" --board=\"{board}\""),
            // Left to themselves, the entries of a tournament choose the game.
            (_, Game::TicTacToe, _) | (.., Action::Tournament { .. }) => {
                line.option("--game", self.game.key());
            }
            _ => {}
        }
        match (&self.moves, &self.action) {
            (Some(moves), Action::Replay) => line.word(moves),
            (Some(moves), _) => line.option("--moves", moves),
            (None, _) => {}
        }
        if self.opening > 0 {
            line.option("--opening", self.opening);
        }
        if let Some(file) = &self.openings {
            line.word("--openings");
            line.word(file);
        }
        if !self.noise.is_none() {
            line.option("--noise", self.noise);
        }
        line.limits(&self.limits);
        self.seed.iter().for_each(|seed| line.option("--seed", seed.0));
        line.finish(&self.action);
        line.0
    }
}

struct CommandLine(String);

impl CommandLine {
    fn word(&mut self, word: impl AsRef<OsStr>) {
        self.0.push(' ');
        self.0 += &ShellSyntax::OURS.quoted(word);
    }

    fn option(&mut self, option: &str, value: impl ToString) {
        self.word(option);
        self.word(value.to_string());
    }

    fn start<'a>(&mut self, command: &str, players: impl IntoIterator<Item = &'a PlayerName>) {
        self.word(command);
        players.into_iter().for_each(|player| self.player(player));
    }

    fn player(&mut self, player: &PlayerName) {
        let word = player.as_typed();
        let looks_like_option = word.as_encoded_bytes().starts_with(b"-");
        let mut safe = OsString::from(if looks_like_option { "./" } else { "" });
        safe.push(word);
        self.word(safe);
    }

    fn limits(&mut self, &Limits { budget, time_limit, memory }: &Limits) {
        budget.into_iter().for_each(|budget| self.option("--budget", budget));
        if time_limit != Limits::default().time_limit {
            self.option("--time-limit", time_limit.as_secs_f64());
        }
        if memory != Capacity::STANDARD {
            self.option("--memory", memory.bytes());
        }
    }

    fn finish(&mut self, action: &Action) {
        match action {
            Action::Match { fixed_colors, number, .. } => {
                if *fixed_colors {
                    self.word("--fixed-colors");
                }
                self.option("--show", number);
            }
            Action::Tournament { games, pair: [first, second], number, .. } => {
                self.option("--games", games);
                self.option("--show", first);
                self.option(second, number);
            }
            Action::Audit { samples, .. } => self.option("--samples", samples),
            Action::Verify { against, games, .. } => {
                self.option("--games", games);
                self.word("--against");
                self.player(against);
            }
            Action::Explain { .. } | Action::Replay => {}
        }
    }
}
