//! The window's keys as events.
//!
//! They are caught in a callback, since polling would miss a quick tap. Text comes from the
//! system's layout, and control keys from key events, since macOS leaves them out of text.

use std::cell::RefCell;
use std::rc::Rc;

use minifb::{InputCallback, Key};

use crate::apps::Event;
use crate::machine::{Button, code};

/// Where the system does not repeat keys, as on Wayland, they repeat after this many frames.
const REPEAT_DELAY: u32 = 36;

#[derive(Default)]
pub struct Keys {
    down: Vec<Key>,
    events: Vec<Event>,
    just_pressed: Option<Key>,
    /// The key to repeat, what it typed, and for how many frames it has been down.
    repeating: Option<(Key, Event, u32)>,
    system_repeats: bool,
}

pub struct SharedKeys(pub Rc<RefCell<Keys>>);

impl InputCallback for SharedKeys {
    fn add_char(&mut self, character: u32) {
        self.0.borrow_mut().text(char::from_u32(character).unwrap_or_default());
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        let mut keys = self.0.borrow_mut();
        if is_down { keys.press(key) } else { keys.release(key) }
    }
}

impl Keys {
    /// Call it once a frame.
    pub fn take_events(&mut self) -> Vec<Event> {
        if let Some(key) = self.just_pressed.take() {
            let typed = self.events.iter().rfind(|event| matches!(event, Event::Type(_)));
            self.repeating = typed.filter(|_| !self.control()).map(|it| (key, it.clone(), 0));
        }
        self.repeating.take_if(|(key, ..)| self.system_repeats || !self.down.contains(key));
        if let Some((_, typed, frames)) = &mut self.repeating {
            *frames += 1;
            if *frames >= REPEAT_DELAY && frames.is_multiple_of(2) {
                self.events.push(typed.clone());
            }
        }
        std::mem::take(&mut self.events)
    }

    /// For when focus goes, since the releases will go to another window.
    pub fn release_all(&mut self) {
        self.down.clone().into_iter().for_each(|key| self.release(key));
    }

    fn any_down(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.down.contains(key))
    }

    fn shift(&self) -> bool {
        self.any_down(&[Key::LeftShift, Key::RightShift])
    }

    /// Windows reports AltGr as Ctrl and the right Alt together. It is neither.
    fn alt_gr(&self) -> bool {
        self.any_down(&[Key::RightAlt]) && self.any_down(&[Key::LeftCtrl])
    }

    fn control(&self) -> bool {
        let command =
            cfg!(target_os = "macos") && self.any_down(&[Key::LeftSuper, Key::RightSuper]);
        (command || self.any_down(&[Key::LeftCtrl, Key::RightCtrl])) && !self.alt_gr()
    }

    fn alt(&self) -> bool {
        self.any_down(&[Key::LeftAlt, Key::RightAlt]) && !self.alt_gr()
    }

    fn text(&mut self, character: char) {
        // The space bar is taken as a key. macOS puts its function keys in the private-use area.
        if self.control() || self.alt() || matches!(character, ' ' | '\u{E000}'..='\u{F8FF}') {
            return;
        }
        // Caps Lock changes nothing: only Shift makes small letters.
        let character = if self.shift() {
            character.to_ascii_uppercase()
        } else {
            character.to_ascii_lowercase()
        };
        self.events.extend(Event::typing(character));
    }

    fn press(&mut self, key: Key) {
        let is_repeat = self.down.contains(&key);
        self.system_repeats |= is_repeat;
        if !is_repeat {
            self.down.push(key);
            self.just_pressed = Some(key);
            let is_meant = self.control() == (key == Key::B) && !self.alt();
            if let Some(button) = button(key).filter(|_| is_meant) {
                self.events.extend([Event::Tap(button), Event::Hold(button, true)]);
            }
        }
        let event = match (key, letter_or_digit(key)) {
            (Key::Space, _) if self.control() => {
                Some(Event::Type(code::KANA)).filter(|_| !is_repeat)
            }
            (Key::Space, _) if self.shift() => Some(Event::Type(code::OPEN_SPACE)),
            (Key::Enter, _) if self.shift() => Some(Event::Type(code::SPLIT_LINE)),
            (Key::Insert, _) if self.shift() => Some(Event::Control(b'V')),
            (_, Some(letter)) if self.control() => {
                Some(Event::Control(letter as u8)).filter(|_| !is_repeat)
            }
            (_, Some(letter)) if self.alt() => Event::graphic(letter, self.shift()),
            _ if (Key::F1..=Key::F12).contains(&key) => {
                Some(Event::Function(key as u8 - Key::F1 as u8 + 1)).filter(|_| !is_repeat)
            }
            _ => control_code(key).filter(|_| !self.alt()).map(Event::Type),
        };
        self.events.extend(event);
    }

    fn release(&mut self, key: Key) {
        self.down.retain(|&down| down != key);
        self.events.extend(button(key).map(|button| Event::Hold(button, false)));
    }
}

/// minifb numbers its keys 0-9 and then A-Z, as base 36 does.
fn letter_or_digit(key: Key) -> Option<char> {
    char::from_digit(key as u32, 36).map(|character| character.to_ascii_uppercase())
}

fn button(key: Key) -> Option<Button> {
    match key {
        Key::X => Some(Button::X),
        // With Ctrl.
        Key::B => Some(Button::Board),
        _ => Button::typing(control_code(key)?),
    }
}

fn control_code(key: Key) -> Option<u8> {
    Some(match key {
        Key::Left => code::LEFT,
        Key::Right => code::RIGHT,
        Key::Up => code::UP,
        Key::Down => code::DOWN,
        Key::Space => code::SPACE,
        Key::Enter | Key::NumPadEnter => code::ENTER,
        Key::Escape => code::ESCAPE,
        Key::Backspace => code::BACKSPACE,
        Key::Delete => code::DELETE,
        Key::Tab => code::TAB,
        Key::Insert => code::INSERT,
        Key::Home => code::HOME,
        Key::End => code::END,
        Key::PageUp => code::PAGE_UP,
        Key::PageDown => code::PAGE_DOWN,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed_while_holding(keys: &mut Keys, frames: u32) -> usize {
        let events = (0..frames).flat_map(|_| keys.take_events());
        events.filter(|event| *event == Event::Type(b'A')).count()
    }

    #[test]
    fn a_held_key_repeats_unless_the_system_does_that() {
        let mut keys = Keys::default();
        keys.text('a');
        keys.press(Key::A);
        assert_eq!(typed_while_holding(&mut keys, REPEAT_DELAY - 1), 1);
        assert_eq!(typed_while_holding(&mut keys, 10), 5);
        keys.press(Key::A);
        assert_eq!(typed_while_holding(&mut keys, 100), 0);
    }

    #[test]
    fn alt_gr_types_text_and_alt_types_pictures() {
        let mut keys = Keys::default();
        [Key::LeftCtrl, Key::RightAlt, Key::Q].into_iter().for_each(|key| keys.press(key));
        keys.text('@');
        keys.release_all();
        [Key::LeftAlt, Key::Key8].into_iter().for_each(|key| keys.press(key));
        keys.text('8');
        assert_eq!(keys.take_events(), [Event::Type(b'@'), Event::Type(0xE8)]);
    }

    #[test]
    fn losing_focus_releases_held_buttons() {
        let mut keys = Keys::default();
        keys.press(Key::Left);
        keys.take_events();
        keys.release_all();
        assert_eq!(keys.take_events(), [Event::Hold(Button::Left, false)]);
    }
}
