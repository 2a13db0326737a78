//! `match --show`: one game of a match, without playing the others.

use serde::{Deserialize, Serialize};

use super::data::ConditionsData;
use super::{ContestError, GAMES, MatchRequest};
use crate::arena::{Conditions, GameLog, OneGame};
use crate::commands::{Command, Notes};
use crate::games::{Color, Game, Square};
use crate::i18n::{Localize, Message, msg, note};
use crate::jobs::{Context, Run, Single};
use crate::players::{Entrant, ForfeitData, Limits, Seed};
use crate::report::{Action, Block, Document, Invocation, Report};
use crate::text::printable;

#[derive(Deserialize)]
pub struct GameRequest {
    #[serde(flatten)]
    pub of: MatchRequest,
    /// Counted from 1.
    pub number: u64,
}

impl Command for GameRequest {
    type Job = Single<OneGame>;
    type Error = ContestError;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<Self::Job, ContestError> {
        let (entrants, conditions) = self.of.load(context, notes)?;
        let (number, games) = (self.number, self.of.games.unwrap_or(*GAMES.end()));
        if !(1..=games).contains(&number) {
            return Err(ContestError::NoSuchGame { number, games });
        }
        notes.extend(self.of.contest.seed.is_none().then(|| new_seed_note(conditions.seed)));
        Ok(Single::new(OneGame { entrants, conditions, number }))
    }

    fn report(job: &Self::Job, run: Run) -> Result<impl Report, ContestError> {
        if job.output.is_none() && run.ending.is_some() {
            return Err(ContestError::GameUnfinished);
        }
        let OneGame { entrants, conditions, .. } = job.input();
        Ok(GameReport { entrants: entrants.each_ref(), conditions, log: job.output.as_ref() })
    }
}

pub(super) fn new_seed_note(Seed(seed): Seed) -> Message {
    note(msg!(
        "this is from a new match, seed {seed}; give --seed to see an earlier one's game",
        "これは新しい対戦 (シード {seed}) の試合です。前の対戦の試合を見るには、--seed を付けてください。"
    ))
}

/// The command that shows game `number` of a match, if both players can be named.
pub fn game_of_match([a, b]: [&Entrant; 2], conditions: &Conditions, number: u64) -> Option<Block> {
    let (a, b) = (a.origin()?, b.origin()?);
    let players = [a.name.clone(), b.name.clone()];
    let action = Action::Match { players, fixed_colors: conditions.fixed_colors, number };
    Some(command(action, conditions, a.limits))
}

pub(super) fn command(action: Action, conditions: &Conditions, limits: Limits) -> Block {
    let invocation = Invocation::new(action, &conditions.start, Some(conditions.seed), limits);
    let &Conditions { opening, noise, .. } = conditions;
    let openings = conditions.openings.as_ref().map(|openings| openings.file.clone());
    Block::Command(Invocation { opening, openings, noise, ..invocation }.into())
}

pub(super) struct GameReport<'a> {
    pub entrants: [&'a Entrant; 2],
    pub conditions: &'a Conditions,
    /// `None` while it is being played.
    pub log: Option<&'a GameLog>,
}

#[derive(Serialize)]
struct GameData {
    #[serde(flatten)]
    conditions: ConditionsData,
    number: u64,
    black: String,
    white: String,
    record: String,
    /// With noise, the squares that it chose, in the order of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    forced: Option<Vec<Square>>,
    result: &'static str,
    discs: [u32; 2],
    forfeit: Option<ForfeitData>,
}

impl GameReport<'_> {
    fn name(&self, log: &GameLog, color: Color) -> String {
        printable(self.entrants[log.seat_of(color) as usize].name()).to_string()
    }

    /// Such as `corner (black)`.
    fn title(&self, log: &GameLog, color: Color) -> Message {
        log.position.game().side(color).map(|side| format!("{} ({side})", self.name(log, color)))
    }

    fn result(&self, log: &GameLog) -> Message {
        let [black, white] = discs(log);
        let counts_discs = log.position.game() == Game::Reversi;
        match (log.winner().map(|color| self.title(log, color)), &log.forfeit) {
            (Some(winner), Some((_, why))) => msg!(
                "{winner} won by forfeit ({why}).",
                "相手の反則負けで、{winner} の勝ちです。{why}",
                winner,
                why = why.localize()
            ),
            (Some(winner), None) if counts_discs => msg!(
                "{winner} won, {black}-{white}.",
                "{black} 対 {white} で、{winner} の勝ちです。",
                winner
            ),
            (Some(winner), None) => msg!("{winner} won.", "{winner} の勝ちです。", winner),
            (None, _) if counts_discs => {
                msg!("A draw, {black}-{white}.", "{black} 対 {white} で、引き分けです。")
            }
            (None, _) => msg!("A draw.", "引き分けです。"),
        }
    }
}

/// Which moves nobody should blame a player for, if there are any.
pub(super) fn forced_moves(log: &GameLog) -> Option<Message> {
    let moves = Vec::from_iter(log.forced_plies().map(|ply| ply.to_string())).join(" ");
    (!moves.is_empty()).then(|| {
        msg!(
            "Noise made these moves, not the players: {moves}",
            "次の手は、プレイヤーではなく、ノイズで決まりました: {moves}"
        )
    })
}

fn discs(log: &GameLog) -> [u32; 2] {
    Color::BOTH.map(|color| log.position.discs(color).len())
}

impl Report for GameReport<'_> {
    fn document(&self) -> Document {
        let Some(log) = self.log else { return Document::default() };
        let record = log.to_record(self.conditions.start.start());
        let mut blocks = vec![Block::Board(log.position), Block::Verdict(self.result(log))];
        blocks.extend(forced_moves(log).map(Block::Text));
        if !record.plies().is_empty() {
            blocks.push(Block::Command(Invocation::replay(&record).into()));
        }
        let ([black, white], number) = (Color::BOTH.map(|it| self.title(log, it)), log.number);
        let title = msg!(
            "Game {number}: {black} v {white}",
            "{number} 試合目: {black} 対 {white}",
            black,
            white
        );
        Document { title, subtitle: Message::verbatim(log.record()), blocks }
    }

    fn data(&self) -> impl Serialize {
        self.log.map(|log| GameData {
            conditions: self.conditions.into(),
            number: log.number,
            black: self.name(log, Color::Black),
            white: self.name(log, Color::White),
            record: log.record(),
            forced: (!self.conditions.noise.is_none())
                .then(|| log.forced_plies().map(|ply| ply.square).collect()),
            result: log.winner().map_or("draw", Color::key),
            discs: discs(log),
            forfeit: log.forfeit.as_ref().map(|(_, forfeit)| forfeit.data()),
        })
    }
}
