//! What every command that takes a listing, a board, a record or a player makes of it.

pub mod entries;

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::Notes;
use crate::bundled;
use crate::games::{
    BoardError, Game, Position, Record, RecordError, parse_boards, shapes, transcript,
};
use crate::host::{FileError, Host};
use crate::i18n::{Localize, Message, msg, warning};
use crate::jobs::Context;
use crate::listing::{Problem, decode_text};
use crate::players::{Entrant, Limits, PlayerError, PlayerName};
use crate::storage::Disk;
use entries::EntriesError;

/// Which game, from which position. A board or a record may be written out, or be a file's name.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub game: Option<Game>,
    pub board: Option<PathBuf>,
    /// Moves to play first.
    pub moves: Option<PathBuf>,
}

impl Setup {
    /// The first position, or `None` if neither a game nor a board was given.
    pub fn position(&self, host: Host) -> Result<Option<Position>, InputError> {
        match &self.board {
            Some(board) => read_board(board, self.game, host).map(Some),
            None => Ok(self.game.map(Game::start)),
        }
    }

    /// The game from `start` once the first moves are played.
    pub fn record_from(&self, start: Position, host: Host) -> Result<Record, InputError> {
        match &self.moves {
            Some(moves) => read_record(Some(start), moves, host),
            None => Ok(Record::new(start)),
        }
    }
}

#[derive(Debug)]
pub enum InputError {
    File(FileError),
    NoSuchFile(PathBuf),
    NoSuchShape(String),
    Listing(PathBuf, Problem),
    /// Each of these two comes with its file, if it was in one.
    Board(Option<PathBuf>, BoardError),
    Record {
        file: Option<PathBuf>,
        error: RecordError,
        board_was_assumed: bool,
    },
    SeveralBoards(PathBuf, usize),
    WrongGame {
        found: Game,
        wanted: Game,
    },
    Player(String, PlayerError),
    Entries(EntriesError),
    NoListings(PathBuf),
}

impl Localize for InputError {
    fn localize(&self) -> Message {
        let in_file = |file: &Option<PathBuf>, message: Message| match file {
            Some(file) => message.about(file.display()),
            None => message,
        };
        match self {
            Self::File(error) => error.localize(),
            Self::NoSuchFile(path) => {
                msg!(
                    "there is no file {path}",
                    "{path} というファイルはありません",
                    path = path.display()
                )
            }
            Self::Listing(path, problem) => problem.localize().about(path.display()),
            Self::NoSuchShape(word) => no_such_shape(word),
            Self::Board(file, error) => in_file(file, error.localize()),
            Self::Record { file, error, board_was_assumed } => {
                let advice = (*board_was_assumed && matches!(error, RecordError::Illegal { .. })).then(|| {
                    msg!(
                        "If the game was not on the standard board, add --board or --game tictactoe.",
                        "ふつうのボードの試合でなければ、--board か --game tictactoe を付けてください。"
                    )
                });
                in_file(file, Message::lines([error.localize()].into_iter().chain(advice)))
            }
            Self::SeveralBoards(path, boards) => msg!(
                "{path} holds {boards} boards, but one is needed here",
                "{path} にはボードが {boards} 個ありますが、ここで使えるのは 1 個だけです",
                path = path.display()
            ),
            Self::WrongGame { found, wanted } => msg!(
                "that is a {found} board, but the game is {wanted}",
                "それは{found}のボードですが、選んだゲームは{wanted}です",
                found = found.name(),
                wanted = wanted.name()
            ),
            Self::Player(name, error) => error.localize().about(name),
            Self::Entries(error) => error.localize(),
            Self::NoListings(class) => msg!(
                "there is no .bas file in {class}",
                "{class} には .bas ファイルがありません。",
                class = class.display()
            ),
        }
    }
}

fn no_such_shape(word: &str) -> Message {
    let names = shapes::names();
    let likeness = |name: &str| strsim::jaro(name, &word.to_lowercase());
    let suggestion = names.iter().find(|name| likeness(name) > 0.85);
    let suggestion = suggestion.map(|name| msg!("Did you mean {name}?", "{name} のことですか?"));
    let (word, names) = (word.chars().take(200).collect::<String>(), names.join(", "));
    let problem = msg!(
        "there is no shape or file named `{word}`.",
        "`{word}` という名前の形やファイルはありません。"
    );
    Message::lines([
        Message::sentences([problem].into_iter().chain(suggestion)),
        msg!("The shapes are {names}.", "使える形は {names} です。"),
    ])
}

