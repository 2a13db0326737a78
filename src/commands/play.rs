//! `play` and `replay`: who is seated at the game table, and on what board.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::inputs::{ChosenGame, InputError, Setup, load_player};
use super::{Notes, review};
use crate::analysis::review::ReviewJob;
use crate::apps::table::{Overlay, Play, Replay, Seat, Settings, Table};
use crate::games::{Game, Position, Record, shapes, transcript};
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::Context;
use crate::players::{Entrant, Limits, NameError, PlayerName, Seed, game_for};

/// The opponent when none is named.
const USUAL_OPPONENT: &str = "perfect";
/// What a person may be called.
const PERSON: [&str; 6] = ["human", "person", "you", "me", "人", "人間"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    /// Black and then white, or a person's opponent alone. A game or a shape may be among them.
    pub players: Vec<PathBuf>,
    #[serde(flatten)]
    pub setup: Setup,
    /// The random moves that each game begins with.
    pub opening: u32,
    pub seed: Option<u64>,
    pub limits: Limits,
    pub overlay: Overlay,
    pub inspect: bool,
    pub edit: bool,
    /// Whether to show two computer players to a room.
    pub watch: bool,
}

#[derive(Debug)]
pub enum Error {
    Input(InputError),
    Name(PathBuf, NameError),
    TooManyPlayers(usize),
    MapNeedsComputer,
    InspectNeedsListing,
    WatchNeedsComputers,
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl Localize for Error {
    fn localize(&self) -> Message {
        match self {
            Self::Input(error) => error.localize(),
            Self::Name(word, error) => error.localize().about(word.display()),
            Self::TooManyPlayers(players) => msg!(
                "a game has two players, but {players} are named",
                "試合をするのは 2 人ですが、名前が {players} 個あります。"
            ),
            Self::MapNeedsComputer => msg!(
                "the map needs a computer player",
                "点数を出すには、コンピューターのプレイヤーが必要です。"
            ),
            Self::InspectNeedsListing => msg!(
                "the inspector needs a player in BASIC, such as basic:corner or mine.bas",
                "インスペクターには、basic:corner や mine.bas のような BASIC のプレイヤーが必要です。"
            ),
            Self::WatchNeedsComputers => msg!(
                "watching needs two computer players, such as mine.bas and corner",
                "観戦するには、mine.bas と corner のように、コンピューターのプレイヤーが 2 人必要です。"
            ),
        }
    }
}

impl Request {
    /// Reads and checks all that the request names.
    pub fn open(mut self, context: &Context, notes: &mut Notes) -> Result<Table, Error> {
        let host = context.host;
        self.take_board_from_players(host);
        let names = self.names()?;
        if self.overlay == Overlay::Map && names == [None, None] {
            return Err(Error::MapNeedsComputer);
        }
        if self.watch && names.contains(&None) {
            return Err(Error::WatchNeedsComputers);
        }
        let board = self.setup.position(host)?;
        let board = board.unwrap_or_else(|| game_for(names.iter().flatten(), host).start());
        let start = self.setup.record_from(board, host)?;
        let Self { opening, overlay, watch, limits, .. } = self;
        let empties = start.position().empty().len();
        if opening > 0 && opening >= empties {
            return Err(InputError::OpeningTooLong { opening, empties }.into());
        }

        let mut seat = |name: &Option<PlayerName>| match name {
            Some(name) => load_player(name, &start.start(), &limits, context, notes)
                .map(|entrant| Seat::of(&entrant).following(name, limits, host)),
            None => Ok(Seat::person()),
        };
        let seats = [seat(&names[0])?, seat(&names[1])?];
        let seed = Seed::given_or_fresh(self.seed, host);
        let mut play = Play::new(seats, start, Settings { seed, overlay, opening, watch });
        if self.inspect && !play.step_next_move() {
            return Err(Error::InspectNeedsListing);
        }
        let mut table = Table::new(play);
        if self.edit {
            table.open_editor();
        }
        Ok(table)
    }

    /// People type `sanmoku play tictactoe` and `sanmoku play 6x6 corner`, and can only mean one thing.
    fn take_board_from_players(&mut self, host: Host) {
        let Setup { game, board, .. } = &mut self.setup;
        self.players.retain(|word| {
            let text = word.to_string_lossy();
            match Game::named(&text) {
                _ if host.is_file(word) => return true,
                Some(named) if game.is_none() => *game = Some(named),
                _ if board.is_none() && shapes::named(&text).is_some() => {
                    *board = Some(word.clone());
                }
                _ => return true,
            }
            false
        });
    }

    /// Black's and white's; `None` is a person.
    fn names(&self) -> Result<[Option<PlayerName>; 2], Error> {
        let name = |word: &Path| match word.to_str() {
            Some(text) if PERSON.contains(&&*text.to_lowercase()) => Ok(None),
            Some(text) => text.parse().map(Some).map_err(|error| Error::Name(word.into(), error)),
            // A word that is not UTF-8 can only name a file.
            None => Ok(Some(PlayerName::file(word))),
        };
        match &self.players[..] {
            [] => Ok([None, name(USUAL_OPPONENT.as_ref())?]),
            [opponent] => Ok([None, name(opponent)?]),
            [black, white] => Ok([name(black)?, name(white)?]),
            more => Err(Error::TooManyPlayers(more.len())),
        }
    }
}

/// A game to step through.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ReplayRequest {
    #[serde(flatten)]
    pub review: review::Request,
    /// How long the review may take.
    pub time_limit: Option<Duration>,
}

impl ReplayRequest {
    pub fn open(self, host: Host) -> Result<Table, review::Error> {
        let ChosenGame { record, details } = self.review.game(host)?;
        let names = [details.black, details.white].map(|name| name.map(Message::verbatim));
        let time_limit = self.time_limit.unwrap_or(ReviewJob::USUAL_TIME_LIMIT);
        let mut table = usual_table(record.start(), host);
        table.open_replay(Replay::new(record, self.review.scoring, time_limit).between(names));
        Ok(table)
    }
}

/// A table at which a person who chooses to play has black against the usual opponent.
pub fn usual_table(start: Position, host: Host) -> Table {
    let seats = [Seat::person(), Seat::of(&Entrant::bundled(USUAL_OPPONENT, start.game()))];
    let settings = Settings::new(Seed::given_or_fresh(None, host));
    Table::new(Play::new(seats, Record::new(start), settings))
}

/// A paragraph for each game, and one for the edited board, which would otherwise go with the screen.
pub fn transcripts(table: &Table) -> Vec<Message> {
    let edited = |board| transcript::line(transcript::EDITED, &Message::verbatim(board));
    table
        .games()
        .iter()
        .map(|game| game.transcript())
        .chain(table.edited_board().map(edited))
        .collect()
}
