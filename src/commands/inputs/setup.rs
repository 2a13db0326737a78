//! The board and the moves that a command starts from.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::game_list::{GameList, read_games, read_if_file};
use super::{InputError, looks_like_a_board};
use crate::games::archive::{ArchiveError, Details, Fault, Format, GameError, Reading};
use crate::games::{BoardError, Game, Position, Record, RecordError, parse_boards, shapes};
use crate::host::{FileError, Host, LARGEST_FILE};
use crate::listing::decode_text;

/// Which game, from which position. A board or a record may be written out, or be a file's name.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub game: Option<Game>,
    pub board: Option<PathBuf>,
    /// Moves to play first.
    pub moves: Option<PathBuf>,
    /// Which game or board of a file, counted from 1.
    pub number: Option<usize>,
}

/// One game, with what its file says about it.
pub struct ChosenGame {
    pub record: Record,
    pub details: Details,
}

impl Setup {
    /// The first position, or `None` if neither a game nor a board was given.
    pub fn position(&self, host: Host) -> Result<Option<Position>, InputError> {
        match self.positions(host)?.as_deref() {
            None => Ok(None),
            Some(&[only]) => Ok(Some(only)),
            Some(several) => Err(InputError::SeveralBoards(
                self.board.clone().unwrap_or_default(),
                several.len(),
            )),
        }
    }

    /// Like [`Self::position`], for a command that takes every board of a file.
    pub fn positions(&self, host: Host) -> Result<Option<Vec<Position>>, InputError> {
        let Some(board) = &self.board else {
            if self.number.is_some() && self.moves.is_none() {
                return Err(InputError::NothingToPick);
            }
            return Ok(self.game.map(|game| vec![game.start()]));
        };
        let number = self.number.filter(|_| !self.number_is_for_moves(host));
        let boards = read_boards(board, self.game, number, host)?;
        boards.iter().try_for_each(|board| check_game(board, self.game))?;
        Ok(Some(boards))
    }

    /// The game once the first moves are played. It is from `start`, unless no board was given and
    /// the moves come with their own.
    pub fn record_from(&self, start: Position, host: Host) -> Result<Record, InputError> {
        match &self.moves {
            Some(moves) => Ok(self.game_in(moves, Some(start), host)?.record),
            None => Ok(Record::new(start)),
        }
    }

    /// The game that the moves make, or `None` if there are none.
    pub fn chosen_game(&self, host: Host) -> Result<Option<ChosenGame>, InputError> {
        let start = self.position(host)?;
        self.moves.as_ref().map(|moves| self.game_in(moves, start, host)).transpose()
    }

    /// The number is for the moves, unless only the board is in a file.
    fn number_is_for_moves(&self, host: Host) -> bool {
        let is_file =
            |path: &Option<PathBuf>| path.as_ref().is_some_and(|it| it == "-" || host.exists(it));
        self.moves.is_some() && (is_file(&self.moves) || !is_file(&self.board))
    }

    fn game_in(
        &self,
        moves: &Path,
        start: Option<Position>,
        host: Host,
    ) -> Result<ChosenGame, InputError> {
        let number = self.number.filter(|_| self.number_is_for_moves(host));
        let list = read_games(moves, Reading { start, expects_several: number.is_some() }, host)?;
        let game = list.choose(number)?;
        let own = game.record.start();
        check_game(&own, start.map(|it| it.game()))?;
        match start {
            Some(start) if self.board.is_some() && own != start => Err(InputError::OtherBoard(own)),
            _ => Ok(game),
        }
    }
}

fn check_game(board: &Position, game: Option<Game>) -> Result<(), InputError> {
    match game {
        Some(wanted) if board.game() != wanted => {
            Err(InputError::WrongGame { found: board.game(), wanted })
        }
        _ => Ok(()),
    }
}

/// The one board that `argument` names, which must be of `game` if that is given.
pub fn read_board(argument: &Path, game: Option<Game>, host: Host) -> Result<Position, InputError> {
    let setup = Setup { game, board: Some(argument.into()), ..Setup::default() };
    Ok(setup.position(host)?.expect("a board was given"))
}

/// The one game in `argument`, which must be from `start` if that is given.
pub fn read_record(
    start: Option<Position>,
    argument: &Path,
    host: Host,
) -> Result<Record, InputError> {
    let record = Setup::default().game_in(argument, start, host)?.record;
    match start {
        Some(start) if record.start() != start => Err(InputError::OtherBoard(record.start())),
        _ => Ok(record),
    }
}

/// The boards that `argument` names: a shape, a file, `-` for standard input, or the board itself.
/// A game stands for the position that it ends in.
fn read_boards(
    argument: &Path,
    game: Option<Game>,
    number: Option<usize>,
    host: Host,
) -> Result<Vec<Position>, InputError> {
    let word = &*argument.to_string_lossy();
    let standard = game.filter(|_| word.eq_ignore_ascii_case("standard")).map(Game::start);
    if let Some(shape) = standard.or_else(|| shapes::named(word)) {
        return number.map_or(Ok(vec![shape]), |_| Err(InputError::NothingToPick));
    }
    let contents = read_if_file(argument, host)?;
    let file = contents.as_ref().map(|_| PathBuf::from(argument));
    let bytes = contents.as_deref().unwrap_or(word.as_bytes());
    let boards = (bytes.len() <= LARGEST_FILE).then(|| parse_boards(&decode_text(bytes)));
    let board_error = match (boards, number) {
        (Some(Ok(boards)), None) => return Ok(boards),
        (Some(Ok(boards)), Some(number)) => {
            let board = boards.get(number.wrapping_sub(1)).map(|&board| vec![board]);
            return board.ok_or(InputError::NoSuchNumber { file, number, count: boards.len() });
        }
        (boards, _) => boards.and_then(Result::err),
    };
    let not_a_board = |error: Option<BoardError>| match error {
        None => InputError::File(FileError::TooLarge(argument.into())),
        Some(error) if file.is_some() || looks_like_a_board(word) => {
            InputError::Board(file.clone(), error)
        }
        Some(_) => InputError::NoSuchShape(word.into()),
    };
    let reading = Reading { start: game.map(Game::start), expects_several: number.is_some() };
    match GameList::read(bytes, file.clone(), reading, host) {
        Ok(list) if holds_moves(&list) && (file.is_some() || word.len() > 16) => {
            Ok(vec![list.choose(number)?.record.position()])
        }
        Ok(_) | Err(InputError::Archive(_, ArchiveError::NoGames | ArchiveError::LongLine(_))) => {
            Err(not_a_board(board_error))
        }
        Err(error) => Err(error),
    }
}

/// Whether this is a file of games, and not a board with a slip in it.
fn holds_moves(list: &GameList) -> bool {
    let has_moves = |record: Result<Record, GameError>| match record {
        Ok(record) => !record.plies().is_empty(),
        Err(error) => matches!(
            *error.fault,
            Fault::Record(
                RecordError::Illegal { number: 2.., .. }
                    | RecordError::NotASquare { number: 2.., .. }
            )
        ),
    };
    list.archive.format != Format::Transcript
        || list.archive.games.iter().any(|it| has_moves(it.record()))
}
