//! The window on Linux.
//!
//! minifb prefers Wayland, but X11 is tried first, since nearly every Wayland desktop serves that too.
//! Only there does the window have a title bar under GNOME, a clipboard and a way to fill the screen.

mod wayland;
mod x11;

use std::ffi::OsStr;

use minifb::{Window, WindowOptions};

use super::input::Inbox;
use super::{FIRST_SIZE, create, options};

pub fn open(fills_screen: bool) -> minifb::Result<Window> {
    // minifb fails if this names an input method that is not running. The machine has its own kana
    // input, so it needs none.
    if std::env::var_os("XMODIFIERS").is_some() {
        set_variable("XMODIFIERS", Some("@im=none".as_ref()));
    }
    let Some(compositor) = std::env::var_os("WAYLAND_DISPLAY") else {
        return x11::open(fills_screen);
    };
    set_variable("WAYLAND_DISPLAY", None);
    let under_x11 = x11::open(fills_screen);
    set_variable("WAYLAND_DISPLAY", Some(&compositor));
    // minifb complains on standard output if it asks for a title bar and gets none.
    under_x11.or_else(|_| {
        create(FIRST_SIZE, WindowOptions { borderless: !wayland::has_title_bars(), ..options() })
    })
}

#[expect(unsafe_code, reason = "minifb takes these choices only from the environment")]
fn set_variable(name: &str, value: Option<&OsStr>) {
    // SAFETY: `Live::open` is called before any other thread exists.
    unsafe {
        match value {
            Some(value) => std::env::set_var(name, value),
            None => std::env::remove_var(name),
        }
    }
}

pub fn has_focus(window: &mut Window) -> bool {
    window.is_active()
}

pub enum Hook {
    X11(Box<x11::Listener>),
    Wayland(wayland::Listener),
}

impl Hook {
    pub fn attach(window: &Window, inbox: &Inbox) -> Option<Self> {
        let under_x11 = x11::Listener::attach(window, inbox).map(|it| Self::X11(Box::new(it)));
        under_x11.or_else(|| wayland::Listener::attach(window, inbox).map(Self::Wayland))
    }

    pub fn collect(&mut self) {
        match self {
            Self::X11(listener) => listener.collect(),
            Self::Wayland(listener) => listener.collect(),
        }
    }
}
