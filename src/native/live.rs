//! The loop for a person: sixty frames a second, in the window or the terminal.

use std::path::Path;
use std::time::{Duration, Instant};

use super::capture::{self, Recording};
use super::display_error::DisplayError;
use super::picture::{self, Canvas};
use super::speaker::Speaker;
use super::terminal::Terminal;
use super::window::Window;
use super::{Failure, Result};
use crate::apps::{
    Activity, App, Event, Frame, KeyScript, OutputError, Request, Shell, View, Viewport,
};
use crate::i18n::{Language, Localize, Message, msg};
use crate::jobs::Context;
use crate::machine::Time;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / Time::FRAMES_A_SECOND as u64);

/// Where a person watches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Display {
    Window,
    /// A window that fills the screen.
    FullScreen,
    Terminal,
}

/// What differs between the window and the terminal.
pub(super) trait Backend {
    /// What happened since the last call. A closed window is `Ctrl+Q`.
    fn poll(&mut self) -> Result<Vec<Event>, DisplayError>;
    /// Called every frame, so it must be cheap when nothing has changed.
    fn show(&mut self, view: View, title: &str) -> Result<(), DisplayError>;
    fn viewport(&self) -> Viewport;
    fn copy(&mut self, text: String) -> Result<(), DisplayError>;
}

pub struct Live {
    backend: Box<dyn Backend>,
    speaker: Option<Speaker>,
    shell: Shell,
    recording: Option<Recording>,
}

impl Live {
    /// Call it before any other thread is started: opening a window may set an environment variable.
    pub fn open(display: Display, mute: bool, language: Language) -> Result<Self, DisplayError> {
        let open_speaker = || if mute { None } else { Speaker::open() };
        // The terminal comes last, so that whatever a sound library prints does not land on it.
        let (backend, speaker): (Box<dyn Backend>, _) = match display {
            Display::Window | Display::FullScreen => {
                (Box::new(Window::open(language, display == Display::FullScreen)?), open_speaker())
            }
            Display::Terminal => {
                Terminal::require()?;
                let speaker = open_speaker();
                (Box::new(Terminal::open(language)?), speaker)
            }
        };
        Ok(Self { backend, speaker, shell: Shell::default(), recording: None })
    }

    /// Runs `app` until the person quits, `context` is stopped, or `frames` have passed.
    pub fn run(
        mut self,
        app: &mut dyn App,
        keys: KeyScript,
        frames: Option<u64>,
        context: &Context,
    ) -> Result<()> {
        let ran = self.run_frames(app, keys, frames, context);
        // A terminal that has been closed fails, and the GIF must still get its last picture.
        self.recording.map(Recording::finish).transpose()?;
        ran
    }

    fn run_frames(
        &mut self,
        app: &mut dyn App,
        mut keys: KeyScript,
        frames: Option<u64>,
        context: &Context,
    ) -> Result<()> {
        let mut due = Instant::now();
        for frame in (0..frames.unwrap_or(u64::MAX)).take_while(|_| !context.is_stopped()) {
            let mut events = self.backend.poll()?;
            events.extend(std::iter::from_fn(|| keys.next_due(frame)));
            let quits = events.contains(&Event::Control(b'Q'));
            for event in events {
                let request = self.shell.handle(event, app, self.backend.viewport());
                self.grant(request, app);
            }
            // A quarter of the frame is left for drawing.
            let activity = app.advance(Frame::watched(context, FRAME * 3 / 4)).map_err(failure)?;
            if activity == Activity::Quit || quits {
                break;
            }
            self.present(app)?;
            // Time lost to a slow frame or a sleeping laptop is not made up.
            due = (due + FRAME).max(Instant::now());
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }

    /// Does what a shared key asked for, and says how it went.
    fn grant(&mut self, request: Option<Request>, app: &dyn App) {
        let outcome = match request {
            None => return,
            Some(Request::Copy(text)) => {
                let copied = self.backend.copy(text).map_err(|error| error.localize());
                copied.map(|()| msg!("Copied", "コピーしました。"))
            }
            Some(Request::Screenshot) => {
                let path = capture::save_png(&self.picture(app));
                path.map(|path| saved(&path)).map_err(|error| error.localize())
            }
            Some(Request::Record) => match self.recording.take() {
                Some(recording) => recording.finish().map(|path| saved(&path)),
                None => match Recording::start(self.picture(app)) {
                    Ok(recording) => return self.recording = Some(recording),
                    Err(error) => Err(error),
                },
            }
            .map_err(|error| error.localize()),
        };
        let (Ok(message) | Err(message)) = outcome;
        self.shell.notify(message);
    }

    fn picture(&self, app: &dyn App) -> Canvas {
        let language = self.backend.viewport().language;
        picture::of_view(&self.shell.view(app, Viewport::plain(language)), language)
    }

    fn present(&mut self, app: &mut dyn App) -> Result<(), DisplayError> {
        if let Some(notice) = self.speaker.as_mut().and_then(|it| it.sound(app.tone())) {
            self.shell.notify(notice);
        }
        let request = self.shell.end_frame(app);
        self.grant(request, app);
        if let Some(mut recording) = self.recording.take() {
            match recording.add_frame(self.picture(app)) {
                Ok(()) => self.recording = Some(recording),
                Err(error) => self.shell.notify(msg!(
                    "The GIF has stopped: {why}",
                    "GIF の録画が止まりました: {why}",
                    why = error.localize()
                )),
            }
        }
        let viewport = self.backend.viewport();
        let view =
            View { is_recording: self.recording.is_some(), ..self.shell.view(app, viewport) };
        let title = crate::text::printable(app.title().get(viewport.language));
        let title = if title.is_empty() { "sanmoku".into() } else { format!("sanmoku - {title}") };
        self.backend.show(view, &title)
    }
}

fn saved(path: &Path) -> Message {
    msg!("Saved {path}", "{path} に保存しました。", path = path.display())
}

pub(super) fn failure(error: OutputError) -> Failure {
    let is_closed_pipe = error.cause().kind() == std::io::ErrorKind::BrokenPipe;
    Failure { message: error.localize(), is_closed_pipe }
}
