//! The window on Windows. Its messages are read here before minifb, which misses Alt and quick clicks.

#![expect(unsafe_code, reason = "Windows has only a C interface")]

use minifb::{Key, Window, WindowOptions};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::SystemServices::MK_LBUTTON;
use windows_sys::Win32::UI::Input::Ime::ImmAssociateContext;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyState, VK_CONTROL, VK_LCONTROL, VK_LMENU, VK_LSHIFT, VK_MENU, VK_PROCESSKEY, VK_RCONTROL,
    VK_RMENU, VK_RSHIFT, VK_SHIFT,
};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, RemoveWindowSubclass, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetSystemMetrics, KF_EXTENDED, SM_CXSCREEN, SM_CYSCREEN, WM_KEYDOWN, WM_KEYUP, WM_LBUTTONDOWN,
    WM_MOUSEMOVE, WM_SYSKEYDOWN, WM_SYSKEYUP,
};

use super::input::{Inbox, Input};
use super::{FIRST_SIZE, create, options};
use crate::native::picture::Size;

pub fn open(fills_screen: bool) -> minifb::Result<Window> {
    let mut window = match fills_screen.then(screen_size).flatten() {
        // With `borderless` alone, Windows would still add a title bar.
        Some(size) => create(size, WindowOptions { none: true, ..options() })?,
        None => create(FIRST_SIZE, options())?,
    };
    if fills_screen {
        window.set_position(0, 0);
    }
    // The machine has its own kana input, so the window gets no input method.
    // SAFETY: the handle is that of a live window, and a null context is allowed.
    unsafe { ImmAssociateContext(window.get_window_handle(), std::ptr::null_mut()) };
    Ok(window)
}

fn screen_size() -> Option<Size> {
    // SAFETY: the call touches none of our memory. It gives 0 if it fails.
    let pixels = |index| unsafe { GetSystemMetrics(index) }.try_into().ok().filter(|&it| it > 0);
    Some(Size { width: pixels(SM_CXSCREEN)?, height: pixels(SM_CYSCREEN)? })
}

pub fn has_focus(window: &mut Window) -> bool {
    window.is_active()
}

pub struct Hook {
    window: HWND,
    /// Boxed, since Windows keeps its address.
    _inbox: Box<Inbox>,
}

impl Hook {
    pub fn attach(window: &Window, inbox: &Inbox) -> Option<Self> {
        let (window, inbox) = (window.get_window_handle(), Box::new(inbox.clone()));
        let address = (&raw const *inbox).expose_provenance();
        // SAFETY: this thread owns the window, and `drop` ends the calls before `inbox` is freed.
        let is_set = unsafe { SetWindowSubclass(window, Some(intercept), 0, address) } != 0;
        is_set.then(|| Self { window, _inbox: inbox })
    }

    pub fn collect(&mut self) {}
}

impl Drop for Hook {
    fn drop(&mut self) {
        // SAFETY: it undoes `attach`, on the same thread.
        unsafe { RemoveWindowSubclass(self.window, Some(intercept), 0) };
    }
}

unsafe extern "system" fn intercept(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _id: usize,
    inbox: usize,
) -> LRESULT {
    // SAFETY: it is the address that `Hook::attach` gave, of an inbox that the hook keeps alive.
    let inbox = unsafe { &*std::ptr::with_exposed_provenance::<Inbox>(inbox) };
    // A place for the mouse. For a key, the upper word holds flags.
    let (low, high) = (lparam as i16, (lparam >> 16) as i16);
    match message {
        WM_LBUTTONDOWN => inbox.touch(true, low, high),
        WM_MOUSEMOVE if wparam as u32 & MK_LBUTTON != 0 => inbox.touch(false, low, high),
        WM_KEYDOWN | WM_SYSKEYDOWN | WM_KEYUP | WM_SYSKEYUP => {
            let is_down = matches!(message, WM_KEYDOWN | WM_SYSKEYDOWN);
            let is_right = high as u32 & KF_EXTENDED != 0;
            match wparam as u16 {
                // An input method has used this key, but minifb would type it too.
                VK_PROCESSKEY if is_down => return 0,
                VK_MENU if is_right => inbox.push(Input::Key(Key::RightAlt, is_down)),
                VK_MENU => inbox.push(Input::Key(Key::LeftAlt, is_down)),
                VK_SHIFT | VK_CONTROL => {}
                _ if is_down => inbox.push(modifiers()),
                _ => {}
            }
        }
        _ => {}
    }
    // SAFETY: the message goes on to minifb as it came.
    unsafe { DefSubclassProc(window, message, wparam, lparam) }
}

/// As they were when the message in hand was sent.
fn modifiers() -> Input {
    let keys = [
        (VK_LSHIFT, Key::LeftShift),
        (VK_RSHIFT, Key::RightShift),
        (VK_LCONTROL, Key::LeftCtrl),
        (VK_RCONTROL, Key::RightCtrl),
        (VK_LMENU, Key::LeftAlt),
        (VK_RMENU, Key::RightAlt),
    ];
    // SAFETY: the call touches none of our memory.
    let held = |(code, key): (u16, Key)| (unsafe { GetKeyState(code.into()) } < 0).then_some(key);
    Input::Modifiers(keys.into_iter().filter_map(held).collect())
}
