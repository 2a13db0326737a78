//! What a person does at the window, in the order in which the system tells of it.
//!
//! It is caught in callbacks, since asking once a frame would miss a quick tap.

use std::cell::RefCell;
use std::rc::Rc;

use minifb::{InputCallback, Key};

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    /// A key went down or repeated, or came up.
    Key(Key, bool),
    Text(char),
    /// The Shift, Ctrl, Alt and Command keys that are down, wherever they were pressed.
    #[allow(dead_code, reason = "only some systems tell")]
    Modifiers(Vec<Key>),
    Touch(Touch),
    FocusLost,
    Quit,
}

/// The mouse's button or a finger went down at this pixel, or moved to it.
#[derive(Debug, PartialEq, Eq)]
pub struct Touch {
    pub is_press: bool,
    pub x: usize,
    pub y: usize,
}

/// The inputs that have come since the last frame. Its clones share them.
#[derive(Clone, Default)]
pub struct Inbox(Rc<RefCell<Vec<Input>>>);

impl Inbox {
    pub fn push(&self, input: Input) {
        self.0.borrow_mut().push(input);
    }

    /// A drag goes on beyond the window's top and left edges, where there is nothing to touch.
    pub fn touch(&self, is_press: bool, x: impl Into<f64>, y: impl Into<f64>) {
        let (x, y) = (x.into(), y.into());
        if x >= 0.0 && y >= 0.0 {
            self.push(Input::Touch(Touch { is_press, x: x as usize, y: y as usize }));
        }
    }

    pub fn take(&self) -> Vec<Input> {
        self.0.take()
    }
}

impl InputCallback for Inbox {
    fn add_char(&mut self, character: u32) {
        self.push(Input::Text(char::from_u32(character).unwrap_or_default()));
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        self.push(Input::Key(key, is_down));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_out_of_the_window_does_not_land_on_its_edge() {
        let inbox = Inbox::default();
        inbox.touch(true, 3.9, 0);
        inbox.touch(false, -0.5, 20);
        inbox.touch(false, 20, -1);
        assert_eq!(inbox.take(), [Input::Touch(Touch { is_press: true, x: 3, y: 0 })]);
    }
}
