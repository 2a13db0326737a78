//! Every click under X11.
//!
//! minifb only says whether the button is down now, so it misses a click that begins and ends within
//! one frame, as a tap on a touch screen or through a remote desktop does. An invisible window laid
//! over its own is sent each one.

use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, WindowClass};
use x11rb::rust_connection::RustConnection;

use super::Touch;

const LEFT_BUTTON: u8 = 1;
/// It is clipped to its parent, so it never needs resizing.
const SIDE: u16 = i16::MAX as u16;

/// The server's number for `window`, if it is an X11 one.
pub fn id_of(window: &minifb::Window) -> Option<u32> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Xlib(handle) => handle.window.try_into().ok(),
        _ => None,
    }
}

pub struct Mouse(RustConnection);

impl Mouse {
    /// `None` if `window` is not an X11 one, or the server will not have it.
    pub fn over(window: &minifb::Window) -> Option<Self> {
        let parent = id_of(window)?;
        let (connection, _) = RustConnection::connect(None).ok()?;
        let id = connection.generate_id().ok()?;
        let wanted = EventMask::BUTTON_PRESS | EventMask::BUTTON1_MOTION;
        let (class, settings) =
            (WindowClass::INPUT_ONLY, CreateWindowAux::new().event_mask(wanted));
        let created =
            connection.create_window(0, id, parent, 0, 0, SIDE, SIDE, 0, class, 0, &settings);
        created.ok()?.check().ok()?;
        connection.map_window(id).ok()?.check().ok()?;
        Some(Self(connection))
    }

    /// What has happened since the last call.
    pub fn touches(&self) -> Vec<Touch> {
        let touch = |event| {
            let (is_press, x, y) = match event {
                Event::ButtonPress(it) if it.detail == LEFT_BUTTON => {
                    (true, it.event_x, it.event_y)
                }
                Event::MotionNotify(it) => (false, it.event_x, it.event_y),
                _ => return None,
            };
            Some(Touch { is_press, x: x.try_into().ok()?, y: y.try_into().ok()? })
        };
        std::iter::from_fn(|| self.0.poll_for_event().ok()?).filter_map(touch).collect()
    }
}
