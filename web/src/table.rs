//! The game table, for page/pages/table.

mod game_file;

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use sanmoku::internals::analysis::review::ReviewJob;
use sanmoku::internals::apps::table::{self, Action, Mode, Model, Replay};
use sanmoku::internals::apps::{Activity, App, Frame};
use sanmoku::internals::commands::inputs::Setup;
use sanmoku::internals::commands::{Notes, play, review};
use sanmoku::internals::games::{Color, Game, Position, Scoring, shapes};
use sanmoku::internals::i18n::{Language, Message, msg};
use sanmoku::internals::jobs::Context;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::host::{context, host};
use crate::{Result, from_json, language, to_json};

/// A child's first game should be one that can be won.
const GENTLE_OPPONENT: &str = "random";
const PERSON: &str = "human";

/// What follows the `?` of a table's address. Anybody may have typed it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Query {
    black: Option<PathBuf>,
    white: Option<PathBuf>,
    /// What a room or a review is told that they are called.
    black_name: Option<String>,
    white_name: Option<String>,
    game: Option<String>,
    board: Option<PathBuf>,
    #[serde(alias = "record")]
    moves: Option<PathBuf>,
    opening: Option<String>,
    seed: Option<String>,
    watch: Option<String>,
    /// How many of a replay's moves are on the board.
    at: Option<String>,
}

impl Query {
    fn players(&self) -> [PathBuf; 2] {
        let black = self.black.clone().unwrap_or(PERSON.into());
        let opponent = if black.as_os_str() == PERSON { GENTLE_OPPONENT } else { PERSON };
        [black, self.white.clone().unwrap_or(opponent.into())]
    }

    fn rename_players(&self, table: &mut table::Table) {
        let names = [&self.black_name, &self.white_name];
        for ((side, player), name) in Color::BOTH.into_iter().zip(self.players()).zip(names) {
            let stem = player.extension().and(player.file_stem()).map(|it| it.to_string_lossy());
            if let Some(name) = name.clone().or(stem.map(String::from)) {
                table.rename(side, name);
            }
        }
    }

    fn setup(&self) -> Result<Setup> {
        let game = self.game.as_deref().map(|name| {
            Game::named(name).ok_or_else(|| {
                msg!(
                    "There is no game named `{name}`. The games are reversi and tictactoe.",
                    "`{name}` というゲームはありません。reversi か tictactoe にしてください。"
                )
            })
        });
        Ok(Setup {
            game: game.transpose()?,
            board: self.board.clone(),
            moves: self.moves.clone(),
            ..Setup::default()
        })
    }
}

fn number<N: FromStr>(name: &str, text: Option<&str>) -> Result<Option<N>> {
    let parse = |text: &str| {
        text.parse().map_err(|_| {
            msg!(
                "In this address, `{name}` is `{text}`, which is not a number that it can be.",
                "このアドレスの `{name}` は `{text}` ですが、これは使える数ではありません。"
            )
        })
    };
    Ok(text.map(parse).transpose()?)
}

#[wasm_bindgen]
pub struct Table {
    table: table::Table,
    context: Context,
    notes: Notes,
    /// The first board of the game in play, and that of whatever is shown.
    play_start: Position,
    shown_start: Position,
}

/// The model, with what an address or a link needs to bring it back.
#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    model: Model,
    game: Game,
    start: Position,
    /// The name of the shape that `start` is, if it is one.
    shape: Option<&'static str>,
}

impl Table {
    /// A handle for a table on which no move has been made.
    pub fn wrap(table: table::Table) -> Self {
        let start = table.model(Language::English).board.position;
        Self::starting_at(table, start, Notes::new())
    }

    /// Its `games` and `edited_board` say what has been done at it.
    pub fn core(&self) -> &table::Table {
        &self.table
    }

    fn starting_at(table: table::Table, start: Position, notes: Notes) -> Self {
        Self { table, context: context(), notes, play_start: start, shown_start: start }
    }
}

