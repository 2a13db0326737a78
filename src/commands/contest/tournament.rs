//! `tournament`: everyone plays everyone.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::tournament_report::TournamentReport;
use super::{ContestError, ContestSetup};
use crate::arena::Tournament;
use crate::commands::inputs::{InputError, load_player};
use crate::commands::{Command, Notes};
use crate::games::Game;
use crate::host::{FileError, Host};
use crate::i18n::{Localize, msg, note, warning};
use crate::jobs::{Context, Run};
use crate::players::{Cause, Entrant, Forfeit, Limits, PlayerName, game_for};
use crate::report::Report;

pub const MOST_PLAYERS: usize = 1000;
const USUAL_GAMES: u64 = 100;

#[derive(Deserialize)]
pub struct TournamentRequest {
    /// A folder stands for every listing in it.
    pub players: Vec<PlayerName>,
    /// For each pair.
    pub games: Option<u64>,
    #[serde(flatten)]
    pub contest: ContestSetup,
    #[serde(default)]
    pub limits: Limits,
}

impl Command for TournamentRequest {
    type Job = Tournament;
    type Error = ContestError;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<Tournament, ContestError> {
        let (host, games) = (context.host, self.games.unwrap_or(USUAL_GAMES));
        let names = self.names(host, notes)?;
        let conditions =
            self.contest.conditions(&deciding_names(&names, host), games, host, notes)?;
        let start = conditions.start.start();
        let mut entrants = Vec::new();
        for name in &names {
            let entrant = match load_player(name, &start, &self.limits, context, notes) {
                // A file that is there but will not load is a broken entry, not a slip of the pen.
                Err(InputError::Player(_, error))
                    if name.path().is_some_and(|it| host.exists(it)) =>
                {
                    let why = error.localize();
                    notes.push(warning(msg!(
                        "{name}: {why}; it forfeits its games",
                        "{name} は読みこめないので、全部の試合が反則負けになります: {why}",
                        why
                    )));
                    Entrant::forfeiting("", Forfeit::new(Cause::NotLoaded(why.into()), start))
                }
                loaded => loaded?,
            };
            entrants.push(entrant.renamed(shortest_name(name, &names)));
        }
        Ok(Tournament::new(entrants, conditions))
    }

    fn report(job: &Tournament, run: Run) -> Result<impl Report, ContestError> {
        Ok(TournamentReport { conditions: job.conditions(), players: job.standings(), run })
    }
}

impl TournamentRequest {
    /// The players, with folders opened and nobody twice.
    fn names(&self, host: Host, notes: &mut Notes) -> Result<Vec<PlayerName>, ContestError> {
        let mut names = Vec::new();
        for name in &self.players {
            let name = name.resolved(host);
            let found = match name.path().filter(|path| host.is_folder(path)) {
                Some(folder) => {
                    listings_in(folder, host)?.iter().map(|it| PlayerName::file(it)).collect()
                }
                None => vec![name],
            };
            for name in found {
                if names.contains(&name) {
                    notes.push(note(msg!(
                        "{name} is named twice, and plays once",
                        "{name} は 2 回書いてありますが、1 人として出場します。"
                    )));
                } else if names.len() == MOST_PLAYERS {
                    return Err(ContestError::TooManyPlayers);
                } else {
                    names.push(name);
                }
            }
        }
        if names.len() < 2 { Err(ContestError::TooFewPlayers) } else { Ok(names) }
    }
}

/// The names that may choose the game. Files count only if at least half of them ask for
/// tic-tac-toe, so that one stray entry does not change the game for a whole class.
fn deciding_names(names: &[PlayerName], host: Host) -> Vec<PlayerName> {
    let (files, others): (Vec<_>, Vec<_>) =
        names.iter().cloned().partition(|name| name.path().is_some());
    let asking = files.iter().filter(|&name| game_for([name], host) == Game::TicTacToe).count();
    if asking * 2 >= files.len() { names.to_vec() } else { others }
}

/// The listings directly in `folder`, by name. Hidden files, such as macOS's `._a.bas`, are not.
fn listings_in(folder: &Path, host: Host) -> Result<Vec<PathBuf>, ContestError> {
    let mut paths = host.list(folder).map_err(|cause| FileError::Read(folder.into(), cause))?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_listing =
            name.ends_with(".bas") || name.ends_with(".txt") && !name.starts_with("readme");
        is_listing && !name.starts_with('.') && host.is_file(path)
    });
    if paths.is_empty() { Err(ContestError::NoListings(folder.into())) } else { Ok(paths) }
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
