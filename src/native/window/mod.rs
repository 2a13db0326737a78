//! The window, by way of minifb.

mod full_screen;
mod keys;
#[cfg(target_os = "linux")]
mod x11_mouse;

use std::cell::RefCell;
use std::rc::Rc;

use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};

use super::display_error::DisplayError;
use super::live::Backend;
use super::picture::{self, Layout, Size};
use crate::apps::{Event, Target, View, Viewport};
use crate::i18n::Language;
use keys::{Keys, SharedKeys};

/// Fits a 1366x768 laptop, with the screen at three times its size beside a panel.
const FIRST_SIZE: Size = Size { width: 1200, height: 660 };
/// minifb does not say when the window is uncovered, so it is drawn now and then regardless.
const FRAMES_BETWEEN_REDRAWS: u32 = 60;

pub struct Window {
    window: minifb::Window,
    language: Language,
    keys: Rc<RefCell<Keys>>,
    /// Kept open, since on X11 copied text lives only as long as this does.
    clipboard: Option<arboard::Clipboard>,
    shown: Option<Shown>,
    title: String,
    had_focus: bool,
    #[cfg(target_os = "linux")]
    x11_mouse: Option<x11_mouse::Mouse>,
    was_mouse_down: bool,
    /// What the mouse was last on with its button down.
    pressed: Option<Target>,
}

/// The mouse's button went down at this pixel, or is still down.
struct Touch {
    is_press: bool,
    x: usize,
    y: usize,
}

struct Shown {
    view: View,
    size: Size,
    layout: Layout,
    age: u32,
}

impl Window {
    pub fn open(language: Language) -> Result<Self, DisplayError> {
        bypass_input_method();
        let screen = full_screen::wanted_size();
        let Size { width, height } = screen.unwrap_or(FIRST_SIZE);
        let options = WindowOptions {
            borderless: screen.is_some(),
            title: screen.is_none(),
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new("sanmoku", width, height, options)
            .map_err(DisplayError::NoWindow)?;
        if screen.is_some() {
            full_screen::enter(&mut window);
        }
        // The caller keeps time.
        window.set_target_fps(0);
        let keys = Rc::new(RefCell::new(Keys::default()));
        window.set_input_callback(Box::new(SharedKeys(keys.clone())));
        Ok(Self {
            #[cfg(target_os = "linux")]
            x11_mouse: x11_mouse::Mouse::over(&window),
            was_mouse_down: false,
            window,
            language,
            keys,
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

    fn touches(&mut self) -> Vec<Touch> {
        #[cfg(target_os = "linux")]
        if let Some(mouse) = &self.x11_mouse {
            return mouse.touches();
        }
        let is_down = self.window.get_mouse_down(MouseButton::Left);
        let is_press = !std::mem::replace(&mut self.was_mouse_down, is_down);
        let place = self.window.get_unscaled_mouse_pos(MouseMode::Discard).filter(|_| is_down);
        place.map(|(x, y)| Touch { is_press, x: x as usize, y: y as usize }).into_iter().collect()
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
        self.window.update();
        let has_focus = self.window.is_active();
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            self.keys.borrow_mut().release_all();
        }
        let mut events = self.keys.borrow_mut().take_events();
        for event in events.iter_mut().filter(|event| **event == Event::Control(b'V')) {
            // A clipboard that holds no text has nothing to paste.
            let text = self.clipboard().ok().and_then(|clipboard| clipboard.get_text().ok());
            *event = Event::Paste(text.unwrap_or_default());
        }
        events.extend(self.touches().iter().filter_map(|touch| self.mouse_event(touch)));
        if !self.window.is_open() {
            events.push(Event::Control(b'Q'));
        }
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
        self.shown = Some(Shown { view, size, layout, age: 0 });
        (self.window.update_with_buffer(&canvas.pixels, size.width, size.height))
            .map_err(DisplayError::CannotDraw)
    }

    fn viewport(&self) -> Viewport {
        Viewport { language: self.language, panel_rows: picture::panel_rows(self.size()) }
    }

    fn copy(&mut self, text: String) -> Result<(), DisplayError> {
        self.clipboard().and_then(|it| it.set_text(text)).map_err(DisplayError::Clipboard)
    }
}

/// minifb crashes if `XMODIFIERS` names an input method that is not running. The machine has its
/// own kana input, so it needs none.
#[allow(unsafe_code)]
fn bypass_input_method() {
    if std::env::var_os("XMODIFIERS").is_some() {
        // SAFETY: `Live::open` is called before any other thread exists.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }
}
