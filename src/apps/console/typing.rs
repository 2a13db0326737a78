//! Keys on their way to the computer, whose own buffer holds only 126.

use std::collections::VecDeque;

use crate::basic::Computer;
use crate::listing;

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// Goes in as soon as a running program could read it.
    Person,
    /// `--type`: goes in only when the computer waits for a key.
    Script,
    /// The same, and never through kana input.
    Verbatim,
}

#[derive(Clone, Copy)]
enum Key {
    Code(u8),
    /// Its codes depend on what is before the cursor when its turn comes.
    Character(char),
}

#[derive(Default)]
pub struct Typing {
    keys: VecDeque<(Key, Origin)>,
}

impl Typing {
    pub fn add(&mut self, keys: &[u8], origin: Origin) {
        self.keys.extend(keys.iter().map(|&key| (Key::Code(key), origin)));
    }

    pub fn add_character(&mut self, character: char) {
        self.keys.push_back((Key::Character(character), Origin::Person));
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

    /// The next key for a computer that waits for one.
    pub fn take(&mut self, computer: &Computer) -> Option<(u8, Origin)> {
        loop {
            match self.keys.pop_front()? {
                (Key::Code(key), origin) => return Some((key, origin)),
                (Key::Character(character), origin) => {
                    let codes = codes_of(character, computer).into_iter().rev();
                    codes.for_each(|key| self.keys.push_front((Key::Code(key), origin)));
                }
            }
        }
    }

    /// Gives a running program what the person typed ahead.
    pub fn flush_backlog(&mut self, computer: &mut Computer) {
        let start = self.keys.iter().rposition(|(_, origin)| *origin != Origin::Person);
        let mut backlog = Self { keys: self.keys.split_off(start.map_or(0, |other| other + 1)) };
        while let Some((key, _)) = backlog.take(computer) {
            computer.type_key(key);
        }
    }
}

/// What `character` means at the cursor: `ー` is a minus in code, and a long vowel in a string.
fn codes_of(character: char, computer: &Computer) -> Vec<u8> {
    let screen = &computer.machine.screen;
    let cells = &screen.visible()[..screen.cursor_index().unwrap_or(0)];
    let line = cells.rsplit(|&cell| cell == 0).next().unwrap_or_default();
    let plain = |&code: &u8| if code.is_ascii_graphic() { char::from(code) } else { ' ' };
    let before: String = match computer.is_editing() {
        true => line.iter().map(plain).collect::<String>().trim_start().into(),
        false => "\"".into(),
    };
    let keys = listing::keystrokes(&format!("{before}{character}"));
    keys.get(listing::keystrokes(&before).len()..).unwrap_or_default().to_vec()
}
