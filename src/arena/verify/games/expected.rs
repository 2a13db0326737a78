//! What a game can fail to do.

use crate::games::Square;
use crate::i18n::{Message, msg};

/// What a correct game does next.
#[derive(Clone, Copy)]
pub enum Expected {
    AsksForMove,
    EitherSideStarts,
    FirstPosition,
    Count([u32; 2]),
    End,
    BoardAfter(Square),
    Refusal(Square),
    CursorStep,
    Title,
    /// These words are on the screen.
    Says(&'static str),
}

impl Expected {
    pub fn message(self) -> Message {
        match self {
            Self::AsksForMove => {
                msg!("a correct game asks for a move", "正しいゲームなら、次の手を待ちます。")
            }
            Self::EitherSideStarts => msg!(
                "a correct game lets either side start",
                "正しいゲームなら、どちらも先手になれます。"
            ),
            Self::FirstPosition => msg!(
                "a correct game shows the first position",
                "正しいゲームなら、はじめの局面を表示します。"
            ),
            Self::Count([own, other]) => msg!(
                "a correct game counts {own} to {other}",
                "正しいゲームなら、{own} 対 {other} と数えます。"
            ),
            Self::End => {
                msg!("a correct game ends the game", "正しいゲームなら、ここで終わります。")
            }
            Self::BoardAfter(square) => msg!(
                "a correct game shows this board after {square}",
                "正しいゲームなら、{square} のあとにこのボードを表示します。"
            ),
            Self::Refusal(square) => msg!(
                "a correct game refuses {square}",
                "正しいゲームなら、{square} には打たせません。"
            ),
            Self::Title => {
                msg!(
                    "a correct game asks who starts",
                    "正しいゲームなら、どちらが先手かをたずねます。"
                )
            }
            Self::Says(words) => {
                msg!("a correct game says {words}", "正しいゲームなら、{words} と表示します。")
            }
            Self::CursorStep => msg!(
                "a correct game moves the cursor one square",
                "正しいゲームなら、カーソルを 1 マス動かします。"
            ),
        }
    }
}
