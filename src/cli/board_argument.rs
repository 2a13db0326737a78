//! What every command that takes a board makes of it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::games::{Game, Position, Record, parse_boards, shapes};

/// The most bytes in a file of boards or moves.
const LARGEST_FILE: u64 = 1 << 20;

/// `--game` and `--board`.
#[derive(clap::Args)]
pub struct BoardOptions {
    /// The game to play [default: reversi]
    #[arg(long, value_enum, ignore_case = true)]
    pub game: Option<Game>,

    /// The first position: a shape such as 6x6 or cross, a 65-character string, or a file
    #[arg(long, allow_hyphen_values = true)]
    pub board: Option<String>,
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

/// The one board that `argument` names, which must be of `game` if that is given.
pub fn read_board(argument: &str, game: Option<Game>) -> Result<Position> {
    match read_boards(argument, game)?[..] {
        [only] => Ok(only),
        ref several => bail!("{argument} holds {} boards, but one is needed here", several.len()),
    }
}

/// The boards that `argument` names: a shape, a file, `-` for standard input, or the board itself.
pub fn read_boards(argument: &str, game: Option<Game>) -> Result<Vec<Position>> {
    let boards = if let Some(game) = game.filter(|_| argument.eq_ignore_ascii_case("standard")) {
        vec![game.start()]
    } else if let Some(shape) = shapes::named(argument) {
        vec![shape]
    } else if let Some(text) = read_if_file(argument)? {
        parse_boards(&text).with_context(|| format!("cannot read a board from {argument}"))?
    } else {
        parse_boards(argument).map_err(|error| {
            if looks_like_a_board(argument) { error.into() } else { unknown_name(argument) }
        })?
    };
    for board in &boards {
        let (found, wanted) = (board.game(), game.unwrap_or(board.game()));
        ensure!(found == wanted, "that is a {found} board, but the game is {wanted}");
    }
    Ok(boards)
}

/// The game that follows from `start` by `moves`: a record, or a file that holds one.
pub fn read_record(start: Position, moves: &str) -> Result<Record> {
    match read_if_file(moves)? {
        Some(text) => Record::parse(start, &text).with_context(|| format!("in {moves}")),
        None => Record::parse(start, moves).map_err(|error| {
            let is_path = Path::new(moves).extension().is_some_and(|ending| ending == "txt");
            if is_path { anyhow::anyhow!("there is no file {moves}") } else { error.into() }
        }),
    }
}

fn looks_like_a_board(argument: &str) -> bool {
    let is_square = |c: &char| "-# bwxoBWXO".contains(*c);
    let squares = argument.chars().filter(is_square).count();
    squares >= 5 && squares * 4 >= argument.chars().count() * 3
}

fn unknown_name(argument: &str) -> anyhow::Error {
    let names = shapes::names();
    let likeness = |name: &str| strsim::jaro(name, &argument.to_lowercase());
    let suggestion = names.iter().find(|name| likeness(name) > 0.85);
    let suggestion = suggestion.map(|name| format!(" Did you mean {name}?")).unwrap_or_default();
    let shown: String = argument.chars().take(200).collect();
    anyhow::anyhow!(
        "there is no shape or file named `{shown}`.{suggestion}\nThe shapes are {}.",
        names.join(", ")
    )
}

fn read_if_file(argument: &str) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(LARGEST_FILE + 1).read_to_end(&mut bytes);
    let outcome = match argument {
        "-" => read(&mut io::stdin()),
        path if Path::new(path).exists() => File::open(path).and_then(|mut file| read(&mut file)),
        _ => return Ok(None),
    };
    outcome.with_context(|| format!("cannot read {argument}"))?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "{argument} is larger than the limit of 1 MiB");
    Ok(Some(decode(&bytes)))
}

/// Text from UTF-8, UTF-16 or Shift_JIS.
fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::SHIFT_JIS,
    };
    // A byte order mark overrides the guess.
    encoding.decode(bytes).0.into_owned()
}
