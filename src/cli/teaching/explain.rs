//! `sanmoku explain`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Subject;
use crate::analysis::explain::Explained;
use crate::analysis::marked_board;
use crate::cli::player_argument::{PlayerOptions, help_with_players, seed_or_fresh};
use crate::cli::{Status, note_english as note, wants_color};
use crate::native::output::{self, Kind, Output};
use crate::players::{Turn, game_for};
use crate::text::indented;

/// Show why a player makes its move: each square's score, and the search tree
#[derive(clap::Args)]
#[command(after_help = help_with_players(
    "  sanmoku explain lines x---o---x\n  sanmoku explain alphabeta:depth=4 --moves F5d6C3 -o why.svg"
))]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,

    /// How many levels of the tree to show
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=4))]
    levels: u8,

    /// For a player that draws random numbers [default: a new seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Also draw it all as an SVG picture; with `-`, print that instead
    #[arg(long, short, value_name = "FILE.svg", alias = "svg")]
    output: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let (subject, name) = (&self.subject, &self.subject.player);
        if let Some(path) = &self.output {
            // This also keeps a slip such as `-o mine.bas` from costing a listing.
            let is_svg = path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("svg"));
            ensure!(
                is_svg,
                "the picture is SVG, so name it {}",
                path.with_extension("svg").display()
            );
        }
        let usual = || {
            subject
                .board
                .game()
                .unwrap_or_else(|| game_for([name], crate::host::Host::usual()))
                .start()
        };
        let record = subject.record_from(subject.board()?.unwrap_or_else(usual))?;
        let turn = Turn::after(&record).expect("the game is not over");
        if record.just_passed() {
            note(format_args!("{} has no move, and passes.", !turn.position.to_move()));
        }

        let (seed, levels) = (seed_or_fresh(self.seed), usize::from(self.levels));
        let entrant = self.limits.load(name, &record.start())?;
        name.path().into_iter().for_each(output::protect);
        let picture = Output::claim_if("--output", self.output.as_deref(), Kind::Svg)?;
        let mut explained = match Explained::ask(&entrant, &turn, seed, levels) {
            Ok(explained) => explained,
            Err(forfeit) => {
                let board = indented(&marked_board(&forfeit.position, None), 2);
                note(format_args!("{name} makes no move: {forfeit}\n{board}"));
                return Ok(Status::Failure);
            }
        };
        if let Some(twin) = name.native_twin() {
            let twin = self.limits.load(&twin, &record.start())?;
            explained.take_tree_of(Explained::ask(&twin, &turn, seed, levels)?);
        }

        if let Some(picture) = &picture {
            picture.write(explained.svg().as_bytes())?;
        }
        if output::has_stdout() {
            return Ok(Status::Success);
        }
        let mut stdout = io::stdout().lock();
        if self.json {
            writeln!(stdout, "{}", explained.json())?;
        } else {
            write!(stdout, "{}", explained.text(wants_color()))?;
        }
        Ok(Status::Success)
    }
}
