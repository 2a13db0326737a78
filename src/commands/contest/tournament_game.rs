//! `tournament --show`: one game of a tournament.

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::one_game::{GameReport, new_seed_note};
use super::{ContestError, TournamentRequest};
use crate::arena::{Contender, TournamentGame};
use crate::commands::{Command, Notes};
use crate::jobs::{Context, Run};
use crate::players::Entrant;
use crate::report::Report;

/// What may follow the number of a place. It tells `2nd` from a learner whose folder is `2`.
const PLACE_ENDINGS: [&str; 7] = ["st", "nd", "rd", "th", ".", "位", ""];

#[derive(Deserialize)]
pub struct TournamentGameRequest {
    #[serde(flatten)]
    pub of: TournamentRequest,
    /// Each is a name or a place in the standings.
    pub pair: [String; 2],
    /// Counted from 1, among the games of these two.
    pub number: u64,
}

impl Command for TournamentGameRequest {
    type Job = TournamentGame;
    type Error = ContestError;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<Self::Job, ContestError> {
        let (is_new, number) = (self.of.contest.seed.is_none(), self.number);
        let tournament = self.of.prepare(context, notes)?.tournament;
        let (conditions, entrants) = (tournament.conditions(), tournament.entrants());
        if !(1..=conditions.games).contains(&number) {
            return Err(ContestError::NoSuchGame { number, games: conditions.games });
        }
        let pair = [contender(&self.pair[0], entrants)?, contender(&self.pair[1], entrants)?];
        if pair[0] == pair[1] {
            return Err(ContestError::SamePlayer);
        }
        notes.extend(is_new.then(|| new_seed_note(conditions.seed)));
        Ok(TournamentGame::new(tournament, pair, number))
    }

    fn report(job: &Self::Job, run: Run) -> Result<impl Report, ContestError> {
        match job.players() {
            Some([first, second]) if first == second => Err(ContestError::SamePlayer),
            _ if job.log().is_none() && run.ending.is_some() => Err(ContestError::GameUnfinished),
            players => {
                let (entrants, conditions) =
                    (job.tournament.entrants(), job.tournament.conditions());
                let entrants = players.unwrap_or_default().map(|player| &entrants[player]);
                Ok(GameReport { entrants, conditions, log: job.log() })
            }
        }
    }
}

/// A name as the report gives it comes first, then a place, and then a name typed loosely.
fn contender(word: &str, entrants: &[Entrant]) -> Result<Contender, ContestError> {
    let loosely = |name: &str| {
        let name = name.nfkc().filter(|c| !c.is_whitespace()).collect::<String>().to_lowercase();
        name.trim_end_matches(".txt").trim_end_matches(".bas").to_owned()
    };
    let (names, plain) = (|| entrants.iter().map(Entrant::name), loosely(word));
    let place = PLACE_ENDINGS.iter().find_map(|it| plain.strip_suffix(it)?.parse::<usize>().ok());
    // `01` is more likely to mean `01.bas` than the winner.
    let place =
        place.filter(|place| (1..=entrants.len()).contains(place) && !plain.starts_with('0'));
    let alike = Vec::from_iter(names().enumerate().filter(|(_, name)| loosely(name) == plain));
    match (names().position(|name| name == word), place, &alike[..]) {
        (Some(index), ..) | (None, None, &[(index, _)]) => Ok(Contender::Entrant(index)),
        (None, Some(place), _) => Ok(Contender::Place(place - 1)),
        _ => Err(ContestError::NoSuchPlayer(word.into(), names().map(String::from).collect())),
    }
}
