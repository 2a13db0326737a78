//! What a listing keeps from one game to the next, and the commands that put it back.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::knowledge::Change;
use crate::games::Game;
use crate::machine::{Address, Cell, Machine};
use crate::players::interface;

/// As many numbers as keep a command readable in an editor.
const NUMBERS_A_ROW: usize = 16;

/// Every byte from the patterns to the end of the program area. Those that the host writes are 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Memory(Vec<u8>);

fn offset(address: Address) -> usize {
    address.offset_from(Address::PATTERNS)
}

impl Memory {
    pub fn of(machine: &Machine, game: Game) -> Self {
        let below_program = (Address::PATTERNS.0..Address::PROGRAM.0).map(Address);
        let mut bytes: Vec<_> = below_program.map(|address| machine.peek(address)).collect();
        bytes.extend(machine.program.bytes());
        let first = usize::from(Address::PATTERNS.0);
        for written in interface::written_by_host(game) {
            bytes[written.start - first..written.end - first].fill(0);
        }
        Self(bytes)
    }

    pub fn restore(&self, machine: &mut Machine) {
        let (below_program, program) = self.0.split_at(offset(Address::PROGRAM));
        for (index, &byte) in below_program.iter().enumerate() {
            machine.poke(Address::PATTERNS + index, byte);
        }
        machine.program.replace(program).expect("it came from a machine of this size");
    }

    pub fn screen(&self) -> &[u8] {
        &self.0[offset(Address::SCREEN)..offset(Address::PROGRAM)]
    }

    pub fn screen_mut(&mut self) -> &mut [u8] {
        &mut self.0[offset(Address::SCREEN)..offset(Address::PROGRAM)]
    }

    /// Takes all but the program from `other`.
    pub fn copy_data(&mut self, other: &Self) {
        let length = offset(Address::PROGRAM);
        self.0[..length].copy_from_slice(&other.0[..length]);
    }

    fn cell(&self, cell: Cell) -> i16 {
        let at = offset(Address::VARIABLES) + 2 * usize::from(cell.0);
        i16::from_le_bytes([self.0[at], self.0[at + 1]])
    }

    /// The offsets of all the bytes that are no part of a cell, in two runs.
    fn plain_bytes(&self) -> [std::ops::Range<usize>; 2] {
        [0..offset(Address::VARIABLES), offset(Address::SCREEN)..self.0.len()]
    }

    /// The cells, and then the bytes, that differ from `before`.
    pub fn changes_from(&self, before: &Self) -> Vec<Change> {
        let cells = Cell::visible().map(|it| (it.to_string(), before.cell(it), self.cell(it)));
        let bytes = self.plain_bytes().into_iter().flatten();
        let bytes = bytes.filter(|&at| before.0[at] != self.0[at]).map(|at| {
            (format!("#{:X}", (Address::PATTERNS + at).0), before.0[at].into(), self.0[at].into())
        });
        let change = |(place, before, after)| Change { place, before, after };
        cells.chain(bytes).map(change).filter(|it| it.before != it.after).collect()
    }

    /// Rows of commands that turn `before` into this.
    pub fn commands_from(&self, before: &Self) -> String {
        let mut text = String::new();
        let (array, letters): (Vec<_>, Vec<_>) =
            Cell::visible().partition(|cell| usize::from(cell.0) < Cell::ARRAY_LENGTH);
        let differs = |cell: &Cell| self.cell(*cell) != before.cell(*cell);
        let letters: Vec<_> = letters.into_iter().filter(differs).collect();
        for row in letters.chunks(NUMBERS_A_ROW / 2) {
            let row = Vec::from_iter(row.iter().map(|&cell| format!("{cell}={}", self.cell(cell))));
            _ = writeln!(text, "{}", row.join(":"));
        }
        for row in array.chunks(NUMBERS_A_ROW).filter_map(|row| trimmed(row, differs)) {
            let values = String::from_iter(row.iter().map(|&it| format!(",{}", self.cell(it))));
            _ = writeln!(text, "LET {}{values}", row[0]);
        }
        let offsets = Vec::from_iter(self.plain_bytes().into_iter().flatten());
        let differs = |&at: &usize| self.0[at] != before.0[at];
        for row in offsets.chunks(NUMBERS_A_ROW).filter_map(|row| trimmed(row, differs)) {
            let values = String::from_iter(row.iter().map(|&at| format!(",{}", self.0[at])));
            _ = writeln!(text, "POKE #{:X}{values}", (Address::PATTERNS + row[0]).0);
        }
        text
    }
}

/// `row` from the first item that `differs` to the last.
fn trimmed<T>(row: &[T], differs: impl Fn(&T) -> bool) -> Option<&[T]> {
    Some(&row[row.iter().position(&differs)?..=row.iter().rposition(&differs)?])
}
