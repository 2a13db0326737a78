//! Why an outside engine forfeits.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::i18n::{Localize, Message, msg};
use crate::players::Reason;

/// Whatever is quoted from the engine is short and safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EngineError {
    WouldNotStart(Message),
    NotFromStandardStart,
    Resigned,
    BadMove(String),
    Refused { command: String, refusal: String },
    Exited { command: String, last_words: Option<String> },
    TimedOut { command: String, time_limit: Duration, last_words: Option<String> },
    Interrupted,
}

impl EngineError {
    pub fn reason(&self) -> Reason {
        match self {
            Self::BadMove(_) => Reason::IllegalMove,
            Self::TimedOut { .. } => Reason::Timeout,
            _ => Reason::Engine,
        }
    }
}

impl Localize for EngineError {
    fn localize(&self) -> Message {
        let with_last_words = |what: Message, last_words: &Option<String>| match last_words {
            Some(words) => msg!(
                "{what}; its last words were: {words}",
                "{what}エンジンが最後に出した文: {words}",
                what
            ),
            None => what,
        };
        match self {
            Self::WouldNotStart(why) => {
                msg!("it would not start: {why}", "動かせませんでした: {why}", why)
            }
            Self::NotFromStandardStart => msg!(
                "GTP can only play from the standard start",
                "GTP では、ふつうのはじめの局面からしか戦えません。"
            ),
            Self::Resigned => msg!("it resigned", "負けをみとめました。"),
            Self::BadMove(answer) => {
                msg!("it answered `{answer}`", "`{answer}` と答えましたが、そこには打てません。")
            }
            Self::Refused { command, refusal } => {
                msg!("it refused `{command}`: {refusal}", "`{command}` を断りました: {refusal}")
            }
            Self::Exited { command, last_words } => with_last_words(
                msg!(
                    "it exited without answering `{command}`",
                    "`{command}` に答えないまま終わりました。"
                ),
                last_words,
            ),
            Self::TimedOut { command, time_limit, last_words } => with_last_words(
                msg!(
                    "no answer to `{command}` in {seconds} s",
                    "{seconds} 秒待っても `{command}` に答えませんでした。",
                    seconds = time_limit.as_secs_f64()
                ),
                last_words,
            ),
            Self::Interrupted => msg!("it was interrupted", "とちゅうで止められました。"),
        }
    }
}
