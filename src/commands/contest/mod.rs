//! Commands that set players against each other.

pub(super) mod data;
mod games_csv;
mod gtp;
mod r#match;
mod match_report;
mod one_game;
mod openings;
mod sweep;
mod sweep_report;
mod tournament;
mod tournament_game;
mod tournament_report;
mod verify;
pub(super) mod wording;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::Deserialize;

use super::Notes;
use super::inputs::{InputError, Setup};
use crate::arena::{Conditions, Noise};
use crate::games::Game;
use crate::host::{FileError, Host};
use crate::i18n::{Localize, Message, msg, note};
use crate::players::{PlayerName, Seed, game_for};

pub use games_csv::GamesCsv;
pub use gtp::{GtpRequest, resignation};
pub use r#match::MatchRequest;
pub use one_game::{GameRequest, game_of_match};
pub use sweep::SweepRequest;
pub use tournament::TournamentRequest;
pub use tournament_game::TournamentGameRequest;
pub use verify::VerifyRequest;

/// The most is far more than anyone can wait for, and few enough that no count overflows.
pub const GAMES: RangeInclusive<u64> = 1..=1_000_000_000_000;

/// How the games of a match, tournament or sweep begin.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ContestSetup {
    #[serde(flatten)]
    pub setup: Setup,
    /// A file of records from which the games start.
    pub openings: Option<PathBuf>,
    /// The random moves made before the players take over.
    pub opening: u32,
    pub noise: Noise,
    /// `None` for a new one.
    pub seed: Option<u64>,
}

impl ContestSetup {
    /// If no game was chosen, `players` choose it.
    pub(super) fn conditions(
        &self,
        players: &[PlayerName],
        games: u64,
        host: Host,
        notes: &mut Notes,
    ) -> Result<Conditions, ContestError> {
        self.conditions_in(|| game_for(players, host), players, games, host, notes)
    }

    /// If no game was chosen, it is `usual`.
    fn conditions_in(
        &self,
        usual: impl FnOnce() -> Game,
        players: &[PlayerName],
        games: u64,
        host: Host,
        notes: &mut Notes,
    ) -> Result<Conditions, ContestError> {
        let games = games_within(games, GAMES)?;
        let chosen = self.setup.position(host)?;
        let board = chosen.unwrap_or_else(|| usual().start());
        let is_perfect = |name: &PlayerName| name.to_string().eq_ignore_ascii_case("perfect");
        if chosen.is_none() && board.game() == Game::Reversi && players.iter().any(is_perfect) {
            notes.push(note(Message::sentences([
                msg!(
                    "this is reversi on the full board, where perfect takes seconds a game and is perfect only near the end.",
                    "ふつうの大きさのリバーシでは、perfect は 1 試合に何秒もかかり、最善の手を打てるのは終わりの近くだけです。"
                ),
                msg!("Try --game tictactoe, or --board 4x4.", "--game tictactoe か --board 4x4 をためしてください。"),
            ])));
        }
        let start = self.setup.record_from(board, host)?;
        let (opening, empties) = (self.opening, start.position().empty().len());
        if start.position().is_over() {
            return Err(ContestError::GameIsOver);
        } else if opening >= empties {
            return Err(ContestError::OpeningTooLong { opening, empties });
        } else if self.openings.is_some() && !start.plies().is_empty() {
            return Err(ContestError::MovesAndOpenings);
        }
        let read = |file| openings::read(file, board, opening, host, notes);
        let openings = self.openings.as_deref().map(read).transpose()?;
        let seed = Seed::given_or_fresh(self.seed, host);
        Ok(Conditions {
            start,
            games,
            seed,
            openings,
            opening,
            noise: self.noise,
            fixed_colors: false,
        })
    }
}

/// `conditions` with no more games than their openings, unless the user `asked` for a number.
fn within_one_round(conditions: Conditions, asked: Option<u64>) -> Conditions {
    let games = asked.or(conditions.round()).unwrap_or(u64::MAX).min(conditions.games);
    Conditions { games, ..conditions }
}

fn games_within(games: u64, range: RangeInclusive<u64>) -> Result<u64, ContestError> {
    if range.contains(&games) { Ok(games) } else { Err(ContestError::Games(range)) }
}

