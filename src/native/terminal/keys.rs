//! The terminal's keys as events.
//!
//! Most terminals report no release. So a press is a tap, and a key counts as held for as long as
//! its repeats keep coming.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::apps::Event;
use crate::i18n::Language;
use crate::machine::{Button, code};

/// Repeats come at least this often, and a person's taps do not.
const REPEAT_FRAMES: u32 = 4;
/// With Alt, it stands for Shift on the next picture. It works on any keyboard, and a Japanese one has
/// no Shift+0.
const SHIFT_PREFIX: char = 'z';

/// A terminal sends `&` for Shift and a digit, and does not say which digit that was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyboard {
    Us,
    Japanese,
}

impl Keyboard {
    /// From a list of XKB's layouts, such as `jp,us`, or else from the user's language.
    pub fn guess(layouts: Option<String>, language: Language) -> Self {
        let is_japanese = match layouts.filter(|it| !it.is_empty()) {
            Some(layouts) => layouts.starts_with("jp"),
            None => language == Language::Japanese,
        };
        if is_japanese { Self::Japanese } else { Self::Us }
    }

    /// The digit of which Shift makes `symbol`. The guess matters only for `&`, `(` and `)`.
    fn digit_under(self, symbol: char) -> Option<char> {
        let [us, japanese] = [")!@#$%^&*(", "\0!\"#$%&'()"].map(|row| row.find(symbol));
        let digit = if self == Self::Japanese { japanese.or(us) } else { us.or(japanese) };
        char::from_digit(digit? as u32, 10)
    }
}

pub struct Keys {
    keyboard: Keyboard,
    last: Option<LastPress>,
    follows_shift_prefix: bool,
}

struct LastPress {
    button: Button,
    frames_ago: u32,
    is_held: bool,
}

impl Keys {
    pub fn new(keyboard: Keyboard) -> Self {
        Self { keyboard, last: None, follows_shift_prefix: false }
    }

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
        let is_prefix =
            key.code == KeyCode::Char(SHIFT_PREFIX) && key.modifiers == KeyModifiers::ALT;
        let is_prefixed = std::mem::replace(&mut self.follows_shift_prefix, is_prefix);
        let picture =
            key.code.as_char().filter(|_| is_prefixed).and_then(|it| Event::graphic(it, true));
        let mut events = picture.map_or_else(|| meaning(key, self.keyboard), |it| vec![it]);
        let button = match events[..] {
            [Event::Type(key)] => Button::typing(key),
            [Event::Control(b'B')] => Some(Button::Board),
            _ => None,
        };
        events.extend(button.into_iter().flat_map(|button| self.press(button)));
        events
    }
}

fn meaning(key: KeyEvent, keyboard: Keyboard) -> Vec<Event> {
    let [shift, control, alt] = [KeyModifiers::SHIFT, KeyModifiers::CONTROL, KeyModifiers::ALT]
        .map(|modifier| key.modifiers.contains(modifier));
    vec![Event::Type(match key.code {
        // Windows reports AltGr as Ctrl and Alt together.
        KeyCode::Char(character) if control == alt => return Event::typing(character),
        KeyCode::Char(character) if alt => {
            let digit = keyboard.digit_under(character);
            let shift = shift || digit.is_some();
            return Event::graphic(digit.unwrap_or(character), shift).into_iter().collect();
        }
        // macOS keeps Ctrl+Space for itself. Ctrl+@ sends the same byte, and Windows tells them apart.
        KeyCode::Char(' ' | '@') => code::KANA,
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

#[cfg(test)]
mod tests {
    use super::*;

    fn with_alt(keyboard: Keyboard, characters: &str) -> Vec<Event> {
        let mut keys = Keys::new(keyboard);
        let press = |it| keys.events(KeyEvent::new(KeyCode::Char(it), KeyModifiers::ALT));
        characters.chars().flat_map(press).collect()
    }

    #[test]
    fn shifted_digits_follow_the_keyboard() {
        let pictures: Vec<_> = (0x80..=0x89).map(Event::Type).collect();
        assert_eq!(with_alt(Keyboard::Us, ")!@#$%^&*("), pictures);
        assert_eq!(with_alt(Keyboard::Japanese, "z0!\"#$%&'()"), pictures);
        assert_eq!(with_alt(Keyboard::Us, "z66"), [Event::Type(0x86), Event::Type(0xE6)]);
    }

    #[test]
    fn a_named_layout_counts_for_more_than_the_language() {
        assert_eq!(Keyboard::guess(None, Language::Japanese), Keyboard::Japanese);
        assert_eq!(Keyboard::guess(Some("us".into()), Language::Japanese), Keyboard::Us);
        assert_eq!(Keyboard::guess(Some("jp,us".into()), Language::English), Keyboard::Japanese);
    }
}
