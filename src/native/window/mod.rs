//! The window, by way of minifb.

mod input;
mod keys;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};

use super::display_error::DisplayError;
use super::live::Backend;
use super::picture::{self, Canvas, Layout, Size};
use crate::apps::{Event, Target, View, Viewport};
use crate::i18n::Language;
use input::{Inbox, Input, Touch};
use keys::Keys;

/// Fits a 1366x768 laptop, with the screen at three times its size beside a panel.
const FIRST_SIZE: Size = Size { width: 1200, height: 660 };
/// minifb does not say when the window is uncovered, so it is drawn now and then regardless.
const FRAMES_BETWEEN_REDRAWS: u32 = 60;

pub struct Window {
    /// Fields are dropped in order: this before the window, and the window before its pixels.
    hook: Option<system::Hook>,
    window: minifb::Window,
    language: Language,
    inbox: Inbox,
    keys: Keys,
    /// Kept open, since on X11 copied text lives only as long as this does.
    clipboard: Option<arboard::Clipboard>,
    shown: Option<Shown>,
    title: String,
    had_focus: bool,
    was_mouse_down: bool,
    /// What the mouse was last on with its button down.
    pressed: Option<Target>,
}

struct Shown {
    view: View,
    size: Size,
    layout: Layout,
    age: u32,
    /// On Windows, minifb keeps a pointer to the pixels and reads them at every repaint.
    _canvas: Canvas,
}

fn options() -> WindowOptions {
    WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() }
}

fn create(size: Size, options: WindowOptions) -> minifb::Result<minifb::Window> {
    minifb::Window::new("sanmoku", size.width, size.height, options)
}

impl Window {
    pub fn open(language: Language, fills_screen: bool) -> Result<Self, DisplayError> {
        let mut window = system::open(fills_screen).map_err(DisplayError::NoWindow)?;
        // The caller keeps time.
        window.set_target_fps(0);
        let inbox = Inbox::default();
        window.set_input_callback(Box::new(inbox.clone()));
        let hook = system::Hook::attach(&window, &inbox);
        // On macOS, minifb follows a null pointer at any click that comes before its first update.
        window.update();
        Ok(Self {
            hook,
            was_mouse_down: false,
            window,
            language,
            inbox,
            keys: Keys::default(),
            clipboard: None,
            shown: None,
            title: String::new(),
            had_focus: false,
            pressed: None,
        })
    }

    fn clipboard(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.clipboard.take().map_or_else(arboard::Clipboard::new, Ok);
        Ok(self.clipboard.insert(clipboard?))
    }

    /// What has happened since the last call.
    fn inputs(&mut self) -> Vec<Input> {
        self.window.update();
        match &mut self.hook {
            Some(hook) => hook.collect(),
            None => self.sample_mouse(),
        }
        let has_focus = system::has_focus(&mut self.window);
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            self.inbox.push(Input::FocusLost);
        }
        if !self.window.is_open() {
            self.inbox.push(Input::Quit);
        }
        self.inbox.take()
    }

    /// minifb only says whether the button is down now, so this misses a click that begins and ends
    /// within one frame, as a tap on a touch screen does.
    fn sample_mouse(&mut self) {
        let is_down = self.window.get_mouse_down(MouseButton::Left);
        let is_press = !std::mem::replace(&mut self.was_mouse_down, is_down);
        if is_down && let Some((x, y)) = self.window.get_unscaled_mouse_pos(MouseMode::Discard) {
            self.inbox.touch(is_press, x, y);
        }
    }

    fn mouse_event(&mut self, touch: &Touch) -> Option<Event> {
        let Shown { view, layout, .. } = self.shown.as_ref()?;
        let target = layout.target_at(view, touch.x, touch.y);
        let has_moved = std::mem::replace(&mut self.pressed, target) != target;
        match touch.is_press {
            true => target.map(Event::Click),
            false => target.filter(|_| has_moved).map(Event::Drag),
        }
    }

    fn size(&self) -> Size {
        let (width, height) = self.window.get_size();
        Size { width: width.max(1), height: height.max(1) }
    }
}

impl Backend for Window {
    fn poll(&mut self) -> Result<Vec<Event>, DisplayError> {
        let mut after_keys = Vec::new();
        for input in self.inputs() {
            match input {
                Input::Key(key, true) => self.keys.press(key),
                Input::Key(key, false) => self.keys.release(key),
                Input::Text(character) => self.keys.text(character),
                Input::Modifiers(held) => self.keys.set_modifiers(held),
                Input::FocusLost => self.keys.release_all(),
                Input::Touch(touch) => after_keys.extend(self.mouse_event(&touch)),
                Input::Quit => after_keys.push(Event::Control(b'Q')),
            }
        }
        let mut events = self.keys.take_events();
        for event in events.iter_mut().filter(|event| **event == Event::Control(b'V')) {
            // A clipboard that holds no text has nothing to paste.
            let text = self.clipboard().ok().and_then(|clipboard| clipboard.get_text().ok());
            *event = Event::Paste(text.unwrap_or_default());
        }
        events.extend(after_keys);
        Ok(events)
    }

    fn show(&mut self, view: View, title: &str) -> Result<(), DisplayError> {
        if self.title != title {
            self.title = title.to_owned();
            self.window.set_title(title);
        }
        let size = self.size();
        if let Some(shown) = &mut self.shown
            && (&shown.view, shown.size) == (&view, size)
            && shown.age < FRAMES_BETWEEN_REDRAWS
        {
            shown.age += 1;
            return Ok(());
        }
        let layout = Layout::new(&view, self.language, size);
        let canvas = picture::draw(&view, &layout, size);
        (self.window.update_with_buffer(&canvas.pixels, size.width, size.height))
            .map_err(DisplayError::CannotDraw)?;
        // Only now has minifb let go of the old pixels.
        self.shown = Some(Shown { view, size, layout, age: 0, _canvas: canvas });
        Ok(())
    }

    fn viewport(&self) -> Viewport {
        Viewport { language: self.language, panel_rows: picture::panel_rows(self.size()) }
    }

    fn copy(&mut self, text: String) -> Result<(), DisplayError> {
        self.clipboard().and_then(|it| it.set_text(text)).map_err(DisplayError::Clipboard)
    }
}