#[wasm_bindgen]
impl Table {
    /// `scene` is `play`, `edit` or `replay`, and `query` is an address's as a JSON object.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str, query: &str) -> Result<Self> {
        let query: Query = from_json(query)?;
        let request = |setup| play::Request {
            players: query.players().into(),
            setup,
            edit: scene == "edit",
            ..play::Request::default()
        };
        // With no moves made, a table shows the board that its players and its setup come to.
        let (setup, mut notes) = (query.setup()?, Notes::new());
        let unplayed = request(Setup { moves: None, ..setup.clone() });
        let mut unplayed = Self::wrap(unplayed.open(&context(), &mut notes)?);
        let start = unplayed.play_start;
        match scene {
            "play" => {
                let request = play::Request {
                    opening: number("opening", query.opening.as_deref())?.unwrap_or(0),
                    seed: number("seed", query.seed.as_deref())?,
                    watch: query.watch.as_deref().is_some_and(|it| it != "0"),
                    ..request(setup)
                };
                let is_watched = request.watch;
                let mut table = request.open(&context(), &mut Notes::new())?;
                if is_watched {
                    query.rename_players(&mut table);
                }
                Ok(Self::starting_at(table, start, notes))
            }
            "replay" => {
                let setup = Setup { board: Some(start.to_string().into()), ..setup };
                let scoring = Scoring::Tournament;
                let record = review::Request { setup, scoring }.game(host())?.record;
                let names = [&query.black_name, &query.white_name];
                let names = names.map(|name| name.as_ref().map(Message::verbatim));
                let table = &mut unplayed.table;
                table.open_replay(
                    Replay::new(record, scoring, ReviewJob::USUAL_TIME_LIMIT).between(names),
                );
                table.perform(Action::GoTo(number("at", query.at.as_deref())?.unwrap_or(0)));
                Ok(unplayed)
            }
            "edit" => Ok(unplayed),
            _ => Err(msg!(
                "There is no page named `{scene}` here.",
                "`{scene}` というページはありません。"
            )
            .into()),
        }
    }

    /// Black and white as `query` seats them.
    pub fn players(query: &str) -> Result<String> {
        Ok(to_json(&from_json::<Query>(query)?.players()))
    }

    /// Warnings about the players' listings.
    pub fn notes(&self) -> String {
        to_json(&self.notes)
    }

    pub fn model(&mut self, code: &str) -> String {
        let model = self.core().model(language(code));
        self.shown_start = match (&model.review, model.mode) {
            (Some(review), _) => review.start,
            (None, Mode::Edit) => model.board.position,
            (None, _) => self.play_start,
        };
        let (start, game) = (self.shown_start, self.shown_start.game());
        thread_local!(static SHAPES: [Vec<(&'static str, Position)>; 2] =
            [Game::Reversi, Game::TicTacToe].map(shapes::of));
        let shape = SHAPES.with(|all| all.iter().flatten().find(|it| it.1 == start).map(|it| it.0));
        to_json(&Shown { model, game, start, shape })
    }

    pub fn perform(&mut self, action: &str) -> Result<()> {
        let action: Action = from_json(action)?;
        let may_begin_game = action == Action::Play;
        self.table.perform(action);
        if may_begin_game
            && matches!(self.table.model(Language::English).mode, Mode::Play | Mode::Watch)
        {
            self.play_start = self.shown_start;
        }
        Ok(())
    }

    /// Lets a frame pass, thinking for at most `milliseconds`, and says whether it wants another.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        let frame = Frame::watched(&self.context, Duration::from_secs_f64(milliseconds / 1000.0));
        matches!(self.table.advance(frame), Ok(Activity::Busy))
    }

    pub fn take_notice(&mut self) -> Option<String> {
        self.table.take_notice().as_ref().map(to_json)
    }
}

/// The names of the ready-made reversi boards, each with its position.
#[wasm_bindgen]
pub fn board_shapes() -> String {
    to_json(&shapes::of(Game::Reversi))
}
