//! The terminal's keys as events.
//!
//! Most terminals report no release. So a press is a tap, and a key counts as held for as long as
//! its repeats keep coming.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::apps::Event;
use crate::machine::{Button, code};

/// Repeats come at least this often, and a person's taps do not.
const REPEAT_FRAMES: u32 = 4;
/// What Shift makes of the digits 0-9, on a US keyboard.
const SHIFTED_DIGITS: &str = ")!@#$%^&*(";

#[derive(Default)]
pub struct Keys {
    last: Option<LastPress>,
}

struct LastPress {
    button: Button,
    frames_ago: u32,
    is_held: bool,
}

impl Keys {
    pub fn next_frame(&mut self) -> Vec<Event> {
        let Some(last) = &mut self.last else { return Vec::new() };
        last.frames_ago += 1;
        if last.frames_ago > REPEAT_FRAMES { self.release() } else { Vec::new() }
    }

    fn release(&mut self) -> Vec<Event> {
        let held = self.last.take().filter(|last| last.is_held);
        held.map(|last| Event::Hold(last.button, false)).into_iter().collect()
    }

    fn press(&mut self, button: Button) -> Vec<Event> {
        match &mut self.last {
            // Two in one frame are a script's or a slow link's, and both were meant.
            Some(last) if last.button == button && (last.frames_ago > 0 || last.is_held) => {
                (last.frames_ago, last.is_held) = (0, true);
                vec![Event::Hold(button, true)]
            }
            _ => {
                let mut events = self.release();
                self.last = Some(LastPress { button, frames_ago: 0, is_held: false });
                events.push(Event::Tap(button));
                events
            }
        }
    }

    pub fn events(&mut self, key: KeyEvent) -> Vec<Event> {
        if key.kind == KeyEventKind::Release {
            return Vec::new();
        }
        let mut events = meaning(key);
        let button = match events[..] {
            [Event::Type(key)] => Button::typing(key),
            [Event::Control(b'B')] => Some(Button::Board),
            _ => None,
        };
        events.extend(button.into_iter().flat_map(|button| self.press(button)));
        events
    }
}

fn meaning(key: KeyEvent) -> Vec<Event> {
    let [shift, control, alt] = [KeyModifiers::SHIFT, KeyModifiers::CONTROL, KeyModifiers::ALT]
        .map(|modifier| key.modifiers.contains(modifier));
    vec![Event::Type(match key.code {
        // Windows reports AltGr as Ctrl and Alt together.
        KeyCode::Char(character) if control == alt => return Event::typing(character),
        KeyCode::Char(character) if alt => {
            let digit = SHIFTED_DIGITS.find(character).map(|digit| char::from(b'0' + digit as u8));
            let shift = shift || digit.is_some();
            return Event::graphic(digit.unwrap_or(character), shift).into_iter().collect();
        }
        KeyCode::Char(' ') => code::KANA,
        KeyCode::Char('h') => code::BACKSPACE,
        KeyCode::Char('j') => code::ENTER,
        // In a terminal, people expect Ctrl+C to get them out.
        KeyCode::Char('c') => return vec![Event::Control(b'Q')],
        KeyCode::Char(letter) => return vec![Event::Control(letter.to_ascii_uppercase() as u8)],
        KeyCode::F(number) => return vec![Event::Function(number)],
        KeyCode::Enter if shift || alt => code::SPLIT_LINE,
        KeyCode::Enter => code::ENTER,
        KeyCode::Left => code::LEFT,
        KeyCode::Right => code::RIGHT,
        KeyCode::Up => code::UP,
        KeyCode::Down => code::DOWN,
        KeyCode::Esc => code::ESCAPE,
        KeyCode::Backspace => code::BACKSPACE,
        KeyCode::Delete => code::DELETE,
        KeyCode::Tab => code::TAB,
        KeyCode::Insert => code::INSERT,
        KeyCode::Home => code::HOME,
        KeyCode::End => code::END,
        KeyCode::PageUp => code::PAGE_UP,
        KeyCode::PageDown => code::PAGE_DOWN,
        _ => return Vec::new(),
    })]
}
