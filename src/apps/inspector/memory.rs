//! The machine's memory as rows of bytes, under the names of its regions.

use std::ops::Range;

use crate::i18n::{Message, msg};
use crate::machine::{Address, Cell, Machine, PROMPT_LINE_LENGTH};

const BYTES_A_ROW: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Region {
    Font,
    Patterns,
    Array,
    Variables,
    Screen,
    Program,
    Keys,
    Prompt,
    Scratch,
}

pub struct Row {
    pub region: Region,
    /// The addresses in it. The row that names a region has none, and starts where the region does.
    pub bytes: Range<usize>,
}

impl Region {
    const ALL: [Self; 9] = {
        use Region::*;
        [Font, Patterns, Array, Variables, Screen, Program, Keys, Prompt, Scratch]
    };

    pub fn name(self) -> Message {
        match self {
            Self::Font => msg!("the font (read-only)", "文字の形 (読むだけ)"),
            Self::Patterns => msg!("patterns; a player's tables", "絵文字の形、プレイヤーの表"),
            Self::Array => msg!("the array, 2 bytes a cell", "配列 (2 バイトずつ)"),
            Self::Variables => msg!("A to Z, 2 bytes each", "変数 A から Z (2 バイトずつ)"),
            Self::Screen => msg!("the screen", "画面"),
            Self::Program => msg!("the program", "プログラム"),
            Self::Keys => msg!("the keys", "キー"),
            Self::Prompt => msg!("the line typed", "入力した行"),
            Self::Scratch => msg!("scratch space", "作業用の場所"),
        }
    }

    fn start(self, machine: &Machine) -> usize {
        let address = match self {
            Self::Font => Address(0),
            Self::Patterns => Address::PATTERNS,
            Self::Array => Address::VARIABLES,
            Self::Variables => Address::VARIABLES + 2 * Cell::ARRAY_LENGTH,
            Self::Screen => Address::SCREEN,
            Self::Program => Address::PROGRAM,
            // Two zero bytes end the program area.
            Self::Keys => Address::PROGRAM + machine.program.capacity().bytes() + 2,
            Self::Prompt => machine.prompt_line_address(),
            Self::Scratch => machine.prompt_line_address() + PROMPT_LINE_LENGTH,
        };
        address.0.into()
    }
}

pub fn rows(machine: &Machine) -> Vec<Row> {
    let starts = Region::ALL.map(|region| region.start(machine));
    let ends = starts[1..].iter().copied().chain([machine.memory_end().0.into()]);
    let mut rows = Vec::new();
    for ((region, start), end) in Region::ALL.into_iter().zip(starts).zip(ends) {
        rows.push(Row { region, bytes: start..start });
        let row = |at: usize| Row { region, bytes: at..end.min(at + BYTES_A_ROW) };
        rows.extend((start..end).step_by(BYTES_A_ROW).map(row));
    }
    rows
}

/// The index of the row that names `region`.
pub fn heading_of(region: Region, rows: &[Row]) -> usize {
    rows.iter().position(|row| row.region == region).unwrap_or(0)
}

/// The index of the next region's heading, coming round to the first after the last.
pub fn heading_after(index: usize, rows: &[Row]) -> usize {
    (index + 1..rows.len()).find(|&index| rows[index].bytes.is_empty()).unwrap_or(0)
}

/// The bytes that can change, which start at [`Address::PATTERNS`].
pub fn writable(machine: &Machine) -> impl Iterator<Item = u8> {
    (Address::PATTERNS.0..machine.memory_end().0).map(|at| machine.peek(Address(at)))
}