#[derive(Debug)]
pub enum ContestError {
    Input(InputError),
    /// The number of games is not in this range.
    Games(RangeInclusive<u64>),
    Margin,
    GameIsOver,
    OpeningTooLong {
        opening: u32,
        empties: u32,
    },
    Opening(openings::BadOpening),
    MovesAndOpenings,
    NoSuchGame {
        number: u64,
        games: u64,
    },
    GameUnfinished,
    /// The word is neither a place nor one of these names.
    NoSuchPlayer(String, Vec<String>),
    SamePlayer,
    TooFewPlayers,
    TooManyPlayers,
    NoOpponent,
    /// A sweep was given this many parameters.
    Variations(usize),
    NoValues(String),
    VariedTwice(String),
    TooManyPoints(usize),
    /// Only one of the two players of a comparison was named.
    NothingToCompare,
    /// Why a player cannot be made into a game.
    NoGame(Message),
    BoardWithoutPlayers,
}

impl From<InputError> for ContestError {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<FileError> for ContestError {
    fn from(error: FileError) -> Self {
        Self::Input(InputError::File(error))
    }
}

impl Localize for ContestError {
    fn localize(&self) -> Message {
        match self {
            Self::Input(error) => error.localize(),
            Self::Games(range) => msg!(
                "the number of games must be from {low} to {high}",
                "試合の数は {low} から {high} までにしてください。",
                low = range.start(),
                high = range.end()
            ),
            Self::Margin => msg!(
                "the gap must be from {low} to {high} Elo",
                "レーティングの差は {low} から {high} までにしてください。",
                low = MatchRequest::MARGINS.start(),
                high = MatchRequest::MARGINS.end()
            ),
            Self::GameIsOver => msg!(
                "neither side has a move, so there is no game to play",
                "どちらにも打てるマスがないので、試合ができません。"
            ),
            Self::OpeningTooLong { opening, empties } => msg!(
                "--opening {opening} leaves the players no move: there are only {empties} empty squares",
                "空いているマスは {empties} 個だけなので、はじめのランダムな手が {opening} 手あると、プレイヤーが打てません。"
            ),
            Self::Opening(error) => error.localize(),
            Self::MovesAndOpenings => msg!(
                "--moves and --openings both say how the games start, so give only one of them",
                "--moves と --openings は、どちらも試合のはじめ方を決めます。どちらか 1 つにしてください。"
            ),
            Self::NoSuchGame { number, games } => msg!(
                "there is no game {number} in a match of {games}",
                "{games} 試合の対戦に、{number} 試合目はありません。"
            ),
            Self::GameUnfinished => {
                msg!("the game was interrupted", "試合がとちゅうで止められました。")
            }
            Self::NoSuchPlayer(word, names) => msg!(
                "nobody in the tournament is called {word}; give a place from 1 to {last}, or one of these names: {names}",
                "この大会に {word} というプレイヤーはいません。1 から {last} までの順位か、次の名前を書いてください: {names}",
                last = names.len(),
                names = Message::list(names.iter().map(Message::verbatim))
            ),
            Self::SamePlayer => msg!(
                "those two are the same player, who has no game against itself",
                "その 2 人は同じプレイヤーなので、試合はありません。"
            ),
            Self::TooFewPlayers => msg!(
                "a tournament needs at least two players",
                "大会には、プレイヤーが 2 人以上必要です。"
            ),
            Self::TooManyPlayers => msg!(
                "a tournament takes at most {most} players",
                "大会に出られるプレイヤーは {most} 人までです。",
                most = tournament::MOST_PLAYERS
            ),
            Self::NoOpponent => msg!(
                "a sweep needs at least one opponent",
                "値ためしには、相手が 1 人以上必要です。"
            ),
            Self::Variations(given) => msg!(
                "a sweep varies one or two parameters, not {given}",
                "値ためしで変えられるパラメーターは 1 つか 2 つですが、{given} 個あります。"
            ),
            Self::NoValues(name) => {
                msg!("{name} has no values to try", "{name} には、ためす値がありません。")
            }
            Self::VariedTwice(name) => {
                msg!("{name} is varied twice", "{name} が 2 回書いてあります。")
            }
            Self::TooManyPoints(points) => msg!(
                "that is {points} combinations, and the most is {most}; take bigger steps",
                "組み合わせが {points} 通りありますが、ためせるのは {most} 通りまでです。値の間をもっとあけてください。",
                most = sweep::MOST_POINTS
            ),
            Self::NoGame(why) => why.clone(),
            Self::NothingToCompare => msg!(
                "name both a player and the one to compare it with",
                "調べるプレイヤーと、比べる相手の両方を選んでください。"
            ),
            Self::BoardWithoutPlayers => msg!(
                "--board needs a FILE and --against",
                "--board を使うときは、ファイルと --against も付けてください。"
            ),
        }
    }
}
