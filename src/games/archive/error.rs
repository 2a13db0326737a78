//! Why a file, or one game in it, could not be read.

use super::{LARGEST_ARCHIVE, LONGEST_PART, MOST_GAMES};
use crate::games::{BoardError, RecordError};
use crate::i18n::{Localize, Message, msg};
use crate::text::grouped;

#[derive(Debug, PartialEq, Eq)]
pub enum ArchiveError {
    TooLarge,
    TooManyGames,
    LongLine(usize),
    NoGames,
    Compressed,
    NotText,
    WthorNames,
    WthorPuzzles,
    WthorLargeBoard,
}

impl Localize for ArchiveError {
    fn localize(&self) -> Message {
        match self {
            Self::TooLarge => msg!(
                "it is over {most} MB, the limit for a file of games",
                "試合のファイルは {most} MB までしか読めません。",
                most = LARGEST_ARCHIVE >> 20
            ),
            Self::TooManyGames => msg!(
                "it holds more than {most} games, the limit for one file",
                "1 つのファイルから読めるのは、{most} 試合までです。",
                most = grouped(MOST_GAMES as u64)
            ),
            Self::LongLine(line) => msg!(
                "line {line} is longer than {most} MB, which no game needs",
                "上から {line} 行目が長すぎます。1 行は {most} MB までです。",
                most = LONGEST_PART >> 20
            ),
            Self::NoGames => msg!(
                "there is no game in it; write moves like F5f6E6",
                "試合が書かれていません。手は F5f6E6 のように書いてください。"
            ),
            Self::Compressed => msg!(
                "it is a compressed file; unpack it first",
                "zip などでまとめられたファイルです。先に中身を取り出してください。"
            ),
            Self::NotText => msg!(
                "it is neither text nor a WTHOR file of games",
                "文字のファイルでも、WTHOR の試合のファイルでもありません。"
            ),
            Self::WthorNames => msg!(
                "it is WTHOR's list of names; the games are in the .wtb files",
                "これは WTHOR の名前のリストです。試合は .wtb のファイルに入っています。"
            ),
            Self::WthorPuzzles => msg!(
                "it is a WTHOR file of puzzles, and only those of games can be read",
                "これは WTHOR の問題のファイルです。読めるのは試合のファイルだけです。"
            ),
            Self::WthorLargeBoard => Fault::Size("10".into()).localize(),
        }
    }
}

/// What is wrong with one game, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameError {
    /// Its number, if the file has several.
    pub game: Option<usize>,
    pub line: Option<usize>,
    pub fault: Box<Fault>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Record(RecordError),
    /// The same, on a smaller board whose squares the file names from its own corner.
    OnSmallBoard(RecordError),
    Board(BoardError),
    /// Each of these three has the file's own words.
    OtherGame(String),
    Size(String),
    SetUpSquare(String),
    LateSetUp,
    ReversedRules,
    CutShort,
    Unclosed(char),
    TooLong,
    Json {
        column: usize,
    },
    NoMoveList,
}

impl Localize for GameError {
    fn localize(&self) -> Message {
        let fault = self.fault.localize();
        match (self.game, self.line) {
            (Some(game), Some(line)) => msg!(
                "game {game}, line {line}: {fault}",
                "{game} 試合目 (上から {line} 行目): {fault}",
                fault
            ),
            (Some(game), None) => msg!("game {game}: {fault}", "{game} 試合目: {fault}", fault),
            (None, Some(line @ 2..)) => {
                msg!("line {line}: {fault}", "上から {line} 行目: {fault}", fault)
            }
            (None, _) => fault,
        }
    }
}

impl Localize for Fault {
    fn localize(&self) -> Message {
        match self {
            Self::Record(error) => error.localize(),
            Self::OnSmallBoard(error) => Message::sentences([
                error.localize(),
                msg!(
                    "(sanmoku puts a small board in the middle of its 8x8 grid, so its names for the squares differ from the file's)",
                    "小さいボードは 8×8 のまん中に置くので、マスの名前がファイルとはずれます。"
                ),
            ]),
            Self::Board(error) => error.localize(),
            Self::OtherGame(game) => msg!(
                "this is not reversi: the file gives its game as `{game}`",
                "リバーシの試合ではありません。ゲームの種類が `{game}` になっています。"
            ),
            Self::Size(size) => msg!(
                "the board's size is `{size}`, but only sizes 4, 6 and 8 can be read",
                "ボードの大きさが `{size}` ですが、読めるのは 4、6、8 だけです。"
            ),
            Self::SetUpSquare(text) => msg!(
                "the first position has a disc on `{text}`, which is not a square of the board",
                "はじめの局面の石の場所 `{text}` は、ボードのマスではありません。"
            ),
            Self::LateSetUp => msg!(
                "discs are added or removed after the first move, which a record cannot hold",
                "試合のとちゅうで石を足したり取ったりしているので、手の記録にできません。"
            ),
            Self::ReversedRules => msg!(
                "in this game the side with fewer discs wins, and sanmoku does not play by that rule",
                "石の少ないほうが勝つルールの試合です。sanmoku では、このルールは使えません。"
            ),
            Self::CutShort => msg!(
                "the game is cut short: its end is missing from the file",
                "試合のデータが、とちゅうで切れています。"
            ),
            Self::Unclosed(mark) => msg!(
                "a comment or a variation opens with {mark} and is never closed",
                "{mark} で始まるコメントや別の手順が、閉じられていません。"
            ),
            Self::TooLong => {
                msg!("the game is far longer than any real one", "1 つの試合のデータが長すぎます。")
            }
            Self::Json { column } => msg!(
                "the JSON is broken at byte {column} of the line",
                "その行の {column} バイト目で、JSON の書き方がまちがっています。"
            ),
            Self::NoMoveList => msg!(
                "this JSON has no list of moves in `position.moves`",
                "この JSON には、手のリスト (`position.moves`) がありません。"
            ),
        }
    }
}
