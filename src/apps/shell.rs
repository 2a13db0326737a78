//! What every app has around it when a person watches: the shared keys, the key list, notices and
//! the cursor's blink.

use super::{App, Event, Target, View, Viewport, help};
use crate::i18n::Message;
use crate::machine::code;

const BLINK_FRAMES: u64 = 16;
/// The least time for which a notice shows.
const NOTICE_FRAMES: u64 = 300;
const READING_FRAMES_A_LETTER: u64 = 6;

/// What a shared key asks of the host.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Copy(String),
    Screenshot,
    /// To start a GIF, or to end the one that is being made.
    Record,
}

#[derive(Default)]
pub struct Shell {
    shows_help: bool,
    /// A message, and the frame at which it goes away.
    notice: Option<(Message, u64)>,
    frame: u64,
    /// The cursor's blink starts afresh with each key, so that it can be followed.
    last_key_frame: u64,
}

impl Shell {
    /// Acts on a shared key, and gives any other event to `app`.
    pub fn handle(
        &mut self,
        event: Event,
        app: &mut dyn App,
        viewport: Viewport,
    ) -> Option<Request> {
        self.last_key_frame = self.frame;
        match event {
            Event::Control(b'K') | Event::Function(11) => self.shows_help = !self.shows_help,
            Event::Control(b'L' | b'C') => return Some(Request::Copy(app.text_to_copy())),
            Event::Control(b'D') => return Some(Request::Copy(app.view(viewport).text())),
            Event::Control(b'P') => return Some(Request::Screenshot),
            Event::Control(b'G') => return Some(Request::Record),
            // The app's own panel is hidden, and must not be clicked through the key list.
            Event::Click(Target::Panel { .. }) | Event::Drag(Target::Panel { .. })
                if self.shows_help => {}
            Event::Type(code::ESCAPE) => {
                (self.shows_help, self.notice) = (false, None);
                app.handle(event);
            }
            _ => app.handle(event),
        }
        None
    }

    /// Call it after each of `app`'s frames.
    pub fn end_frame(&mut self, app: &mut dyn App) -> Option<Request> {
        self.frame += 1;
        self.notice.take_if(|(_, until)| *until <= self.frame);
        if let Some(notice) = app.take_notice() {
            self.notify(notice);
        }
        app.take_copy_request().then(|| Request::Copy(app.text_to_copy()))
    }

    /// Shows `message` in place of the caption, for long enough to be read.
    pub fn notify(&mut self, message: Message) {
        let frames = NOTICE_FRAMES.max(message.english().len() as u64 * READING_FRAMES_A_LETTER);
        self.notice = Some((message, self.frame + frames));
    }

    pub fn view(&self, app: &dyn App, viewport: Viewport) -> View {
        let mut view = app.view(viewport);
        if (self.frame - self.last_key_frame) / BLINK_FRAMES % 2 == 1 {
            view.hide_cursor();
        }
        if self.shows_help {
            // In a small terminal the list needs the caption's rows.
            (view.panel, view.caption) =
                (Some(help::panel(app.keys(), viewport)), Message::default());
        }
        if let Some((notice, _)) = &self.notice {
            view.caption = notice.clone();
        }
        view
    }
}
