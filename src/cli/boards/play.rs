//! `sanmoku play`.

use std::io::Write;
use std::path::PathBuf;

use crate::apps::table::{Overlay, Table};
use crate::cli::display::DisplayOptions;
use crate::cli::execute::{context, with_notes};
use crate::cli::help::examples_and_players;
use crate::cli::options::{
    BoardOptions, MovesOption, OpeningOption, PlayerOptions, SeedOption, any_text,
};
use crate::cli::{Result, Status, language, tr};
use crate::commands::play::{self, Request};
use crate::native::output;

#[derive(clap::Args)]
#[command(about = tr(
    "Play reversi or tic-tac-toe, watch two players, or paint a board",
    "リバーシや三目ならべで遊んだり、試合を見たり、ボードを作ったりします",
))]
#[command(after_help = examples_and_players(
    "sanmoku play corner
     sanmoku play perfect human --board windmill --hint
     sanmoku play basic:lines --inspect
     sanmoku play mine.bas weighted --map
     sanmoku play aki.bas ren.bas --watch --opening 4
     sanmoku play --edit --board 6x6"
))]
pub struct Arguments {
    #[arg(value_name = "PLAYER", value_parser = any_text(), help = tr(
        "Black and then white; a person is `human`. One name alone is your opponent, and you move \
         first [default: human perfect]",
        "先手、後手の順に書きます。人は `human` です。1 つだけ書くと、それが相手になり、あなたが先手です \
         [指定しないとき: human perfect]",
    ))]
    players: Vec<PathBuf>,

    #[command(flatten)]
    board: BoardOptions,

    #[command(flatten)]
    moves: MovesOption,

    #[command(flatten)]
    opening: OpeningOption,

    #[arg(long, conflicts_with = "edit", help = tr(
        "Show two computer players to a room: the whole screen, large names and counts, and slow moves",
        "コンピューターどうしの試合を、みんなで見ます。画面いっぱいに名前と石の数を大きく出し、ゆっくり進めます",
    ))]
    watch: bool,

    #[arg(long, conflicts_with = "map", help = tr(
        "Show each move's exact value, once the board can be solved",
        "読み切れるようになったら、それぞれの手の値を表示します",
    ))]
    hint: bool,

    #[arg(long, help = tr(
        "Show the computer's score for each square as a heat map",
        "コンピューターがマスにつけた点数を、色をつけて表示します",
    ))]
    map: bool,

    #[arg(long, help = tr(
        "Open the inspector, paused at the start of a BASIC player's first move",
        "インスペクターを開き、BASIC のプレイヤーが最初の手を考え始めるところで止めます",
    ))]
    inspect: bool,

    #[arg(long, conflicts_with_all = ["moves", "opening"], help = tr(
        "Start in the board editor",
        "ボードを編集する画面から始めます",
    ))]
    edit: bool,

    #[command(flatten)]
    seed: SeedOption,

    #[command(flatten)]
    limits: PlayerOptions,

    #[command(flatten)]
    display: DisplayOptions,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let Self { players, inspect, edit, watch, .. } = self;
        let overlay = match (self.hint, self.map) {
            (true, _) => Overlay::Hint,
            (_, true) => Overlay::Map,
            _ => Overlay::None,
        };
        let (setup, limits) = (self.board.setup(self.moves), self.limits.limits());
        let (opening, seed) = (self.opening.opening.unwrap_or(0), self.seed.seed);
        let request =
            Request { players, setup, opening, seed, limits, overlay, inspect, edit, watch };
        let table = with_notes(|notes| request.open(&context(), notes))?;
        show(table, self.display.full_screen_if(watch))
    }
}

/// Runs `table` to its end, and then prints its games, even if the screen has failed.
pub fn show(mut table: Table, display: DisplayOptions) -> Result<Status> {
    let shown = display.open()?.show(&mut table);
    let status = report(&table)?;
    shown.map(|()| status)
}

/// Prints the games and the board that would otherwise go with the screen.
pub fn report(table: &Table) -> Result<Status> {
    let mut stream = output::text_stream();
    for paragraph in play::transcripts(table) {
        writeln!(stream, "\n{}", paragraph.get(language()))?;
    }
    let is_forfeited = table.games().last().is_some_and(|game| game.forfeit.is_some());
    Ok(if is_forfeited { Status::Failure } else { Status::Success })
}
