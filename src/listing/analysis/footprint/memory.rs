//! What each cell of the array and each byte can hold, at any time in any run.

use std::ops::Range;

use super::{Footprint, Start};
use crate::listing::analysis::bounds::{Interval, handed_over};
use crate::machine::{Address, Cell, Machine};

pub const BYTE: Interval = Interval { least: 0, most: 255 };

pub const VARIABLES: Range<i32> = 0x800..0x900;
pub const SCREEN: Range<i32> = 0x900..0xC00;
/// The bytes whose contents are followed. Any other may hold anything.
const FOLLOWED: Range<i32> = 0x700..0x1000;
/// The flips and the walls that a player is given.
const TABLES: [Range<i32>; 2] = [0x700..0x740, 0x780..0x7C0];
/// A read from more bytes than this is not worth the time that it takes to look at them.
const WIDEST_READ: i32 = 256;

#[derive(Clone, Copy)]
struct Contents {
    values: Interval,
    /// Whether this round of the search has relied on them.
    was_read: bool,
}

pub struct Memory {
    /// The array, and then the bytes that are followed.
    cells: Vec<Contents>,
    /// Whether a cell grew after it was read, so that another round is needed.
    pub is_stale: bool,
    /// Whether a cell that grows takes every value at once, so that the rounds come to an end.
    pub widens: bool,
    /// The cells handled so far.
    pub work: usize,
    pub footprint: Footprint,
}

/// The places in [`Memory::cells`] of those `addresses` that are followed.
fn bytes(addresses: Interval) -> Range<usize> {
    let place = |address: i32| {
        Cell::ARRAY_LENGTH + (address.clamp(FOLLOWED.start, FOLLOWED.end) - FOLLOWED.start) as usize
    };
    place(addresses.least)..place(addresses.most + 1)
}

/// An index outside the array ends the run, so it need not be followed.
fn elements(indices: Interval) -> Range<usize> {
    let place = |index: i32| index.clamp(0, Cell::ARRAY_LENGTH as i32) as usize;
    place(indices.least)..place(indices.most + 1)
}

pub fn all_of(range: Range<i32>) -> Interval {
    Interval::around([range.start, range.end - 1])
}

impl Memory {
    pub fn of(machine: &Machine, start: Start) -> Self {
        let loaded = FOLLOWED.map(|address| i32::from(machine.peek(Address(address as u16))));
        let cells = (machine.variables.array().iter().map(|it| it.get().into()).chain(loaded))
            .map(|value| Contents { values: Interval::around([value]), was_read: false })
            .collect();
        let footprint = Footprint::default();
        let mut memory = Self { cells, is_stale: false, widens: false, work: 0, footprint };
        memory.add(bytes(all_of(VARIABLES)), BYTE);
        if start != Start::Program {
            memory.set_elements(Interval::around([0, 63]), handed_over::SQUARE);
            memory.set_elements(Interval::around([64, 101]), handed_over::MOVE);
            for table in TABLES {
                memory.add(bytes(all_of(table)), handed_over::MOVE);
            }
        } else {
            memory.spoil(SCREEN);
        }
        memory
    }

    pub fn start_round(&mut self) {
        self.is_stale = false;
        self.cells.iter_mut().for_each(|cell| cell.was_read = false);
    }

    fn get(&mut self, places: Range<usize>) -> Option<Interval> {
        self.work += places.len() / 16;
        let read = |cell: &mut Contents| {
            cell.was_read = true;
            cell.values
        };
        self.cells[places].iter_mut().map(read).reduce(Interval::with)
    }

    fn add(&mut self, places: Range<usize>, values: Interval) {
        self.work += places.len() / 16;
        let every = if places.start < Cell::ARRAY_LENGTH { Interval::ANY } else { BYTE };
        for cell in &mut self.cells[places] {
            if !cell.values.holds(values) {
                cell.values = if self.widens { every } else { cell.values.with(values) };
                self.is_stale |= cell.was_read;
            }
        }
    }

    pub fn elements(&mut self, indices: Interval) -> Interval {
        self.get(elements(indices)).unwrap_or(Interval::ANY)
    }

    pub fn set_elements(&mut self, indices: Interval, values: Interval) {
        self.add(elements(indices), values);
    }

    pub fn peek(&mut self, addresses: Interval) -> Interval {
        self.work += addresses.width() as usize / 256;
        self.footprint.reads.add(addresses);
        match all_of(FOLLOWED).holds(addresses) && addresses.width() <= WIDEST_READ {
            true => self.get(bytes(addresses)).unwrap_or(BYTE),
            false => BYTE,
        }
    }

    /// Reads up to a quote or a zero.
    pub fn read_string(&mut self, addresses: Interval) {
        let ends_string = |byte: Interval| matches!(byte.only(), Some(0 | 34));
        let last = (addresses.most.max(FOLLOWED.start)..FOLLOWED.end)
            .find(|&address| ends_string(self.peek(Interval::around([address]))));
        let last = last.unwrap_or(Interval::ANY.most);
        self.work += (last - addresses.least) as usize / 16;
        self.footprint.reads.add(Interval::around([addresses.least, last]));
    }

    pub fn poke(&mut self, addresses: Interval, values: Interval) {
        self.work += addresses.width() as usize / 256;
        self.footprint.writes.add(addresses);
        self.add(bytes(addresses), if BYTE.holds(values) { values } else { BYTE });
        if addresses.overlaps(&VARIABLES) {
            self.set_elements(words_at(addresses), Interval::ANY);
        }
    }

    /// For what a command does to memory without naming an address.
    pub fn spoil(&mut self, range: Range<i32>) {
        self.add(bytes(all_of(range)), BYTE);
    }

    pub fn clear_screen(&mut self) {
        self.add(bytes(all_of(SCREEN)), Interval::around([0]));
    }
}

/// Which cells of the array lie at `addresses`. The variables follow as cells 102 to 127.
pub fn words_at(addresses: Interval) -> Interval {
    Interval::around([addresses.least, addresses.most].map(|it| (it - VARIABLES.start) >> 1))
}
