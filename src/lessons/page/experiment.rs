//! What a page invites the learner to run.

use serde::{Deserialize, Serialize};

use crate::games::Game;
use crate::i18n::{Message, msg};
use crate::players::Variation;
use crate::text::grouped;

/// Players, boards and ranges are written as the requests in `commands` take them. A lesson's file
/// is the one in the learner's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "run", rename_all = "snake_case", deny_unknown_fields)]
pub enum Experiment {
    /// The learner moves first.
    Play {
        opponent: String,
    },
    Match {
        player: String,
        opponent: String,
        games: Option<u64>,
        opening: Option<u32>,
        noise: Option<f64>,
        /// `None` for the lesson's.
        game: Option<Game>,
    },
    /// What the player learns is shown, and not kept.
    Train {
        player: String,
        against: String,
        games: u64,
        second: Option<String>,
        noise: Option<f64>,
        /// `None` for the lesson's.
        game: Option<Game>,
    },
    Audit {
        player: String,
    },
    Explain {
        player: String,
        board: Option<String>,
        moves: Option<String>,
    },
    Sweep {
        player: String,
        vary: String,
        games: Option<u64>,
    },
    Solve {
        board: String,
    },
}

impl Experiment {
    pub fn label(&self) -> Message {
        match self {
            Self::Play { opponent } => msg!("Play against {opponent}", "{opponent} と試合をする"),
            Self::Match { player, opponent, games: Some(games), .. } => msg!(
                "Let {player} play {games} games against {opponent}",
                "{player} と {opponent} に {games} 試合させる",
                games = grouped(*games)
            ),
            Self::Match { player, opponent, .. } => {
                msg!("Let {player} play {opponent}", "{player} と {opponent} を対戦させる")
            }
            Self::Train { player, against, games, noise, .. } => {
                let games = grouped(*games);
                match (&**against, noise) {
                    ("self", _) => msg!(
                        "Train {player} for {games} games against itself",
                        "{player} を、自分との {games} 試合で学習させる"
                    ),
                    (_, None) => msg!(
                        "Train {player} for {games} games against {against}",
                        "{player} を、{against} との {games} 試合で学習させる"
                    ),
                    (_, Some(_)) => msg!(
                        "Train {player} against {against}, with some random moves",
                        "{player} を、ランダムな手をまぜて {against} と学習させる"
                    ),
                }
            }
            Self::Audit { player } => msg!("Audit {player}", "{player} の弱点さがしをする"),
            Self::Explain { player, .. } => {
                msg!("See how {player} chooses", "{player} の考え方を見る")
            }
            Self::Sweep { vary, .. } => {
                let Variation { name, values } = vary.parse().expect("a page's sweep can be read");
                msg!(
                    "Sweep {name} over {values}",
                    "{name} を {values} にして、値ためしをする",
                    values = Message::list(values.iter().map(Message::verbatim))
                )
            }
            Self::Solve { board } => msg!("Solve {board}", "{board} を読み切る"),
        }
    }

    /// What to type, in a host that has a command line.
    pub fn command(&self) -> String {
        fn flag(name: &str, value: Option<impl std::fmt::Display>) -> String {
            value.map(|value| format!(" {name}{value}")).unwrap_or_default()
        }
        let setting = |noise: Option<f64>, game: Option<Game>| {
            // Reversi is what a command assumes.
            let game = game.filter(|&it| it != Game::Reversi).map(Game::key);
            flag("--noise ", noise) + &flag("--game ", game)
        };
        let words = match self {
            Self::Play { opponent } => format!("play human {opponent}"),
            Self::Match { player, opponent, games, opening, noise, game } => {
                let (games, opening) = (flag("--games ", *games), flag("--opening ", *opening));
                format!("match {player} {opponent}{games}{opening}{}", setting(*noise, *game))
            }
            Self::Train { player, against, games, second, noise, game } => {
                let (second, setting) =
                    (flag("--second ", second.as_ref()), setting(*noise, *game));
                format!("train {player} --against {against}{second}{setting} --games {games}")
            }
            Self::Audit { player } => format!("audit {player}"),
            Self::Explain { player, board, moves } => {
                let (board, moves) = (flag("", board.as_ref()), flag("--moves ", moves.as_ref()));
                format!("explain {player}{board}{moves}")
            }
            Self::Sweep { player, vary, games } => {
                format!("sweep {player} --vary {vary}{}", flag("--games ", *games))
            }
            Self::Solve { board } => format!("solve {board}"),
        };
        format!("sanmoku {words}")
    }
}
