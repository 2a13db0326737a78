//! `verify`: do BASIC and Rust make the same moves?

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{ContestError, games_within};
use crate::arena::verify::{Agreement, Check, Mismatch, TwinForfeit, Verification};
use crate::commands::game::Request;
use crate::commands::inputs::{Setup, load_player};
use crate::commands::{Command, Notes};
use crate::games::{Game, Position, Record};
use crate::i18n::{Message, Noun, count, msg};
use crate::jobs::{Context, Ending, Run};
use crate::players::{Limits, PlayerName, Seed, game_for};
use crate::report::{Action, Block, Cell, Document, Invocation, Report, Table};
use crate::text::grouped;

const USUAL_GAMES: u64 = 200;

/// With no players, every bundled player and game is checked.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct VerifyRequest {
    pub player: Option<PlayerName>,
    /// The player whose moves it should make.
    pub against: Option<PlayerName>,
    /// Whether to play the whole game that `game` makes of the player, in place of `against`.
    pub as_game: bool,
    /// Where that game's slots are, if they are not to be made afresh.
    pub disk: Option<PathBuf>,
    /// Of reversi.
    pub games: Option<u64>,
    pub seed: Option<u64>,
    #[serde(flatten)]
    pub setup: Setup,
    pub limits: Limits,
}

impl VerifyRequest {
    pub const USUAL_SEED: u64 = 1;
    pub const GAMES: RangeInclusive<u64> = 1..=1_000_000;
}

impl Command for VerifyRequest {
    type Job = Verification;
    type Error = ContestError;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<Verification, ContestError> {
        let games = games_within(self.games.unwrap_or(USUAL_GAMES), Self::GAMES)?;
        let (chosen, has_board) = (self.setup.position(context.host)?, self.setup.board.is_some());
        let checks = match (&self.player, &self.against) {
            (Some(player), None) if self.as_game && !has_board => {
                let request =
                    Request { player: player.clone(), game: self.setup.game, limits: self.limits };
                let check = request.check(self.disk.as_deref(), context, notes);
                vec![Check::of_standalone(check.map_err(ContestError::NoGame)?, games)]
            }
            (None, None) if has_board => return Err(ContestError::BoardWithoutPlayers),
            (None, None) => Check::of_everything(self.setup.game, games),
            (Some(subject), Some(reference)) => {
                let start =
                    chosen.unwrap_or_else(|| game_for([subject, reference], context.host).start());
                let mut load = |name| load_player(name, &start, &self.limits, context, notes);
                let entrants = [load(subject)?, load(reference)?];
                let is_fixed = has_board || subject.is_engine() || reference.is_engine();
                let in_training = Check::of_learners(&entrants, start, games);
                let board = is_fixed.then_some(start);
                let frozen = Check::of_players(entrants, start.game(), board, games);
                [frozen].into_iter().chain(in_training).collect()
            }
            _ => return Err(ContestError::NothingToCompare),
        };
        Ok(Verification::new(checks, Seed(self.seed.unwrap_or(Self::USUAL_SEED))))
    }

    fn report(job: &Verification, run: Run) -> Result<impl Report, ContestError> {
        Ok(VerifyReport { findings: job.findings().collect(), seed: job.seed(), run })
    }
}

struct VerifyReport<'a> {
    findings: Vec<(&'a Check, &'a Agreement)>,
    seed: Seed,
    run: Run,
}

#[derive(Serialize)]
struct VerifyData {
    passed: bool,
    interrupted: bool,
    checks: Vec<CheckData>,
}

#[derive(Serialize)]
struct CheckData {
    player: String,
    against: String,
    game: Game,
    /// Present only if true.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    training: bool,
    games: Option<u64>,
    moves_compared: u64,
    mismatch: Option<MismatchData>,
}

#[derive(Serialize)]
struct MismatchData {
    board: Position,
    record: String,
    found: String,
    expected: String,
}

