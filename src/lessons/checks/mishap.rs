//! Why a listing stopped or gave no move, in a beginner's words.

use crate::basic::{Computer, Error, Fault};
use crate::games::Position;
use crate::lessons::{Language, say};
use crate::machine::{LineNumber, charset};
use crate::players::{Cause, Forfeit};

/// Why a player that came to `stop` has no legal move in `M`.
pub fn of_player(language: Language, computer: &Computer, forfeit: &Forfeit) -> String {
    match forfeit.cause {
        Cause::BadAnswer(answer, _) => bad_answer(language, answer, &forfeit.position),
        Cause::Basic(it) => {
            let line = forfeit.line.map(|line| LineNumber(line as _));
            error(language, computer, &Fault { error: it, line })
        }
        Cause::WantsKey => say!(
            language,
            "The program waited for a key, but a player gets none. Take the INPUT out.",
            "プログラムがキーを待っています。対戦中はキーを使えません。INPUT を消しましょう。",
        ),
        _ => {
            let line = forfeit.line.unwrap_or(0);
            say!(
                language,
                "The program never ended. It was still going round and round, near line {line}.",
                "プログラムが終わりません。{line} 行のあたりを、ぐるぐる回りつづけています。",
            )
        }
    }
}

fn bad_answer(language: Language, answer: i16, position: &Position) -> String {
    let game = position.game();
    let last = game.size() * game.size() - 1;
    match usize::try_from(answer).ok().and_then(|number| game.square_numbered(number)) {
        None if answer == -1 => say!(
            language,
            "The program ended with M=-1: it put no square in M.",
            "M が -1 のまま終わりました。打つマスの番号を M に入れましょう。",
        ),
        None => say!(
            language,
            "The program answered M={answer}, but the squares go from 0 to {last}.",
            "答えが M={answer} でした。マスの番号は 0 から {last} までです。",
        ),
        Some(square) if position.disc_at(square).is_some() => say!(
            language,
            "The program answered M={answer}, but square {answer} ({square}) is already taken.",
            "答えが M={answer} でした。でも {answer} のマス ({square}) には、もう石があります。",
        ),
        Some(square) => say!(
            language,
            "The program answered M={answer}, but a disc on {answer} ({square}) would flip nothing.",
            "答えが M={answer} でした。でも {answer} のマス ({square}) では、1つも返せません。",
        ),
    }
}

/// The machine's own message, the line, and what that message means.
pub fn error(language: Language, computer: &Computer, fault: &Fault) -> String {
    let line = fault.line.and_then(|number| computer.machine.program.line(number));
    let line = line.map(|it| format!("    {} {}\n", it.number, charset::to_text(it.text)));
    let line = line.unwrap_or_default();
    let meaning = match fault.error {
        Error::Syntax => say!(
            language,
            "The machine cannot read that line. Look at the spelling, brackets and colons,\n\
             and remember that times is written *.",
            "この行の書き方がちがいます。つづりや、かっこ、: をたしかめましょう。\nかけ算は * と書きます。",
        ),
        Error::MissingLine => say!(
            language,
            "A GOTO or GSB names a line that is not there.",
            "GOTO や GSB の行き先の行がありません。",
        ),
        Error::NotMatch => say!(
            language,
            "It met a NEXT with no FOR, or a RTN with no GSB. Is an END missing?",
            "FOR のない NEXT か、GSB のない RTN に来ました。END をわすれていませんか?",
        ),
        Error::StackOverflow => say!(
            language,
            "Too many GSBs (30) or FORs (6) are open at once. Does each reach its RTN or NEXT?",
            "GSB (30回まで) や FOR (6回まで) が重なりすぎました。RTN や NEXT を通っていますか?",
        ),
        Error::IndexOutOfRange => say!(
            language,
            "The number inside [ ] must be from 0 to 101.",
            "[ ] の中に書ける数は、0 から 101 までです。",
        ),
        Error::DivideByZero => {
            say!(language, "Nothing can be divided by 0.", "0 でわることはできません。")
        }
        Error::IllegalArgument => say!(
            language,
            "A number there is not allowed. A FOR that counts down needs STEP -1.",
            "使えない数があります。FOR で数をへらすときは STEP -1 がいります。",
        ),
        _ => String::new(),
    };
    let report = say!(
        language,
        "The program stopped with \"{fault}\".\n{line}{meaning}",
        "プログラムが「{fault}」で止まりました。\n{line}{meaning}",
    );
    report.trim_end().into()
}
