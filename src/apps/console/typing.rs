//! Keys on their way to the computer, whose own buffer holds only 126.

use std::collections::VecDeque;

use crate::basic::Computer;

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// Goes in as soon as a running program could read it.
    Person,
    /// `--type`: goes in only when the computer waits for a key.
    Script,
    /// The same, and never through kana input.
    Verbatim,
}

#[derive(Default)]
pub struct Typing {
    keys: VecDeque<(u8, Origin)>,
}

impl Typing {
    pub fn add(&mut self, keys: &[u8], origin: Origin) {
        self.keys.extend(keys.iter().map(|&key| (key, origin)));
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Whether a person's key must wait its turn behind others of theirs.
    pub fn has_backlog(&self) -> bool {
        self.keys.back().is_some_and(|(_, origin)| *origin == Origin::Person)
    }

    /// For Esc: a script carries on, but what was pasted or typed ahead is dropped.
    pub fn cancel(&mut self) {
        self.keys.retain(|(_, origin)| *origin == Origin::Script);
    }

    /// Gives a computer that waits for a key the next one, if there is one.
    pub fn feed_one(&mut self, computer: &mut Computer) -> bool {
        match self.keys.pop_front() {
            Some((key, Origin::Verbatim)) => computer.machine.keyboard.push(key),
            Some((key, _)) => computer.type_key(key),
            None => return false,
        }
        true
    }

    /// Gives a running program what the person typed ahead.
    pub fn flush_backlog(&mut self, computer: &mut Computer) {
        let start = self.keys.iter().rposition(|(_, origin)| *origin != Origin::Person);
        let backlog = self.keys.drain(start.map_or(0, |other| other + 1)..);
        backlog.for_each(|(key, _)| computer.type_key(key));
    }
}
