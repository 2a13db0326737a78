//! Errors and warnings about a listing, with their place in its file.

mod wording;

use crate::basic::Fault;
use crate::i18n::{Localize, Message, msg};
use crate::machine::Capacity;
use crate::sorting::Arrange;

pub const MOST_REPORTED: usize = 50;

/// A place in a file, counted from 1 and in characters, as an editor shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub row: usize,
    pub column: usize,
}

/// Something wrong with a listing. It does not name the file, which the caller knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// `None` when it concerns the whole file.
    pub place: Option<Place>,
    pub kind: ProblemKind,
}

/// Any text that a variant holds is quoted from the listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    // The file as a whole.
    FileTooLarge,
    TooManyRows,
    RowTooLong,
    Empty,
    NoBasic,
    OtherFormat(FileFormat),
    ZeroBytes,
    NewerFormat(u32),
    DumpCutInLine(i16),
    MoreWarnings(usize),

    // Its characters.
    ReadAsKana,
    MayBeShiftJis(String),
    BlockReadAsCode13,
    MissingCharacter(char),
    MissingCharacterInComment(char),
    Accent(char),

    // Its lines.
    SkippedProse(String),
    SkippedNote(String),
    SkippedAside,
    BadLineNumber,
    SkippedBadLineNumber,
    LineTooLong {
        length: usize,
        longest: usize,
    },
    RepeatedLabel {
        label: String,
        first_row: usize,
    },
    UnknownLabel {
        label: String,
        nearest: Option<String>,
    },

    // Signs of another machine.
    LaterCommand(String),
    AcceptedLaterCommand(&'static str),
    CakeCell(i16),
    CakeImage,
    ClaimsCake,
    ClaimsLaterFirmware,

    // Loading.
    TooBig {
        size: usize,
        capacity: Capacity,
    },
    SpacesTrimmed,
    NoRoomAfterCommands,
    TooMuchWork,
    NewErasesLines,
    SkippedSave(String),
    SkippedLoad(String),
    SkippedJump(String),
    /// An unnumbered command that did not come to its end. If it ran the program, it is undone.
    Unfinished {
        command: String,
        cause: Halt,
        is_undone: bool,
    },

    // Packing.
    NotMinified(Obstacle),
    NotRenumbered(NumberUse),
    TooLongForRealBoard,
    EditingKey(u8),
    BytesLoadDifferently,
}

/// A kind of file that people take for text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    RichText,
    WebPage,
    Pdf,
    Zip,
    Picture,
}

/// Why an unnumbered command did not come to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Fault(Fault),
    WantsKey,
    OutOfStatements,
}

/// What makes every byte of a program's text matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    PokedLines,
    CommandAmongLines,
    FitsNoMachine,
    UnreadableLine,
    CommandUsesNumbers,
    OddSkip,
    WritesText,
    ReadsText,
    WritesVariables,
    StringAddress,
    MachineCode,
    Device,
    Free,
    ListsItself,
}

/// What makes the numbers of a program's lines matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberUse {
    ComputedJump,
    JumpFromCommand,
    JumpToMissingLine,
    LoadAndRun,
    Value,
}

impl Problem {
    pub(super) fn at(place: Place, kind: ProblemKind) -> Self {
        Self { place: Some(place), kind }
    }

    pub(super) fn with_file(kind: ProblemKind) -> Self {
        Self { place: None, kind }
    }
}

impl Localize for Problem {
    fn localize(&self) -> Message {
        let text = match (self.kind.message(), self.kind.advice()) {
            (message, Some(advice)) => {
                msg!("{message}; {advice}", "{message}{advice}", message, advice)
            }
            (message, None) => message,
        };
        let Some(Place { row, column }) = self.place else { return text };
        msg!(
            "line {row}, column {column}: {text}",
            "上から {row} 行目の {column} 文字目: {text}",
            text
        )
    }
}

/// The start of `text`, short and harmless enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut characters = text.trim().chars();
    let start: String = characters.by_ref().take(LONGEST).collect();
    crate::text::printable(&start) + if characters.next().is_some() { "..." } else { "" }
}

/// Puts warnings in file order, and sums up all but the first few.
pub(super) fn abridge(warnings: &mut Vec<Problem>) {
    warnings.arrange_by_key(|warning| warning.place);
    if warnings.len() > MOST_REPORTED {
        let more = warnings.split_off(MOST_REPORTED).len();
        warnings.push(Problem::with_file(ProblemKind::MoreWarnings(more)));
    }
}

/// The advice for any word that is one slip away from `meant`.
pub(super) fn did_you_mean(meant: &str) -> Message {
    msg!("did you mean {meant}?", "{meant} のまちがいではありませんか?")
}
