//! The errors that stop a BASIC program.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::i18n::{Message, msg};
use crate::machine::LineNumber;

/// What went wrong. It displays as the machine's own message.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    thiserror::Error,
    Serialize,
    Deserialize,
)]
#[non_exhaustive]
pub enum Error {
    #[error("Syntax error")]
    Syntax,
    #[error("Out of memory")]
    OutOfMemory,
    #[error("Stack overflow")]
    StackOverflow,
    #[error("Not match")]
    NotMatch,
    #[error("Line error")]
    MissingLine,
    #[error("Divide by 0")]
    DivideByZero,
    #[error("Index out of range")]
    IndexOutOfRange,
    #[error("File error")]
    File,
    #[error("Illegal argument")]
    IllegalArgument,
    #[error("Complex expression")]
    ComplexExpression,
    #[error("Segmentation Fault")]
    SegmentationFault,
    /// Ours alone: a real board would rewrite its flash.
    #[error("The flash is not emulated")]
    NoFlash,
    #[error("Break")]
    Break,
    #[error("Too long")]
    TooLong,
}

impl Error {
    /// What the machine's own message means, for showing beside it.
    pub fn meaning(self) -> Message {
        match self {
            Self::Syntax => msg!(
                "The machine cannot read that line. Look at the spelling, brackets and colons.",
                "その行の書き方がちがいます。つづりや、かっこ、: を確かめてください。"
            ),
            Self::OutOfMemory => msg!(
                "The program does not fit in memory. Make it shorter.",
                "プログラムがメモリーに入りきりません。短くしてください。"
            ),
            Self::StackOverflow => msg!(
                "Too many GSBs (30) or FORs (6) are open at once. Does each reach its RTN or NEXT?",
                "GSB (30 回まで) か FOR (6 回まで) が重なりすぎました。RTN や NEXT を通っていますか?"
            ),
            Self::NotMatch => msg!(
                "It met a NEXT with no FOR, or a RTN with no GSB. Is an END missing?",
                "FOR のない NEXT か、GSB のない RTN に来ました。END を忘れていませんか?"
            ),
            Self::MissingLine => msg!(
                "A GOTO or GSB names a line that is not there.",
                "GOTO や GSB の行き先の行がありません。"
            ),
            Self::DivideByZero => {
                msg!("Nothing can be divided by 0.", "0 で割ることはできません。")
            }
            Self::IndexOutOfRange => msg!(
                "The number inside [ ] must be from 0 to 101.",
                "[ ] の中に書ける数は、0 から 101 までです。"
            ),
            Self::File => msg!(
                "That slot or file is empty, or cannot be used.",
                "そのスロットやファイルは、空か、使えません。"
            ),
            Self::IllegalArgument => msg!(
                "A number there is not allowed. A FOR that counts down needs STEP -1.",
                "使えない数があります。FOR で数を減らすときは STEP -1 が必要です。"
            ),
            Self::ComplexExpression => msg!(
                "There are too many brackets inside one another. Split the sum in two.",
                "かっこが重なりすぎています。式を 2 つに分けてください。"
            ),
            Self::SegmentationFault => msg!(
                "The machine code has a bad instruction or address.",
                "マシン語の命令かアドレスがまちがっています。"
            ),
            Self::NoFlash => msg!(
                "The machine code called a routine that rewrites the flash, which sanmoku does not have.",
                "マシン語がフラッシュメモリーを書きかえようとしました。sanmoku ではできません。"
            ),
            Self::Break => msg!(
                "Esc or STOP stopped the program. CONT goes on.",
                "Esc か STOP でプログラムが止まりました。CONT で続けられます。"
            ),
            Self::TooLong => msg!(
                "A line can have 200 characters at most.",
                "1 行に書けるのは 200 文字までです。"
            ),
        }
    }
}

/// An error and the line that it happened on, unless that was the prompt's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub error: Error,
    pub line: Option<LineNumber>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{} in {line}", self.error),
            None => self.error.fmt(f),
        }
    }
}

impl std::error::Error for Fault {}
