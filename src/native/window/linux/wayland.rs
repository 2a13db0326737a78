//! What minifb lacks under Wayland: quick clicks, and touch screens.

use minifb::Window;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use wayland_client::backend::Backend;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_pointer::{self, ButtonState, WlPointer};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::protocol::wl_touch::{self, WlTouch};
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, WEnum};

use crate::native::window::input::Inbox;

/// `BTN_LEFT` among Linux's input event codes.
const LEFT_BUTTON: u32 = 0x110;

/// Whether the compositor draws title bars. GNOME's leaves that to each program.
pub fn has_title_bars() -> bool {
    let connection = Connection::connect_to_env().ok();
    connection.and_then(|it| registry_queue_init::<Seat>(&it).ok()).is_some_and(|(globals, _)| {
        let offered = globals.contents().clone_list();
        offered.iter().any(|global| global.interface == "zxdg_decoration_manager_v1")
    })
}

/// A second pointer on minifb's own connection, since no other is told about its window.
pub struct Listener {
    queue: EventQueue<Seat>,
    seat: Seat,
}

#[derive(Default)]
struct Seat {
    inbox: Inbox,
    pointer: Option<WlPointer>,
    touch_screen: Option<WlTouch>,
    place: (f64, f64),
    is_down: bool,
}

impl Listener {
    /// `None` if `window` is not a Wayland one.
    #[expect(unsafe_code, reason = "minifb lends its connection only as a pointer")]
    pub fn attach(window: &Window, inbox: &Inbox) -> Option<Self> {
        let RawDisplayHandle::Wayland(handle) = window.display_handle().ok()?.as_raw() else {
            return None;
        };
        // SAFETY: the connection lives as long as `window`, and a hook is dropped before its window.
        let backend = unsafe { Backend::from_foreign_display(handle.display.as_ptr().cast()) };
        let (globals, queue) = registry_queue_init(&Connection::from_backend(backend)).ok()?;
        globals.bind::<WlSeat, _, _>(&queue.handle(), 5..=5, ()).ok()?;
        Some(Self { queue, seat: Seat { inbox: inbox.clone(), ..Seat::default() } })
    }

    /// minifb's update has read the events from the socket, and it reports any failure.
    pub fn collect(&mut self) {
        _ = self.queue.dispatch_pending(&mut self.seat);
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Seat {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<WlSeat, ()> for Seat {
    fn event(
        state: &mut Self,
        seat: &WlSeat,
        event: wl_seat::Event,
        (): &(),
        _: &Connection,
        queue: &QueueHandle<Self>,
    ) {
        let wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } = event else {
            return;
        };
        // A device may have been plugged in or pulled out, so both are asked for afresh.
        state.pointer.take().inspect(WlPointer::release);
        state.touch_screen.take().inspect(WlTouch::release);
        state.pointer = has.contains(Capability::Pointer).then(|| seat.get_pointer(queue, ()));
        state.touch_screen = has.contains(Capability::Touch).then(|| seat.get_touch(queue, ()));
    }
}

impl Dispatch<WlPointer, ()> for Seat {
    fn event(
        seat: &mut Self,
        _: &WlPointer,
        event: wl_pointer::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        let was_down = seat.is_down;
        match event {
            wl_pointer::Event::Enter { surface_x: x, surface_y: y, .. } => {
                (seat.place, seat.is_down) = ((x, y), false);
            }
            wl_pointer::Event::Motion { surface_x: x, surface_y: y, .. } => seat.place = (x, y),
            wl_pointer::Event::Button { button: LEFT_BUTTON, state, .. } => {
                seat.is_down = state == WEnum::Value(ButtonState::Pressed);
            }
            _ => return,
        }
        if seat.is_down {
            seat.inbox.touch(!was_down, seat.place.0, seat.place.1);
        }
    }
}

impl Dispatch<WlTouch, ()> for Seat {
    fn event(
        seat: &mut Self,
        _: &WlTouch,
        event: wl_touch::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_touch::Event::Down { x, y, .. } => seat.inbox.touch(true, x, y),
            wl_touch::Event::Motion { x, y, .. } => seat.inbox.touch(false, x, y),
            _ => {}
        }
    }
}