/// `name` loaded for games from `start`. Any warnings about its listing are added to `notes`.
pub fn load_player(
    name: &PlayerName,
    start: &Position,
    limits: &Limits,
    context: &Context,
    notes: &mut Notes,
) -> Result<Entrant, InputError> {
    let entrant = Entrant::load(name, start, limits, context)
        .map_err(|error| InputError::Player(name.to_string(), error))?;
    notes.extend(entrant.warnings().iter().map(|it| warning(it.about(name))));
    Ok(entrant)
}

/// The bundled program that `path` names, unless there is a file of that name.
pub fn bundled_listing(path: &Path, host: Host) -> Option<&'static [u8]> {
    path.to_str().and_then(bundled::program).filter(|_| !host.is_file(path))
}

/// The file of the named save that `path` names, unless a file or a bundled program has that name.
pub fn saved_listing(path: &Path, host: Host) -> Option<PathBuf> {
    if host.exists(path) || bundled_listing(path, host).is_some() {
        return None;
    }
    Disk::in_data_folder(host)?.file_named(path.to_str()?)
}

/// The listing that `path` names: a file, a bundled program, a named save, or `-` for standard input.
pub fn read_listing(path: &Path, host: Host) -> Result<Vec<u8>, FileError> {
    match bundled_listing(path, host) {
        Some(text) => Ok(text.into()),
        None => host.read_file(saved_listing(path, host).as_deref().unwrap_or(path)),
    }
}

/// The one board that `argument` names, which must be of `game` if that is given.
pub fn read_board(argument: &Path, game: Option<Game>, host: Host) -> Result<Position, InputError> {
    match read_boards(argument, game, host)?[..] {
        [only] => Ok(only),
        ref several => Err(InputError::SeveralBoards(argument.into(), several.len())),
    }
}

/// The boards that `argument` names: a shape, a file, `-` for standard input, or the board itself.
pub fn read_boards(
    argument: &Path,
    game: Option<Game>,
    host: Host,
) -> Result<Vec<Position>, InputError> {
    let word = &*argument.to_string_lossy();
    let boards = if let Some(game) = game.filter(|_| word.eq_ignore_ascii_case("standard")) {
        vec![game.start()]
    } else if let Some(shape) = shapes::named(word) {
        vec![shape]
    } else if let Some(text) = read_if_file(argument, host)? {
        parse_boards(&text).map_err(|error| InputError::Board(Some(argument.into()), error))?
    } else {
        parse_boards(word).map_err(|error| match looks_like_a_board(word) {
            true => InputError::Board(None, error),
            false => InputError::NoSuchShape(word.into()),
        })?
    };
    match game.and_then(|wanted| Some((boards.iter().find(|it| it.game() != wanted)?, wanted))) {
        Some((board, wanted)) => Err(InputError::WrongGame { found: board.game(), wanted }),
        None => Ok(boards),
    }
}

/// The game in `argument`: a record, a game as `play` prints it, or a file that holds either.
/// With no `start` it is on the board printed with it, or else on the standard one.
pub fn read_record(
    start: Option<Position>,
    argument: &Path,
    host: Host,
) -> Result<Record, InputError> {
    let (word, contents) = (&*argument.to_string_lossy(), read_if_file(argument, host)?);
    let (text, file) =
        (contents.as_deref().unwrap_or(word), contents.as_ref().map(|_| argument.into()));
    let (printed_board, moves) = transcript::board_and_record(text).unwrap_or((None, text));
    let start = match (start, printed_board) {
        (None, Some(board)) => {
            Some(parse_boards(board).map_err(|error| InputError::Board(file.clone(), error))?[0])
        }
        _ => start,
    };
    Record::parse(start.unwrap_or(Game::Reversi.start()), moves).map_err(|error| match file {
        None if looks_like_a_file(word) => InputError::NoSuchFile(argument.into()),
        file => InputError::Record { file, error, board_was_assumed: start.is_none() },
    })
}

fn looks_like_a_file(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(_, ending)| {
        ending.len() == 3 && ending.bytes().all(|byte| byte.is_ascii_alphabetic())
    })
}

pub fn looks_like_a_board(word: &str) -> bool {
    let is_square = |c: &char| "-.*# bwxoBWXO".contains(*c);
    let squares = word.chars().filter(is_square).count();
    squares >= 5 && squares * 4 >= word.chars().count() * 3
}

fn read_if_file(argument: &Path, host: Host) -> Result<Option<String>, InputError> {
    let is_file = argument == "-" || host.exists(argument);
    let bytes = is_file.then(|| host.read_file(argument)).transpose().map_err(InputError::File)?;
    Ok(bytes.as_deref().map(decode_text))
}
