//! What a report is made of.

use super::{Diagram, Estimate, Figure, Graph, Heat, Invocation, LearningCurve, Tree, Unit};
use crate::games::{Position, Record};
use crate::i18n::Message;

#[derive(Default)]
pub struct Document {
    /// The title and the subtitle may be empty.
    pub title: Message,
    pub subtitle: Message,
    pub blocks: Vec<Block>,
}

pub enum Block {
    /// The answer, in a sentence or two.
    Verdict(Message),
    /// Starts a section.
    Heading(Message),
    Text(Message),
    /// The games lost, drawn and won, as one bar.
    Shares([u64; 3]),
    Table(Table),
    /// A table that can grow both ways, of which a terminal shows only the top left.
    Grid(Table),
    /// The games that ended with each number of discs: lost, drawn and won.
    Histogram(Box<[[u64; 65]; 3]>),
    /// Named values with error bars, one under another.
    Ranges(Vec<(Message, Estimate)>, Unit),
    Curves(Curves),
    LearningCurve(LearningCurve),
    /// Boards side by side.
    Gallery(Vec<Figure>),
    Board(Position),
    /// Sentences that belong to the block before them, each on a line of its own.
    Notes(Vec<Message>),
    /// Values, each beside its name.
    Facts(Vec<(Message, Fact)>),
    /// A table whose last column holds remarks.
    Annotated(Table),
    Diagram(Diagram),
    Bars(Vec<Bar>),
    Tree(Tree),
    Graph(Graph),
    /// Games, each on a line that can be copied.
    Records(Vec<Record>),
    /// Names or paths that belong to the block before them. None is ever broken across lines.
    Names(Vec<String>),
    /// A command that shows more. A page with no terminal can hide it, or make a button of it.
    Command(Box<Invocation>),
}

pub enum Fact {
    Text(Message),
    Record(Record),
}

impl From<Message> for Fact {
    fn from(text: Message) -> Self {
        Self::Text(text)
    }
}

/// A named value, whose heat gives the length of its bar.
pub struct Bar {
    pub name: Message,
    pub value: Message,
    pub heat: Heat,
}

/// Rows whose first cell names them.
pub struct Table {
    /// Empty for a table with no header.
    pub header: Vec<Message>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Default)]
pub struct Cell {
    pub text: Message,
    /// A tint for the web page, from -1 (bad) to 1 (good).
    pub heat: f64,
}

impl Cell {
    /// A name or a number.
    pub fn verbatim(text: impl std::fmt::Display) -> Self {
        Message::verbatim(text).into()
    }
}

impl From<Message> for Cell {
    fn from(text: Message) -> Self {
        Self { text, heat: 0.0 }
    }
}

/// Scores against the value of a parameter.
pub struct Curves {
    pub parameter: String,
    pub lines: Vec<Curve>,
}

pub struct Curve {
    pub name: Message,
    pub points: Vec<(i16, Estimate)>,
}
