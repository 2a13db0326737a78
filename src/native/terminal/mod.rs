//! The terminal, by way of crossterm.

mod draw;
mod keys;
mod paste;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crossterm::event::{self, MouseButton, MouseEventKind};
use crossterm::{clipboard, cursor, execute, queue, style, terminal};

use super::display_error::DisplayError;
use super::live::Backend;
use crate::apps::view::{Page, Palette};
use crate::apps::{Event, View, Viewport};
use crate::i18n::Language;
use keys::{Keyboard, Keys};
use paste::PasteDetector;

/// No more of a huge terminal is used.
const LARGEST: (usize, usize) = (400, 120);
const MOST_PANEL_ROWS: usize = 40;

/// Whether standard output may be coloured.
pub fn wants_color() -> bool {
    io::stdout().is_terminal() && !has_no_color() && takes_escape_codes()
}

fn has_no_color() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|it| !it.is_empty())
}

/// A Windows console prints them as text until they are turned on, which asking does.
fn takes_escape_codes() -> bool {
    #[cfg(windows)]
    return crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    true
}

pub struct Terminal {
    keys: Keys,
    /// Only where the terminal does not mark a paste.
    paste_detector: Option<PasteDetector>,
    language: Language,
    palette: Palette,
    /// Its columns and rows.
    size: (usize, usize),
    /// The rows that the last view left for a panel.
    panel_rows: usize,
    /// What the terminal shows, unless it must all be drawn again.
    shown: Option<(View, Page)>,
}

impl Terminal {
    pub fn require() -> Result<(), DisplayError> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Err(DisplayError::NotATerminal);
        }
        match std::env::var_os("TERM") {
            Some(name) if name == "dumb" => Err(DisplayError::DumbTerminal),
            _ if !takes_escape_codes() => Err(DisplayError::DumbTerminal),
            _ => Ok(()),
        }
    }

    pub fn open(language: Language) -> Result<Self, DisplayError> {
        // The message of a panic must land on the ordinary screen, where it can be read.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let palette = if has_no_color() { Palette::Plain } else { Palette::Colors };
        let mut opened = Self {
            keys: Keys::new(Keyboard::guess(std::env::var("XKB_DEFAULT_LAYOUT").ok(), language)),
            paste_detector: cfg!(windows).then(PasteDetector::default),
            language,
            palette,
            size: (0, 0),
            panel_rows: 0,
            shown: None,
        };
        opened.resize(terminal::size()?);
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide,
            event::EnableMouseCapture
        )?;
        if opened.paste_detector.is_none() {
            execute!(io::stdout(), event::EnableBracketedPaste)?;
        }
        Ok(opened)
    }

    fn resize(&mut self, size: (u16, u16)) {
        // A terminal that was never told its size says 0.
        let (columns, rows) = if size.0 == 0 || size.1 == 0 { (80, 24) } else { size };
        self.size = (LARGEST.0.min(columns.into()), LARGEST.1.min(rows.into()));
        self.shown = None;
    }

    fn mouse_event(&self, mouse: event::MouseEvent) -> Option<Event> {
        let target = self.shown.as_ref()?.1.target_at(mouse.column.into(), mouse.row.into())?;
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Some(Event::Click(target)),
            MouseEventKind::Drag(MouseButton::Left) => Some(Event::Drag(target)),
            _ => None,
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored: the terminal may be gone.
fn restore() {
    _ = execute!(io::stdout(), event::DisableBracketedPaste);
    _ = execute!(
        io::stdout(),
        event::DisableMouseCapture,
        style::ResetColor,
        cursor::Show,
        terminal::EnableLineWrap,
        terminal::LeaveAlternateScreen
    );
    _ = terminal::disable_raw_mode();
}

impl Backend for Terminal {
    fn poll(&mut self) -> Result<Vec<Event>, DisplayError> {
        let mut inputs = Vec::new();
        while event::poll(Duration::ZERO)? {
            inputs.push(event::read()?);
        }
        if let Some(detector) = &mut self.paste_detector {
            inputs = detector.filter(inputs);
        }
        let mut events = self.keys.next_frame();
        for input in inputs {
            match input {
                event::Event::Key(key) => events.extend(self.keys.events(key)),
                event::Event::Paste(text) => events.push(Event::Paste(text)),
                event::Event::Mouse(mouse) => events.extend(self.mouse_event(mouse)),
                // On Windows the size in the event is that of the scrollback, and one too large.
                event::Event::Resize(..) => self.resize(terminal::size()?),
                event::Event::FocusGained | event::Event::FocusLost => {}
            }
        }
        Ok(events)
    }

    fn show(&mut self, view: View, _title: &str) -> Result<(), DisplayError> {
        if self.shown.as_ref().is_some_and(|(shown, _)| *shown == view) {
            return Ok(());
        }
        let page = Page::new(&view, self.language, self.size, self.palette);
        self.panel_rows = Page::panel_rows(&view, self.language, self.size.1);
        let mut output = Vec::new();
        if self.shown.is_none() {
            queue!(output, style::ResetColor, terminal::Clear(terminal::ClearType::All))?;
        }
        draw::draw(&page, self.shown.as_ref().map(|(_, page)| page), &mut output)?;
        self.shown = Some((view, page));
        let mut stdout = io::stdout().lock();
        stdout.write_all(&output)?;
        Ok(stdout.flush()?)
    }

    fn viewport(&self) -> Viewport {
        let panel_rows = self.panel_rows.clamp(Viewport::FEWEST_ROWS, MOST_PANEL_ROWS);
        Viewport { language: self.language, panel_rows }
    }

    fn copy(&mut self, text: String) -> Result<(), DisplayError> {
        Ok(execute!(io::stdout(), clipboard::CopyToClipboard::to_clipboard_from(text))?)
    }
}
