//! `replay --review`: which moves of a game threw discs away.

use serde::{Deserialize, Serialize};

use super::inputs::{InputError, Setup, read_record};
use super::{Command, Notes};
use crate::games::transcript::{self, outcome};
use crate::games::{Color, Game, Ply, Position, Record, Scoring, Square};
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{Context, Ending, Run};
use crate::report::{Block, Cell, Diagram, Document, Fact, Report, Table};
use crate::solver::{Judgement, ReviewJob};

/// The game is the moves of `setup`. The host gives the job its time limit.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    #[serde(flatten)]
    pub setup: Setup,
    pub scoring: Scoring,
}

#[derive(Debug)]
pub enum Error {
    Input(InputError),
    NoMoves,
}

impl Localize for Error {
    fn localize(&self) -> Message {
        match self {
            Self::Input(error) => error.localize(),
            Self::NoMoves => msg!(
                "the record has no moves; write them like F5f6E6",
                "手の記録が空です。F5f6E6 のように書いてください。"
            ),
        }
    }
}

impl Request {
    /// The game, which has at least one move.
    pub fn record(&self, host: Host) -> Result<Record, Error> {
        let start = self.setup.position(host).map_err(Error::Input)?;
        let moves = self.setup.moves.as_ref().ok_or(Error::NoMoves)?;
        let record = read_record(start, moves, host).map_err(Error::Input)?;
        if record.plies().is_empty() { Err(Error::NoMoves) } else { Ok(record) }
    }
}

impl Command for Request {
    type Job = ReviewJob;
    type Error = Error;

    fn prepare(self, context: &Context, _notes: &mut Notes) -> Result<ReviewJob, Error> {
        Ok(ReviewJob::new(self.record(context.host)?, self.scoring))
    }

    fn report(job: &ReviewJob, run: Run) -> Result<impl Report, Error> {
        Ok(Review { job, run })
    }
}

struct Review<'a> {
    job: &'a ReviewJob,
    run: Run,
}

#[derive(Serialize)]
struct Data {
    game: Game,
    board: Position,
    record: String,
    complete: bool,
    costs: [i32; 2],
    moves: Vec<MoveData>,
}

#[derive(Serialize)]
struct MoveData {
    number: usize,
    side: Color,
    r#move: Square,
    value: Option<i32>,
    cost: Option<i32>,
    best: Option<Square>,
}

impl Report for Review<'_> {
    fn document(&self) -> Document {
        let record = self.job.record();
        let mut blocks = vec![
            Block::Diagram(Diagram::whole(record.position())),
            Block::Notes(vec![result(&record.position())]),
            Block::Records(vec![record.clone()]),
        ];
        let rows: Vec<_> =
            self.moves().filter_map(|(number, ply, it)| Some(row(number, ply, it?))).collect();
        if !rows.is_empty() {
            let header = vec![
                msg!("Move", "手"),
                msg!("Side", "番"),
                msg!("Before", "打つ前"),
                msg!("After", "打った後"),
                Message::default(),
            ];
            blocks.push(Block::Annotated(Table { header, rows }));
            blocks.push(Block::Facts(Color::BOTH.map(|side| self.mistakes_of(side)).into()));
        }
        blocks.extend(self.unjudged_note().map(Block::Text));
        Document { blocks, ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        let entry = |(number, ply, judgement): (usize, Ply, Option<Judgement>)| MoveData {
            number,
            side: ply.before.to_move(),
            r#move: ply.square,
            value: judgement.map(|it| it.value),
            cost: judgement.map(|it| it.loss),
            best: judgement.map(|it| it.best),
        };
        let record = self.job.record();
        Data {
            game: record.start().game(),
            board: record.start(),
            record: record.to_string(),
            complete: self.unjudged() == 0,
            costs: Color::BOTH.map(|side| self.job.losses(side).sum()),
            moves: self.moves().map(entry).collect(),
        }
    }
}

impl Review<'_> {
    fn moves(&self) -> impl Iterator<Item = (usize, Ply, Option<Judgement>)> {
        let moves = self.job.record().plies().iter().zip(self.job.judgements()).zip(1..);
        moves.map(|((&ply, &judgement), number)| (number, ply, judgement))
    }

    /// How many moves, all at the start, the review has not reached.
    fn unjudged(&self) -> usize {
        self.job.judgements().iter().filter(|judgement| judgement.is_none()).count()
    }

    fn unjudged_note(&self) -> Option<Message> {
        let last = Some(self.unjudged()).filter(|&moves| moves > 0)?;
        Some(match self.run.ending {
            None => msg!(
                "Not judged yet: all up to move {last}.",
                "{last} 手目までは、まだ調べている最中です。"
            ),
            Some(Ending::OutOfTime) => msg!(
                "Not judged: all up to move {last}, which the solver did not reach in time. \
                 --time-limit gives it longer.",
                "{last} 手目までは、時間内に読み切れませんでした。--time-limit で時間をのばせます。"
            ),
            Some(_) => msg!(
                "Not judged: all up to move {last}, because the review was stopped.",
                "とちゅうで止めたので、{last} 手目までは調べていません。"
            ),
        })
    }

    fn mistakes_of(&self, side: Color) -> (Message, Fact) {
        let game = self.job.record().start().game();
        let (mistakes, discs) = (self.job.losses(side).count(), self.job.losses(side).sum::<i32>());
        let tally = match game {
            Game::Reversi if mistakes > 0 => msg!(
                "{mistakes} (discs thrown away: {discs})",
                "{mistakes} 回 (合わせて {discs} 石の損)"
            ),
            _ => msg!("{mistakes}", "{mistakes} 回"),
        };
        (msg!("Mistakes by {side}", "{side} のミス", side = game.side(side)), tally.into())
    }
}

fn row(number: usize, ply: Ply, judgement: Judgement) -> Vec<Cell> {
    let (game, Judgement { value, loss, best }) = (ply.before.game(), judgement);
    let remark = match game {
        _ if !judgement.is_mistake() => Message::default(),
        Game::Reversi => {
            msg!(
                "threw away {loss}; {best} was best",
                "{loss} 石の損です。最善の手は {best} でした。"
            )
        }
        Game::TicTacToe if value > 0 => {
            msg!(
                "threw away the win; {best} was best",
                "勝ちをのがしました。最善の手は {best} でした。"
            )
        }
        Game::TicTacToe => msg!(
            "threw away the draw; {best} was best",
            "引き分けをのがしました。最善の手は {best} でした。"
        ),
    };
    let heat = if judgement.is_mistake() { -0.35 } else { 0.0 };
    let texts = [
        Message::verbatim(format!("{number:2} {ply}")),
        game.side(ply.before.to_move()),
        outcome(game, value),
        outcome(game, judgement.value_after()),
        remark,
    ];
    texts.map(|text| Cell { text, heat }).into()
}

fn result(end: &Position) -> Message {
    if end.is_over() {
        transcript::result(end)
    } else {
        msg!("Unfinished", "試合のとちゅう")
    }
}
