//! The compiled instructions, and a cursor that moves through them with no bounds checks.
//!
//! On x86-64 a dispatch took 12 machine instructions with a checked index, and takes 4 to 7 this way.
//! It is sound because of two rules, both kept in this file: every jump is aimed at an instruction
//! that exists, and the last one is a blank that no cursor steps past.

use std::marker::PhantomData;
use std::ops::Deref;

use super::instruction::{Instruction, Jump};
use super::op::{Op, Pc};
use super::routine::{LONGEST_ROUTINE, Routine};
use crate::machine::Address;

#[derive(Clone)]
pub struct Instructions(Vec<Instruction>);

impl Instructions {
    pub fn new() -> Self {
        Self(vec![Instruction::blank(Pc(0), 0)])
    }

    pub fn clear(&mut self) {
        self.0.truncate(1);
        self.0[0] = Instruction::blank(Pc(0), 0);
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// The blank behind the last instruction.
    #[inline]
    pub fn end(&self) -> &Instruction {
        &self.0[self.0.len() - 1]
    }

    pub fn push(&mut self, op: Op, starts_statement: bool) {
        let last = self.0.len() - 1;
        let mut new = self.0[last].filled(op, starts_statement);
        if let Some(cell) = self.0[..last].last().and_then(Instruction::result) {
            new.feed(cell);
        }
        self.0[last] = new;
        self.0.push(Instruction::blank(Pc(new.pc.0 + 1), new.statements as u16));
        for first in last.saturating_sub(LONGEST_ROUTINE - 1)..last {
            let next = std::array::from_fn(|index| {
                let it = &self.0[(first + index).min(last + 1)];
                (it.alone, it.fed)
            });
            self.0[first].fused = Routine::longest_for(next);
        }
    }

    pub fn aim(&mut self, jump: Pc, target: Pc) {
        let (from, to) = (self.0[jump.index()], self.0[target.index()]);
        self.0[jump.index()].jump = Jump {
            bytes: (i32::from(target.0) - i32::from(jump.0)) * size_of::<Instruction>() as i32,
            statements: i32::from(to.statements_before) - from.statements,
        };
    }

    /// Tells the `FOR` at `header` where the code for its `NEXT` is.
    pub fn aim_loop(&mut self, header: Address, test: Pc) {
        for index in 0..self.0.len() {
            let it = &self.0[index];
            if it.alone == Routine::For && it.address() == header {
                self.aim(it.pc, test);
            }
        }
    }

    #[inline(always)]
    pub fn at(&self, pc: Pc) -> Cursor<'_> {
        assert!(pc.index() < self.0.len());
        // Made from the whole vector's pointer, so that it may move to any other instruction.
        Cursor(self.0.as_ptr().wrapping_add(pc.index()), PhantomData)
    }
}

/// Points at one of the [`Instructions`], always.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(*const Instruction, PhantomData<&'a Instructions>);

#[allow(unsafe_code)]
impl Cursor<'_> {
    /// The instruction behind this one.
    ///
    /// # Safety
    /// This one must not be the final blank, as none is whose routine is not [`Routine::Exit`].
    #[inline(always)]
    pub unsafe fn next(self) -> Self {
        debug_assert!(self.alone != Routine::Exit);
        Self(self.0.wrapping_add(1), PhantomData)
    }

    /// Where this one has been aimed, or else itself.
    #[inline(always)]
    pub fn target(self) -> Self {
        Self(self.0.wrapping_byte_offset(self.jump.bytes as isize), PhantomData)
    }
}

impl Deref for Cursor<'_> {
    type Target = Instruction;

    #[inline(always)]
    #[allow(unsafe_code)]
    fn deref(&self) -> &Instruction {
        // SAFETY: each way of making a cursor keeps it within the vector, which it borrows.
        unsafe { &*self.0 }
    }
}
