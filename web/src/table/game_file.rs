//! A file of games that the user has opened or pasted, for page/pages/table/OpenGame.tsx.

use sanmoku::internals::commands::inputs::GameList;
use sanmoku::internals::games::archive::{ArchivedGame, Format, Reading, wthor};
use sanmoku::internals::games::{Game, Position, transcript};
use sanmoku::internals::i18n::{Localize, Message, msg};
use sanmoku::internals::sorting::Arrange;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::host::host;
use crate::{Result, to_json};

/// A search finds any of the others.
const MOST_ROWS: usize = 100;

#[wasm_bindgen]
pub struct GameFile(GameList);

#[derive(Serialize)]
struct Found<'a> {
    /// How many games match, of which `rows` are the first.
    count: usize,
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    number: usize,
    black: &'a Option<String>,
    white: &'a Option<String>,
    date: &'a Option<String>,
    event: &'a Option<String>,
    result: Message,
}

/// The query of a replay's address.
#[derive(Serialize)]
struct Address<'a> {
    board: Position,
    record: String,
    /// Whom the user meets if they play on.
    white: &'static str,
    black_name: &'a str,
    white_name: &'a str,
}

#[wasm_bindgen]
impl GameFile {
    /// `players` and `tournaments` are WTHOR's two files of names, and may be empty.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], players: &[u8], tournaments: &[u8]) -> Result<Self> {
        let mut list = GameList::read(bytes, None, Reading::default(), host())?;
        if list.archive.format == Format::Wthor {
            wthor::name_games(&mut list.archive, players, tournaments);
        }
        Ok(Self(list))
    }

    pub fn count(&self) -> usize {
        self.0.archive.games.len()
    }

    /// The games that have every word of `search` in a name or a date, or as their number.
    pub fn find(&self, search: &str) -> String {
        let search = search.to_lowercase();
        let is_match = |&(game, number): &(&ArchivedGame, usize)| {
            let about = &game.details;
            search.split_whitespace().all(|word| {
                let texts = [&about.black, &about.white, &about.event, &about.date];
                word.parse() == Ok(number)
                    || texts.into_iter().flatten().any(|it| it.to_lowercase().contains(word))
            })
        };
        let mut games = Vec::from_iter(self.0.archive.games.iter().zip(1..).filter(is_match));
        games.arrange_by_key(|&(_, number)| search.trim().parse() != Ok(number));
        to_json(&Found {
            count: games.len(),
            rows: games.into_iter().take(MOST_ROWS).map(row).collect(),
        })
    }

    /// The address of the game with this number, counted from 1.
    pub fn address(&self, number: usize) -> Result<String> {
        let index = number.wrapping_sub(1);
        let record = self.0.record(index)?;
        if record.plies().is_empty() {
            return Err(sanmoku::internals::commands::review::Error::NoMoves.localize().into());
        }
        let details = &self.0.archive.games[index].details;
        Ok(to_json(&Address {
            board: record.start(),
            record: record.to_string(),
            white: if record.start().game() == Game::Reversi { "master" } else { "perfect" },
            black_name: details.black.as_deref().unwrap_or_default(),
            white_name: details.white.as_deref().unwrap_or_default(),
        }))
    }
}

fn row((game, number): (&ArchivedGame, usize)) -> Row<'_> {
    let about = &game.details;
    let result = match game.record().map(|record| record.position()) {
        Ok(end) if end.is_over() => transcript::result(&end),
        Ok(_) => about.outcome().unwrap_or_else(|| msg!("Unfinished", "試合のとちゅう")),
        Err(_) => msg!("Unreadable", "読めません"),
    };
    Row {
        number,
        black: &about.black,
        white: &about.white,
        date: &about.date,
        event: &about.event,
        result,
    }
}
