//! The games of a file: reading them, picking one, and the report that lists them.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{ChosenGame, InputError};
use crate::games::archive::{
    Archive, ArchiveError, ArchivedGame, Format, LARGEST_ARCHIVE, Reading, wthor,
};
use crate::games::{Color, Game, Position, Record};
use crate::host::{FileError, Host};
use crate::i18n::{Localize, Message, Noun, count, msg};
use crate::report::{Block, Cell, Document, Report, Table};
use crate::text::grouped;

/// The list shows this many of each game's moves, and of the errors.
const FIRST_MOVES: usize = 6;
const MOST_ERRORS: usize = 10;
/// A longer name is cut in the list, in characters.
const WIDEST_CELL: usize = 26;

#[derive(Debug)]
pub struct GameList {
    /// `None` if the games were typed out.
    pub file: Option<PathBuf>,
    pub archive: Archive,
    /// How many games the report's document shows. Its JSON has them all.
    pub most_rows: usize,
    board_was_assumed: bool,
}

/// The games in `argument`: a file, `-` for standard input, or the text itself.
pub fn read_games(argument: &Path, reading: Reading, host: Host) -> Result<GameList, InputError> {
    if let Some(bytes) = read_if_file(argument, host)? {
        return GameList::read(&bytes, Some(argument.into()), reading, host);
    }
    let word = argument.to_string_lossy();
    let is_plain = || Record::parse(reading.start.unwrap_or(Game::Reversi.start()), &word).is_ok();
    if looks_like_a_file(&word) && !is_plain() {
        return Err(InputError::NoSuchFile(argument.into()));
    }
    GameList::read(word.as_bytes(), None, reading, host)
}

fn looks_like_a_file(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(_, ending)| {
        matches!(ending.len(), 3 | 4) && ending.bytes().all(|byte| byte.is_ascii_alphabetic())
    })
}

pub(super) fn read_if_file(argument: &Path, host: Host) -> Result<Option<Vec<u8>>, InputError> {
    let size = match host.metadata(argument) {
        _ if argument == "-" => 0,
        Some(metadata) => metadata.size,
        None => return Ok(None),
    };
    let too_large = || InputError::Archive(Some(argument.into()), ArchiveError::TooLarge);
    if size > LARGEST_ARCHIVE as u64 {
        return Err(too_large());
    }
    match host.read(argument, LARGEST_ARCHIVE + 1) {
        Ok(bytes) if bytes.len() > LARGEST_ARCHIVE => Err(too_large()),
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) => Err(InputError::File(FileError::Read(argument.into(), cause))),
    }
}

/// The contents of the file called `name`, in any case, in the folder of `file`. Empty if it is missing.
fn read_beside(file: &Path, name: &str, host: Host) -> Vec<u8> {
    let folder = file.parent().filter(|it| *it != "").unwrap_or(Path::new("."));
    let is_it = |path: &PathBuf| {
        path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name)) && host.is_file(path)
    };
    let path = host.list(folder).unwrap_or_default().into_iter().find(is_it);
    let path = path.unwrap_or_else(|| file.with_file_name(name));
    let contents = host.is_file(&path).then(|| host.read(&path, wthor::LARGEST_NAME_FILE));
    contents.and_then(Result::ok).unwrap_or_default()
}

impl GameList {
    /// The games in `bytes`, which are the contents of `file` if there is one.
    pub fn read(
        bytes: &[u8],
        file: Option<PathBuf>,
        reading: Reading,
        host: Host,
    ) -> Result<Self, InputError> {
        let mut archive = Archive::read(bytes, reading)
            .map_err(|error| InputError::Archive(file.clone(), error))?;
        if let Some(file) = file.as_ref().filter(|it| archive.format == Format::Wthor && *it != "-")
        {
            let [players, tournaments] = [wthor::PLAYERS_FILE, wthor::TOURNAMENTS_FILE]
                .map(|it| read_beside(file, it, host));
            wthor::name_games(&mut archive, &players, &tournaments);
        }
        let may_lack_board = matches!(archive.format, Format::Transcript | Format::Printed);
        let board_was_assumed = reading.start.is_none() && may_lack_board;
        Ok(Self { file, archive, most_rows: usize::MAX, board_was_assumed })
    }

    /// The moves of the game at `index`, which is its number less one.
    pub fn record(&self, index: usize) -> Result<Record, InputError> {
        let (file, count) = (self.file.clone(), self.archive.games.len());
        let Some(game) = self.archive.games.get(index) else {
            return Err(InputError::NoSuchNumber { file, number: index.wrapping_add(1), count });
        };
        let board_was_assumed = self.board_was_assumed;
        game.record().map_err(|error| InputError::Record { file, error, board_was_assumed })
    }

    /// The game with this number, counted from 1, or else the only one.
    pub fn choose(self, number: Option<usize>) -> Result<ChosenGame, InputError> {
        let index = match number.map(|it| it.wrapping_sub(1)).or(self.archive.usual_game()) {
            Some(index) => index,
            None if self.archive.games.iter().all(|game| game.error().is_some()) => 0,
            None => return Err(InputError::SeveralGames(Box::new(self))),
        };
        let record = self.record(index)?;
        Ok(ChosenGame { record, details: self.archive.games[index].details.clone() })
    }

