//! What can go wrong with a window or a terminal.

use std::io;

use crate::i18n::{Localize, Message, msg};

#[derive(Debug)]
pub enum DisplayError {
    NoWindow(minifb::Error),
    CannotDraw(minifb::Error),
    NotATerminal,
    DumbTerminal,
    Terminal(io::Error),
    Clipboard(arboard::Error),
}

impl From<io::Error> for DisplayError {
    fn from(cause: io::Error) -> Self {
        Self::Terminal(cause)
    }
}

// The libraries give their reasons in English only, so the Japanese says what to do instead.
impl Localize for DisplayError {
    fn localize(&self) -> Message {
        let reason = |english: String, japanese: &str| msg!("{english}", "{japanese}");
        match self {
            Self::NoWindow(error) => reason(
                format!("cannot open a window ({error:?})"),
                "ウィンドウを開けません。--terminal を付けると、ターミナルの中で動きます",
            ),
            Self::CannotDraw(error) => reason(
                format!("cannot draw in the window ({error:?})"),
                "ウィンドウに表示できません",
            ),
            Self::Clipboard(error) => reason(
                format!("cannot copy: {error}"),
                "クリップボードが使えないので、コピーできません。",
            ),
            Self::NotATerminal => msg!("this is not a terminal", "ここはターミナルではありません"),
            Self::DumbTerminal => {
                msg!(
                    "this terminal cannot move its cursor",
                    "このターミナルでは、カーソルを動かせません"
                )
            }
            Self::Terminal(cause) => msg!(
                "cannot use the terminal: {cause}",
                "ターミナルを使えません: {cause}",
                cause = cause.localize()
            ),
        }
    }
}
