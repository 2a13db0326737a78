//! The keys that are held, and the keys that wait to be read.

use std::cell::Cell;

use super::code;
use super::kana::Romaji;

/// A key that `BTN` can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// `BTN(LEFT)`.
    Left,
    /// `BTN(RIGHT)`.
    Right,
    /// `BTN(UP)`.
    Up,
    /// `BTN(DOWN)`.
    Down,
    /// `BTN(SPACE)`.
    Space,
    /// `BTN(88)`.
    X,
    /// `BTN()`: the button on the board itself.
    Board,
}

impl Button {
    pub(crate) const ALL: [Self; 7] =
        [Self::Left, Self::Right, Self::Up, Self::Down, Self::Space, Self::X, Self::Board];

    /// The button that types `key`.
    pub(crate) fn typing(key: u8) -> Option<Self> {
        match key {
            code::LEFT..=code::SPACE => Some(Self::ALL[usize::from(key - code::LEFT)]),
            b'X' | b'x' => Some(Self::X),
            _ => None,
        }
    }

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

const QUEUE_LENGTH: usize = 126;

#[derive(Clone)]
pub struct Keyboard {
    held_keys: u8,
    board_button: bool,
    waiting: u8,
    queue: [u8; QUEUE_LENGTH],
    /// The buttons that the program has asked about, so that a front end can hold a short tap
    /// until it has been seen.
    polled: Cell<u8>,
    /// Present while kana input is on.
    romaji: Option<Romaji>,
    /// `KBD`: 0 is US, 1 is JIS. Text comes from the host's own layout either way.
    pub layout: i16,
}

impl Keyboard {
    pub(super) const MEMORY_LENGTH: usize = 2 + QUEUE_LENGTH;

    pub(super) fn new() -> Self {
        Self {
            held_keys: 0,
            board_button: false,
            waiting: 0,
            queue: [0; QUEUE_LENGTH],
            polled: Cell::new(0),
            romaji: None,
            layout: 0,
        }
    }

    pub fn set_held(&mut self, button: Button, held: bool) {
        match button {
            Button::Board => self.board_button = held,
            _ if held => self.held_keys |= button.bit(),
            _ => self.held_keys &= !button.bit(),
        }
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.polled.update(|polled| polled | button.bit());
        match button {
            Button::Board => self.board_button,
            _ => self.held_keys & button.bit() != 0,
        }
    }

    /// The held keys as bits, in the order of [`Button`].
    pub fn held_keys(&self) -> u8 {
        self.polled.update(|polled| polled | !Button::Board.bit());
        self.held_keys
    }

    /// The buttons that the program has looked at since the last call.
    pub fn take_polled(&mut self) -> impl Iterator<Item = Button> + use<> {
        let polled = self.polled.take();
        Button::ALL.into_iter().filter(move |button| polled & button.bit() != 0)
    }

    pub fn kana_is_on(&self) -> bool {
        self.romaji.is_some()
    }

    pub fn toggle_kana(&mut self) {
        self.romaji = self.romaji.is_none().then(Romaji::default);
    }

    /// A key as a person types it, by way of kana input if that is on.
    pub fn type_key(&mut self, key: u8) {
        match &mut self.romaji {
            _ if key == code::KANA => self.toggle_kana(),
            Some(romaji) => romaji.convert(key).into_iter().for_each(|key| self.push(key)),
            None => self.push(key),
        }
    }

    /// Queues a key as it is. A full queue drops it.
    pub fn push(&mut self, key: u8) {
        if let Some(slot) = self.queue.get_mut(usize::from(self.waiting)) {
            *slot = key;
            self.waiting += 1;
        }
    }

    pub fn take(&mut self) -> Option<u8> {
        self.waiting = self.waiting.min(QUEUE_LENGTH as u8).checked_sub(1)?;
        let key = self.queue[0];
        self.queue.copy_within(1..=usize::from(self.waiting), 0);
        Some(key)
    }

    /// `CLK`.
    pub fn clear(&mut self) {
        self.waiting = 0;
    }

    pub(super) fn byte(&self, offset: usize) -> u8 {
        match offset {
            0 => self.held_keys(),
            1 => self.waiting,
            _ => self.queue[offset - 2],
        }
    }

    pub(super) fn set_byte(&mut self, offset: usize, byte: u8) {
        match offset {
            0 => self.held_keys = byte,
            1 => self.waiting = byte,
            _ => self.queue[offset - 2] = byte,
        }
    }
}