    /// The list, with no more than `most_rows` games and no advice about options.
    pub fn document_of(&self, most_rows: usize) -> Document {
        let games = &self.archive.games;
        let total = count(games.len() as u64, Noun::Game);
        let title = self.file.as_ref().map_or(total.clone(), |file| total.about(file.display()));
        let mut header = vec![
            msg!("No.", "番号"),
            msg!("Black", "黒"),
            msg!("White", "白"),
            msg!("Date", "日付"),
            msg!("Event", "大会"),
            msg!("Moves", "手数"),
            msg!("Result", "結果"),
            msg!("Opening", "はじめの手"),
        ];
        let mut rows: Vec<_> = games.iter().zip(1..).take(most_rows).map(row).collect();
        for column in (0..header.len()).rev() {
            if rows.iter().all(|row| row[column].text.is_empty()) {
                header.remove(column);
                rows.iter_mut().for_each(|row| _ = row.remove(column));
            }
        }
        let mut blocks = vec![Block::Annotated(Table { header, rows })];

        let errors = games.iter().filter_map(ArchivedGame::error);
        if let bad @ 1.. = errors.clone().count() {
            blocks.push(Block::Text(msg!(
                "{games} cannot be read:",
                "読めない試合が {games}あります。",
                games = count(bad as u64, Noun::Game)
            )));
            blocks.push(Block::Notes(errors.take(MOST_ERRORS).map(Localize::localize).collect()));
        }
        Document { title, blocks, ..Document::default() }
    }
}

fn discs(end: &Position) -> [u32; 2] {
    Color::BOTH.map(|color| end.discs(color).len())
}

fn row((game, number): (&ArchivedGame, usize)) -> Vec<Cell> {
    let cut = |text: &str| match text.char_indices().nth(WIDEST_CELL) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    };
    let details = &game.details;
    let mut row = vec![Cell::verbatim(number)];
    for detail in [&details.black, &details.white, &details.date, &details.event] {
        row.push(Cell::verbatim(cut(detail.as_deref().unwrap_or_default())));
    }
    let Ok(mut record) = game.record() else {
        row.extend([Cell::default(), msg!("unreadable", "読めません").into(), Cell::default()]);
        return row;
    };
    let (moves, end) = (record.plies().len(), record.position());
    let [black, white] = discs(&end);
    let result = match details.outcome() {
        _ if end.is_over() && end.game() == Game::Reversi => {
            Message::verbatim(format!("{black}-{white}"))
        }
        _ if end.is_over() => crate::games::transcript::result(&end),
        Some(outcome) => outcome.map(cut),
        None => msg!("unfinished", "試合のとちゅう"),
    };
    record.truncate(FIRST_MOVES);
    row.extend([Cell::verbatim(moves), result.into(), Cell::verbatim(record)]);
    row
}

// The fields of both are in alphabetical order, as in every report.
#[derive(Serialize)]
struct Data<'a> {
    count: usize,
    format: Format,
    games: Vec<GameData<'a>>,
}

#[derive(Serialize)]
struct GameData<'a> {
    black: &'a Option<String>,
    board: Option<Position>,
    date: &'a Option<String>,
    discs: Option<[u32; 2]>,
    error: Option<String>,
    event: &'a Option<String>,
    finished: Option<bool>,
    moves: Option<usize>,
    number: usize,
    record: Option<String>,
    result: &'a Option<String>,
    white: &'a Option<String>,
}

fn game_data((game, number): (&ArchivedGame, usize)) -> GameData<'_> {
    let (details, record) = (&game.details, game.record().ok());
    let end = record.as_ref().map(Record::position);
    GameData {
        black: &details.black,
        board: record.as_ref().map(Record::start),
        date: &details.date,
        discs: end.as_ref().map(discs),
        error: game.error().map(|error| error.localize().english().into()),
        event: &details.event,
        finished: end.as_ref().map(Position::is_over),
        moves: record.as_ref().map(|it| it.plies().len()),
        number,
        record: record.as_ref().map(Record::to_string),
        result: &details.result,
        white: &details.white,
    }
}

impl Report for GameList {
    fn document(&self) -> Document {
        let mut document = self.document_of(self.most_rows);
        let cut = (self.archive.games.len() > self.most_rows).then(|| {
            msg!(
                "These are the first {shown}. A pipe, a file or --json gets them all.",
                "はじめの {shown} 試合だけを表示しています。ファイルに書き出すか --json を付けると、全部出ます。",
                shown = grouped(self.most_rows as u64)
            )
        });
        let advice = msg!("--number N picks one.", "--number 番号 で、試合を 1 つ選べます。");
        document.blocks.push(Block::Text(Message::sentences(cut.into_iter().chain([advice]))));
        document
    }

    fn data(&self) -> impl Serialize {
        let games: Vec<_> = self.archive.games.iter().zip(1..).map(game_data).collect();
        Data { count: games.len(), format: self.archive.format, games }
    }

    /// Written directly, since a tree of values for thousands of games would be ten times the size.
    fn json(&self) -> String {
        serde_json::to_string(&self.data()).expect("reports have only strings for keys")
    }
}