impl VerifyReport<'_> {
    fn is_complete(&self) -> bool {
        self.run.ending == Some(Ending::Complete)
    }

    fn mismatches(&self) -> impl Iterator<Item = &Mismatch> {
        self.findings.iter().filter_map(|(_, agreement)| agreement.mismatch.as_ref())
    }

    fn row(&self, check: &Check, agreement: &Agreement) -> Vec<Cell> {
        let [subject, name] = check.names();
        // A twin's reference is plain from its name.
        let is_twin = subject.strip_prefix("basic:") == Some(name);
        let games = if check.plays_games() { grouped(agreement.games) } else { "-".into() };
        let result = match agreement.mismatch {
            Some(_) => msg!("DIFFERS", "ちがいます"),
            None if self.is_complete() => msg!("same", "同じ"),
            None => msg!("same so far", "ここまでは同じ"),
        };
        let against = if is_twin { msg!("its twin", "ふたご") } else { reference(check) };
        let against = match check.is_of_training() {
            true => msg!("{against}, in training", "{against} (学習中)", against),
            false => against,
        };
        vec![
            Cell::verbatim(subject),
            against.into(),
            check.game.name().into(),
            Cell::verbatim(games),
            Cell::verbatim(grouped(agreement.moves)),
            result.into(),
        ]
    }

    /// The one move if that is enough to bring the forfeit about, and else the comparison so far.
    fn repeat(&self, check: &Check, agreement: &Agreement, it: &TwinForfeit) -> Option<Invocation> {
        let (entrants, board) = check.players()?;
        if let Some(seed) = it.seed {
            return Invocation::explain(&entrants[it.twin], &it.forfeit, seed);
        }
        let (subject, reference) = (entrants[0].origin()?, entrants[1].origin()?);
        let (player, against) = (subject.name.clone(), reference.name.clone());
        let action = Action::Verify { player, against, games: agreement.games + 1 };
        let start = Record::new(check.game.start());
        Some(Invocation {
            board,
            ..Invocation::new(action, &start, Some(self.seed), subject.limits)
        })
    }

    fn subtitle(&self) -> Message {
        let moves = count(self.findings.iter().map(|(_, it)| it.moves).sum(), Noun::Move);
        match (self.mismatches().count(), self.findings.len()) {
            (0, _) if self.is_complete() => {
                msg!("All {moves} agree.", "{moves}を比べて、全部同じでした。", moves)
            }
            (0, _) if self.run.ending.is_none() => {
                msg!("So far {moves} agree.", "ここまでの {moves}は同じです。", moves)
            }
            (0, _) => msg!(
                "Stopped early, after {moves} that agree.",
                "とちゅうで止められました。そこまでの {moves}は同じでした。",
                moves
            ),
            (_, 1) => msg!("1 of 1 check found a difference.", "ちがう手が見つかりました。"),
            (differing, all) => msg!(
                "{differing} of {all} checks found a difference.",
                "{all} 組のうち {differing} 組で、ちがいが見つかりました。"
            ),
        }
    }
}

fn reference(check: &Check) -> Message {
    let [_, name] = check.names();
    match check.is_of_program() {
        true => msg!("rules and {name}", "ルールと {name}"),
        false => Message::verbatim(name),
    }
}

fn explain(Mismatch { position, record, found, expected, .. }: &Mismatch) -> [Block; 4] {
    let side = position.game().side(position.to_move());
    [
        Block::Heading(match record.is_empty() {
            true => msg!("With {side} to move", "{side}の番", side),
            false => {
                msg!("With {side} to move, after {record}", "{record} のあと、{side}の番", side)
            }
        }),
        Block::Board(*position),
        Block::Verdict(msg!(
            "{found}, but {expected}.",
            "{found}ところが、{expected}",
            found = found.clone(),
            expected = expected.clone()
        )),
        Block::Text(msg!(
            "As a string, that board is {position}",
            "このボードを文字列で書くと、{position} です。"
        )),
    ]
}

impl Report for VerifyReport<'_> {
    fn document(&self) -> Document {
        let header = vec![
            Message::default(),
            msg!("against", "比べる相手"),
            msg!("game", "ゲーム"),
            msg!("games", "試合"),
            msg!("moves", "手"),
            msg!("result", "結果"),
        ];
        let rows = self.findings.iter().map(|(check, found)| self.row(check, found)).collect();
        let mut blocks = vec![Block::Table(Table { header, rows })];
        for (check, agreement) in &self.findings {
            let Some(mismatch) = &agreement.mismatch else { continue };
            blocks.extend(explain(mismatch));
            let repeats =
                mismatch.forfeits.iter().filter_map(|it| self.repeat(check, agreement, it));
            blocks.extend(repeats.map(|it| Block::Command(it.into())));
        }
        Document {
            title: msg!("The same moves?", "同じ手を打ちますか?"),
            subtitle: self.subtitle(),
            blocks,
        }
    }

    fn data(&self) -> impl Serialize {
        let check = |&(check, agreement): &(&Check, &Agreement)| {
            let [player, _] = check.names();
            let mismatch = agreement.mismatch.as_ref().map(|mismatch| {
                // The field leaves out the subject's name.
                let found = mismatch.found.english();
                MismatchData {
                    board: mismatch.position,
                    record: mismatch.record.clone(),
                    found: found.strip_prefix(player).unwrap_or(found).trim_start().into(),
                    expected: mismatch.expected.english().into(),
                }
            });
            CheckData {
                player: player.into(),
                against: reference(check).english().into(),
                game: check.game,
                training: check.is_of_training(),
                games: check.plays_games().then_some(agreement.games),
                moves_compared: agreement.moves,
                mismatch,
            }
        };
        let checks = self.findings.iter().map(check).collect();
        VerifyData { passed: self.passed(), interrupted: self.run.is_interrupted(), checks }
    }

    fn passed(&self) -> bool {
        self.is_complete() && self.mismatches().next().is_none()
    }
}
