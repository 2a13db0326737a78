//! `sanmoku tournament`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::options::{self, ContestOptions};
use super::outputs::OutputOptions;
use super::progress::Ran;
use crate::arena::{self, report::TournamentReport};
use crate::cli::player_argument::{PlayerOptions, help_with_players};
use crate::cli::{Status, note_english as note};
use crate::games::Game;
use crate::players::{Entrant, Forfeit, PlayerName, game_for};

const MOST_PLAYERS: usize = 1000;

/// Play everyone against everyone, and rate them
#[derive(clap::Args)]
#[command(after_help = help_with_players(
    "  sanmoku tournament random greedy corner weighted alphabeta\n  sanmoku tournament class/ --opening 4 --report class.html"
))]
pub struct Tournament {
    /// The players; a folder stands for every .bas and .txt file in it
    #[arg(required = true)]
    players: Vec<PlayerName>,

    /// How many games each pair plays
    #[arg(long, value_name = "N", default_value = "100", value_parser = options::games)]
    games: u64,

    #[command(flatten)]
    contest: ContestOptions,

    #[command(flatten)]
    output: OutputOptions,

    #[command(flatten)]
    limits: PlayerOptions,
}

impl Tournament {
    pub fn run(self) -> Result<Status> {
        let names = self.names()?;
        let conditions = self.contest.conditions(&deciding_names(&names), self.games)?;

        let start = conditions.start.start();
        let mut entrants = Vec::new();
        for name in &names {
            let entrant = match self.limits.load(name, &start) {
                // A file that is there but will not load is a broken entry, not a slip of the pen.
                Err(error) if name.path().is_some_and(|path| path.symlink_metadata().is_ok()) => {
                    note(format_args!("warning: {error:#}; it forfeits its games"));
                    let why = crate::i18n::Message::verbatim(error.root_cause());
                    let cause = crate::players::Cause::NotLoaded(why.into());
                    Entrant::forfeiting(&name.to_string(), Forfeit::new(cause, start))
                }
                loaded => loaded?,
            };
            entrants.push(entrant.renamed(shortest_name(name, &names)));
        }

        let outputs = self.output.begin()?;
        let tournament = arena::Tournament { entrants, conditions };
        let Ran { result, seconds, interrupted } =
            self.contest.threads.run(Some(tournament.games()), |runner| tournament.play(runner));
        let conditions = &tournament.conditions;
        outputs.deliver_with_table(&TournamentReport {
            conditions,
            standings: &result,
            seconds,
            interrupted,
        })?;
        Ok(Status::Success)
    }

    /// The players, with folders opened and nobody twice.
    fn names(&self) -> Result<Vec<PlayerName>> {
        let mut names = Vec::new();
        for name in &self.players {
            let name = &name.resolved(crate::host::Host::usual());
            let found = match name.path().filter(|path| path.is_dir()) {
                Some(folder) => {
                    let files = listings_in(folder)
                        .with_context(|| format!("cannot read {}", folder.display()))?;
                    ensure!(!files.is_empty(), "there is no .bas file in {}", folder.display());
                    files.iter().map(|path| PlayerName::file(path)).collect()
                }
                None => vec![name.clone()],
            };
            for name in found {
                match names.contains(&name) {
                    true => note(format_args!("note: {name} is named twice, and plays once")),
                    false => names.push(name),
                }
                ensure!(
                    names.len() <= MOST_PLAYERS,
                    "a tournament takes at most {MOST_PLAYERS} players"
                );
            }
        }
        ensure!(names.len() >= 2, "a tournament needs at least two players");
        Ok(names)
    }
}

/// The names that may choose the game. Files count only if at least half of them ask for
/// tic-tac-toe, so that one stray entry does not change the game for a whole class.
fn deciding_names(names: &[PlayerName]) -> Vec<PlayerName> {
    let (files, others): (Vec<_>, Vec<_>) =
        names.iter().cloned().partition(|name| name.path().is_some());
    let asking = files
        .iter()
        .filter(|&name| game_for([name], crate::host::Host::usual()) == Game::TicTacToe)
        .count();
    if asking * 2 >= files.len() { names.to_vec() } else { others }
}

/// The listings directly in `folder`, by name. Hidden files, such as macOS's `._a.bas`, are not.
fn listings_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_listing =
            name.ends_with(".bas") || name.ends_with(".txt") && !name.starts_with("readme");
        if is_listing && !name.starts_with('.') && path.is_file() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// A file's name without its folder, unless another entry has the same.
fn shortest_name(name: &PlayerName, all: &[PlayerName]) -> String {
    let (full, file) = (name.to_string(), name.path().and_then(Path::file_name));
    let is_namesake = |other: &PlayerName| {
        other.path() != name.path() && other.path().and_then(Path::file_name) == file
    };
    match file.and_then(|file| full.rfind(&*file.to_string_lossy())) {
        Some(start) if !all.iter().any(is_namesake) => full[start..].to_owned(),
        _ => full,
    }
}
