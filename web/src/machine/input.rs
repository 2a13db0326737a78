//! The page's keys and pointers as the machine's events.

use sanmoku::internals::apps::{Event, Target};
use sanmoku::internals::machine::{Button, code};
use serde::Deserialize;

/// `Input` in the page.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// A key, by the name that `KeyboardEvent.key` gives it.
    Key(Key),
    /// As it comes from a keyboard or an input method.
    Text(String),
    Paste(String),
    /// A character of the machine's own.
    Code(u8),
    Press(Held),
    Release(Held),
    /// The letter of one of the inspector's Ctrl keys.
    Control(char),
    ClickScreen(usize, usize),
    ClickPanel(usize, usize),
}

#[derive(Clone, Copy, Deserialize)]
#[repr(u8)]
pub enum Key {
    ArrowLeft = code::LEFT,
    ArrowRight = code::RIGHT,
    ArrowUp = code::UP,
    ArrowDown = code::DOWN,
    Backspace = code::BACKSPACE,
    Delete = code::DELETE,
    End = code::END,
    Enter = code::ENTER,
    Escape = code::ESCAPE,
    Home = code::HOME,
    Insert = code::INSERT,
    KanaMode = code::KANA,
    PageDown = code::PAGE_DOWN,
    PageUp = code::PAGE_UP,
    SplitLine = code::SPLIT_LINE,
    Tab = code::TAB,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Held {
    Left,
    Right,
    Up,
    Down,
    Space,
    X,
    Board,
}

impl Held {
    fn button(self) -> Button {
        match self {
            Self::Left => Button::Left,
            Self::Right => Button::Right,
            Self::Up => Button::Up,
            Self::Down => Button::Down,
            Self::Space => Button::Space,
            Self::X => Button::X,
            Self::Board => Button::Board,
        }
    }
}

impl Input {
    pub fn events(self) -> Vec<Event> {
        let typing = |character| match character {
            '\n' => vec![Event::Type(code::ENTER)],
            _ => Event::typing(character),
        };
        vec![match self {
            Self::Text(text) => return text.chars().flat_map(typing).collect(),
            Self::Press(it) => {
                return vec![Event::Tap(it.button()), Event::Hold(it.button(), true)];
            }
            Self::Release(it) => Event::Hold(it.button(), false),
            Self::Key(key) => Event::Type(key as u8),
            Self::Code(code) => Event::Type(code),
            Self::Paste(text) => Event::Paste(text),
            Self::Control(letter) => Event::Control(letter as u8),
            Self::ClickScreen(column, row) => Event::Click(Target::Screen { column, row }),
            Self::ClickPanel(column, row) => Event::Click(Target::Panel { column, row }),
        }]
    }
}
