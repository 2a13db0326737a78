//! `tournament`: everyone plays everyone.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::tournament_report::TournamentReport;
use super::{ContestError, ContestSetup, within_one_round};
use crate::arena::Tournament;
use crate::commands::inputs::entries::{Entries, Entry, is_class, most_ask_for_tictactoe};
use crate::commands::inputs::{InputError, load_player, saved_listing};
use crate::commands::{Command, Notes};
use crate::games::{Game, Position};
use crate::host::Host;
use crate::i18n::{Localize, msg, note, warning};
use crate::jobs::{Context, Job, Progress, Run, Work};
use crate::players::{
    Cause, Entrant, Forfeit, Limits, PlayerError, PlayerName, game_for, sole_game,
};
use crate::report::Report;
use crate::sorting::Arrange;

pub const MOST_PLAYERS: usize = 1000;
const USUAL_GAMES: u64 = 100;

#[derive(Deserialize)]
pub struct TournamentRequest {
    /// A folder or a zip stands for the entries in it.
    pub players: Vec<PlayerName>,
    /// For each pair.
    pub games: Option<u64>,
    #[serde(flatten)]
    pub contest: ContestSetup,
    #[serde(default)]
    pub limits: Limits,
}

/// A tournament, with what its report tells of how it came about.
pub struct TournamentJob {
    pub(super) tournament: Tournament,
    pub(super) request: TournamentRequest,
    pub(super) class: Entries,
}

impl Command for TournamentRequest {
    type Job = TournamentJob;
    type Error = ContestError;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<TournamentJob, ContestError> {
        let (host, games) = (context.host, self.games.unwrap_or(USUAL_GAMES));
        let lineup = Lineup::of(&self.players, host, notes);
        let mut class = lineup.gather(self.contest.setup.game, host, notes)?;
        let usual = || lineup.game(&class, host);
        let conditions = self.contest.conditions_in(usual, &self.players, games, host, notes)?;
        let conditions = within_one_round(conditions, self.games);
        let start = conditions.start.start();
        if class.game != start.game() {
            class = lineup.gather(Some(start.game()), host, notes)?;
        }
        let others = Vec::from_iter(lineup.others.iter().map(|(_, name)| lineup.shortest(name)));
        class.avoid_names(&others);

        let mut entrants = Vec::new();
        for entry in &class.entries {
            let entrant = load_entry(entry, &start, &self.limits, notes);
            entrants.push((lineup.files[entry.origin].0, entrant));
        }
        for ((place, name), shown) in lineup.others.iter().zip(others) {
            let entrant = match load_player(name, &start, &self.limits, context, notes) {
                // A file that is there but will not load is a broken entry, not a slip of the pen.
                Err(InputError::Player(name_given, error))
                    if name.path().is_some_and(|it| host.exists(it)) =>
                {
                    broken(&name_given, &error, &start, notes)
                }
                loaded => loaded?,
            };
            entrants.push((*place, entrant.renamed(shown)));
        }
        // The seeds of the games follow from this order.
        entrants.arrange_by_key(|&(place, _)| place);
        let entrants = entrants.into_iter().map(|(_, entrant)| entrant).collect();
        Ok(TournamentJob {
            tournament: Tournament::new(entrants, conditions),
            request: self,
            class,
        })
    }

    fn report(job: &TournamentJob, run: Run) -> Result<impl Report, ContestError> {
        let (conditions, players) = (job.tournament.conditions(), job.tournament.standings());
        Ok(TournamentReport { job, conditions, players, run })
    }
}

impl Job for TournamentJob {
    type Work = <Tournament as Job>::Work;

    fn work(&self) -> Self::Work {
        self.tournament.work()
    }

    fn next_slice(&mut self) -> Option<<Self::Work as Work>::Slice> {
        self.tournament.next_slice()
    }

    fn merge(&mut self, played: <Self::Work as Work>::Output) {
        self.tournament.merge(played);
    }

    fn progress(&self) -> Progress {
        self.tournament.progress()
    }
}

