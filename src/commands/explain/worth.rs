//! What a player's move is really worth, beside the others that it had.

use serde::Serialize;

use crate::analysis::explain::Answer;
use crate::analysis::review::reason;
use crate::analysis::values::{Assessment, AssessmentData, Values};
use crate::games::transcript::outcome;
use crate::games::{Game, Ply, Position, Square};
use crate::i18n::{Message, Noun, count, msg};
use crate::report::Block;

#[derive(Serialize)]
pub struct Worth {
    #[serde(flatten)]
    chosen: AssessmentData,
    moves: Vec<MoveData>,
}

#[derive(Serialize)]
struct MoveData {
    r#move: Square,
    #[serde(flatten)]
    assessment: AssessmentData,
}

impl Worth {
    pub fn of(answer: &Answer) -> Option<Self> {
        let values = answer.values.as_ref()?;
        let entry = |&(square, _): &(Square, i32)| MoveData {
            r#move: square,
            assessment: values.assess(square).into(),
        };
        let chosen = values.assess(answer.explanation.square).into();
        Some(Self { chosen, moves: values.moves.iter().map(entry).collect() })
    }
}

pub fn blocks(before: Position, answer: &Answer) -> Vec<Block> {
    let ply = Ply { before, square: answer.explanation.square };
    let Some((values, assessment)) =
        answer.values.as_ref().and_then(|it| Some((it, it.assess(ply.square)?)))
    else {
        return Vec::new();
    };
    let why = assessment.is_mistake().then(|| reason(ply, assessment.best)).flatten();
    let verdict = Message::sentences([verdict(ply, assessment)].into_iter().chain(why));
    let notes = [verdict, list(before.game(), values)].into_iter().chain(values.basis.key());
    vec![
        Block::Heading(msg!("Is it a good move?", "よい手でしょうか")),
        Block::Notes(notes.collect()),
    ]
}

fn verdict(Ply { before, square }: Ply, assessment: Assessment) -> Message {
    let (best, discs) = (assessment.best, count(assessment.loss as u64, Noun::Disc));
    match (assessment.basis.is_proof(), before.game()) {
        (true, _) if best == square => msg!("Yes: no move is better.", "はい。最善の手です。"),
        (false, _) if best == square => {
            msg!("Probably: no move looks better.", "いちばんよさそうな手です。")
        }
        _ if !assessment.is_mistake() => msg!(
            "Probably: {best} looks only a little better.",
            "悪くなさそうです。{best} のほうが、少しだけよさそうです。"
        ),
        (false, _) => msg!(
            "Probably not: it throws away ~{discs} beside {best}.",
            "ミスのようです。{best} と比べて、~{discs}の損です。",
            discs
        ),
        (true, Game::Reversi) => msg!(
            "No: it throws away {discs} beside {best}.",
            "ミスです。{best} と比べて、{discs}の損です。",
            discs
        ),
        (true, Game::TicTacToe) => {
            msg!("No: {best} ends better.", "ミスです。{best} のほうが、よい結果になります。")
        }
    }
}

fn list(game: Game, Values { moves, basis }: &Values) -> Message {
    let entry = |&(square, value): &(Square, i32)| {
        let sign = if basis.is_proof() { "=" } else { " ~ " };
        outcome(game, value).map(|value| format!("{square}{sign}{value}"))
    };
    msg!(
        "With best play from there: {list}.",
        "そこから最善の手を続けたときの値: {list}",
        list = Message::list(moves.iter().map(entry))
    )
}
