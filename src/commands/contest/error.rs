//! Why a contest cannot be held.

use std::ops::RangeInclusive;

use super::{MatchRequest, openings, sweep, tournament};
use crate::commands::inputs::InputError;
use crate::host::FileError;
use crate::i18n::{Localize, Message, msg};

#[derive(Debug)]
pub enum ContestError {
    Input(InputError),
    /// The number of games is not in this range.
    Games(RangeInclusive<u64>),
    Margin,
    GameIsOver,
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
