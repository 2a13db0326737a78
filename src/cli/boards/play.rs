//! `sanmoku play`.

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};

use crate::apps::table::{Overlay, Play, Seat, Table};
use crate::cli::board_argument::{BoardOptions, MovesOption};
use crate::cli::display::DisplayOptions;
use crate::cli::player_argument::{PlayerOptions, help_with_players, player_named, seed_or_fresh};
use crate::cli::{Status, interrupt};
use crate::games::{Game, Position, Record, shapes};
use crate::players::{Entrant, PlayerName, game_for};

const EXAMPLES: &str = "  sanmoku play corner
  sanmoku play perfect human --board windmill --hint
  sanmoku play basic:lines --inspect
  sanmoku play mine.bas weighted --map
  sanmoku play --edit --board 6x6";

/// The opponent when none is named.
const USUAL_OPPONENT: &str = "perfect";

/// Play reversi or tic-tac-toe, watch two players, or paint a board
#[derive(clap::Args)]
#[command(after_help = help_with_players(EXAMPLES))]
pub struct Arguments {
    /// Black and then white; a person is `human`. One name alone is your opponent, and you move
    /// first [default: human perfect]
    #[arg(value_name = "PLAYER")]
    players: Vec<OsString>,

    #[command(flatten)]
    board: BoardOptions,

    #[command(flatten)]
    moves: MovesOption,

    /// Show each move's exact value, once the board can be solved
    #[arg(long, conflicts_with = "map")]
    hint: bool,

    /// Show the computer's score for each square as a heat map
    #[arg(long)]
    map: bool,

    /// Open the inspector, paused at the start of a BASIC player's first move
    #[arg(long)]
    inspect: bool,

    /// Start in the board editor
    #[arg(long, conflicts_with = "moves")]
    edit: bool,

    /// Make the computer's random choices repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    limits: PlayerOptions,

    #[command(flatten)]
    display: DisplayOptions,
}

impl Arguments {
    pub(super) fn run(mut self) -> Result<Status> {
        self.take_board_from_players();
        let names = self.names()?;
        let start = match self.board.position()? {
            Some(board) => board,
            None => game_for(names.iter().flatten(), crate::host::Host::usual()).start(),
        };
        let opening = self.moves.record_from(start)?;
        let seat = |name: &Option<PlayerName>| match name {
            Some(name) => self.limits.load(name, &start).map(|entrant| Seat::of(&entrant)),
            None => Ok(Seat::person()),
        };
        let overlay = match (self.hint, self.map) {
            (true, _) => Overlay::Hint,
            (_, true) if names == [None, None] => bail!("--map needs a computer player"),
            (_, true) => Overlay::Map,
            _ => Overlay::None,
        };
        let seats = [seat(&names[0])?, seat(&names[1])?];
        let mut play = Play::new(seats, opening, seed_or_fresh(self.seed), overlay);
        ensure!(
            !self.inspect || play.step_next_move(),
            "--inspect needs a player in BASIC, such as basic:corner or mine.bas"
        );

        let stage = self.display.open()?;
        let mut table = Table::new(play, interrupt::flag());
        if self.edit {
            table.open_editor();
        }
        let shown = stage.run(&mut table, true);
        let status = report(&table)?;
        shown.map(|()| status)
    }

    /// People type `sanmoku play tictactoe` and `sanmoku play 6x6 corner`, and can only mean one thing.
    fn take_board_from_players(&mut self) {
        let BoardOptions { game, board } = &mut self.board;
        self.players.retain(|word| {
            let text = word.to_string_lossy();
            match Game::named(&text) {
                _ if std::path::Path::new(word).is_file() => return true,
                Some(named) if game.is_none() => *game = Some(named),
                _ if board.is_none() && shapes::named(&text).is_some() => {
                    *board = Some(word.clone())
                }
                _ => return true,
            }
            false
        });
    }

    /// Black's and white's; `None` is a person.
    fn names(&self) -> Result<[Option<PlayerName>; 2]> {
        let name = |word: &OsString| match word.to_string_lossy().to_lowercase().as_str() {
            Seat::PERSON | "person" | "you" | "me" => Ok(None),
            _ => player_named(word.clone()).map(Some).with_context(|| word.display().to_string()),
        };
        match &self.players[..] {
            [] => Ok([None, name(&USUAL_OPPONENT.into())?]),
            [opponent] => Ok([None, name(opponent)?]),
            [black, white] => Ok([name(black)?, name(white)?]),
            more => bail!("a game has two players, but {} are named", more.len()),
        }
    }
}

/// A table at which a person who chooses to play has black against the usual opponent.
pub fn usual_table(start: Position) -> Result<Table> {
    let seats = [Seat::person(), Seat::of(&Entrant::bundled(USUAL_OPPONENT, start.game()))];
    let play = Play::new(seats, Record::new(start), seed_or_fresh(None), Overlay::None);
    Ok(Table::new(play, interrupt::flag()))
}

/// Prints the games and the board that would otherwise go with the screen.
pub fn report(table: &Table) -> Result<Status> {
    let (mut stdout, games) = (io::stdout(), table.games());
    for game in &games {
        write!(stdout, "\n{game}")?;
    }
    if let Some(board) = table.edited_board() {
        writeln!(stdout, "\nEdited:   {board}")?;
    }
    let is_forfeited = games.last().is_some_and(|game| game.forfeit.is_some());
    Ok(if is_forfeited { Status::Failure } else { Status::Success })
}
