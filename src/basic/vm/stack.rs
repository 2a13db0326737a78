//! The stack of calls, or of loops.

use std::ops::{Deref, DerefMut};

use super::Frame;
use crate::basic::code::Code;
use crate::machine::Address;

/// Like an `ArrayVec`, whose `push` and `pop` the inner loop would have to call.
#[derive(Clone)]
pub struct Stack<const DEEPEST: usize> {
    frames: [Frame; DEEPEST],
    depth: usize,
}

impl<const DEEPEST: usize> Stack<DEEPEST> {
    pub fn new() -> Self {
        Self { frames: [Frame { address: Address::PROGRAM, pc: Code::MISSING }; _], depth: 0 }
    }

    /// Says whether there was room.
    #[inline(always)]
    #[must_use]
    pub fn push(&mut self, frame: Frame) -> bool {
        if self.depth >= DEEPEST {
            return false;
        }
        self.frames[self.depth] = frame;
        self.depth += 1;
        true
    }

    #[inline(always)]
    pub fn top(&self) -> Option<Frame> {
        let top = self.depth.wrapping_sub(1);
        if top < DEEPEST { Some(self.frames[top]) } else { None }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Frame> {
        let top = self.top()?;
        self.depth -= 1;
        Some(top)
    }

    pub fn clear(&mut self) {
        self.depth = 0;
    }
}

impl<const DEEPEST: usize> Deref for Stack<DEEPEST> {
    type Target = [Frame];

    fn deref(&self) -> &[Frame] {
        &self.frames[..self.depth]
    }
}

impl<const DEEPEST: usize> DerefMut for Stack<DEEPEST> {
    fn deref_mut(&mut self) -> &mut [Frame] {
        &mut self.frames[..self.depth]
    }
}
