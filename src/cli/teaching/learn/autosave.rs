//! Saving while an app runs. A display that dies can end the process with no chance to save.

use crate::apps::{Activity, App, Event, Frame, KeyHelp, OutputError, View, Viewport};
use crate::i18n::Message;
use crate::machine::Hertz;

/// `app`, with `save` called after each frame. What that returns is shown as a notice.
pub struct Autosave<'a, A, F> {
    app: &'a mut A,
    save: F,
    notice: Option<String>,
}

impl<'a, A: App, F: FnMut(&mut A) -> Option<String>> Autosave<'a, A, F> {
    pub fn new(app: &'a mut A, save: F) -> Self {
        Self { app, save, notice: None }
    }
}

impl<A: App, F: FnMut(&mut A) -> Option<String>> App for Autosave<'_, A, F> {
    fn advance(&mut self, frame: Frame) -> Result<Activity, OutputError> {
        let activity = self.app.advance(frame);
        self.notice = (self.save)(self.app).or(self.notice.take());
        activity
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.notice.take().map(Message::verbatim).or_else(|| self.app.take_notice())
    }

    fn title(&self) -> Message {
        self.app.title()
    }

    fn handle(&mut self, event: Event) {
        self.app.handle(event);
    }

    fn view(&self, viewport: Viewport) -> View {
        self.app.view(viewport)
    }

    fn keys(&self) -> Vec<KeyHelp> {
        self.app.keys()
    }

    fn text_to_copy(&self) -> String {
        self.app.text_to_copy()
    }

    fn take_copy_request(&mut self) -> bool {
        self.app.take_copy_request()
    }

    fn tone(&self) -> Option<Hertz> {
        self.app.tone()
    }
}
