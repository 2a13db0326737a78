//! The loop for a person: sixty frames a second, in the window or the terminal, with the keys that
//! every app shares.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::audio::Speaker;
use super::capture::{self, Recording};
use super::terminal::Terminal;
use super::window::Window;
use crate::apps::canvas::Canvas;
use crate::apps::view::{Color, Grid, PANEL_COLUMNS, Style};
use crate::apps::{App, Event, KeyScript, Progress, View, help};
use crate::machine::{Screen, Time, code};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / Time::FRAMES_A_SECOND as u64);
const BLINK_FRAMES: u64 = 16;
const NOTICE_FRAMES: u64 = 300;
const LED_CODE: u8 = 0xE9;

/// Where a person watches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Display {
    Window,
    Terminal,
}

/// What differs between the window and the terminal.
pub(super) trait Backend {
    /// What happened since the last call. A closed window is `Ctrl+Q`.
    fn poll(&mut self) -> anyhow::Result<Vec<Event>>;
    /// Called every frame, so it must be cheap when nothing has changed.
    fn show(&mut self, view: &View, status: &Grid, title: &str) -> anyhow::Result<()>;
    fn panel_rows(&self) -> usize;
    fn copy(&mut self, text: String) -> anyhow::Result<()>;
}

pub struct Live {
    backend: Box<dyn Backend>,
    speaker: Option<Speaker>,
    recording: Option<Recording>,
    shows_help: bool,
    /// A message, and the frame at which it goes away.
    notice: Option<(String, u64)>,
    frame: u64,
    /// The cursor's blink starts afresh with each key, so that it can be followed.
    last_key_frame: u64,
}

impl Live {
    /// Call it before any other thread is started: opening a window may set an environment variable.
    pub fn open(display: Display, mute: bool) -> anyhow::Result<Self> {
        let open_speaker = || if mute { None } else { Speaker::open() };
        // The terminal comes last, so that whatever a sound library prints does not land on it.
        let (backend, speaker): (Box<dyn Backend>, _) = match display {
            Display::Window => (Box::new(Window::open()?), open_speaker()),
            Display::Terminal => {
                Terminal::require()?;
                let speaker = open_speaker();
                (Box::new(Terminal::open()?), speaker)
            }
        };
        Ok(Self {
            backend,
            speaker,
            recording: None,
            shows_help: false,
            notice: None,
            frame: 0,
            last_key_frame: 0,
        })
    }

    /// Runs `app` until the person quits, `interrupted` is set, or `frames` have passed.
    pub fn run(
        mut self,
        app: &mut dyn App,
        mut keys: KeyScript,
        frames: Option<u64>,
        interrupted: &AtomicBool,
    ) -> anyhow::Result<()> {
        let mut due = Instant::now();
        'running: while !interrupted.load(Ordering::Relaxed) && Some(self.frame) != frames {
            let mut events = self.backend.poll()?;
            events.extend(std::iter::from_fn(|| keys.next_due(self.frame)));
            let quits = events.contains(&Event::Control(b'Q'));
            for event in events {
                if let Err(error) = self.handle(event, app) {
                    self.notify(format!("{error:#}"));
                }
            }
            // A quarter of the frame is left for drawing.
            if app.advance(Some(Instant::now() + FRAME * 3 / 4))? == Progress::Quit || quits {
                break 'running;
            }
            self.present(app)?;
            self.frame += 1;
            // Time lost to a slow frame or a sleeping laptop is not made up.
            due = (due + FRAME).max(Instant::now());
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        self.recording.map_or(Ok(()), |recording| recording.finish().map(drop))
    }

    fn handle(&mut self, event: Event, app: &mut dyn App) -> anyhow::Result<()> {
        self.last_key_frame = self.frame;
        match event {
            Event::Control(b'K') | Event::Function(11) => self.shows_help = !self.shows_help,
            Event::Type(code::ESCAPE) if self.shows_help || self.notice.is_some() => {
                (self.shows_help, self.notice) = (false, None);
                app.handle(event);
            }
            Event::Control(b'L' | b'C') => self.copy(app.text_to_copy())?,
            Event::Control(b'D') => self.copy(app.view(Screen::ROWS).characters().text())?,
            Event::Control(b'P') => {
                let (path, file) = capture::new_file("png")?;
                capture::write_png(&picture(&self.view(app)), std::io::BufWriter::new(file))?;
                self.notify(format!("Saved {}", path.display()));
            }
            Event::Control(b'G') => match self.recording.take() {
                Some(recording) => self.notify(format!("Saved {}", recording.finish()?.display())),
                None => self.recording = Some(Recording::start(picture(&self.view(app)))?),
            },
            _ => app.handle(event),
        }
        Ok(())
    }

