//! The terminal, by way of crossterm.

mod keys;
mod page;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crossterm::event::{self, MouseButton, MouseEventKind};
use crossterm::{clipboard, cursor, execute, queue, style, terminal};

use super::live::Backend;
use crate::apps::view::Grid;
use crate::apps::{Event, View};
use crate::machine::Screen;
use keys::Keys;
use page::Page;

const MOST_PANEL_ROWS: usize = 40;

pub struct Terminal {
    keys: Keys,
    columns: usize,
    rows: usize,
    /// What the terminal shows, unless it must all be drawn again.
    shown: Option<Page>,
}

impl Terminal {
    pub fn require() -> anyhow::Result<()> {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        anyhow::ensure!(is_terminal, "this is not a terminal");
        anyhow::ensure!(
            std::env::var_os("TERM").is_none_or(|name| name != "dumb"),
            "this terminal cannot move its cursor"
        );
        Ok(())
    }

    pub fn open() -> anyhow::Result<Self> {
        // The message of a panic must land on the ordinary screen, where it can be read.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let mut opened = Self { keys: Keys::default(), columns: 0, rows: 0, shown: None };
        opened.resize(terminal::size()?);
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide,
            event::EnableMouseCapture
        )?;
        // The old Windows console has no such thing, and pastes as if by typing.
        _ = execute!(io::stdout(), event::EnableBracketedPaste);
        Ok(opened)
    }

    fn resize(&mut self, size: (u16, u16)) {
        // A terminal that was never told its size says 0.
        let (columns, rows) = if size.0 == 0 || size.1 == 0 { (80, 24) } else { size };
        (self.columns, self.rows, self.shown) = (columns.into(), rows.into(), None);
    }

    fn mouse_event(&self, mouse: event::MouseEvent) -> Option<Event> {
        let (column, row) =
            self.shown.as_ref()?.screen_cell(mouse.column.into(), mouse.row.into())?;
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Some(Event::Click { column, row }),
            MouseEventKind::Drag(MouseButton::Left) => Some(Event::Drag { column, row }),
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
    fn poll(&mut self) -> anyhow::Result<Vec<Event>> {
        let mut events = self.keys.next_frame();
        while event::poll(Duration::ZERO)? {
            match event::read()? {
                event::Event::Key(key) => events.extend(self.keys.events(key)),
                event::Event::Paste(text) => events.push(Event::Paste(text)),
                event::Event::Mouse(mouse) => events.extend(self.mouse_event(mouse)),
                event::Event::Resize(columns, rows) => self.resize((columns, rows)),
                event::Event::FocusGained | event::Event::FocusLost => {}
            }
        }
        Ok(events)
    }

    fn show(&mut self, view: &View, status: &Grid, _title: &str) -> anyhow::Result<()> {
        let page = Page::lay_out(view, status, self.columns, self.rows);
        let mut output = Vec::new();
        if self.shown.is_none() {
            queue!(output, style::ResetColor, terminal::Clear(terminal::ClearType::All))?;
        }
        page.draw(self.shown.as_ref(), &mut output)?;
        self.shown = Some(page);
        let mut stdout = io::stdout().lock();
        stdout.write_all(&output)?;
        Ok(stdout.flush()?)
    }

    fn panel_rows(&self) -> usize {
        self.rows.clamp(Screen::ROWS, MOST_PANEL_ROWS)
    }

    fn copy(&mut self, text: String) -> anyhow::Result<()> {
        Ok(execute!(io::stdout(), clipboard::CopyToClipboard::to_clipboard_from(text))?)
    }
}