fn load_entry(entry: &Entry, start: &Position, limits: &Limits, notes: &mut Notes) -> Entrant {
    let entrant = match entry.load(start.game(), limits) {
        Ok(entrant) => entrant,
        Err(error) => broken(&entry.path, &error, start, notes),
    };
    notes.extend(entrant.warnings().iter().map(|it| warning(it.about(&entry.path))));
    entrant.renamed(entry.name.clone())
}

fn broken(name: &str, error: &PlayerError, start: &Position, notes: &mut Notes) -> Entrant {
    let why = error.localize();
    notes.push(warning(msg!(
        "{name}: {why}; it forfeits its games",
        "{name} は読みこめないので、全部の試合が反則負けになります: {why}",
        why
    )));
    Entrant::forfeiting("", Forfeit::new(Cause::NotLoaded(why.into()), *start))
}

/// The players that were named, each once and with its place among them.
#[derive(Default)]
struct Lineup {
    /// Folders, zips and plain listings.
    files: Vec<(usize, PathBuf)>,
    /// Bundled players, engines, pipes, and listings with parameters.
    others: Vec<(usize, PlayerName)>,
    all: Vec<PlayerName>,
}

impl Lineup {
    fn of(players: &[PlayerName], host: Host, notes: &mut Notes) -> Self {
        let mut lineup = Self::default();
        for (place, name) in players.iter().map(|name| name.resolved(host)).enumerate() {
            if lineup.all.contains(&name) {
                notes.push(note(msg!(
                    "{name} is named twice, and plays once",
                    "{name} は 2 回書いてありますが、1 人として出場します。"
                )));
                continue;
            }
            let typed = PathBuf::from(name.as_typed());
            match name.path() {
                Some(path) if is_class(path, host) => lineup.files.push((place, path.into())),
                Some(path) if path == typed && host.is_file(path) => {
                    lineup.files.push((place, typed));
                }
                Some(_) if saved_listing(&typed, host).is_some() => {
                    lineup.files.push((place, typed))
                }
                _ => lineup.others.push((place, name.clone())),
            }
            lineup.all.push(name);
        }
        lineup
    }

    fn gather(
        &self,
        game: Option<Game>,
        host: Host,
        notes: &mut Notes,
    ) -> Result<Entries, ContestError> {
        let paths = Vec::from_iter(self.files.iter().map(|(_, path)| path.clone()));
        let class = Entries::gather(&paths, game, host).map_err(InputError::Entries)?;
        let error = match class.entries.len() + self.others.len() {
            _ if class.entries.is_empty() && !paths.is_empty() => {
                InputError::NoListings(paths[0].clone()).into()
            }
            0 | 1 => ContestError::TooFewPlayers,
            players if players > MOST_PLAYERS => return Err(ContestError::TooManyPlayers),
            _ => return Ok(class),
        };
        notes.extend(class.left_out.iter().map(|it| note(it.localize())));
        Err(error)
    }

    /// The game if none was chosen. Listings choose it only by a majority.
    fn game(&self, class: &Entries, host: Host) -> Game {
        let names = self.others.iter().map(|(_, name)| name);
        let (files, bundled): (Vec<_>, Vec<_>) = names.partition(|name| name.path().is_some());
        let entries = class.entries.iter().map(|entry| entry.game);
        let asked = Vec::from_iter(entries.chain(files.iter().map(|name| sole_game(name, host))));
        if most_ask_for_tictactoe(&asked) { Game::TicTacToe } else { game_for(bundled, host) }
    }

    /// A file's name without its folder, unless another player has the same.
    fn shortest(&self, name: &PlayerName) -> String {
        let (full, file) = (name.to_string(), name.path().and_then(Path::file_name));
        let is_namesake = |other: &PlayerName| {
            other.path() != name.path() && other.path().and_then(Path::file_name) == file
        };
        match file.and_then(|file| full.rfind(&*file.to_string_lossy())) {
            Some(start) if !self.all.iter().any(is_namesake) => full[start..].to_owned(),
            _ => full,
        }
    }
}