    fn copy(&mut self, text: String) -> anyhow::Result<()> {
        self.backend.copy(text)?;
        self.notify("Copied".into());
        Ok(())
    }

    fn notify(&mut self, message: String) {
        let reading_time = NOTICE_FRAMES.max(message.len() as u64 * 6);
        self.notice = Some((message, self.frame + reading_time));
    }

    fn view(&self, app: &dyn App) -> View {
        let mut view = app.view(self.backend.panel_rows());
        let is_blinked_off = (self.frame - self.last_key_frame) / BLINK_FRAMES % 2 == 1;
        view.cursor.take_if(|_| is_blinked_off);
        if self.shows_help {
            view.panel = Some(help::panel(app.keys()));
        }
        view
    }

    fn present(&mut self, app: &mut dyn App) -> anyhow::Result<()> {
        if let Some(speaker) = &self.speaker {
            speaker.sound(app.tone());
        }
        if app.take_wish_to_copy()
            && let Err(error) = self.copy(app.text_to_copy())
        {
            self.notify(format!("{error:#}"));
        }
        self.notice.take_if(|(_, until)| *until <= self.frame);
        if let Some(notice) = app.take_notice() {
            self.notify(notice);
        }
        let mut view = self.view(app);
        if let Some(Err(error)) = self.recording.as_mut().map(|it| it.add_frame(picture(&view))) {
            self.recording = None;
            self.notify(format!("The GIF has stopped: {error}"));
        }

        let mut status = status_line(&view, self.recording.is_some());
        match &self.notice {
            Some((notice, _)) if notice.chars().count() <= status.width => {
                status = Grid::new(status.width, 1, Style::PANEL);
                status.write(0, 0, notice, Style::PANEL.with_ink(Color::YELLOW));
            }
            Some((notice, _)) if !self.shows_help => view.panel = Some(notice_panel(notice)),
            _ => {}
        }
        let title = crate::text::printable(&app.title());
        let title = if title.is_empty() { "sanmoku".into() } else { format!("sanmoku - {title}") };
        self.backend.show(&view, &status, &title)
    }
}

/// What a screenshot holds: the screen, and the panel if one is open.
fn picture(view: &View) -> Canvas {
    match view.panel {
        Some(_) => Canvas::of_window(view, &status_line(view, false)),
        None => Canvas::of_screen(view),
    }
}

fn status_line(view: &View, is_recording: bool) -> Grid {
    const HINT: &str = "Ctrl+K:keys";
    let mut line = Grid::new(Screen::COLUMNS, 1, Style::PANEL);
    let (red, dim) = (Style::PANEL.with_ink(Color::RED), Style::PANEL.with_ink(Color::GREY));
    line.write(line.width - HINT.len(), 0, HINT, dim);
    let led = if view.led { (LED_CODE, red) } else { (LED_CODE - 1, dim) };
    line.put(0, 0, &[led.0], led.1);
    let column = line.write(2, 0, if is_recording { "REC " } else { "" }, red);
    line.write(column, 0, &format!("{} ", view.status), Style::PANEL);
    line
}

/// A message too long for the status line.
fn notice_panel(message: &str) -> Grid {
    let mut rows = Vec::new();
    for line in message.lines() {
        let mut rest: &[char] = &line.chars().collect::<Vec<_>>();
        while rest.len() > PANEL_COLUMNS {
            let space = rest[..PANEL_COLUMNS].iter().rposition(|&c| c == ' ');
            let (row, after) = rest.split_at(space.map_or(PANEL_COLUMNS, |space| space + 1));
            rows.push(String::from_iter(row));
            rest = after;
        }
        rows.push(String::from_iter(rest));
    }
    let mut panel = Grid::new(PANEL_COLUMNS, rows.len().clamp(1, Screen::ROWS - 1), Style::PANEL);
    for (row, text) in rows.iter().enumerate() {
        panel.write(0, row, text, Style::PANEL.with_ink(Color::YELLOW));
    }
    panel
}
