//! `losses`: where in its games a player throws discs away.

mod report;

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::contest::{ContestError, ContestSetup, GameRequest, MatchRequest};
use super::inputs::Setup;
use super::{Command, Notes};
use crate::analysis::losses::LossesJob;
use crate::games::Game;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{Context, Run};
use crate::players::{Limits, PlayerName, Seed};
use crate::report::Report;

pub const GAMES: RangeInclusive<u64> = 1..=1_000_000;
pub const USUAL_GAMES: u64 = 100;
/// Without random moves, a player that draws no random numbers would repeat one game.
pub const USUAL_OPENING: u32 = 4;

#[derive(Deserialize)]
pub struct Request {
    pub player: PlayerName,
    /// `None` for the player itself, whose games are then close ones.
    pub against: Option<PlayerName>,
    #[serde(flatten)]
    pub setup: Setup,
    pub games: Option<u64>,
    pub opening: Option<u32>,
    pub seed: Option<u64>,
    #[serde(default)]
    pub limits: Limits,
}

#[derive(Debug)]
pub enum Error {
    Contest(ContestError),
    TicTacToe,
}

impl Localize for Error {
    fn localize(&self) -> Message {
        match self {
            Self::Contest(error) => error.localize(),
            Self::TicTacToe => msg!(
                "tic-tac-toe has no discs to lose; an audit finds every game that a player loses",
                "三目ならべには、損をする石がありません。弱点さがし (audit) なら、負ける試合が全部見つかります。"
            ),
        }
    }
}

impl Command for Request {
    type Job = LossesJob;
    type Error = Error;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<LossesJob, Error> {
        let Self { player, against, setup, games, opening, seed, limits } = self;
        let games = games.unwrap_or(USUAL_GAMES);
        if !GAMES.contains(&games) {
            return Err(Error::Contest(ContestError::Games(GAMES)));
        }
        let contest = ContestSetup {
            setup,
            opening: opening.unwrap_or(USUAL_OPENING),
            seed: Some(Seed::given_or_fresh(seed, context.host).0),
            ..ContestSetup::default()
        };
        let players = [player.clone(), against.unwrap_or(player)];
        let of = MatchRequest {
            players,
            games: Some(games),
            contest,
            fixed_colors: false,
            sprt: None,
            limits,
        };
        let first = GameRequest { of, number: 1 }.prepare(context, notes);
        // A player that meets itself would give each of its warnings twice.
        let all = std::mem::take(notes);
        for note in all {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        let first = first.map_err(Error::Contest)?.input().clone();
        match first.conditions.start.start().game() {
            Game::Reversi => Ok(LossesJob::new(first)),
            Game::TicTacToe => Err(Error::TicTacToe),
        }
    }

    fn report(job: &LossesJob, run: Run) -> Result<impl Report, Error> {
        Ok(report::Losses { job, run })
    }
}
