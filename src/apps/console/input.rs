//! What each event does to the computer.

use super::typing::Origin;
use super::{Console, keys};
use crate::apps::Event;
use crate::host::LARGEST_FILE;
use crate::i18n::msg;
use crate::listing;
use crate::machine::{Button, code};

impl Console {
    pub(super) fn take_input(&mut self, event: Event) {
        if self.inspector.handle(&event, &mut self.computer) {
            // A step back brings back the buttons of that moment too.
            self.buttons_down = None;
            return;
        }
        match event {
            Event::Type(code::ESCAPE) => {
                self.typing.cancel();
                self.computer.type_key(code::ESCAPE);
            }
            Event::Type(key) if self.computer.is_editing() || self.typing.has_backlog() => {
                self.typing.add(&[key], Origin::Person);
            }
            Event::Type(key) => self.computer.type_key(key),
            // Whoever is paused in the inspector is not typing to the machine.
            Event::Character(_) if self.inspector.is_paused() => {}
            Event::Character(character) => self.typing.add_character(character),
            Event::Function(number) if self.computer.is_editing() => {
                self.typing.add(&keys::function_key(number), Origin::Verbatim);
            }
            Event::Function(number) => {
                keys::function_key(number)
                    .into_iter()
                    .for_each(|key| self.computer.machine.keyboard.push(key));
            }
            Event::Control(b'T') => self.turbo = !self.turbo,
            Event::Tap(button) => self.buttons.tap(button),
            Event::Hold(button, is_down) => self.buttons.hold(button, is_down),
            Event::Paste(text) => self.paste(&text),
            Event::Control(_) | Event::Click(_) | Event::Drag(_) => {}
        }
        self.inspector.note_outside_change();
    }

    fn paste(&mut self, text: &str) {
        if text.len() > LARGEST_FILE {
            return self.notices.push_back(msg!(
                "Not pasted: over 1 MB",
                "1 MB より大きいので、はりつけられません。"
            ));
        }
        let keys = listing::keystrokes(text);
        if keys.contains(&code::ENTER) {
            // Whatever is on the screen below would become part of the pasted lines.
            self.typing.add(&[code::CLEAR_BELOW], Origin::Verbatim);
        }
        self.typing.add(&keys, Origin::Verbatim);
    }

    pub(super) fn press_buttons(&mut self) {
        let down = Button::ALL.map(|button| self.buttons.is_down(button));
        if self.buttons_down.replace(down) != Some(down) {
            for (button, is_down) in Button::ALL.into_iter().zip(down) {
                self.computer.machine.keyboard.set_held(button, is_down);
            }
            self.inspector.note_outside_change();
        }
    }
}
