//! The window on macOS, where minifb misses quick clicks, has the focus wrong, and lets Cmd+Q end the
//! process on the spot.

#![expect(unsafe_code, reason = "AppKit has only an Objective-C interface")]

use std::ptr::NonNull;

use block2::RcBlock;
use minifb::{Key, Window};
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, NSObject, NSObjectProtocol, ProtocolObject};
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{
    NSApplication, NSApplicationDelegate, NSApplicationTerminateReply, NSEvent, NSEventMask,
    NSEventModifierFlags, NSEventType, NSView, NSWindowCollectionBehavior,
};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::input::{Inbox, Input};
use super::{FIRST_SIZE, create, options};

pub fn open(fills_screen: bool) -> minifb::Result<Window> {
    let window = create(FIRST_SIZE, options())?;
    if fills_screen && let Some(own) = view_of(&window).and_then(|view| view.window()) {
        own.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        own.toggleFullScreen(None);
    }
    Ok(window)
}

pub fn has_focus(window: &mut Window) -> bool {
    view_of(window).and_then(|view| view.window()).is_some_and(|own| own.isKeyWindow())
}

/// The view in which minifb draws.
fn view_of(window: &Window) -> Option<Retained<NSView>> {
    let RawWindowHandle::AppKit(handle) = window.window_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: the handle points to a view that lives as long as `window`, on this, the main thread.
    unsafe { Retained::retain(handle.ns_view.as_ptr().cast()) }
}

define_class!(
    // SAFETY: NSObject asks nothing of a subclass, and this one has no `Drop`.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[ivars = Inbox]
    struct Delegate;

    // SAFETY: the protocol asks for nothing beyond what NSObject has.
    unsafe impl NSObjectProtocol for Delegate {}

    // SAFETY: the method has the signature that the protocol declares.
    unsafe impl NSApplicationDelegate for Delegate {
        /// Cmd+Q, the menu and the Dock all come here. The app then saves and ends as after Ctrl+Q.
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            self.ivars().push(Input::Quit);
            NSApplicationTerminateReply::TerminateCancel
        }
    }
);

pub struct Hook {
    /// The application holds it only weakly.
    _delegate: Retained<Delegate>,
    monitor: Retained<AnyObject>,
}

impl Hook {
    pub fn attach(window: &Window, inbox: &Inbox) -> Option<Self> {
        let (main_thread, view) = (MainThreadMarker::new()?, view_of(window)?);
        let delegate = Delegate::alloc(main_thread).set_ivars(inbox.clone());
        // SAFETY: this is how NSObject's `init` is called.
        let delegate: Retained<Delegate> = unsafe { msg_send![super(delegate), init] };
        let application = NSApplication::sharedApplication(main_thread);
        application.setDelegate(Some(ProtocolObject::from_ref(&*delegate)));

        let inbox = inbox.clone();
        let handler = RcBlock::new(move |event: NonNull<NSEvent>| {
            // SAFETY: AppKit keeps the event alive during the call.
            note(unsafe { event.as_ref() }, &view, &inbox);
            event.as_ptr()
        });
        let mask =
            NSEventMask::LeftMouseDown | NSEventMask::LeftMouseDragged | NSEventMask::KeyDown;
        // SAFETY: the handler gives back the event that it was given, and runs on the main thread.
        let monitor =
            unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(mask, &handler) }?;
        Some(Self { _delegate: delegate, monitor })
    }

    pub fn collect(&mut self) {}
}

impl Drop for Hook {
    fn drop(&mut self) {
        // SAFETY: it is the monitor that `attach` added, and it is removed once.
        unsafe { NSEvent::removeMonitor(&self.monitor) };
    }
}

/// Called before minifb sees `event`.
fn note(event: &NSEvent, view: &NSView, inbox: &Inbox) {
    if event.r#type() == NSEventType::KeyDown {
        inbox.push(modifiers(event.modifierFlags()));
    } else if event.window(view.mtm()) == view.window() {
        // AppKit counts upwards from the bottom.
        let place = view.convertPoint_fromView(event.locationInWindow(), None);
        let is_press = event.r#type() == NSEventType::LeftMouseDown;
        inbox.touch(is_press, place.x, view.bounds().size.height - place.y);
    }
}

fn modifiers(flags: NSEventModifierFlags) -> Input {
    // The numbers are IOKit's bits for the right-hand keys, such as `NX_DEVICERSHIFTKEYMASK`.
    let keys = [
        (NSEventModifierFlags::Shift, 0x4, Key::LeftShift, Key::RightShift),
        (NSEventModifierFlags::Control, 0x2000, Key::LeftCtrl, Key::RightCtrl),
        (NSEventModifierFlags::Option, 0x40, Key::LeftAlt, Key::RightAlt),
        (NSEventModifierFlags::Command, 0x10, Key::LeftSuper, Key::RightSuper),
    ];
    let held = keys.into_iter().filter_map(|(flag, right_bit, left, right): (_, usize, _, _)| {
        flags.contains(flag).then_some(if flags.bits() & right_bit == 0 { left } else { right })
    });
    Input::Modifiers(held.collect())
}
