//! What every command that takes a board or a record makes of it.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::read_small_file;
use crate::games::{Game, Position, Record, RecordError, parse_boards, shapes};
use crate::listing::decode_text;

/// `--game` and `--board`.
#[derive(clap::Args)]
pub struct BoardOptions {
    /// The game [default: the one that the board or a player calls for, else reversi]
    #[arg(long, value_parser = super::options::game())]
    pub game: Option<Game>,

    /// The first position: a shape such as 6x6 or cross, a 65-character string, or a file
    #[arg(long, allow_hyphen_values = true)]
    pub board: Option<OsString>,
}

impl BoardOptions {
    /// The first position, or `None` if neither option was given.
    pub fn position(&self) -> Result<Option<Position>> {
        match &self.board {
            Some(board) => read_board(board, self.game).map(Some),
            None => Ok(self.game.map(Game::start)),
        }
    }
}

/// `BOARD`, for the commands that are about one. They take `--board` for it too.
#[derive(clap::Args)]
#[command(mut_arg("board", |option| option.hide(true)))]
pub struct BoardArgument {
    /// A shape (4x4, cross, windmill, manji, x, outside, ring, 4x6, 6x6, standard, tictactoe), a
    /// string of 65 characters or like x---o---x, or a file of rows or in Edax's .obf form
    #[arg(value_name = "BOARD", conflicts_with = "board")]
    position: Option<OsString>,

    #[command(flatten)]
    options: BoardOptions,
}

impl BoardArgument {
    pub fn game(&self) -> Option<Game> {
        self.options.game
    }

    pub fn given(&self) -> Option<&OsStr> {
        self.position.as_deref().or(self.options.board.as_deref())
    }

    /// Lets `BOARD` start with `-` if one of `words` is such a board. Were that always allowed, a
    /// mistyped option would be taken for a board, and never be named as the mistake.
    pub fn admit_dashes(command: clap::Command, words: &[OsString]) -> clap::Command {
        let is_dashed = |word: &str| word.starts_with('-') && looks_like_a_board(word);
        if !words.iter().filter_map(|word| word.to_str()).any(is_dashed) {
            return command;
        }
        command.mut_subcommands(|subcommand| {
            subcommand.mut_args(|argument| match argument.get_id() == "position" {
                true => argument.allow_hyphen_values(true),
                false => argument,
            })
        })
    }
}

/// `--moves`.
#[derive(clap::Args)]
pub struct MovesOption {
    /// Moves to play first, such as F5f6E6, or a file that holds them
    #[arg(long, value_name = "RECORD")]
    moves: Option<OsString>,
}

impl MovesOption {
    pub fn is_given(&self) -> bool {
        self.moves.is_some()
    }

    /// The game from `start` once they are played.
    pub fn record_from(&self, start: Position) -> Result<Record> {
        self.moves.as_ref().map_or(Ok(Record::new(start)), |moves| read_record(Some(start), moves))
    }
}

/// The one board that `argument` names, which must be of `game` if that is given.
pub fn read_board(argument: &OsStr, game: Option<Game>) -> Result<Position> {
    match read_boards(argument, game)?[..] {
        [only] => Ok(only),
        ref several => {
            bail!("{} holds {} boards, but one is needed here", argument.display(), several.len())
        }
    }
}

/// The boards that `argument` names: a shape, a file, `-` for standard input, or the board itself.
pub fn read_boards(argument: &OsStr, game: Option<Game>) -> Result<Vec<Position>> {
    let word = &*argument.to_string_lossy();
    let boards = if let Some(game) = game.filter(|_| word.eq_ignore_ascii_case("standard")) {
        vec![game.start()]
    } else if let Some(shape) = shapes::named(word) {
        vec![shape]
    } else if let Some(text) = read_if_file(argument)? {
        parse_boards(&text).with_context(|| format!("cannot read a board from {word}"))?
    } else {
        parse_boards(word).map_err(|error| {
            if looks_like_a_board(word) { error.into() } else { unknown_name(word) }
        })?
    };
    for board in &boards {
        let (found, wanted) = (board.game(), game.unwrap_or(board.game()));
        ensure!(found == wanted, "that is a {found} board, but the game is {wanted}");
    }
    Ok(boards)
}

/// The game in `argument`: a record, a game as `play` prints it, or a file that holds either.
/// With no `start` it is on the board printed with it, or else on the standard one.
pub fn read_record(start: Option<Position>, argument: &OsStr) -> Result<Record> {
    let (word, file) = (&*argument.to_string_lossy(), read_if_file(argument)?);
    let text = file.as_deref().unwrap_or(word);
    let (printed_board, moves) =
        crate::games::transcript::board_and_record(text).unwrap_or((None, text));
    let start = match (start, printed_board) {
        (None, Some(board)) => Some(parse_boards(board).context("cannot read its board")?[0]),
        _ => start,
    };
    let record = Record::parse(start.unwrap_or(Game::Reversi.start()), moves);
    let record = record.map_err(|error| match error {
        RecordError::Illegal { .. } if start.is_none() => anyhow!(
            "{error}\nIf the game was not on the standard board, add --board or --game tictactoe."
        ),
        _ => error.into(),
    });
    match file {
        Some(_) => record.with_context(|| format!("in {word}")),
        None if record.is_err() && looks_like_a_file(word) => bail!("there is no file {word}"),
        None => record,
    }
}

fn looks_like_a_file(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(_, ending)| {
        ending.len() == 3 && ending.bytes().all(|byte| byte.is_ascii_alphabetic())
    })
}

fn looks_like_a_board(word: &str) -> bool {
    let is_square = |c: &char| "-.*# bwxoBWXO".contains(*c);
    let squares = word.chars().filter(is_square).count();
    squares >= 5 && squares * 4 >= word.chars().count() * 3
}

fn unknown_name(word: &str) -> anyhow::Error {
    let names = shapes::names();
    let likeness = |name: &str| strsim::jaro(name, &word.to_lowercase());
    let suggestion = names.iter().find(|name| likeness(name) > 0.85);
    let suggestion = suggestion.map(|name| format!(" Did you mean {name}?")).unwrap_or_default();
    let shown: String = word.chars().take(200).collect();
    anyhow!(
        "there is no shape or file named `{shown}`.{suggestion}\nThe shapes are {}.",
        names.join(", ")
    )
}

fn read_if_file(argument: &OsStr) -> Result<Option<String>> {
    let path = Path::new(argument);
    let is_file = argument == "-" || path.exists();
    is_file.then(|| Ok(decode_text(&read_small_file(path)?))).transpose()
}
