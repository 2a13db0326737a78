//! The window's keys as events.
//!
//! Text comes from the system's layout, and control keys from key events, since macOS leaves them out
//! of text.

use minifb::Key;

use crate::apps::Event;
use crate::machine::{Button, code};

/// Where the system does not repeat keys, as on Wayland, they repeat after this many frames.
const REPEAT_DELAY: u32 = 36;
const SHIFT: [Key; 2] = [Key::LeftShift, Key::RightShift];
const CONTROL: [Key; 2] = [Key::LeftCtrl, Key::RightCtrl];
const ALT: [Key; 2] = [Key::LeftAlt, Key::RightAlt];
const COMMAND: [Key; 2] = [Key::LeftSuper, Key::RightSuper];

#[derive(Default)]
pub struct Keys {
    down: Vec<Key>,
    events: Vec<Event>,
    just_pressed: Option<Key>,
    /// The key to repeat, what it typed, and for how many frames it has been down.
    repeating: Option<(Key, Event, u32)>,
    system_repeats: bool,
    /// The right Alt, or Ctrl and Shift, are down alone. If they come up so, they switch kana, as on the
    /// real board. macOS keeps Ctrl+Space for itself.
    is_kana_tap: bool,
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
        self.is_kana_tap = false;
        self.down.clone().into_iter().for_each(|key| self.release(key));
    }

    /// Takes the system's word for which modifiers are down, since they may have changed elsewhere.
    pub fn set_modifiers(&mut self, held: Vec<Key>) {
        self.is_kana_tap = false;
        self.down.retain(|key| ![SHIFT, CONTROL, ALT, COMMAND].as_flattened().contains(key));
        self.down.extend(held);
    }

    fn any_down(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.down.contains(key))
    }

    fn shift(&self) -> bool {
        self.any_down(&SHIFT)
    }

    /// Windows reports AltGr as Ctrl and Alt together, and takes any two such for it. It is neither.
    fn alt_gr(&self) -> bool {
        self.any_down(&ALT) && self.any_down(&CONTROL)
    }

    fn control(&self) -> bool {
        let command = cfg!(target_os = "macos") && self.any_down(&COMMAND);
        (command || self.any_down(&CONTROL)) && !self.alt_gr()
    }

    fn alt(&self) -> bool {
        self.any_down(&ALT) && !self.alt_gr()
    }

    pub fn text(&mut self, character: char) {
        self.is_kana_tap = false;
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

    pub fn press(&mut self, key: Key) {
        let is_repeat = self.down.contains(&key);
        self.system_repeats |= is_repeat;
        if !is_repeat {
            self.down.push(key);
            self.just_pressed = Some(key);
            let is_control_shift = self.down.len() == 2 && self.shift() && self.any_down(&CONTROL);
            self.is_kana_tap = self.down == [Key::RightAlt] || is_control_shift;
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
            // minifb keeps this from reaching Windows.
            (Key::F4, _) if self.alt() => Some(Event::Control(b'Q')),
            _ if (Key::F1..=Key::F12).contains(&key) => {
                Some(Event::Function(key as u8 - Key::F1 as u8 + 1))
                    .filter(|_| !is_repeat && !self.alt())
            }
            _ => control_code(key).filter(|_| !self.alt()).map(Event::Type),
        };
        self.events.extend(event);
    }

    pub fn release(&mut self, key: Key) {
        // macOS reports every modifier that is up whenever one of them changes.
        if self.down.contains(&key) && std::mem::take(&mut self.is_kana_tap) {
            self.events.push(Event::Type(code::KANA));
        }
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

    /// The events from pressing `chord` in order, and letting go of it.
    fn tapped(keys: &mut Keys, chord: &[Key]) -> Vec<Event> {
        chord.iter().for_each(|&key| keys.press(key));
        chord.iter().rev().for_each(|&key| keys.release(key));
        keys.take_events()
    }

    #[test]
    fn alt_f4_quits_and_ctrl_alt_q_does_not() {
        let keys = &mut Keys::default();
        assert_eq!(tapped(keys, &[Key::LeftAlt, Key::F4]), [Event::Control(b'Q')]);
        assert_eq!(tapped(keys, &[Key::LeftAlt, Key::F5]), []);
        assert_eq!(tapped(keys, &[Key::LeftCtrl, Key::LeftAlt, Key::Q]), []);
    }

    #[test]
    fn the_right_alt_or_ctrl_and_shift_switch_kana_only_when_tapped_alone() {
        let (keys, kana) = (&mut Keys::default(), [Event::Type(code::KANA)]);
        assert_eq!(tapped(keys, &[Key::RightAlt, Key::RightAlt]), kana);
        assert_eq!(tapped(keys, &[Key::RightShift, Key::LeftCtrl]), kana);
        assert_eq!(tapped(keys, &[Key::LeftCtrl, Key::LeftShift, Key::Space])[..1], kana);
        assert_eq!(tapped(keys, &[Key::RightAlt, Key::Key0]), [Event::Type(0xE0)]);
        assert_eq!(tapped(keys, &[Key::LeftCtrl, Key::LeftShift, Key::V]), [Event::Control(b'V')]);
        assert_eq!(tapped(keys, &[Key::LeftCtrl, Key::RightAlt]), []);
        assert_eq!(tapped(keys, &[Key::LeftAlt]), []);

        // As macOS reports it, and then as Alt+Tab goes away and comes back.
        keys.press(Key::RightAlt);
        keys.release(Key::LeftSuper);
        keys.release_all();
        keys.set_modifiers(vec![Key::RightAlt]);
        keys.release(Key::RightAlt);
        assert_eq!(keys.take_events(), []);
    }

    #[test]
    fn modifiers_that_changed_in_another_window_count() {
        let keys = &mut Keys::default();
        keys.press(Key::LeftCtrl);
        keys.set_modifiers(vec![Key::RightShift]);
        keys.press(Key::Q);
        keys.text('Q');
        assert_eq!(keys.take_events(), [Event::Type(b'q')]);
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
