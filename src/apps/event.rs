//! What a person does, in the machine's terms.

use super::Target;
use crate::listing::keystrokes;
use crate::machine::Button;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key's code, again for each repeat. Letters are capitals unless Shift is held.
    Type(u8),
    /// A character such as `ー`, whose codes depend on whether it is typed in a string.
    Character(char),
    /// F1 is 1.
    Function(u8),
    /// Ctrl and this capital letter.
    Control(u8),
    /// A button went down, perhaps too briefly for a program to see unless it is held for it.
    Tap(Button),
    /// A button is now down, or now up.
    Hold(Button, bool),
    Paste(String),
    /// The mouse's button went down.
    Click(Target),
    /// The mouse moved onto another cell or square with its button down.
    Drag(Target),
}

impl Event {
    /// The events for a character from the keyboard, whose letters are small unless Shift is held.
    pub fn typing(character: char) -> Vec<Self> {
        let keys = match character {
            'a'..='z' => vec![character.to_ascii_uppercase() as u8],
            'A'..='Z' => vec![character.to_ascii_lowercase() as u8],
            ' '..='~' => vec![character as u8],
            _ if character.is_control() => Vec::new(),
            _ => {
                let in_code = keystrokes(&format!("A{character}")).split_off(1);
                let in_string = keystrokes(&format!("\"{character}")).split_off(1);
                if in_code != in_string || in_code == b"?" {
                    return vec![Self::Character(character)];
                }
                in_code
            }
        };
        keys.into_iter().map(Self::Type).collect()
    }

    /// The picture that Alt types with a digit or a letter from A to V.
    pub fn graphic(key: char, shift: bool) -> Option<Self> {
        let first = if shift { 0x80 } else { 0xE0 };
        Some(Self::Type(first + key.to_digit(32)? as u8))
    }
}
