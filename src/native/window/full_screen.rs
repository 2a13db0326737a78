//! Filling the screen, which minifb has no call for.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::native::Live;
use crate::native::picture::Size;

static IS_WANTED: AtomicBool = AtomicBool::new(false);

impl Live {
    /// Has any window that is opened from now on fill the screen.
    pub fn prefer_full_screen() {
        IS_WANTED.store(true, Relaxed);
    }
}

/// The size of the screen, if the window is to fill it and the system tells.
pub fn wanted_size() -> Option<Size> {
    let (width, height) = IS_WANTED.load(Relaxed).then(screen_size)??;
    (width > 0 && height > 0).then_some(Size { width, height })
}

/// Puts `window`, which has the screen's size and no border, over everything else.
pub fn enter(window: &mut minifb::Window) {
    window.set_position(0, 0);
    #[cfg(target_os = "linux")]
    ask_window_manager(window);
}

#[cfg(target_os = "linux")]
fn screen_size() -> Option<(usize, usize)> {
    use x11rb::connection::Connection;
    let (connection, screen) = x11rb::connect(None).ok()?;
    let screen = &connection.setup().roots[screen];
    Some((screen.width_in_pixels.into(), screen.height_in_pixels.into()))
}

/// Only the window manager can cover its own panels, and keep to one monitor of several.
#[cfg(target_os = "linux")]
fn ask_window_manager(window: &minifb::Window) -> Option<()> {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};
    // These are fixed by the Extended Window Manager Hints.
    const ADD: u32 = 1;
    const FROM_AN_APPLICATION: u32 = 1;

    let (connection, screen) = x11rb::connect(None).ok()?;
    let atom = |name: &[u8]| Some(connection.intern_atom(false, name).ok()?.reply().ok()?.atom);
    let data = [ADD, atom(b"_NET_WM_STATE_FULLSCREEN")?, 0, FROM_AN_APPLICATION, 0];
    let id = super::x11_mouse::id_of(window)?;
    let message = ClientMessageEvent::new(32, id, atom(b"_NET_WM_STATE")?, data);
    let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    let root = connection.setup().roots[screen].root;
    connection.send_event(false, root, mask, message).ok()?.check().ok()
}

#[cfg(windows)]
#[allow(unsafe_code)]
fn screen_size() -> Option<(usize, usize)> {
    const SM_CXSCREEN: i32 = 0;
    const SM_CYSCREEN: i32 = 1;
    // SAFETY: it takes any number, and gives 0 for one that it does not know.
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn GetSystemMetrics(index: i32) -> i32;
    }
    let pixels = |index| GetSystemMetrics(index).try_into().ok();
    Some((pixels(SM_CXSCREEN)?, pixels(SM_CYSCREEN)?))
}

#[cfg(not(any(target_os = "linux", windows)))]
fn screen_size() -> Option<(usize, usize)> {
    None
}
