//! What every command that takes a listing, a board, a record or a player makes of it.

pub mod entries;
mod game_list;
mod setup;

use std::path::{Path, PathBuf};

use super::Notes;
use crate::bundled;
use crate::games::archive::{ArchiveError, Fault, GameError};
use crate::games::{BoardError, Game, Position, RecordError, shapes};
use crate::host::{FileError, Host};
use crate::i18n::{HAS_FLAGS, Localize, Message, Noun, count, msg, warning};
use crate::jobs::Context;
use crate::listing::Problem;
use crate::players::{Entrant, Limits, PlayerError, PlayerName};
use crate::storage::Disk;
use entries::EntriesError;
pub use game_list::{GameList, read_games};
pub use setup::{ChosenGame, Setup, read_board, read_record};

#[derive(Debug)]
pub enum InputError {
    File(FileError),
    NoSuchFile(PathBuf),
    /// Random opening moves would fill the board.
    OpeningTooLong {
        opening: u32,
        empties: u32,
    },
    NoSuchShape(String),
    Listing(PathBuf, Problem),
    /// Each of these three comes with its file, if it was in one.
    Board(Option<PathBuf>, BoardError),
    Archive(Option<PathBuf>, ArchiveError),
    Record {
        file: Option<PathBuf>,
        error: GameError,
        board_was_assumed: bool,
    },
    SeveralBoards(PathBuf, usize),
    /// No game was picked. A command that can list them does that instead of failing.
    SeveralGames(Box<GameList>),
    NoSuchNumber {
        file: Option<PathBuf>,
        number: usize,
        count: usize,
    },
    NothingToPick,
    /// The game has this board of its own, and another was given.
    OtherBoard(Position),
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
            Self::OpeningTooLong { opening, empties } => msg!(
                "{opening} random opening moves leave the players no move: there are only {empties} empty squares",
                "空いているマスは {empties} 個だけなので、はじめのランダムな手が {opening} 手あると、プレイヤーが打てません。"
            ),
            Self::NoSuchShape(word) => no_such_shape(word),
            Self::Board(file, error) => in_file(file, error.localize()),
            Self::Archive(file, error) => in_file(file, error.localize()),
            Self::Record { file, error, board_was_assumed } => {
                let advice = (*board_was_assumed && matches!(*error.fault, Fault::Record(RecordError::Illegal { .. }))).then(|| {
                    match HAS_FLAGS {
true => msg!(
                        "If the game was not on the standard board, add --board or --game tictactoe.",
                        "ふつうのボードの試合でなければ、--board か --game tictactoe を付けてください。"
                    ),
false => msg!(
"If the game was not on the standard board, choose its board first.",
"ふつうのボードの試合でなければ、先にそのボードを選んでください。"
),
}
                });
                in_file(file, Message::lines([error.localize()].into_iter().chain(advice)))
            }
            Self::SeveralBoards(path, boards) => msg!(
                "{path} holds {boards} boards, but one is needed here",
                "{path} にはボードが {boards} 個ありますが、ここで使えるのは 1 個だけです",
                path = path.display()
            ),
            Self::SeveralGames(list) => {
                let problem = msg!(
                    "there are {games}, but one is needed here",
                    "{games}ありますが、ここで使えるのは 1 試合だけです。",
                    games = count(list.archive.games.len() as u64, Noun::Game)
                );
                let advice = msg!(
                    "`sanmoku replay` lists them, and --number picks one.",
                    "`sanmoku replay` で試合のリストが出ます。--number で 1 つ選べます。"
                );
                in_file(&list.file, Message::lines([problem, advice]))
            }
            Self::NoSuchNumber { file, number, count } => in_file(
                file,
                msg!(
                    "there is no number {number}: the last is {count}",
                    "{number} 番はありません。最後は {count} 番です。"
                ),
            ),
            Self::NothingToPick => msg!(
                "a number picks a game or a board from a file, but no file is given",
                "番号は、ファイルの中の試合やボードを選ぶためのものですが、ファイルが指定されていません。"
            ),
            Self::OtherBoard(board) => msg!(
                "the game starts from a board of its own, which is not the one given: {board}",
                "この試合は、指定されたものとはちがうボードから始まっています: {board}"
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

pub fn looks_like_a_board(word: &str) -> bool {
    let is_square = |c: &char| "-.*# bwxoBWXO".contains(*c);
    let squares = word.chars().filter(is_square).count();
    squares >= 5 && squares * 4 >= word.chars().count() * 3
}
