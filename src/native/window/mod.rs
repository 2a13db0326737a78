//! The window, by way of minifb.

mod keys;
#[cfg(target_os = "linux")]
mod x11_mouse;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, anyhow};
use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};

use super::live::Backend;
use crate::apps::canvas::{Canvas, SCREEN_SIZE, Size};
use crate::apps::view::Grid;
use crate::apps::{Event, View};
use keys::{Keys, SharedKeys};

/// Fits a 1366x768 laptop, with the screen at three times its size, or twice beside a panel.
const FIRST_SIZE: Size = Size { width: 1200, height: 660 };
const PANEL_ROWS: usize = 32;
/// minifb does not say when the window is uncovered, so it is drawn now and then regardless.
const FRAMES_BETWEEN_REDRAWS: u32 = 60;

pub struct Window {
    window: minifb::Window,
    keys: Rc<RefCell<Keys>>,
    /// Kept open, since on X11 copied text lives only as long as this does.
    clipboard: Option<arboard::Clipboard>,
    shown: Option<Shown>,
    title: String,
    had_focus: bool,
    #[cfg(target_os = "linux")]
    x11_mouse: Option<x11_mouse::Mouse>,
    was_mouse_down: bool,
    /// The cell that the mouse was last on with its button down.
    pressed_cell: Option<(usize, usize)>,
}

/// The mouse's button went down at this pixel, or is still down.
struct Touch {
    is_press: bool,
    x: usize,
    y: usize,
}

struct Shown {
    view: View,
    status: Grid,
    size: Size,
    canvas: Canvas,
    age: u32,
}

impl Window {
    pub fn open() -> anyhow::Result<Self> {
        bypass_input_method();
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window =
            minifb::Window::new("sanmoku", FIRST_SIZE.width, FIRST_SIZE.height, options)
                .map_err(|error| anyhow!("cannot open a window ({error:?})"))?;
        // The caller keeps time.
        window.set_target_fps(0);
        let keys = Rc::new(RefCell::new(Keys::default()));
        window.set_input_callback(Box::new(SharedKeys(keys.clone())));
        Ok(Self {
            #[cfg(target_os = "linux")]
            x11_mouse: x11_mouse::Mouse::over(&window),
            was_mouse_down: false,
            window,
            keys,
            clipboard: None,
            shown: None,
            title: String::new(),
            had_focus: false,
            pressed_cell: None,
        })
    }

    fn clipboard(&mut self) -> anyhow::Result<&mut arboard::Clipboard> {
        let clipboard = self.clipboard.take().map_or_else(arboard::Clipboard::new, Ok);
        Ok(self.clipboard.insert(clipboard.context("there is no clipboard")?))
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
        let cell = self.cell_under(touch);
        let has_moved = std::mem::replace(&mut self.pressed_cell, cell) != cell;
        let (column, row) = cell?;
        match touch.is_press {
            true => Some(Event::Click { column, row }),
            false => has_moved.then_some(Event::Drag { column, row }),
        }
    }

    fn cell_under(&self, &Touch { x, y, .. }: &Touch) -> Option<(usize, usize)> {
        let Shown { view, canvas, size, .. } = self.shown.as_ref()?;
        let (scale, corner) = canvas.fit(*size);
        let x = (x.checked_sub(corner.x)? / scale).checked_sub(canvas.screen_at.x)?;
        let y = (y.checked_sub(corner.y)? / scale).checked_sub(canvas.screen_at.y)?;
        let side = SCREEN_SIZE.width / view.screen.width;
        (x < SCREEN_SIZE.width && y < SCREEN_SIZE.height).then_some((x / side, y / side))
    }
}

impl Backend for Window {
    fn poll(&mut self) -> anyhow::Result<Vec<Event>> {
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

    fn show(&mut self, view: &View, status: &Grid, title: &str) -> anyhow::Result<()> {
        if self.title != title {
            self.title = title.to_owned();
            self.window.set_title(title);
        }
        let (width, height) = self.window.get_size();
        let size = Size { width: width.max(1), height: height.max(1) };
        if let Some(shown) = &mut self.shown
            && (&shown.view, &shown.status, shown.size) == (view, status, size)
            && shown.age < FRAMES_BETWEEN_REDRAWS
        {
            shown.age += 1;
            return Ok(());
        }
        let canvas = Canvas::of_window(view, status);
        let pixels = canvas.fitted(size, |color| {
            let [red, green, blue] = color.rgb();
            u32::from_be_bytes([0, red, green, blue])
        });
        self.shown =
            Some(Shown { view: view.clone(), status: status.clone(), size, canvas, age: 0 });
        (self.window.update_with_buffer(&pixels, size.width, size.height))
            .map_err(|error| anyhow!("cannot draw in the window ({error:?})"))
    }

    fn panel_rows(&self) -> usize {
        PANEL_ROWS
    }

    fn copy(&mut self, text: String) -> anyhow::Result<()> {
        self.clipboard()?.set_text(text).context("cannot copy")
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
