//! What minifb lacks under X11, by way of a second connection to the server.

use minifb::{Key, Window, WindowOptions};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;

use crate::native::picture::Size;
use crate::native::window::input::{Inbox, Input};
use crate::native::window::{FIRST_SIZE, create, options};

const LEFT_BUTTON: u8 = 1;
/// The window that takes the clicks is clipped to its parent, so it never needs resizing.
const SIDE: u16 = i16::MAX as u16;

pub fn open(fills_screen: bool) -> minifb::Result<Window> {
    let Some((server, screen)) = fills_screen.then(|| x11rb::connect(None).ok()).flatten() else {
        return create(FIRST_SIZE, options());
    };
    let screen = &server.setup().roots[screen];
    let size =
        Size { width: screen.width_in_pixels.into(), height: screen.height_in_pixels.into() };
    let mut window = create(size, WindowOptions { borderless: true, title: false, ..options() })?;
    window.set_position(0, 0);
    ask_for_full_screen(&server, screen.root, &window);
    Ok(window)
}

/// Only the window manager can cover its own panels, and keep to one monitor of several.
fn ask_for_full_screen(server: &RustConnection, root: u32, window: &Window) -> Option<()> {
    // These are fixed by the Extended Window Manager Hints.
    const ADD: u32 = 1;
    const FROM_AN_APPLICATION: u32 = 1;

    let atom = |name: &[u8]| Some(server.intern_atom(false, name).ok()?.reply().ok()?.atom);
    let data = [ADD, atom(b"_NET_WM_STATE_FULLSCREEN")?, 0, FROM_AN_APPLICATION, 0];
    let message = ClientMessageEvent::new(32, id_of(window)?, atom(b"_NET_WM_STATE")?, data);
    let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    server.send_event(false, root, mask, message).ok()?.check().ok()
}

/// The server's number for `window`, if it is an X11 one.
fn id_of(window: &Window) -> Option<u32> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Xlib(handle) => Some(handle.window as _),
        _ => None,
    }
}

/// Hears of each click through an invisible window laid over minifb's, and of the keys that are
/// already down when the focus comes.
pub struct Listener {
    server: RustConnection,
    inbox: Inbox,
}

impl Listener {
    /// `None` if `window` is not an X11 one, or the server will not have it.
    pub fn attach(window: &Window, inbox: &Inbox) -> Option<Self> {
        let parent = id_of(window)?;
        let (server, _) = x11rb::connect(None).ok()?;
        let id = server.generate_id().ok()?;
        let clicks = EventMask::BUTTON_PRESS | EventMask::BUTTON1_MOTION;
        let (class, settings) =
            (WindowClass::INPUT_ONLY, CreateWindowAux::new().event_mask(clicks));
        let created = server.create_window(0, id, parent, 0, 0, SIDE, SIDE, 0, class, 0, &settings);
        created.ok()?.check().ok()?;
        server.map_window(id).ok()?.check().ok()?;
        let held_keys = ChangeWindowAttributesAux::new().event_mask(EventMask::KEYMAP_STATE);
        server.change_window_attributes(parent, &held_keys).ok()?.check().ok()?;

        // The focus may have come already.
        let keys = server.query_keymap().ok()?.reply().ok()?.keys;
        let listener = Self { server, inbox: inbox.clone() };
        inbox.push(listener.modifiers(&keys[1..]));
        Some(listener)
    }

    pub fn collect(&self) {
        // A round trip brings this connection level with minifb's.
        _ = self.server.get_input_focus().map(|asked| asked.reply());
        let (from_minifb, mut modifiers) = (self.inbox.take(), None);
        while let Ok(Some(event)) = self.server.poll_for_event() {
            match event {
                Event::ButtonPress(it) if it.detail == LEFT_BUTTON => {
                    self.inbox.touch(true, it.event_x, it.event_y);
                }
                Event::MotionNotify(it) => self.inbox.touch(false, it.event_x, it.event_y),
                Event::KeymapNotify(it) => modifiers = Some(self.modifiers(&it.keys)),
                _ => {}
            }
        }
        // The focus came before the keys that minifb has heard of.
        let touches = self.inbox.take();
        modifiers.into_iter().chain(from_minifb).chain(touches).for_each(|it| self.inbox.push(it));
    }

    fn modifiers(&self, keymap: &[u8]) -> Input {
        let key = |keycode| {
            let mapping = self.server.get_keyboard_mapping(keycode, 1).ok()?.reply().ok()?;
            modifier(*mapping.keysyms.first()?)
        };
        Input::Modifiers(keycodes_down(keymap).filter_map(key).collect())
    }
}

/// `keymap` has a bit for each keycode from 8, which is the lowest.
fn keycodes_down(keymap: &[u8]) -> impl Iterator<Item = u8> {
    (8..=u8::MAX).filter(|keycode| keymap[usize::from(keycode / 8 - 1)] >> (keycode % 8) & 1 == 1)
}

fn modifier(keysym: u32) -> Option<Key> {
    Some(match keysym {
        0xFFE1 => Key::LeftShift,
        0xFFE2 => Key::RightShift,
        0xFFE3 => Key::LeftCtrl,
        0xFFE4 => Key::RightCtrl,
        0xFFE9 => Key::LeftAlt,
        0xFFEA => Key::RightAlt,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keymap_starts_at_keycode_8() {
        let mut keymap = [0; 31];
        (keymap[0], keymap[5], keymap[30]) = (0b1, 0b100, 0x80);
        assert_eq!(keycodes_down(&keymap).collect::<Vec<_>>(), [8, 50, 255]);
    }
}
