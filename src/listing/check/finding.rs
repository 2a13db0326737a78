//! What a check can find, as facts. `wording` puts them into words.

use std::ops::Range;

use serde::Serialize;

use crate::basic::lexer::Span;
use crate::listing::line::Line;
use crate::listing::problem::{Place, Problem, ProblemKind};
use crate::machine::LineNumber;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub severity: Severity,
    /// `None` when it is on no row of the file.
    pub place: Option<Place>,
    /// How many characters it covers, which is at least one.
    pub width: usize,
    /// The number of the BASIC line. With no `place`, that is a line that the file pokes.
    pub line: Option<u32>,
    pub mistake: Mistake,
    pub excuse: Option<Excuse>,
    /// The row as it should be, where that is clear. Lines that had run together have one each.
    pub meant: Vec<String>,
    /// The columns of the row to replace, and with what, to make `meant`.
    edits: Vec<(Range<usize>, String)>,
}

/// Why what would be an error is only a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excuse {
    Unreachable,
    MayBeRewritten,
}

/// Any text that a variant holds is BASIC, as it was typed or as it should be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// One that loading the file would report too.
    Loading(ProblemKind),

    // Statements that can be read, and cannot be carried out.
    MissingLine {
        number: i16,
        nearest: LineNumber,
        also_near: Option<LineNumber>,
    },
    BackwardLoop {
        start: i16,
        limit: i16,
        step: i16,
    },
    OutsideArray(i32),
    DivisionByZero,

    // Habits from other BASICs, and the traps of this one.
    UnknownLabel {
        label: String,
        nearest: Option<String>,
    },
    LabelReadAsPrefix {
        label: String,
        prefix: String,
        line: LineNumber,
    },
    /// The statement starts with a number, which may be that of a line.
    StrayNumber(Option<i16>),
    KeywordInValue {
        typed: String,
        keyword: String,
        letter: String,
    },
    JoinedAcrossSpaces {
        typed: String,
        read: String,
        value: String,
    },
    JoinedIntoKeyword {
        value: String,
        keyword: String,
    },
    LetWithEquals {
        target: String,
    },
    NextWithVariable,
    CommentWithoutColon {
        mark: String,
    },
    InputWithSemicolon,
    RunWithLine,
    StringVariable,
    HtmlEntity,
    FormatOutsidePrint(String),
    ForeignWord(String, Foreign),
    LongName(String),

    // Slips of the fingers.
    Lookalike {
        slip: Lookalike,
        meant: String,
    },
    LetterInLineNumber {
        is_letter_o: bool,
        meant: String,
    },
    Misspelt {
        typed: String,
        keyword: String,
    },
    /// `=>` or `=<`, by its second sign.
    SwappedComparison(char),
    BareHex(String),
    /// The number of the line that starts inside another.
    RunTogether(u32),

    // Any other statement that cannot be read.
    Unexpected {
        wanted: Wanted,
        found: Found,
    },
    NestedTooDeeply,

    // Things that run, and are still likely to be mistakes.
    LineReplaced {
        number: u32,
        earlier_row: usize,
    },
    LineDeleted {
        number: u32,
        earlier_row: usize,
    },
    NoLineNumber,
    RepeatedLabel {
        label: String,
        line: LineNumber,
    },
    HiddenLabel {
        label: String,
        prefix: String,
        line: LineNumber,
    },
    UnsetLetterO,
    /// `I` or `l`.
    UnsetLetterForOne(char),
    DecimalAddress(String),
    TooLarge {
        typed: String,
        read: i16,
    },
    NextWithoutFor,
    ForWithoutNext,
    ReturnWithoutCall,
}

/// What a word of another BASIC is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    Dim,
    Data,
    Loop,
    EndIf,
    On,
    Randomize,
    Int,
}

/// What was typed, for what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookalike {
    LetterForZero,
    LetterForOne,
    ZeroForLetter,
    OneForLetter,
    SemicolonForColon,
    PointForComma,
    DecimalPoint,
}

/// What had to come where reading stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Statement,
    Value,
    Variable,
    Equals,
    Comma,
    To,
    CloseBracket,
    CloseParenthesis,
    EndOfPrintItem,
    EndOfStatement,
}

/// What came instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    EndOfLine,
    String,
    Text(String),
}

impl Finding {
    pub(super) fn at(place: Option<Place>, severity: Severity, mistake: Mistake) -> Self {
        let (meant, edits) = Default::default();
        Self { severity, place, width: 1, line: None, mistake, excuse: None, meant, edits }
    }

    pub(super) fn of(problem: &Problem, severity: Severity) -> Self {
        Self::at(problem.place, severity, Mistake::Loading(problem.kind.clone()))
    }

    pub(super) fn error(line: &Line, span: Span, mistake: Mistake) -> Self {
        let place = line.place(span.start);
        let width = line.place(span.end.saturating_sub(1)).column.saturating_sub(place.column) + 1;
        Self { width, ..Self::at(Some(place), Severity::Error, mistake) }
    }

    pub(super) fn warning(line: &Line, span: Span, mistake: Mistake) -> Self {
        Self::error(line, span, mistake).softened()
    }

    /// Notes that `line.text[span]` should be `new`.
    pub(super) fn mended(mut self, line: &Line, span: Span, new: String) -> Self {
        let start = line.place(span.start).column;
        let end = span.last().map_or(start, |last| line.place(last).column + 1);
        self.edits.push((start..end, new));
        self
    }

    /// Works out [`Self::meant`] from the row as it was typed, so that it keeps its labels and kana.
    pub(super) fn quote_repair(&mut self, source: &[String]) {
        let Some(place) = self.place.filter(|_| !self.edits.is_empty()) else { return };
        let mut row = String::new();
        for (column, character) in (1..).zip(source[place.row - 1].chars()) {
            let starting = self.edits.iter().filter(|(columns, _)| columns.start == column);
            row.extend(starting.map(|(_, new)| new.as_str()));
            if !self.edits.iter().any(|(columns, _)| columns.contains(&column)) {
                row.push(character);
            }
        }
        self.meant = row.lines().map(|line| line.trim().to_owned()).collect();
    }

    pub(super) fn softened(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub(super) fn excused(self, excuse: Excuse) -> Self {
        Self { excuse: Some(excuse), ..self.softened() }
    }
}
