//! What the workbench has to say about a line, a try or a check.

use std::ops::Range;

use crate::i18n::Message;
use crate::machine::{LineNumber, Program};

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Good,
    Doubtful,
    Bad,
}

#[derive(Clone)]
pub struct Remark {
    pub tone: Tone,
    pub heading: Message,
    pub spot: Option<Spot>,
    /// BASIC in it is between backticks.
    pub text: Message,
}

/// A line of BASIC, and the part of it that is meant.
#[derive(Clone, PartialEq)]
pub struct Spot {
    pub number: Option<LineNumber>,
    /// Without its number.
    pub text: Vec<u8>,
    /// It may end one past the text, where something is missing.
    pub columns: Range<usize>,
}

impl Remark {
    pub fn new(tone: Tone, heading: Message, text: Message) -> Self {
        Self { tone, heading, spot: None, text }
    }

    pub fn at(self, spot: Option<Spot>) -> Self {
        Self { spot, ..self }
    }
}

impl Spot {
    pub fn whole(number: Option<LineNumber>, text: &[u8]) -> Self {
        Self { number, text: text.into(), columns: 0..text.len() }
    }

    pub fn of_line(program: &Program, number: u16) -> Option<Self> {
        program
            .line(LineNumber(number as i16))
            .map(|line| Self::whole(Some(line.number), line.text))
    }
}
