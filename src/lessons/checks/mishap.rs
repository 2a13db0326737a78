//! Why a listing stopped or gave no move, in a beginner's words.

use super::{Submission, fail};
use crate::basic::{Computer, Fault};
use crate::games::Game;
use crate::i18n::{Localize, Message, msg};
use crate::lessons::verdict::{FailingMove, QuotedLine, Response};
use crate::lessons::{Situation, Verdict};
use crate::machine::{LineNumber, charset};
use crate::players::{BadAnswer, Cause, Forfeit};

/// The verdict on a player that made no move.
pub fn of_player(submission: &Submission, situation: Situation, forfeit: Forfeit) -> Box<Verdict> {
    let (reasons, line) = explained(submission, &forfeit);
    let failing_move = Some(FailingMove::bare(situation, Response::Forfeited(forfeit), reasons));
    Box::new(Verdict { line, failing_move, ..Verdict::default() })
}

/// The verdict on a listing that failed in training, at the moment that `when` tells. No board is
/// shown, since the move depends on all that it had learnt and cannot be made again.
pub fn of_pupil(submission: &Submission, forfeit: &Forfeit, when: Message) -> Box<Verdict> {
    let (reasons, line) = explained(submission, forfeit);
    Box::new(Verdict { line, ..*fail([when].into_iter().chain(reasons)) })
}

fn explained(submission: &Submission, forfeit: &Forfeit) -> (Vec<Message>, Option<QuotedLine>) {
    let line = forfeit.line.map(|line| LineNumber(line as i16));
    let reasons = match forfeit.cause {
        Cause::BadAnswer(answer, why) => vec![bad_answer(answer, why, forfeit.position.game())],
        Cause::Basic(error) => stopped_by(&Fault { error, line }).into(),
        Cause::WantsKey => vec![msg!(
            "The program waited for a key, but a player gets none. Take the INPUT out.",
            "プログラムがキーを待っています。試合の間はキーを使えません。INPUT を消しましょう。",
        )],
        Cause::Budget(_) | Cause::Timeout(_) => vec![msg!(
            "The program never ended. It was still going round and round, near line {number}.",
            "プログラムが終わりません。{number} 行のあたりを、ぐるぐる回り続けています。",
            number = forfeit.line.unwrap_or(0)
        )],
        _ => vec![forfeit.localize()],
    };
    // A bad answer is no fault of the line at which the program happened to end.
    let line = line.filter(|_| !matches!(forfeit.cause, Cause::BadAnswer(..)));
    (reasons, line.and_then(|line| quote(&submission.computer().ok()?, line)))
}

/// The verdict on a program that is not a player, and ended in an error.
pub fn of_program(computer: &Computer, fault: &Fault) -> Box<Verdict> {
    let line = fault.line.and_then(|line| quote(computer, line));
    Box::new(Verdict { line, ..*fail(stopped_by(fault)) })
}

fn quote(computer: &Computer, number: LineNumber) -> Option<QuotedLine> {
    let line = computer.machine.program.line(number)?;
    Some(QuotedLine { number: number.0, text: charset::to_text(line.text) })
}

/// The machine's own words, and what they mean.
fn stopped_by(fault: &Fault) -> [Message; 2] {
    [
        msg!("The program stopped with \"{fault}\".", "プログラムが「{fault}」で止まりました。"),
        fault.error.meaning(),
    ]
}

fn bad_answer(answer: i16, why: BadAnswer, game: Game) -> Message {
    match why {
        BadAnswer::Missing => msg!(
            "The program ended with M={answer}: it put no square in M.",
            "M が {answer} のまま終わりました。打つマスの番号を M に入れましょう。",
        ),
        BadAnswer::OffBoard => msg!(
            "The program answered M={answer}, but the squares go from 0 to {last}.",
            "答えが M={answer} でした。マスの番号は 0 から {last} までです。",
            last = game.size() * game.size() - 1
        ),
        BadAnswer::Hole(_) => msg!(
            "The program answered M={answer}, but square {answer} is a hole.",
            "答えが M={answer} でした。でも {answer} のマスは、あなです。",
        ),
        BadAnswer::Taken(_) => msg!(
            "The program answered M={answer}, but square {answer} is already taken.",
            "答えが M={answer} でした。でも {answer} のマスには、もう石があります。",
        ),
        BadAnswer::FlipsNothing(_) => msg!(
            "The program answered M={answer}, but a disc on {answer} would flip nothing.",
            "答えが M={answer} でした。でも {answer} のマスでは、1 つもひっくり返せません。",
        ),
    }
}
