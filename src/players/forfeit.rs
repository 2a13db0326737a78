//! The ways to lose without finishing the game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::gtp::EngineError;
use crate::basic;
use crate::games::{Position, Square};
use crate::i18n::{Localize, Message, msg};

/// Why, where and on what board a player failed to move. Its message gives all but the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    pub cause: Cause,
    /// The line at which a listing stopped.
    pub line: Option<u16>,
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// A listing ended with this in `M`.
    BadAnswer(i16, BadAnswer),
    /// A player written in Rust chose a square that is not legal.
    IllegalSquare(Square),
    Basic(basic::Error),
    WantsKey,
    /// A listing ran this many statements, which is all that a move is allowed.
    Budget(u64),
    Timeout(Duration),
    /// An entry could not be loaded, for this reason.
    NotLoaded(Box<Message>),
    Engine(Box<EngineError>),
}

/// What is wrong with the number in `M`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BadAnswer {
    Missing,
    OffBoard,
    Hole(Square),
    Taken(Square),
    FlipsNothing(Square),
}

/// The kinds by which forfeits are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The answer was missing or not a legal square.
    IllegalMove,
    /// A BASIC error, or a listing that could not be loaded.
    Error,
    /// A listing ran all the statements allowed for one move.
    Budget,
    /// A listing or an outside engine did not answer in time.
    Timeout,
    /// An outside engine died, resigned or broke the protocol.
    Engine,
}

/// A forfeit as `--json` gives it.
#[derive(Serialize)]
pub struct ForfeitData {
    reason: &'static str,
    detail: String,
    line: Option<u16>,
    board: Position,
}

impl Forfeit {
    pub fn new(cause: Cause, position: Position) -> Self {
        Self { cause, line: None, position }
    }

    pub fn reason(&self) -> Reason {
        match &self.cause {
            Cause::BadAnswer(..) | Cause::IllegalSquare(_) => Reason::IllegalMove,
            Cause::Basic(_) | Cause::WantsKey | Cause::NotLoaded(_) => Reason::Error,
            Cause::Budget(_) => Reason::Budget,
            Cause::Timeout(_) => Reason::Timeout,
            Cause::Engine(error) => error.reason(),
        }
    }

    pub fn data(&self) -> ForfeitData {
        let detail = self.cause.localize().english().into();
        ForfeitData { reason: self.reason().key(), detail, line: self.line, board: self.position }
    }
}

impl Reason {
    pub const ALL: [Self; 5] =
        [Self::IllegalMove, Self::Error, Self::Budget, Self::Timeout, Self::Engine];

    /// Its name in JSON and CSV.
    pub fn key(self) -> &'static str {
        match self {
            Self::IllegalMove => "illegal_move",
            Self::Error => "error",
            Self::Budget => "budget",
            Self::Timeout => "timeout",
            Self::Engine => "engine",
        }
    }

    /// Whether finding it out takes all the time that a move is allowed.
    pub fn is_stall(self) -> bool {
        matches!(self, Self::Budget | Self::Timeout)
    }
}

impl Localize for Reason {
    fn localize(&self) -> Message {
        match self {
            Self::IllegalMove => msg!("illegal move", "打てない手"),
            Self::Error => msg!("error", "エラー"),
            Self::Budget => msg!("budget spent", "命令数の上限"),
            Self::Timeout => msg!("out of time", "時間切れ"),
            Self::Engine => msg!("engine failure", "外部エンジンの失敗"),
        }
    }
}

impl Localize for Forfeit {
    fn localize(&self) -> Message {
        let (reason, cause) = (self.reason().localize(), self.cause.localize());
        match self.line {
            Some(line) => {
                msg!(
                    "{reason} in line {line}: {cause}",
                    "{reason} ({line} 行): {cause}",
                    reason,
                    cause
                )
            }
            None => msg!("{reason}: {cause}", "{reason}: {cause}", reason, cause),
        }
    }
}

/// The English is the `detail` of JSON, which scripts may match, so it stays as it is.
impl Localize for Cause {
    fn localize(&self) -> Message {
        match self {
            Self::BadAnswer(answer, problem) => problem.message(*answer),
            Self::IllegalSquare(square) => {
                msg!("it answered {square}", "打てないマスの {square} を答えました。")
            }
            Self::Basic(error) => {
                msg!("{error}", "{error} と出て止まりました。{meaning}", meaning = error.meaning())
            }
            Self::WantsKey => msg!(
                "it waited for a key, but a player gets none",
                "キーが打たれるのを待ちましたが、プレイヤーはキーを使えません。"
            ),
            Self::Budget(statements) => msg!(
                "still running after {statements} statements",
                "{statements} 命令を実行しても終わりませんでした。"
            ),
            Self::Timeout(time) => msg!(
                "still running after {seconds} s",
                "{seconds} 秒たっても終わりませんでした。",
                seconds = time.as_secs_f64()
            ),
            Self::NotLoaded(why) => {
                msg!("it could not be loaded: {why}", "読みこめませんでした: {why}", why)
            }
            Self::Engine(error) => error.localize(),
        }
    }
}

impl BadAnswer {
    fn message(self, answer: i16) -> Message {
        match self {
            Self::Missing => msg!(
                "it ended without putting a square in M",
                "M にマスの番号を入れないまま終わりました。"
            ),
            Self::OffBoard => msg!(
                "it ended with M={answer}, which is off the board",
                "M={answer} で終わりましたが、そこはボードの外です。"
            ),
            Self::Hole(square) => msg!(
                "it ended with M={answer} ({square}), which is a hole",
                "M={answer} ({square}) で終わりましたが、そこはあなです。"
            ),
            Self::Taken(square) => msg!(
                "it ended with M={answer} ({square}), which is taken",
                "M={answer} ({square}) で終わりましたが、そこにはもう石があります。"
            ),
            Self::FlipsNothing(square) => msg!(
                "it ended with M={answer} ({square}), which flips nothing",
                "M={answer} ({square}) で終わりましたが、そこでは 1 つもひっくり返せません。"
            ),
        }
    }
}
