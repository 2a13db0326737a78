//! The cache of compiled code. The text in memory is the truth: when it changes, all this is
//! dropped, and compiled again as it is reached.

use super::instructions::Instructions;
use super::op::{Exit, Op, Pc};
use crate::machine::{Address, Cell, LineNumber, Program, Variables};

/// Hidden cells from here up hold constants; those below, partial results.
pub const FIRST_CONSTANT: Cell = Cell(176);
/// The first constant, which is always there.
pub const ZERO: Cell = FIRST_CONSTANT;
/// Well short of what a [`Pc`] can count, so that whatever is being compiled can finish.
const MOST_INSTRUCTIONS: usize = 24_000;
const REMEMBERED_LINES: usize = 64;

#[derive(Clone)]
pub struct Code {
    pub instructions: Instructions,
    /// What each instruction may leave to the computer.
    exits: Vec<Option<Exit>>,
    /// For each instruction, where its statement's text starts.
    sites: Vec<Address>,
    /// The code for each text address, counted from the program's start.
    entries: Vec<Option<Pc>>,
    /// The targets of computed jumps, by a hash of the line number.
    lines: [Option<(LineNumber, Pc)>; REMEMBERED_LINES],
    constants: Vec<i16>,
    /// How many bytes of the program area this was compiled from. Those behind are only data.
    extent: usize,
}

impl Code {
    /// Stands for the code of a stack entry while there is none. It holds [`Exit::LinkLoop`].
    pub const MISSING: Pc = Pc(0);

    pub fn new() -> Self {
        Self {
            instructions: Instructions::new(),
            exits: Vec::new(),
            sites: Vec::new(),
            entries: Vec::new(),
            lines: [None; _],
            constants: Vec::new(),
            extent: usize::MAX,
        }
    }

    /// Whether this must be dropped before more is compiled or another statement is run.
    #[inline]
    pub fn is_stale(&self, program: &Program) -> bool {
        program.changed_within(self.extent) || self.sites.len() > MOST_INSTRUCTIONS
    }

    pub fn clear(&mut self, program: &mut Program) {
        self.instructions.clear();
        self.exits.clear();
        self.sites.clear();
        self.entries.clear();
        self.lines.fill(None);
        self.constants.clear();
        self.extent = 0;
        self.depend_on(Address::PROGRAM + program.used());
        program.forget_changes();
        self.push(Op::Exit(Exit::LinkLoop), false, Address::PROGRAM);
    }

    /// Notes that the program was read up to `end`, and so was the line number that follows.
    pub fn depend_on(&mut self, end: Address) {
        self.extent = self.extent.max(end.offset_from(Address::PROGRAM) + 4);
    }

    /// At least the length of the listing, and so the most bytes that a search for a line reads.
    pub fn extent(&self) -> usize {
        self.extent
    }

    /// The bytes that it holds outside itself.
    pub fn footprint(&self) -> usize {
        self.instructions.footprint()
            + size_of_val(&self.exits[..])
            + size_of_val(&self.sites[..])
            + size_of_val(&self.entries[..])
    }

    pub fn next_pc(&self) -> Pc {
        Pc(self.sites.len() as u16)
    }

    pub fn push(&mut self, op: Op, starts_statement: bool, site: Address) {
        let pc = self.next_pc();
        self.instructions.push(op, starts_statement);
        if let Op::OpenLoop(_) = op {
            self.instructions.aim(pc, Self::MISSING);
        }
        self.exits.push(op.exit());
        self.sites.push(site);
    }

    pub fn site(&self, pc: Pc) -> Address {
        self.sites[pc.index()]
    }

    pub fn exit(&self, pc: Pc) -> Option<Exit> {
        self.exits[pc.index()]
    }

    pub fn starts_statement(&self, pc: Pc) -> bool {
        let it = self.instructions.at(pc);
        it.statements > it.statements_before.into()
    }

    pub fn entry(&self, address: Address) -> Option<Pc> {
        *self.entries.get(address.offset_from(Address::PROGRAM))?
    }

    /// Makes the next instruction the way in for `address`.
    pub fn mark_entry(&mut self, address: Address) {
        let offset = address.offset_from(Address::PROGRAM);
        if self.entries.len() <= offset {
            self.entries.resize(offset + 1, None);
        }
        self.entries[offset] = Some(self.next_pc());
    }

    #[inline]
    pub fn line(&self, number: LineNumber) -> Option<Pc> {
        self.lines[line_slot(number)].filter(|(known, _)| *known == number).map(|(_, pc)| pc)
    }

    pub fn remember_line(&mut self, number: LineNumber, pc: Pc) {
        self.lines[line_slot(number)] = Some((number, pc));
    }

    /// A cell that always holds `value`, unless all such cells are taken. Zero always has one.
    pub fn constant(&mut self, value: i16, cells: &mut Variables) -> Option<Cell> {
        if self.constants.is_empty() {
            self.constants.push(0);
        }
        let known = self.constants.iter().position(|&known| known == value);
        let index = u8::try_from(known.unwrap_or(self.constants.len())).ok()?;
        let cell = Cell(FIRST_CONSTANT.0.checked_add(index)?);
        if known.is_none() {
            self.constants.push(value);
            cells.set(cell, value);
        }
        Some(cell)
    }
}

/// Fibonacci hashing, which spreads lines numbered in steps of 1, 10 or 100 alike.
#[inline]
fn line_slot(number: LineNumber) -> usize {
    usize::from((number.0 as u16).wrapping_mul(40_503) >> 10)
}
